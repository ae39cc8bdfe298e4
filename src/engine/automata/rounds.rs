//! Asks for derivations of exactly 1, 2, 3, ... steps, and decides which layers to build for each.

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

/// Splitting by letter counts pays only where they prune, and where the classes are few.
const MOST_STEPS_TO_SPLIT: u32 = 30;
const MOST_RULES_TO_SPLIT: usize = 16;
/// Far from the step bound, a layer is left unbuilt only if it is this many times the one before.
const STEEP_GROWTH: u64 = 3;
const USUAL_GROWTH: u64 = 6;

/// About what each new cell costs. Work itself is a poor guide, since it jumps when a table grows.
const CELL_WORK: u64 = 110;
/// About what it holds while its layer is being built.
const CELL_BYTES: usize = 50;

/// What the last two layers of a side cost to build.
#[derive(Clone, Copy, Default)]
struct Costs {
    last: u64,
    before: u64,
    /// The number of cells that there were after the last.
    cells: usize,
}

impl Costs {
    /// Notes a layer after which there are so many `cells`.
    fn record(&mut self, cells: usize) {
        *self =
            Self { last: CELL_WORK * (1 + cells - self.cells) as u64, before: self.last, cells };
    }

    fn forecast_bytes(self) -> usize {
        usize::try_from(self.forecast() / CELL_WORK)
            .map_or(usize::MAX, |cells| cells.saturating_mul(CELL_BYTES))
    }

    fn forecast(self) -> u64 {
        let by_trend = self.last.saturating_mul(self.last).checked_div(self.before);
        by_trend.unwrap_or(u64::MAX).clamp(self.last, 2 * USUAL_GROWTH * self.last)
    }
}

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
        let costs = [&forward, &backward]
            .map(|side| Costs { cells: side.sets.cells.len(), ..Costs::default() });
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

    /// Builds the cheaper side's next layer if that is needed, or costs less than the last walk
    /// did. Otherwise makes up the steps with the bridge and then with lazy layers.
    fn plan(&mut self, meter: &mut Meter) -> Result<Phase, Reason> {
        let unbuilt = self.steps - self.sides[0].depth() - self.sides[1].depth();
        let cheaper = usize::from(self.costs[1].forecast() < self.costs[0].forecast());
        let is_worth_building = unbuilt > 1 && self.is_worth_building(cheaper, meter);
        if unbuilt > 1 && !is_worth_building && std::mem::take(&mut self.may_lengthen) {
            self.bridge.lengthen(self.system, &self.classes, meter)?;
        }
        if is_worth_building || unbuilt > self.most_unbuilt() {
            return self.build(cheaper, meter);
        }
        let across = unbuilt.min(self.bridge.longest);
        self.set_lazy([0, 1].map(|side| unbuilt - across > u32::from(side != cheaper)), meter);
        if self.steps == self.max_steps {
            self.sides.iter_mut().for_each(|side| side.stop_growing(meter));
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
        let dearer = if self.sides.iter().all(Side::is_lazy) { 1 - cheaper } else { cheaper };
        pairs.sort_unstable_by_key(|&(pair, debt)| (pair[dearer], pair[1 - dearer], debt));
        ours.free(meter);
        theirs.free(meter);
        self.pairs.replace(pairs, meter);
        Ok(Phase::Walking)
    }

    /// The most steps that the bridge and the lazy layers can make up.
    fn most_unbuilt(&self) -> u32 {
        let lazy_layers = if self.options.lazy_layers { 2 } else { 0 };
        self.bridge.longest + u32::from(self.may_lengthen) + lazy_layers
    }

    /// Whether the round at the step bound needs more layers than there are.
    fn has_more_to_build(&self) -> bool {
        self.max_steps - self.sides[0].depth() - self.sides[1].depth() > self.most_unbuilt()
    }

    fn is_worth_building(&self, side: usize, meter: &Meter) -> bool {
        let (costs, cheap) = (self.costs[side], self.options.cheap_layer);
        let grows_slowly = cheap > 0 && costs.forecast() < STEEP_GROWTH * costs.last;
        let pays = costs.forecast() < cheap.max(self.pairs.work)
            || (grows_slowly && self.has_more_to_build());
        pays && costs.forecast_bytes() < meter.room() / 2 && !self.is_full
    }

    fn build(&mut self, side: usize, meter: &mut Meter) -> Result<Phase, Reason> {
        if self.is_full {
            return Err(Reason::Memory);
        }
        self.set_lazy([false; 2], meter);
        Ok(if self.has_more_to_build() && self.sides_grow_alike(side, meter) {
            Phase::GrowingBoth([true; 2])
        } else {
            Phase::Growing { side, cells: self.sides[side].sets.cells.len() }
        })
    }

    /// Whether the two next layers are worth a thread each. The dearer may turn out not to be
    /// needed, so it must be little more than either side's last, and memory must be ample.
    fn sides_grow_alike(&self, cheaper: usize, meter: &Meter) -> bool {
        let (cheap, dear) = (self.costs[cheaper], self.costs[1 - cheaper]);
        self.options.split_after.is_some()
            && cheap.forecast() / 2 >= self.options.cheap_layer
            && dear.forecast() < 2 * cheap.last.min(dear.last)
            && self.costs.iter().all(|costs| costs.cells < meter.room() / (4 * CELL_BYTES))
    }

    fn set_lazy(&mut self, lazy: [bool; 2], meter: &mut Meter) {
        for (index, is_lazy) in lazy.into_iter().enumerate() {
            if self.sides[index].is_lazy() && !is_lazy {
                self.pairs.forget(index, meter);
            }
            self.sides[index].set_lazy(is_lazy, meter);
        }
    }
}
