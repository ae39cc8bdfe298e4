//! Where both ends are runs of one letter, some step can be made to touch the very first.
//!
//! If no step does, every word on the way begins with that letter. Moving it from the front of each
//! word to the back leaves the ends as they were, and brings every step one place to the left. So
//! of the derivations that differ only by such shifts, the search needs the leftmost alone.
//!
//! The start's first letter is replaced by a symbol *held*, and the target gets a symbol *edge* in
//! front. Each rule that begins with the letter gains a copy that takes *held* and leaves *edge*.

use crate::engine::Oriented;
use crate::meter::Meter;
use crate::outcome::Reason;
use crate::system::{Move, Rule, Symbol, System};

/// The rules of a system, followed by their copies.
pub(super) struct Anchor {
    pub system: System,
    /// The rewrite that each copy was made from.
    pub originals: Vec<usize>,
    letter: Symbol,
    held: Symbol,
    edge: Symbol,
}

impl Anchor {
    /// Anchors the ends of `view`, if it can be done. An empty side would act in front of the two
    /// symbols, which must stay first.
    pub fn new<'a>(view: &mut Oriented<'a>, meter: &mut Meter) -> Result<Option<&'a Self>, Reason> {
        let Oriented { system, start, target, .. } = view;
        let Some(&letter) = start.first() else { return Ok(None) };
        if start.iter().chain(target.iter()).any(|&symbol| symbol != letter)
            || system.rewrites().any(|rewrite| rewrite.from.is_empty() || rewrite.to.is_empty())
        {
            return Ok(None);
        }
        let this = meter.compiled(system, letter, |meter| {
            meter.hold(2 * system.bytes()).and(meter.spend(0, system.bytes()))?;
            Ok(Self::compile(system, letter))
        })?;
        start[0] = this.held;
        target.push(this.edge, meter)?;
        target.rotate_right(1);
        Ok(Some(this))
    }

    fn compile(system: &System, letter: Symbol) -> Self {
        let (mut builder, held) = (System::builder(), system.alphabet().len() as Symbol);
        let edge = held + 1;
        (0..=edge).for_each(|symbol| _ = builder.alphabet().add(u64::from(symbol)));
        for rewrite in system.rewrites() {
            builder.push(Rule { left: rewrite.from, right: rewrite.to, two_way: false });
        }
        let all = 0..system.rewrites().len();
        let originals: Vec<_> =
            all.filter(|&index| system.rewrite(index).from[0] == letter).collect();
        for rewrite in originals.iter().map(|&index| system.rewrite(index)) {
            let (left, right) =
                ([&[held], &rewrite.from[1..]].concat(), [&[edge], rewrite.to].concat());
            builder.push(Rule { left: &left, right: &right, two_way: false });
        }
        Self { system: builder.build(), originals, letter, held, edge }
    }

    /// The word of the first system that `word` stands for.
    pub fn plain(&self, word: &[Symbol]) -> Vec<Symbol> {
        let kept = word.iter().filter(|&&symbol| symbol != self.edge);
        kept.map(|&symbol| if symbol == self.held { self.letter } else { symbol }).collect()
    }

    /// Turns a derivation between the anchored ends into one between the plain ones.
    pub fn restore(&self, moves: &mut [Move]) {
        let (first_copy, mut edges) = (self.system.rewrites().len() - self.originals.len(), 0);
        for step in moves {
            step.at -= edges;
            if let Some(copy) = step.rewrite.checked_sub(first_copy) {
                (step.rewrite, edges) = (self.originals[copy], 1);
            }
        }
    }
}
