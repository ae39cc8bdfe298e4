//! The one successor loop, shared by the searches that store whole words.

use crate::Reason;
use crate::budget::Budget;
use crate::problem::{Instance, Move};
use crate::word::{Sides, Space};

/// A word with more occurrences than this has more successors than memory could hold.
const MOST_OCCURRENCES: usize = 1 << 22;

/// An occurrence of a left side in a word that the caller has numbered.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub word: u32,
    rule: u32,
    at: u32,
}

impl Occurrence {
    #[inline]
    pub fn step(self) -> Move {
        Move { rule: self.rule as usize, at: self.at as usize }
    }
}

/// The rules of one direction, compiled for one state type.
pub(crate) struct Successors<S> {
    pub space: S,
    /// The change in length that each rule makes.
    growth: Vec<isize>,
    max_len: usize,
    width: usize,
}

impl<S: Space> Successors<S> {
    pub fn new(instance: &Instance, backward: bool) -> Self {
        let rules: Vec<Sides> = (instance.rules.iter())
            .map(|r| if backward { (&*r.right, &*r.left) } else { (&*r.left, &*r.right) })
            .collect();
        Self {
            space: S::new(&rules, instance.symbols),
            growth: rules
                .iter()
                .map(|(from, to)| to.len() as isize - from.len() as isize)
                .collect(),
            max_len: instance.max_len,
            width: instance.width,
        }
    }

    pub fn encode(&self, word: &[u8]) -> Result<S::Word, Reason> {
        self.space.encode(word).ok_or(Reason::DoesNotFit(word.len() / self.width))
    }

    /// Appends every step that `word`, numbered `id`, can take within the length cap.
    #[inline]
    pub fn list(
        &self,
        (id, word): (usize, &S::Word),
        out: &mut Vec<Occurrence>,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let (len, full) = (self.space.len(word), out.len() + MOST_OCCURRENCES);
        self.space.find_all(word, |rule, at| {
            // Only an empty left side can match in the middle of a wide letter.
            let aligned = self.width == 1 || at % self.width == 0;
            let capped = len.wrapping_add_signed(self.growth[rule]) > self.max_len;
            if aligned && !capped && out.len() < full {
                out.push(Occurrence { word: id as u32, rule: rule as u32, at: at as u32 });
            }
        });
        budget.spend(0, 40 + len)?;
        if out.len() < full { Ok(()) } else { Err(Reason::Memory) }
    }

    /// The word after `step`, or why this state type cannot hold it.
    #[inline]
    pub fn apply(&self, word: &S::Word, step: Move) -> Result<S::Word, Reason> {
        self.space.splice(word, step.rule, step.at).ok_or_else(|| {
            let len = self.space.len(word).wrapping_add_signed(self.growth[step.rule]);
            Reason::DoesNotFit(len / self.width)
        })
    }

    /// The work of making, hashing and looking up a successor of `word`.
    #[inline]
    pub fn work(word: &S::Word) -> usize {
        let heap = S::heap_bytes(word);
        16 + size_of::<S::Word>() / 2 + if heap > 0 { 40 + heap / 2 } else { 0 }
    }

    /// A step that turns `from` into `to`, which must be one of its successors.
    pub fn step_between(&self, from: &S::Word, to: &S::Word) -> Move {
        let mut found = None;
        self.space.find_all(from, |rule, at| {
            let candidate = found.is_none() && at % self.width == 0;
            if candidate && self.space.splice(from, rule, at).as_ref() == Some(to) {
                found = Some(Move { rule, at });
            }
        });
        found.expect("a word is stored with the word it came from")
    }
}
