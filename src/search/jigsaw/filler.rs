//! Decides whether a hole can be filled with a given number of pieces.

use super::cache::{Cache, Cost};
use super::hole::{self, Edge};
use super::pieces::{Piece, Pieces};
use super::survey::{Choice, Survey};

use crate::budget::{Budget, Stop};

/// With fewer steps than this, searching again is quicker than a lookup.
const LEAST_CACHED_STEPS: u8 = 4;
const SHORT_HOLE: usize = 50;
/// What following a seam weighs, against other choices, in the estimate of progress.
const SEAM_WEIGHT: f64 = 3.0;

pub(super) struct Filler<'a> {
    pub pieces: &'a Pieces<'a>,
    pub survey: &'a mut Survey,
    pub cache: Option<&'a mut Cache>,
    pub spare: Vec<[Vec<Edge>; 2]>,
    /// After a pause, the estimated share of the search that was done.
    pub progress: f64,
}

impl<'a> Filler<'a> {
    /// Whether `hole` can be filled with at most `steps` pieces. Each level of recursion glues two
    /// edges or spends a piece, so its depth is within the limit on edges.
    pub fn fill(&mut self, hole: &[Edge], steps: u8, budget: &mut Budget) -> Result<bool, Stop> {
        if hole.is_empty() {
            return Ok(true);
        }
        let Some(choice) = self.choose(hole, steps, false, budget)? else { return Ok(false) };
        // Short holes recur often, so they are worth a lookup sooner.
        if steps < LEAST_CACHED_STEPS + u8::from(hole.len() > SHORT_HOLE) && self.may_skip_cache() {
            return self.try_all(hole, &choice, steps, budget);
        }
        let known = self.recall(hole, budget)?;
        if steps < known.at_least || steps >= known.at_most {
            return Ok(steps >= known.at_most);
        }
        let filled = self.try_all(hole, &choice, steps, budget)?;
        if let Some(cache) = &mut self.cache {
            cache.learn(hole, Cost::from_search(steps, filled), budget)?;
            // Pausing only after something has been learnt means that every turn makes progress.
            self.progress = 1.0;
            budget.may_pause()?;
        }
        Ok(filled)
    }

    #[inline]
    pub fn choose(
        &mut self,
        hole: &[Edge],
        steps: u8,
        along_seam: bool,
        budget: &mut Budget,
    ) -> Result<Option<Choice>, Stop> {
        let (choice, work) = self.survey.choose(hole, steps, self.pieces, along_seam);
        budget.spend(1, work)?;
        Ok(choice)
    }

    /// Skipping the cache is quicker, until a search without it proves long: a hole that is nearly
    /// all one letter can be glued up in exponentially many orders.
    #[inline]
    fn may_skip_cache(&mut self) -> bool {
        self.cache.as_mut().is_none_or(|cache| cache.allow_skip())
    }

    fn recall(&mut self, hole: &[Edge], budget: &mut Budget) -> Result<Cost, Stop> {
        budget.spend(0, 400 + 4 * hole.len())?;
        Ok(self.cache.as_mut().map_or(Cost::UNKNOWN, |cache| cache.get(hole)))
    }

    pub fn glue(&self, hole: &[Edge], edges: (usize, usize), parts: &mut [Vec<Edge>; 2]) {
        hole::glue((hole, &self.survey.frame), edges, parts, |last, glued| {
            last.add_turns(glued.turns())
        });
    }

    /// The pieces that can be attached to the chosen edge.
    pub fn attachable<'h>(
        &self,
        hole: &'h [Edge],
        choice: &Choice,
    ) -> impl Iterator<Item = &'a Piece> + use<'a, 'h> {
        let Choice { edge, rules, .. } = *choice;
        let pieces = self.pieces.fitting(hole[edge].class()).iter();
        pieces.filter(move |piece| rules >> piece.rule & 1 == 1 && piece.fits(hole, edge))
    }

    /// In any filling, the chosen edge is wired to another edge of the hole or to a piece.
    fn try_all(
        &mut self,
        hole: &[Edge],
        choice: &Choice,
        steps: u8,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let mut parts = self.spare.pop().unwrap_or_default();
        let (mut result, mut tried) = (Ok(false), 0);
        for &partner in &choice.partners {
            self.glue(hole, (choice.edge, partner.into()), &mut parts);
            result = match &parts {
                // Once a seam has been chosen, looking for a better place seldom repays the time.
                [empty, rest] | [rest, empty]
                    if empty.is_empty()
                        && self.may_skip_cache()
                        && rest.last().is_some_and(|edge| edge.turns() == Edge::FULL) =>
                {
                    let next = self.choose(rest, steps, true, budget)?;
                    next.map_or(Ok(false), |next| self.try_all(rest, &next, steps, budget))
                }
                _ => self.share(&parts, steps, budget).map(|shares| shares.is_some()),
            };
            if result != Ok(false) {
                break;
            }
            tried += 1;
        }
        for piece in self.attachable(hole, choice) {
            if result != Ok(false) {
                break;
            }
            piece.attach(hole, choice.edge, &mut parts[0]);
            result = self.fill(&parts[0], steps - 1, budget);
            tried += usize::from(result.is_ok());
        }
        self.spare.push(parts);
        if result == Err(Stop::Paused) {
            self.note_progress(hole, choice, tried);
        }
        result
    }

    /// Scales the progress made under choice number `tried` to the whole of this hole.
    #[cold]
    fn note_progress(&mut self, hole: &[Edge], choice: &Choice, tried: usize) {
        let neighbours = [hole::before(hole, choice.edge), hole::after(hole, choice.edge)];
        let glues = choice
            .partners
            .iter()
            .map(|&at| if neighbours.contains(&at.into()) { SEAM_WEIGHT } else { 1.0 });
        let weights: Vec<f64> = glues.chain(self.attachable(hole, choice).map(|_| 1.0)).collect();
        let done = weights[..tried].iter().sum::<f64>() + self.progress * weights[tried];
        self.progress = done / weights.iter().sum::<f64>();
    }

    /// A way to divide `steps` between two holes that fills both.
    ///
    /// The holes are independent, so their costs add. Raising the smaller lower bound in turn
    /// refutes the pair while searching neither hole much deeper than `steps / 2`.
    pub fn share(
        &mut self,
        parts: &[Vec<Edge>; 2],
        steps: u8,
        budget: &mut Budget,
    ) -> Result<Option<[u8; 2]>, Stop> {
        if let Some(empty) = parts.iter().position(Vec::is_empty) {
            return Ok(self.fill(&parts[1 - empty], steps, budget)?.then_some([steps; 2]));
        }
        let by_counts = |part| Cost {
            at_least: self.pieces.table.steps(self.survey.residue(part)),
            ..Cost::UNKNOWN
        };
        let mut costs = [by_counts(&parts[0]), by_counts(&parts[1])];
        while costs[0].at_least + costs[1].at_least <= steps {
            if let Some(done) = costs.iter().position(|cost| cost.is_exact()) {
                let mut shares = [steps - costs[done].at_most; 2];
                shares[done] = costs[done].at_most;
                return Ok(self
                    .fill(&parts[1 - done], shares[1 - done], budget)?
                    .then_some(shares));
            }
            let effort = |side: usize| (costs[side].at_least, parts[side].len());
            let side = usize::from(effort(1) < effort(0));
            let tried = costs[side].at_least;
            costs[side] =
                costs[side].and(Cost::from_search(tried, self.fill(&parts[side], tried, budget)?));
        }
        Ok(None)
    }
}
