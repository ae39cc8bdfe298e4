//! Lets several searches take turns on one thread until one of them has a verdict.
//!
//! Turns are measured in work, not time, so the winner is the same on every run. Searches share
//! the work equally, except that one which has been outpaced gets a small share: every search
//! raises a lower bound as it goes, and the one that raises it cheapest usually finishes first.

use super::entrant::{Context, Entrant};
use crate::Reason;
use crate::budget::{Budget, Stop};
use crate::search::{Search, Verdict};

const SHORTEST_TURN: u64 = 5_000;
/// A turn is this fraction of the work that its search has had so far.
const TURN_DIVISOR: u64 = 4;
/// How much more a unit of work counts against a search that has been outpaced.
const PENALTY: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// A full share, until it is outpaced.
    Earned,
    /// A small share, however it does.
    Outsider,
}

/// A search and the terms on which it races.
pub(super) struct Lane {
    entrant: Entrant,
    /// Work that the others get before this one starts.
    delay: u64,
    pub standing: Standing,
}

impl Lane {
    pub fn new(entrant: Entrant, delay: u64, standing: Standing) -> Self {
        Self { entrant, delay, standing }
    }
}

pub(super) struct LineUp {
    pub lanes: Vec<Lane>,
    /// A cap on the memory of all but the jigsaw, which can then be left to finish alone.
    pub allowance: Option<usize>,
}

struct Runner<'a> {
    lane: Lane,
    search: Option<Box<dyn Search + 'a>>,
    work: u64,
    /// Each lower bound that it has reached, with the work that took.
    milestones: Vec<(u32, u64)>,
}

impl<'a> Runner<'a> {
    fn work_to_reach(&self, bound: u32) -> Option<u64> {
        let index = self.milestones.partition_point(|&(reached, _)| reached < bound);
        self.milestones.get(index).map(|&(_, work)| work)
    }

    /// Whether `other` got further on less work, or as far on less than half.
    fn is_outpaced_by(&self, other: &Self) -> bool {
        self.milestones.last().is_some_and(|&(bound, work)| {
            other.work_to_reach(bound + 1).is_some_and(|theirs| theirs < self.work)
                || other
                    .work_to_reach(bound)
                    .is_some_and(|theirs| 2 * theirs + SHORTEST_TURN < work)
        })
    }

    /// The runner with the least goes next.
    fn priority(&self, field: &[Self]) -> u64 {
        let outpaced = self.lane.standing == Standing::Outsider && self.work > 3 * SHORTEST_TURN
            || field
                .iter()
                .any(|other| other.lane.standing == Standing::Earned && self.is_outpaced_by(other));
        self.lane.delay + self.work * if outpaced { PENALTY } else { 1 }
    }

    fn memory(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.memory())
    }

    fn take_turn(&mut self, context: &'a Context, budget: &mut Budget) -> Result<Verdict, Stop> {
        let began = budget.stats.work;
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(self.lane.entrant.start(context, budget)?),
        };
        budget.pause_at = budget.stats.work + (self.work / TURN_DIVISOR).max(SHORTEST_TURN);
        let result = search.resume(budget);
        self.work += budget.stats.work - began;
        let bound = search.lower_bound();
        budget.proved(bound);
        if bound > self.milestones.last().map_or(0, |&(reached, _)| reached) {
            self.milestones.push((bound, self.work));
        }
        result
    }
}

pub(super) fn run(
    line_up: LineUp,
    context: &Context,
    budget: &mut Budget,
) -> Result<Verdict, Reason> {
    let runner = |lane| Runner { lane, search: None, work: 0, milestones: Vec::new() };
    let mut field: Vec<Runner> = line_up.lanes.into_iter().map(runner).collect();
    let mut last_reason = Reason::Memory;
    while let Some(index) = (0..field.len()).min_by_key(|&index| field[index].priority(&field)) {
        let entrant = field[index].lane.entrant;
        if entrant.uses_counts()
            && let Some(proof) = context.settle_by_counts(budget)?
        {
            return Ok(Verdict::None(proof));
        }
        let capped = line_up.allowance.filter(|_| !matches!(entrant, Entrant::Jigsaw));
        budget.allowance = capped.unwrap_or(usize::MAX);
        budget.held_elsewhere =
            field.iter().map(Runner::memory).sum::<usize>() - field[index].memory();
        let result = field[index].take_turn(context, budget);
        (budget.allowance, budget.held_elsewhere, budget.pause_at) = (usize::MAX, 0, u64::MAX);
        match result {
            Err(Stop::Paused) => continue,
            Err(Stop::GaveUp(reason @ (Reason::Time | Reason::Work | Reason::Cancelled))) => {
                return Err(reason);
            }
            Err(Stop::GaveUp(Reason::DoesNotFit(_))) if let Some(wider) = entrant.widened() => {
                (field[index].lane.entrant, field[index].search) = (wider, None);
                continue;
            }
            Err(Stop::GaveUp(reason)) => last_reason = reason,
            Ok(Verdict::Found(moves)) if !context.instance.fits(&moves) => {
                budget.proved(moves.len() as u32);
                last_reason = Reason::LengthCap;
                field.retain(|runner| runner.lane.entrant.respects_length_cap());
                continue;
            }
            Ok(verdict) => {
                budget.stats.finished_by = Some(entrant.algorithm());
                return Ok(verdict);
            }
        }
        field.remove(index);
        // The jigsaw never fills memory, so on a problem that is beyond it, it would run for ever.
        let only_jigsaw = field.iter().all(|runner| matches!(runner.lane.entrant, Entrant::Jigsaw));
        if only_jigsaw && line_up.allowance.is_none() && last_reason == Reason::Memory {
            break;
        }
    }
    Err(last_reason)
}
