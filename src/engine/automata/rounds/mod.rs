//! Asks for derivations of exactly 1, 2, 3, ... steps.

mod plan;

use super::Automata;
use super::anchor::Anchor;
use super::bridge::Bridge;
use super::classes::Classes;
use super::pairs::Pairs;
use super::side::Side;
use super::walk::{Ground, Meeting};
use crate::engine::{Orientation, Oriented, Task, Verdict};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::system::{Move, Symbol, System};
use plan::Costs;

/// Splitting by letter counts pays only where they prune, and where the classes are few.
const MOST_STEPS_TO_SPLIT: u32 = 30;
const MOST_RULES_TO_SPLIT: usize = 16;

enum Phase {
    Planning,
    /// Each side adds a layer. These have still to finish.
    GrowingBoth([bool; 2]),
    /// One side adds a layer, on top of so many cells.
    Growing {
        side: usize,
        cells: usize,
    },
    Walking,
}

pub(crate) struct Rounds<'a> {
    options: Automata,
    view: Oriented<'a>,
    anchor: Option<&'a Anchor>,
    /// The anchor's rules, or else the view's.
    system: &'a System,
    classes: Classes<'a>,
    pub sides: [Side<'a>; 2],
    costs: [Costs; 2],
    bridge: Bridge,
    /// Whether a bridge of two steps is allowed and has not been tried.
    may_lengthen: bool,
    /// Whether a layer has proved too large, so that no other is built.
    is_full: bool,
    /// This round's, or while planning the last round's.
    pairs: Pairs,
    /// The length of the derivations being sought.
    steps: u32,
    max_steps: u32,
    phase: Phase,
}

impl<'a> Rounds<'a> {
    pub fn new(
        options: Automata,
        task: &'a Task,
        mirror: bool,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let mut view = Oriented::new(task, Orientation { inverse: false, mirror }, meter)?;
        let counts = task.letter_counts(meter)?;
        let splits = !counts.is_trivial()
            && task.max_steps <= MOST_STEPS_TO_SPLIT
            && task.system.rewrites().len() <= MOST_RULES_TO_SPLIT;
        let (lens, bounds) =
            ([task.start.len(), task.target.len()], (task.max_steps, task.max_len));
        let mut classes = Classes::new(view.system, lens, bounds, splits.then_some(counts), meter)?;
        let anchor = if options.anchors { Anchor::new(&mut view, meter)? } else { None };
        for &original in anchor.iter().flat_map(|anchor| &anchor.originals) {
            classes.groups.push(classes.groups[original], meter)?;
        }
        let system = anchor.map_or(view.system, |anchor| &anchor.system);
        let forward = Side::new(system, (&view.start, false), &classes, meter)?;
        let backward = Side::new(system, (&view.target, true), &classes, meter)?;
        let costs = [&forward, &backward].map(|side| Costs::new(side.sets.cells.len()));
        Ok(Self {
            options,
            system,
            anchor,
            bridge: Bridge::new(system, &classes, meter)?,
            // Under a cap, the word between two steps would have to be measured too.
            may_lengthen: options.long_bridges && task.max_len == usize::MAX,
            is_full: false,
            view,
            classes,
            sides: [forward, backward],
            costs,
            pairs: Pairs::new(options, meter),
            steps: counts.closing(counts.whole).max(1),
            max_steps: task.max_steps,
            phase: Phase::Planning,
        })
    }

    pub fn resume(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let Some(Meeting { words, moves: across }) = self.next_meeting(meter)? else {
            let was_cut =
                self.steps > self.max_steps || self.sides.iter().any(|side| side.bound_was_hit);
            return Ok(Verdict::ran_out(was_cut));
        };
        let mut moves = Table::with_capacity(self.steps as usize, meter)?;
        for (side, mut word) in self.sides.iter().zip(words) {
            for depth in (0..side.radius()).rev() {
                let mut origin = None;
                self.origins((side.backward, &word, depth), meter, |step, earlier, _| {
                    origin = Some((step, earlier));
                    Ok(false)
                })?;
                let (step, earlier) = origin.expect("a word of a layer comes from the layer below");
                moves.push(step, meter)?;
                word = earlier;
            }
            if !side.backward {
                moves.reverse();
                moves.extend_from_slice(&across, meter)?;
            }
        }
        self.anchor.inspect(|anchor| anchor.restore(&mut moves));
        Ok(Verdict::Found(self.view.unorient(moves.into_vec())))
    }

    /// As [`Side::origins`], on the backward side or else the forward one.
    pub fn origins(
        &self,
        (backward, word, depth): (bool, &[Symbol], u32),
        meter: &mut Meter,
        each: impl FnMut(Move, Vec<Symbol>, &mut Meter) -> Result<bool, Reason>,
    ) -> Result<(), Reason> {
        let plain = self.anchor.map(|anchor| anchor.plain(word));
        let class = self.classes.of(plain.as_deref().unwrap_or(word));
        self.sides[usize::from(backward)].origins((word, class, depth), &self.classes, meter, each)
    }

    /// The next meeting of the shortest length that has any, or `None` when the search is over.
    pub fn next_meeting(&mut self, meter: &mut Meter) -> Result<Option<Meeting>, Stop> {
        while self.steps <= self.max_steps {
            meter.proved(self.steps);
            match self.phase {
                Phase::Planning if self.sides.iter().any(|side| side.is_exhausted()) => {
                    break;
                }
                Phase::Planning => self.phase = self.plan(meter)?,
                Phase::GrowingBoth([false, false]) => self.phase = Phase::Planning,
                Phase::GrowingBoth(growing) => self.grow_both(growing, meter)?,
                Phase::Growing { side, cells } => self.grow(side, cells, meter)?,
                Phase::Walking => {
                    let Self { sides, classes, bridge, .. } = self;
                    match self.pairs.resume(Ground { sides, classes, bridge }, meter)? {
                        None => (self.steps, self.phase) = (self.steps + 1, Phase::Planning),
                        meeting => return Ok(meeting),
                    }
                }
            }
        }
        Ok(None)
    }

    /// Works on the next layer of the sides that are `growing`.
    fn grow_both(&mut self, mut growing: [bool; 2], meter: &mut Meter) -> Result<(), Stop> {
        let (Self { sides, costs, classes, .. }, is_both) = (&mut *self, growing == [true; 2]);
        let ([forward, backward], [ours, theirs], [first, second]) = (sides, costs, &mut growing);
        let parts = [(forward, ours, first), (backward, theirs, second)];
        let grow = |(side, costs, is_growing): (&mut Side, &mut Costs, &mut bool),
                    meter: &mut Meter| {
            if *is_growing {
                side.grow(classes, meter)?;
                costs.record(side.sets.cells.len());
                *is_growing = false;
            }
            Ok(())
        };
        let endings =
            if is_both { meter.join(parts, grow) } else { parts.map(|part| grow(part, meter)) };
        self.phase = Phase::GrowingBoth(growing);
        endings
            .into_iter()
            .filter(|&ending| ending != Err(Stop::Paused))
            .collect::<Result<(), _>>()?;
        if growing == [false; 2] { Ok(()) } else { meter.may_pause() }
    }

    /// If the layer does not fit, lazy ones may still make up the steps.
    fn grow(&mut self, index: usize, cells: usize, meter: &mut Meter) -> Result<(), Stop> {
        let side = &mut self.sides[index];
        match side.grow(&self.classes, meter) {
            Ok(()) => self.costs[index].record(side.sets.cells.len()),
            Err(Stop::GaveUp(Reason::Memory)) => {
                side.abandon_layer(cells, meter);
                self.is_full = true;
            }
            Err(stop) => return Err(stop),
        }
        self.phase = Phase::Planning;
        Ok(())
    }
}
