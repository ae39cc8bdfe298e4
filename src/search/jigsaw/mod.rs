//! The jigsaw: builds the derivation's diagram in whatever order is most constrained.
//!
//! Draw each step as a piece, with a wire for each letter from where it is produced to where it is
//! consumed. The wires do not cross, and all the orders of independent steps give one picture. The
//! search starts from a frame of the start and the target, picks a loose edge, and tries everything
//! that the edge could be wired to. A wire across a hole cuts it into two independent holes, each
//! of which must balance its own letter counts. `docs/jigsaw.md` has the whole argument.
//!
//! A diagram does not say how long the words along the way are, so the jigsaw ignores a length cap.

mod assemble;
mod cache;
mod filler;
mod hole;
mod pieces;
mod survey;

use super::{Search, Verdict};
use crate::bound::CountBound;
use crate::budget::{Budget, Stop};
use crate::problem::Instance;
use crate::{Config, Proof, Pruning, Reason};
use cache::Cache;
use filler::Filler;
use pieces::{Pieces, RuleSet};
use survey::Survey;

/// The longest boundary of a hole.
const MOST_EDGES: usize = 1024;
const MOST_STEPS: usize = 100;
const LONGEST_SIDE: usize = 64;
const TOO_BIG: Reason = Reason::Needs("shorter words or fewer steps");

pub(crate) struct Jigsaw<'a> {
    instance: &'a Instance,
    counts: &'a CountBound,
    pieces: Pieces,
    survey: Survey,
    cache: Option<Cache>,
    /// Every smaller number of pieces has been ruled out.
    steps: u32,
}

/// The most pieces that can be placed before a hole might outgrow [`MOST_EDGES`], or why none can.
pub(crate) fn reach(instance: &Instance) -> Result<u32, Reason> {
    let sides = || instance.rules.iter().map(|rule| [rule.left.len(), rule.right.len()]);
    if instance.rules.len() > RuleSet::BITS as usize
        || sides().flatten().any(|len| len > LONGEST_SIDE)
    {
        return Err(Reason::Needs("at most 64 rules, with sides of at most 64 letters"));
    }
    let ends = [instance.start.len(), instance.target.len()];
    if sides().flatten().chain(ends).any(|len| len == 0) {
        return Err(Reason::Needs("words and sides that are not empty"));
    }
    let growth = sides().map(|[left, right]| left + right - 2).fold(1, usize::max);
    let room = MOST_EDGES.checked_sub(ends[0] + ends[1]).ok_or(TOO_BIG)?;
    Ok((room / growth).min(MOST_STEPS) as u32)
}

impl<'a> Jigsaw<'a> {
    pub fn new(
        instance: &'a Instance,
        counts: &'a CountBound,
        config: &Config,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        reach(instance)?;
        budget.spend(
            0,
            2000 + 80 * (instance.size() - instance.start.len() - instance.target.len()),
        )?;
        Ok(Self {
            instance,
            counts,
            pieces: Pieces::new(instance),
            survey: Survey::new(instance.symbols, config.uses(Pruning::FewestChoices)),
            cache: config.uses(Pruning::HoleCache).then(Cache::new),
            steps: counts.steps(counts.whole),
        })
    }
}

impl Search for Jigsaw<'_> {
    /// A pause abandons the recursion. The cache leads quickly back to the same place.
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        let frame = hole::frame(&self.instance.start, &self.instance.target);
        let mut filler = Filler {
            pieces: &self.pieces,
            table: &self.counts.table,
            survey: &mut self.survey,
            cache: self.cache.as_mut(),
            spare: Vec::new(),
        };
        while self.steps <= self.instance.max_steps {
            if self.steps > reach(self.instance)? {
                return Err(TOO_BIG.into());
            }
            if filler.fill(&frame, self.steps as u8, budget)? {
                budget.pause_at = u64::MAX;
                return assemble::derivation(self.instance, &mut filler, self.steps as u8, budget)
                    .map(Verdict::Found);
            }
            self.steps += 1;
        }
        Ok(Verdict::None(Proof::SearchedToBound))
    }

    fn lower_bound(&self) -> u32 {
        self.steps
    }

    fn memory(&self) -> usize {
        self.cache.as_ref().map_or(0, Cache::memory)
    }
}
