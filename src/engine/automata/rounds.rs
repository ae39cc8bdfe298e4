//! Asks for derivations of exactly 1, 2, 3, ... steps, and decides which layers to build for each.

use super::Automata;
use super::bridge::{Bridge, DebtId};
use super::classes::{Class, Classes};
use super::lazy::Reach;
use super::side::Side;
use super::walk::{Meeting, Walk};
use crate::engine::{Orientation, Oriented, Task, Verdict};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;

/// Splitting by letter counts pays only where they prune, and where the classes are few.
const MOST_STEPS_TO_SPLIT: u32 = 30;
const MOST_RULES_TO_SPLIT: usize = 16;
/// Far from the step bound, a layer is left unbuilt only if it is this many times the one before.
const STEEP_GROWTH: u64 = 3;
const USUAL_GROWTH: u64 = 6;

/// About what each new cell costs. Work itself is a poor guide, since it jumps when a table grows.
const CELL_WORK: u64 = 110;

/// What the last two layers of a side cost to build.
#[derive(Clone, Copy, Default)]
struct Costs {
    last: u64,
    before: u64,
    /// The number of cells that there were after the last.
    cells: usize,
}

impl Costs {
    fn forecast(self) -> u64 {
        let by_trend = self.last.saturating_mul(self.last).checked_div(self.before);
        by_trend.unwrap_or(u64::MAX).clamp(self.last, 2 * USUAL_GROWTH * self.last)
    }
}

enum Phase {
    Planning,
    Growing(usize),
    /// The pairs of classes that are left, each with its debt.
    Walking(Table<([Class; 2], DebtId)>),
}

pub(crate) struct Rounds<'a> {
    options: Automata,
    view: Oriented<'a>,
    classes: Classes<'a>,
    pub sides: [Reach<'a>; 2],
    costs: [Costs; 2],
    bridge: Bridge,
    /// Whether a bridge of two steps is allowed and has not been tried.
    may_lengthen: bool,
    walk: Walk,
    /// The work of this round's walks, or while planning the last round's.
    walked: u64,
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
        let view = Oriented::new(task, Orientation { inverse: false, mirror }, meter)?;
        let counts = task.letter_counts(meter)?;
        let splits = task.max_steps <= MOST_STEPS_TO_SPLIT
            && task.system.rewrites().len() <= MOST_RULES_TO_SPLIT;
        let (lens, bounds) =
            ([task.start.len(), task.target.len()], (task.max_steps, task.max_len));
        let classes = Classes::new(view.system, lens, bounds, splits.then_some(counts), meter)?;
        let forward = Side::new(view.system, (&view.start, false), &classes, meter)?;
        let backward = Side::new(view.system, (&view.target, true), &classes, meter)?;
        Ok(Self {
            options,
            bridge: Bridge::new(view.system, &classes, meter)?,
            // Under a cap, the word between two steps would have to be measured too.
            may_lengthen: options.long_bridges && task.max_len == usize::MAX,
            view,
            classes,
            sides: [forward, backward].map(Reach::new),
            costs: Default::default(),
            walk: Walk::new(&options, meter),
            walked: 0,
            steps: counts.closing(counts.whole).max(1),
            max_steps: task.max_steps,
            phase: Phase::Planning,
        })
    }

    pub fn resume(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let Some(Meeting { words, moves: across }) = self.next_meeting(meter)? else {
            let was_cut = self.steps > self.max_steps
                || self.sides.iter().any(|reach| reach.side.bound_was_hit);
            return Ok(Verdict::ran_out(was_cut));
        };
        let mut moves = Table::with_capacity(self.steps as usize, meter)?;
        for (reach, mut word) in self.sides.iter().zip(words) {
            for depth in (0..reach.depth()).rev() {
                let mut origin = None;
                reach.side.origins((&word, depth), meter, |step, earlier, _| {
                    origin = Some((step, earlier));
                    Ok(false)
                })?;
                let (step, earlier) = origin.expect("a word of a layer comes from the layer below");
                moves.push(step, meter)?;
                word = earlier;
            }
            if !reach.side.backward {
                moves.reverse();
                moves.extend_from_slice(&across, meter)?;
            }
        }
        Ok(Verdict::Found(self.view.unorient(moves.into_vec())))
    }

    /// The next meeting of the shortest length that has any, or `None` when the search is over.
    pub fn next_meeting(&mut self, meter: &mut Meter) -> Result<Option<Meeting>, Stop> {
        while self.steps <= self.max_steps {
            meter.proved(self.steps);
            match self.phase {
                Phase::Planning if self.sides.iter().any(|reach| reach.side.is_exhausted()) => {
                    break;
                }
                Phase::Planning => self.phase = self.plan(meter)?,
                Phase::Growing(side) => {
                    let (Reach { side, .. }, costs) =
                        (&mut self.sides[side], &mut self.costs[side]);
                    side.grow(&self.classes, meter)?;
                    let cells = side.sets.cells.len();
                    let last = CELL_WORK * (1 + cells - costs.cells) as u64;
                    *costs = Costs { last, before: costs.last, cells };
                    self.phase = Phase::Planning;
                }
                Phase::Walking(_) => {
                    let began = meter.work();
                    let result = self.walk_on(meter);
                    self.walked += meter.work() - began;
                    match result? {
                        None => (self.steps, self.phase) = (self.steps + 1, Phase::Planning),
                        meeting => return Ok(meeting),
                    }
                }
            }
        }
        Ok(None)
    }

    /// Builds the cheaper side's next layer if that is needed, or costs less than the last walk
    /// did. Otherwise makes up the steps with the bridge and then with lazy layers.
    fn plan(&mut self, meter: &mut Meter) -> Result<Phase, Reason> {
        let unbuilt = self.steps - self.sides[0].side.depth() - self.sides[1].side.depth();
        let cheaper = usize::from(self.costs[1].forecast() < self.costs[0].forecast());
        let (costs, lazy_layers) =
            (self.costs[cheaper], if self.options.lazy_layers { 2 } else { 0 });
        let most_unbuilt =
            |this: &Self| this.bridge.longest + u32::from(this.may_lengthen) + lazy_layers;
        let left_to_build =
            (self.max_steps - self.steps).saturating_add(unbuilt) > most_unbuilt(self);
        let is_worth_building = costs.forecast() < self.options.cheap_layer.max(self.walked)
            || (left_to_build
                && self.options.cheap_layer > 0
                && costs.forecast() < STEEP_GROWTH * costs.last);
        if unbuilt > 1 && !is_worth_building && std::mem::take(&mut self.may_lengthen) {
            self.bridge.lengthen(self.view.system, &self.classes, meter)?;
        }
        if unbuilt > most_unbuilt(self) || (unbuilt > 1 && is_worth_building) {
            self.set_lazy([false; 2], meter)?;
            return Ok(Phase::Growing(cheaper));
        }
        let across = unbuilt.min(self.bridge.longest);
        self.set_lazy([0, 1].map(|side| unbuilt - across > u32::from(side != cheaper)), meter)?;
        if self.steps == self.max_steps {
            self.sides.iter_mut().for_each(|reach| reach.side.stop_growing(meter));
        }
        let mut ours = self.sides[0].classes(&self.classes, meter)?;
        let mut theirs = self.sides[1].classes(&self.classes, meter)?;
        let mut pairs = Table::new();
        for (debt, id) in self.bridge.debts.iter().zip(0..).filter(|(debt, _)| debt.steps == across)
        {
            let facing = ours.iter().map(|&class| [class, class - debt.change]);
            pairs.extend(
                facing.filter(|pair| theirs.binary_search(&pair[1]).is_ok()).map(|pair| (pair, id)),
                meter,
            )?;
            meter.spend(0, 20 * ours.len())?;
        }
        // Walks that share a class share its lazy states.
        let dearer = if self.sides.iter().all(Reach::is_lazy) { 1 - cheaper } else { cheaper };
        pairs.sort_unstable_by_key(|&(pair, debt)| (pair[dearer], pair[1 - dearer], debt));
        ours.free(meter);
        theirs.free(meter);
        self.walked = 0;
        Ok(Phase::Walking(pairs))
    }

    fn set_lazy(&mut self, lazy: [bool; 2], meter: &mut Meter) -> Result<(), Reason> {
        for (reach, is_lazy) in self.sides.iter_mut().zip(lazy) {
            if reach.is_lazy() && !is_lazy {
                self.walk.forget(meter);
            }
            reach.set_lazy(is_lazy, meter)?;
        }
        Ok(())
    }

    fn walk_on(&mut self, meter: &mut Meter) -> Result<Option<Meeting>, Stop> {
        let Phase::Walking(pairs) = &mut self.phase else { return Ok(None) };
        loop {
            if let Some(meeting) = self.walk.resume(&mut self.sides, &self.bridge, meter)? {
                return Ok(Some(meeting));
            }
            let Some(([ours, theirs], debt)) = pairs.pop() else {
                pairs.free(meter);
                return Ok(None);
            };
            let ours = self.sides[0].root(ours, &self.classes, meter)?;
            let theirs = self.sides[1].root(theirs, &self.classes, meter)?;
            self.walk.begin([ours, theirs, debt], &self.bridge, meter)?;
        }
    }
}
