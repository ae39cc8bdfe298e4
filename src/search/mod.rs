//! The algorithms. Each can be paused and resumed, so that several can take turns.

pub(crate) mod breadth;
pub(crate) mod chart;
pub(crate) mod iddfs;
pub(crate) mod jigsaw;
pub(crate) mod layers;
pub(crate) mod successors;
pub(crate) mod sweep;

use crate::Proof;
use crate::budget::{Budget, Stop};
use crate::problem::Move;

/// What a finished search proved.
pub(crate) enum Verdict {
    Found(Vec<Move>),
    None(Proof),
}

pub(crate) trait Search {
    /// Searches on from where it paused. Not called again after a verdict or after giving up.
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop>;

    /// No derivation is shorter than this.
    fn lower_bound(&self) -> u32;

    /// An estimate of the share of the whole search that is done, if it can tell.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// Bytes held.
    fn memory(&self) -> usize;
}
