//! Lets several searches take turns on one thread until one of them has a verdict.
//!
//! Turns are measured in work, not time, so the winner is the same on every run. Searches share
//! the work equally, except that one which has been outpaced gets a small share: every search
//! raises a lower bound as it goes, and the one that raises it cheapest usually finishes first.
//! Searches that can forecast their own cost are compared by that instead.

use super::entrant::{Context, Entrant};
use crate::Reason;
use crate::budget::{Budget, Stop};
use crate::search::{Search, Verdict};

const SHORTEST_TURN: u64 = 5_000;
/// A turn advances a runner's clock by this fraction.
const TURN_DIVISOR: u64 = 6;
const CATCHING_UP_HANDICAP: f64 = 3.0;
const OUTPACED_HANDICAP: f64 = 20.0;
const OUTSIDER_HANDICAP: f64 = 48.0;
/// In a long race, a forecast that is badly wrong costs more than sharing does.
const LONG_RACE: u64 = 150_000_000;
const LONG_RACE_HANDICAP: f64 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// If it can start at all, the others become outsiders.
    Specialist,
    /// A full share, however it seems to be doing.
    Favourite,
    /// A full share, until it is outpaced.
    Earned,
    /// Once it has company, a small share unless it forecasts a win.
    Outsider,
}

/// A search and the terms on which it races.
pub(super) struct Lane {
    entrant: Entrant,
    /// Work that the others get before this one starts.
    delay: u64,
    standing: Standing,
}

impl Lane {
    pub fn new(entrant: Entrant, delay: u64, standing: Standing) -> Self {
        Self { entrant, delay, standing }
    }
}

pub(super) struct LineUp {
    pub lanes: Vec<Lane>,
    /// A cap on the memory of a search that stores whole words, when the others are sure to finish.
    pub allowance: Option<usize>,
}

struct Runner<'a> {
    lane: Lane,
    search: Option<Box<dyn Search + 'a>>,
    work: u64,
    /// Its delay, plus its work weighted by its handicap. The runner with the least goes next.
    clock: u64,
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

    /// Whether a search that began without the letter-count bound's lead gained three steps in the
    /// second half of its work.
    fn is_catching_up(&self) -> bool {
        let three_back = self
            .milestones
            .last()
            .and_then(|&(bound, _)| self.work_to_reach(bound.checked_sub(3)?));
        !self.lane.entrant.uses_counts() && three_back.is_some_and(|work| 2 * work > self.work)
    }

    /// The work that it expects to need in all, if it can tell.
    fn forecast(&self) -> Option<f64> {
        Some(self.work as f64 / self.search.as_ref()?.progress()?.max(1e-6))
    }

    /// How many times over its work counts against it.
    fn handicap(&self, field: &[Self]) -> f64 {
        let others = || field.iter().filter(|other| !std::ptr::eq(*other, self));
        // Forecasts are rough, so of several that are alike only the best is believed.
        let behind = |own: f64, other: &Self| {
            let ratio = own / other.forecast()?;
            let least = if ratio > 1.0 && other.lane.standing == self.lane.standing {
                OUTPACED_HANDICAP
            } else {
                1.0
            };
            Some(ratio.powi(2).clamp(least, 2.0 * OUTSIDER_HANDICAP))
        };
        let by_forecast = self
            .forecast()
            .and_then(|own| others().filter_map(|other| behind(own, other)).reduce(f64::max));
        let handicap = match (self.lane.standing, by_forecast) {
            (Standing::Specialist | Standing::Favourite, _) => 1.0,
            (_, Some(handicap)) => handicap,
            (Standing::Outsider, None) if others().any(|other| other.work > 0) => OUTSIDER_HANDICAP,
            _ if !others().any(|other| self.is_outpaced_by(other)) => 1.0,
            _ if self.is_catching_up() => CATCHING_UP_HANDICAP,
            _ => OUTPACED_HANDICAP,
        };
        if self.forecast().is_some() && self.clock > LONG_RACE {
            handicap.min(LONG_RACE_HANDICAP)
        } else {
            handicap
        }
    }

    fn memory(&self) -> usize {
        self.search.as_ref().map_or(0, |search| search.memory())
    }

    fn take_turn(
        &mut self,
        handicap: f64,
        context: &'a Context,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let began = budget.stats.work;
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(self.lane.entrant.start(context, budget)?),
        };
        budget.pause_at = budget.stats.work
            + (((self.clock - self.lane.delay) / TURN_DIVISOR) as f64 / handicap)
                .max(SHORTEST_TURN as f64) as u64;
        let result = search.resume(budget);
        self.work += budget.stats.work - began;
        self.clock += ((budget.stats.work - began) as f64 * handicap) as u64;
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
    let runner = |lane: Lane| Runner {
        clock: lane.delay,
        lane,
        search: None,
        work: 0,
        milestones: Vec::new(),
    };
    let mut field: Vec<Runner> = line_up.lanes.into_iter().map(runner).collect();
    let mut last_reason = None;
    // An allocator seldom hands many small blocks back to the system, so they stay on the bill.
    let mut unreturned = 0;
    while let Some(index) = (0..field.len()).min_by_key(|&index| field[index].clock) {
        let entrant = field[index].lane.entrant;
        if entrant.uses_counts()
            && let Some(proof) = context.settle_by_counts(budget)?
        {
            return Ok(Verdict::None(proof));
        }
        let capped = line_up.allowance.filter(|_| matches!(entrant, Entrant::Words(..)));
        budget.allowance = capped.unwrap_or(usize::MAX);
        budget.held_elsewhere =
            unreturned + field.iter().map(Runner::memory).sum::<usize>() - field[index].memory();
        let handicap = field[index].handicap(&field);
        let result = field[index].take_turn(handicap, context, budget);
        (budget.allowance, budget.held_elsewhere, budget.pause_at) = (usize::MAX, 0, u64::MAX);
        match result {
            Err(Stop::Paused) => {
                if field[index].lane.standing == Standing::Specialist {
                    for runner in &mut field {
                        runner.lane.standing = Standing::Outsider;
                        runner.clock += runner.lane.delay * OUTPACED_HANDICAP as u64;
                    }
                    field[index].lane.standing = Standing::Favourite;
                    field[index].clock = field[index].lane.delay;
                }
                continue;
            }
            Err(Stop::GaveUp(reason @ (Reason::Time | Reason::Work | Reason::Cancelled))) => {
                return Err(reason);
            }
            Err(Stop::GaveUp(Reason::DoesNotFit(_))) if let Some(wider) = entrant.widened() => {
                (field[index].lane.entrant, field[index].search) = (wider, None);
                continue;
            }
            // That one search does not suit the problem is no news if another ran out of memory.
            Err(Stop::GaveUp(Reason::Needs(_))) if last_reason.is_some() => {}
            Err(Stop::GaveUp(reason)) => last_reason = Some(reason),
            Ok(Verdict::Found(moves)) if !context.instance.fits(&moves) => {
                budget.proved(moves.len() as u32);
                last_reason = Some(Reason::LengthCap);
                field.retain(|runner| runner.lane.entrant.respects_length_cap());
                continue;
            }
            Ok(verdict) => {
                budget.stats.finished_by = Some(entrant.algorithm());
                return Ok(verdict);
            }
        }
        let leaver = field.remove(index);
        unreturned += if entrant.allocates_each_word() { leaver.memory() } else { 0 };
        // The jigsaw never fills memory, so on a problem that is beyond it, it would run for ever.
        let only_jigsaw = field.iter().all(|runner| matches!(runner.lane.entrant, Entrant::Jigsaw));
        if only_jigsaw && line_up.allowance.is_none() && last_reason == Some(Reason::Memory) {
            break;
        }
    }
    Err(last_reason.expect("the last runner to leave gave a reason"))
}
