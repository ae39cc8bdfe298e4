//! Lower bounds from letter counts.
//!
//! A rule changes the letter counts by a fixed vector, so the rules still to be applied must add
//! up to the difference between the target's counts and the word's. Everything here relaxes the
//! problem to that sum, and so never overestimates.

use std::ops::Sub;

use super::table::{self, CountTable, Residue, residue};
use super::vectors::{self, Vectors, Weighting};
use super::{LowerBound, lattice, weights};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::system::{Query, Symbol, System, UNBOUNDED};

/// Whether the letter counts rule out a derivation of any length.
pub(crate) fn counts_forbid(
    system: &System,
    query: &Query,
    meter: &mut Meter,
) -> Result<bool, Reason> {
    Ok(separating_weights(system, query, meter)?.is_some())
}

/// Why they do, if they do.
pub(crate) fn separating_weights(
    system: &System,
    query: &Query,
    meter: &mut Meter,
) -> Result<Option<Weighting>, Reason> {
    let Some(vectors) = Vectors::new(system, query, meter)? else { return Ok(None) };
    let unchanged = lattice::separating(&vectors);
    Ok(unchanged
        .or_else(|| Some(Weighting { weights: weights::separating(&vectors)?, modulus: None })))
}

/// Two linear summaries of a change in letter counts.
///
/// It is stated for the forward problem, so it serves all four orientations unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Gap {
    pub residue: Residue,
    weight: i64,
}

impl Gap {
    /// From the empty word to `word`.
    fn of(word: &[Symbol], weights: &[i64]) -> Self {
        let weigh = |&symbol: &Symbol| weights[symbol as usize];
        let weight = if weights.is_empty() { 0 } else { word.iter().map(weigh).sum() };
        Self { residue: residue(word), weight }
    }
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

/// The better of two bounds from letter counts: a table that is exact for a few steps, and a
/// weighting of the letters that stays useful for any number.
///
/// ```
/// use strew::bound::{LetterCounts, LowerBound};
///
/// let system = strew::System::builder().one_way("a", "b").build();
/// let query = system.query("aaa", "bbb")?;
/// let bound = strew::meter::unlimited(|meter| LetterCounts::new(&system, &query, meter));
/// assert_eq!(bound.steps(&query.start), 3);
/// # Ok::<(), strew::system::UnknownSymbol>(())
/// ```
pub struct LetterCounts {
    pub(crate) table: CountTable,
    /// The gap between the start and the target.
    pub(crate) whole: Gap,
    /// How much of the gap each rewrite closes.
    pub(crate) rewrites: Vec<Gap>,
    target: Gap,
    /// Each symbol's weight, or nothing if the table is deep enough.
    weights: Vec<i64>,
    /// The most weight that one rewrite closes, if positive.
    most_weight: i64,
}

impl LetterCounts {
    /// The bound for `query`, which must be about `system`.
    pub fn new(system: &System, query: &Query, meter: &mut Meter) -> Result<Self, Reason> {
        let max_steps = query.max_steps.unwrap_or(UNBOUNDED);
        let gaps = |weights: &[i64], meter: &mut Meter| {
            let mut gaps = Table::with_capacity(system.rewrites().len(), meter)?;
            for rewrite in system.rewrites() {
                meter.spend(0, 2 * (rewrite.from.len() + rewrite.to.len()))?;
                gaps.push(Gap::of(rewrite.to, weights) - Gap::of(rewrite.from, weights), meter)?;
            }
            Ok::<_, Reason>(gaps)
        };
        let (mut rewrites, mut weights) = (gaps(&[], meter)?, Vec::new());
        let table = CountTable::new(rewrites.iter().map(|gap| gap.residue), max_steps, meter)?;
        if table.depth() < max_steps {
            weights = weights::best(system, query, meter)?;
            rewrites.free(meter);
            rewrites = gaps(&weights, meter)?;
        }
        let most_weight = rewrites.iter().map(|gap| gap.weight).fold(0, i64::max);
        let target = Gap::of(&query.target, &weights);
        let whole = target - Gap::of(&query.start, &weights);
        Ok(Self { table, whole, rewrites: rewrites.into_vec(), target, weights, most_weight })
    }

    /// A bound that is always 0.
    pub(crate) fn trivial(system: &System) -> Self {
        let (none, table) = (Gap::default(), CountTable::trivial());
        let rewrites = vec![none; system.rewrites().len()];
        Self { table, whole: none, rewrites, target: none, weights: Vec::new(), most_weight: 0 }
    }

    pub(crate) fn is_trivial(&self) -> bool {
        self.table.depth() == 0
    }

    /// Roughly the work of building it.
    pub(crate) fn estimated_work(system: &System, max_steps: u32) -> u64 {
        let rules = system.rewrites().len();
        let entries = table::most_entries(rules, max_steps);
        let needs_weights = entries == table::MOST_ENTRIES || max_steps > table::MOST_DEPTH;
        let cells = rules.saturating_mul(system.alphabet().len()).min(vectors::MOST_CELLS);
        let for_weights = if needs_weights { 100_000 + 200 * cells } else { 0 };
        (10_000 + entries * rules.min(16) / 2 + for_weights) as u64
    }

    /// What `word` lacks of the target.
    pub(crate) fn gap(&self, word: &[Symbol]) -> Gap {
        self.target - Gap::of(word, &self.weights)
    }

    /// No derivation closes `gap` in fewer steps. Always below [`UNBOUNDED`].
    #[inline]
    pub(crate) fn closing(&self, gap: Gap) -> u32 {
        let by_table = u32::from(self.table.steps(gap.residue));
        if gap.weight <= 0 {
            return by_table;
        }
        let by_weight = (gap.weight as u64).div_ceil(self.most_weight.max(1) as u64);
        by_table.max(by_weight.min(u64::from(UNBOUNDED / 2)) as u32)
    }
}

impl LowerBound for LetterCounts {
    fn steps(&self, word: &[Symbol]) -> u32 {
        self.closing(self.gap(word))
    }
}
