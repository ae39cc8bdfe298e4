//! Decides which layers to build for a round, and lists the pairs of classes that it must walk.

use super::{Phase, Rounds, Side};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;

/// Far from the step bound, a layer is left unbuilt only if it is this many times the one before.
const STEEP_GROWTH: u64 = 3;
const USUAL_GROWTH: u64 = 6;

/// About what each new cell costs. Work itself is a poor guide, since it jumps when a table grows.
const CELL_WORK: u64 = 110;
/// About what it holds while its layer is being built.
const CELL_BYTES: usize = 50;

/// What the last two layers of a side cost to build.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    last: u64,
    before: u64,
    /// The number of cells that there were after the last.
    cells: usize,
}

impl Costs {
    pub fn new(cells: usize) -> Self {
        Self { last: 0, before: 0, cells }
    }

    /// Notes a layer after which there are so many `cells`.
    pub fn record(&mut self, cells: usize) {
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

impl Rounds<'_> {
    /// Builds the cheaper side's next layer if that is needed, or costs less than the last walk
    /// did. Otherwise makes up the steps with the bridge and then with lazy layers.
    pub(super) fn plan(&mut self, meter: &mut Meter) -> Result<Phase, Reason> {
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
