//! Decides whether a hole can be filled with a given number of pieces.

use super::cache::{Cache, Cost};
use super::hole::{self, Edge};
use super::pieces::{Piece, Pieces};
use super::survey::{Choice, Survey};
use crate::bound::CountTable;
use crate::budget::{Budget, Stop};

/// With fewer steps than this, searching again is quicker than a lookup.
const LEAST_CACHED_STEPS: u8 = 2;

pub(super) struct Filler<'a> {
    pub pieces: &'a Pieces,
    pub table: &'a CountTable,
    pub survey: &'a mut Survey,
    pub cache: Option<&'a mut Cache>,
    pub spare: Vec<Vec<Edge>>,
}

impl<'a> Filler<'a> {
    /// Whether `hole` can be filled with at most `steps` pieces. Each level of recursion glues two
    /// edges or spends a piece, so its depth is within the limit on edges.
    pub fn fill(&mut self, hole: &[Edge], steps: u8, budget: &mut Budget) -> Result<bool, Stop> {
        if hole.is_empty() {
            return Ok(true);
        }
        budget.may_pause()?;
        let Some(choice) = self.choose(hole, steps, budget)? else { return Ok(false) };
        if steps < LEAST_CACHED_STEPS {
            return self.try_all(hole, &choice, steps, budget);
        }
        let known = self.recall(hole, budget)?;
        if steps < known.at_least || steps >= known.at_most {
            return Ok(steps >= known.at_most);
        }
        let filled = self.try_all(hole, &choice, steps, budget)?;
        if let Some(cache) = &mut self.cache {
            cache.learn(hole, Cost::from_search(steps, filled), budget)?;
        }
        Ok(filled)
    }

    pub fn choose(
        &mut self,
        hole: &[Edge],
        steps: u8,
        budget: &mut Budget,
    ) -> Result<Option<Choice>, Stop> {
        budget.spend(1, 150 + 3 * hole.len())?;
        Ok(self.survey.choose(hole, steps, self.pieces, self.table))
    }

    fn recall(&mut self, hole: &[Edge], budget: &mut Budget) -> Result<Cost, Stop> {
        budget.spend(0, 200 + 2 * hole.len())?;
        Ok(self.cache.as_mut().map_or(Cost::UNKNOWN, |cache| cache.get(hole)))
    }

    /// The pieces that can be attached to the chosen edge.
    pub fn attachable<'h>(
        &self,
        hole: &'h [Edge],
        choice: &Choice,
    ) -> impl Iterator<Item = &'a Piece> + use<'a, 'h> {
        let Choice { edge, rules, .. } = *choice;
        let pieces = self.pieces.fitting(hole[edge].class()).pieces.iter();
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
        let mut parts = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
        let filled = 'search: {
            for partner in choice.partners.iter().map(|&at| usize::from(at)) {
                hole::close_off(hole, choice.edge, partner, &mut parts[0]);
                hole::close_off(hole, partner, choice.edge, &mut parts[1]);
                if self.share(&parts, steps, budget)?.is_some() {
                    break 'search true;
                }
            }
            for piece in self.attachable(hole, choice) {
                piece.attach(hole, choice.edge, &mut parts[0]);
                if self.fill(&parts[0], steps - 1, budget)? {
                    break 'search true;
                }
            }
            false
        };
        self.spare.extend(parts);
        Ok(filled)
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
        let mut costs = parts.each_ref().map(|part| match part.len() {
            0 => Cost { at_least: 0, at_most: 0 },
            _ if parts.iter().any(Vec::is_empty) => Cost::UNKNOWN,
            _ => Cost { at_least: self.table.steps(self.survey.residue(part)), ..Cost::UNKNOWN },
        });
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
