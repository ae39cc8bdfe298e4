//! Lower bounds from letter counts.
//!
//! A rule changes the letter counts by a fixed vector, so the rules still to be applied must add
//! up to the difference between the target's counts and the word's. Everything here relaxes the
//! problem to that sum, and so never overestimates.

mod lattice;
mod table;
mod usable;
mod vectors;
mod weights;

use std::ops::Sub;

use crate::problem::{Instance, UNBOUNDED};
pub(crate) use table::{CountTable, Residue, change, residue};
pub(crate) use usable::drop_dead_rules;
use vectors::Vectors;

/// Whether the letter counts rule out a derivation of any length.
pub(crate) fn counts_forbid(instance: &Instance) -> bool {
    Vectors::new(instance).is_some_and(|v| !lattice::contains_gap(&v) || weights::separates(&v))
}

/// Two linear summaries of the change in letter counts that is still to be made.
///
/// It is stated for the forward problem, so it serves all four orientations unchanged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    residue: Residue,
    weight: i64,
}

impl Sub for Gap {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            residue: self.residue.wrapping_sub(other.residue),
            weight: self.weight.saturating_sub(other.weight),
        }
    }
}

/// The better of two bounds: a table that is exact for a few steps, and a weighting of the
/// letters that stays useful for any number.
pub(crate) struct CountBound {
    pub table: CountTable,
    /// The gap between the start and the target.
    pub whole: Gap,
    /// How much of the gap each rule closes.
    pub rules: Vec<Gap>,
    /// The most weight that one rule closes, if positive.
    most_weight: i64,
}

impl CountBound {
    /// Roughly the work of building it.
    pub fn estimated_work(instance: &Instance) -> u64 {
        let (rules, entries) =
            (instance.rules.len(), table::most_entries(instance.rules.len(), instance.max_steps));
        let needs_weights =
            entries == table::MOST_ENTRIES || instance.max_steps > table::MOST_DEPTH;
        let for_weights = if needs_weights {
            100_000 + 200 * (rules * instance.symbols).min(vectors::MOST_CELLS)
        } else {
            0
        };
        (10_000 + entries * rules.min(16) / 2 + for_weights) as u64
    }

    /// With `enabled` off, the bound is always 0.
    pub fn new(instance: &Instance, enabled: bool) -> Self {
        let table = match enabled {
            true => {
                CountTable::new(instance.rules.iter().map(change).collect(), instance.max_steps)
            }
            false => CountTable::trivial(),
        };
        let needs_weights = enabled && table.depth() < instance.max_steps;
        let weights = needs_weights.then(|| weights::best(instance));
        let weigh = |word: &[u8]| -> i64 {
            weights.as_ref().map_or(0, |of| word.iter().map(|&c| of[usize::from(c)]).sum())
        };
        let gap = |from: &[u8], to: &[u8]| Gap {
            residue: residue(to).wrapping_sub(residue(from)),
            weight: weigh(to) - weigh(from),
        };
        let rules: Vec<Gap> = instance.rules.iter().map(|r| gap(&r.left, &r.right)).collect();
        let most_weight = rules.iter().map(|rule| rule.weight).fold(0, i64::max);
        Self { table, whole: gap(&instance.start, &instance.target), rules, most_weight }
    }

    /// No derivation closes `gap` in fewer steps. Always below [`UNBOUNDED`].
    #[inline]
    pub fn steps(&self, gap: Gap) -> u32 {
        let by_table = u32::from(self.table.steps(gap.residue));
        if gap.weight <= 0 {
            return by_table;
        }
        let by_weight = (gap.weight as u64).div_ceil(self.most_weight.max(1) as u64);
        by_table.max(by_weight.min(u64::from(UNBOUNDED / 2)) as u32)
    }
}
