//! Shares work between lanes until one of them has a verdict. It knows no algorithm.
//!
//! The race goes in rounds. Before each, the lanes are put in order of how far they lag behind the
//! best. The first, the *leader*, gets four fifths of the round, and never less than half. The `k`th
//! of the others gets a part of the rest in proportion to `k` to the power -1.5. So the right leader
//! costs at most twice its own work, and of nine lanes even the last costs at most 220 times its own.
//! Once the race is long, a part is also divided by the square root of the lane's tail.
//!
//! Rounds are measured in work, not time, and the first lane in a round's order to finish wins.
//! So the winner is the same on every run, on any number of threads.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::sync::LazyLock;
use std::thread::available_parallelism;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::pace::Pace;
use super::round::{self, Turn};
use super::{Lane, Share};
use crate::meter::{Meter, Stop};
use crate::outcome::Reason;

const LEADER_SHARE: f64 = 0.8;
/// What a leader gets while it labours and the next lane is too young to be judged, or in doubt.
const CHALLENGED_SHARE: f64 = 0.5;
/// By now a search that is quick or else very slow has had its chance to be quick.
const LONG_RACE: u64 = 12_000_000;
/// A round adds this fraction to the work so far, within the sizes that the terms set.
const ROUND_DIVISOR: u64 = 4;
/// Changing leaders wastes what the old one has done, so it must lag this much more than another.
const LEADER_ADVANTAGE: f64 = 3.5;
/// The same, while little would be wasted.
const EARLY_ADVANTAGE: f64 = 2.0;

/// What holds for a whole race.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// While the lanes that do not forget hold more than this together, all but the first of them
    /// leave, the largest first.
    pub crowded_bytes: usize,
    /// Whether lanes that forget may go on alone once the others have run out of memory. Nothing
    /// but a time limit might stop them.
    pub outlasts_memory: bool,
    /// A leader whose bound is below this has nearly all its work ahead, so it is changed sooner.
    pub early_bounds: u32,
    /// Past this much work, the race is taking longer than any should, and the leader is in doubt.
    pub trusted_for: u64,
    pub threads: usize,
    /// Divides the sizes of rounds.
    pub squeeze: u64,
}

impl Terms {
    const SHORTEST_ROUND: u64 = 20_000;
    /// A lane that finishes waits for the leader's turn to end, so rounds stay short.
    const LONGEST_ROUND: u64 = 6_000_000;
    /// A shorter round is not worth starting a thread for.
    const THREADED_ROUND: u64 = 600_000;

    fn round_after(self, work: u64) -> u64 {
        let [shortest, longest] =
            [Self::SHORTEST_ROUND, Self::LONGEST_ROUND].map(|size| size.div_ceil(self.squeeze));
        (work / ROUND_DIVISOR).clamp(shortest, longest)
    }

    /// `None` for one thread, which is also what is left if no other can be started.
    fn pool(self, lanes: usize) -> Option<ThreadPool> {
        // Counting the cores takes longer than most solves.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| available_parallelism().map_or(1, usize::from));
        let threads = if self.threads == usize::MAX { *CORES } else { self.threads };
        // The leader may be split in two.
        (threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads.min(lanes + 1)).build().ok())?
    }
}

struct Runner<'a, 'm, T> {
    number: usize,
    lane: Lane<'a, T>,
    meter: Meter<'m>,
    /// Its shares of all the rounds so far.
    owed: u64,
    pace: Pace,
    /// How far it lagged when the last round began.
    lag: f64,
}

/// Returns the winner's place in `lanes`, and its verdict.
///
/// A lane that gives up leaves, and the others go on. When none is left, the race gives up for the
/// most telling of their reasons.
pub(crate) fn race<T: Send>(
    lanes: Vec<Lane<'_, T>>,
    terms: Terms,
    meter: &mut Meter,
) -> Result<(usize, T), Reason> {
    let count = lanes.len();
    let (mut field, pool) = (Vec::with_capacity(count), LazyCell::new(|| terms.pool(count)));
    for (number, lane) in lanes.into_iter().enumerate() {
        let pace = match lane.share {
            Share::Contested { patience, tail, .. } => Pace::new(patience, tail),
            Share::Fixed(_) => Pace::new(u64::MAX, 1.0),
        };
        let meter = meter.branch(lane.allowance);
        field.push(Runner { number, lane, meter, owed: 0, pace, lag: f64::INFINITY });
    }
    let (mut reason, mut dealt) = (Reason::Needs("a search that takes the problem"), 0);
    let goes_on = |runner: &Runner<T>, reason| {
        reason != Reason::Memory || terms.outlasts_memory || !runner.lane.forgets
    };
    while field.iter().any(|runner| goes_on(runner, reason)) {
        let round = terms.round_after(dealt);
        dealt += round;
        put_in_order(&mut field, terms.early_bounds);
        thin_out(&mut field, terms.crowded_bytes);
        let shares =
            contested_shares(&field, dealt.saturating_mul(terms.squeeze), terms.trusted_for);
        deal(&mut field, round, shares);
        let mut turns: Vec<Turn<T>> = field.iter_mut().map(|runner| runner.turn(meter)).collect();
        let is_threaded = round >= Terms::THREADED_ROUND / terms.squeeze;
        round::play(&mut turns, is_threaded.then(|| pool.as_ref()).flatten());
        let endings: Vec<_> = turns.into_iter().map(Turn::into_ending).collect();
        let mut place = 0;
        for ending in endings {
            let runner = &mut field[place];
            place += 1;
            let Some((mark, result)) = ending else { continue };
            meter.absorb(&runner.meter, mark);
            runner.pace.record(runner.meter.last_proof(), runner.meter.work());
            match result {
                Ok(verdict) => return Ok((runner.number, verdict)),
                Err(Stop::Paused) => {}
                Err(Stop::GaveUp(ending)) if ending.ends_every_search() => return Err(ending),
                Err(Stop::GaveUp(own)) => {
                    reason = std::cmp::max_by_key(reason, own, |&reason| news_value(reason));
                    place -= 1;
                    field.remove(place);
                }
            }
        }
        meter.spend(0, 0)?;
    }
    Err(reason)
}

/// That one search does not suit the problem is no news if another had to stop.
fn news_value(reason: Reason) -> u8 {
    match reason {
        Reason::Needs(_) => 0,
        Reason::Memory => 2,
        _ => 1,
    }
}

/// By weight, so that the longest turn starts first, and then by rank and by lag.
fn put_in_order<T>(field: &mut [Runner<T>], early_bounds: u32) {
    let leader = field.iter().position(Runner::is_contested);
    for place in 0..field.len() {
        let lag = field[place].pace.lag(field.iter().map(|runner| &runner.pace));
        let (bound, work) = (field[place].meter.lower_bound(), field[place].meter.work());
        let is_ahead =
            |other: &Runner<T>| other.meter.lower_bound() > bound && other.meter.work() < work;
        let advantage = match bound < early_bounds {
            true if field.iter().any(is_ahead) => 1.0,
            true => EARLY_ADVANTAGE,
            false => LEADER_ADVANTAGE,
        };
        field[place].lag = if Some(place) == leader { lag / advantage } else { lag };
    }
    field.sort_by_key(|runner| match runner.lane.share {
        // Lags are positive, so their bits are in the same order as they are.
        Share::Contested { pool, rank, .. } => {
            (Reverse((pool, rank)), runner.lag.to_bits(), runner.lane.set_up)
        }
        Share::Fixed(weight) => (Reverse((weight, 0)), u64::MAX, 0),
    });
}

fn thin_out<T>(field: &mut Vec<Runner<T>>, crowded_bytes: usize) {
    loop {
        let growing = || (0..field.len()).filter(|&place| !field[place].lane.forgets);
        let held = |place: usize| field[place].meter.held();
        let is_crowded = growing().map(held).sum::<usize>() > crowded_bytes;
        match growing().skip(1).max_by_key(|&place| held(place)) {
            Some(place) if is_crowded => drop(field.remove(place)),
            _ => return,
        }
    }
}

/// The share of the contested lanes' work that each of them gets, in order.
fn contested_shares<T>(field: &[Runner<T>], dealt: u64, trusted_for: u64) -> Vec<f64> {
    let mut contested = field.iter().filter(|runner| runner.is_contested());
    let leader_share = match (contested.next(), contested.clone().next()) {
        (Some(leader), Some(next)) if leader.pace.is_labouring() && !next.pace.is_judged() => {
            CHALLENGED_SHARE
        }
        (_, Some(_)) if dealt > trusted_for => CHALLENGED_SHARE,
        (_, Some(_)) => LEADER_SHARE,
        (_, None) => 1.0,
    };
    let parts = contested.zip(1u32..).map(|(runner, place)| {
        let tail = if dealt > LONG_RACE { runner.pace.tail } else { 1.0 };
        1.0 / (f64::from(place) * (f64::from(place) * tail).sqrt())
    });
    let all: f64 = parts.clone().sum();
    [leader_share].into_iter().chain(parts.map(|part| (1.0 - leader_share) * part / all)).collect()
}

fn deal<T>(field: &mut [Runner<T>], round: u64, shares: Vec<f64>) {
    let (mut pool, mut fixed) = (0, 0);
    for runner in field.iter() {
        match runner.lane.share {
            Share::Contested { pool: own, .. } => pool = pool.max(own),
            Share::Fixed(weight) => fixed += weight,
        }
    }
    let mut shares = shares.into_iter();
    for runner in field.iter_mut() {
        let weight = match runner.lane.share {
            Share::Fixed(weight) => weight as f64,
            Share::Contested { .. } => pool as f64 * shares.next().expect("each has a share"),
        };
        runner.owed += (round as f64 * weight / (pool + fixed) as f64).ceil() as u64;
    }
    // The first lane is what the race is waiting for, so it does not wait for its set-up.
    field[0].owed = field[0].owed.max(field[0].lane.set_up);
}

impl<'a, 'm, T> Runner<'a, 'm, T> {
    fn is_contested(&self) -> bool {
        matches!(self.lane.share, Share::Contested { .. })
    }

    fn turn<'r>(&'r mut self, trunk: &Meter<'m>) -> Turn<'r, 'a, 'm, T> {
        let is_ready = self.owed >= self.lane.set_up;
        let work = if is_ready { self.owed.saturating_sub(self.meter.work()) } else { 0 };
        Turn::new(&mut self.lane.search, &mut self.meter, trunk, work)
    }
}

#[cfg(test)]
mod tests;
