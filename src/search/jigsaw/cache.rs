//! Remembers what holes cost, in bounded memory.

use super::hole::{self, Edge};
use crate::Reason;
use crate::budget::Budget;
use crate::store::Arena;

const CAPACITY_BYTES: usize = 8 << 20;
const MOST_SKIPS: u32 = 2000;

/// What is known about the fewest pieces that fill a hole.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub at_least: u8,
    pub at_most: u8,
}

impl Cost {
    pub const UNKNOWN: Self = Self { at_least: 0, at_most: u8::MAX };

    pub fn is_exact(self) -> bool {
        self.at_least == self.at_most
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            at_least: self.at_least.max(other.at_least),
            at_most: self.at_most.min(other.at_most),
        }
    }

    /// What a search with `steps` pieces to spend has shown.
    pub fn from_search(steps: u8, filled: bool) -> Self {
        if filled {
            Self { at_least: 0, at_most: steps }
        } else {
            Self { at_least: steps + 1, ..Self::UNKNOWN }
        }
    }
}

pub(super) struct Cache {
    costs: Arena<Cost>,
    key: Vec<u8>,
    /// Holes that were searched without the cache since it last learnt something.
    skipped: u32,
}

impl Cache {
    pub fn new() -> Self {
        Self { costs: Arena::new(), key: Vec::new(), skipped: 0 }
    }

    /// Once this has refused, it always does.
    #[inline]
    pub fn allow_skip(&mut self) -> bool {
        self.skipped += u32::from(self.skipped < MOST_SKIPS);
        self.skipped < MOST_SKIPS
    }

    pub fn get(&mut self, hole: &[Edge]) -> Cost {
        hole::write_key(hole, &mut self.key);
        self.costs.find(&self.key).map_or(Cost::UNKNOWN, |id| *self.costs.value(id))
    }

    pub fn learn(&mut self, hole: &[Edge], cost: Cost, budget: &mut Budget) -> Result<(), Reason> {
        if self.skipped < MOST_SKIPS {
            self.skipped = 0;
        }
        if self.costs.memory() > CAPACITY_BYTES {
            self.forget(budget)?;
        }
        hole::write_key(hole, &mut self.key);
        if let Some(id) = self.costs.find_or_add(&self.key, cost, 0, budget)? {
            *self.costs.value_mut(id) = self.costs.value(id).and(cost);
        }
        Ok(())
    }

    /// Keeps at most a quarter: the highest lower bounds, which took the most work to prove.
    fn forget(&mut self, budget: &mut Budget) -> Result<(), Reason> {
        let old = std::mem::replace(&mut self.costs, Arena::new());
        let mut bounds: Vec<u8> = (0..old.len()).map(|id| old.value(id).at_least).collect();
        let (_, &mut cut, _) = bounds.select_nth_unstable(old.len() * 3 / 4);
        for id in (0..old.len()).filter(|&id| old.value(id).at_least > cut) {
            self.costs.find_or_add(old.key(id), *old.value(id), old.memory(), budget)?;
        }
        budget.spend(0, 20 * old.len())
    }

    pub fn memory(&self) -> usize {
        self.costs.memory()
    }
}
