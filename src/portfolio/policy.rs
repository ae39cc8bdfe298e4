//! Who runs, and on what terms. Engines speak for themselves, through their bids.

use super::{Lane, Share, Terms};
use crate::bound::LetterCounts;
use crate::config::Config;
use crate::engine::words::Bidirectional;
use crate::engine::{Bid, Engine, Search, Task, Verdict, started_lazily};
use crate::limits::Limits;
use crate::meter::{Meter, Stop};
use crate::outcome::Reason;

/// On a contest instance, where the judge allows 64 MB: what a search that forgets may hold, what
/// one that does not may, and what all of those may before only the best of them stays.
const CONTEST_FORGETTING_BYTES: usize = 8 << 20;
const CONTEST_GROWING_BYTES: usize = 42 << 20;
const CONTEST_CROWDED_BYTES: usize = 24 << 20;
/// The same, for any other question that has no memory limit of its own.
const CROWDED_BYTES: usize = 1 << 30;
/// About the second that the judge allows.
const CONTEST_WORK: u64 = 1_000_000_000;
/// What the searches weigh against the provers while one of them is sure to finish soon.
const POLYNOMIAL_POOL: u64 = 50 * Share::POOL;
/// Up to this step bound, a search that forgets can be left to finish on its own.
const MOST_STEPS_ALONE: u32 = 2 * Limits::CONTEST.max_steps;

/// Most questions are tiny, and need no race. So a search with no set-up goes first, for about as
/// long as preparing the race would take. `None` if that did not settle it.
pub(crate) fn sprint(
    task: &Task,
    squeeze: u64,
    meter: &mut Meter,
) -> Result<Option<Verdict>, Reason> {
    let compiling = 150 * task.system.size() + 10 * (task.start.len() + task.target.len());
    let work = LetterCounts::estimated_work(task.system, task.max_steps) + compiling as u64;
    let run = Bidirectional::default().search(task);
    match meter.scratch(|meter| meter.turn(work / squeeze, run)) {
        Ok(verdict) => Ok(Some(verdict)),
        Err(Stop::GaveUp(reason)) if reason.ends_every_search() => Err(reason),
        Err(_) => Ok(None),
    }
}

fn is_contest_sized(task: &Task) -> bool {
    let Limits { max_steps, rules, letters } = Limits::CONTEST;
    task.max_steps <= max_steps
        && task.system.rewrites().len() <= rules
        && task.longest_end() <= letters
        && task.max_len == usize::MAX
}

pub(crate) fn terms(task: &Task, config: &Config) -> Terms {
    let usual = if is_contest_sized(task) { CONTEST_CROWDED_BYTES } else { CROWDED_BYTES };
    Terms {
        crowded_bytes: config.memory_limit.map_or(usual, |limit| usual.min(limit / 2))
            / config.squeeze,
        outlasts_memory: task.max_steps <= MOST_STEPS_ALONE,
        early_bounds: if task.is_shallow() { task.max_steps.saturating_sub(1) } else { 0 },
        trusted_for: if is_contest_sized(task) { CONTEST_WORK } else { u64::MAX },
        threads: config.threads,
        squeeze: config.squeeze as u64,
    }
}

/// The lanes of `engine`, on the terms of its bid. `has_rivals` if other engines will race too.
pub(crate) fn lanes<'a>(
    engine: &'a dyn Engine,
    task: &'a Task<'a>,
    has_rivals: bool,
) -> Result<impl Iterator<Item = Lane<'a, Verdict>>, Reason> {
    let Bid { lanes, set_up, respects_cap, forgets, is_polynomial, patience, tail } =
        engine.bid(task)?;
    // Under a cap, a search that ignores it may never settle the question.
    let usual_rank = u8::from(respects_cap || task.max_len == usize::MAX);
    let (rank, pool) = if is_polynomial { (2, POLYNOMIAL_POOL) } else { (usual_rank, Share::POOL) };
    let share = Share::Contested { rank, patience, tail, pool };
    let allowance = match forgets {
        _ if !has_rivals || !is_contest_sized(task) => usize::MAX,
        true => CONTEST_FORGETTING_BYTES,
        false => CONTEST_GROWING_BYTES,
    };
    Ok((0..lanes).map(move |lane| Lane {
        // An easy problem is over before a second lane starts.
        set_up: set_up * (1 + lane as u64),
        share,
        allowance,
        forgets,
        ..Lane::new(within_cap(engine, task, lane))
    }))
}

/// Takes a derivation over the cap as only a bound.
fn within_cap<'a>(engine: &'a dyn Engine, task: &'a Task<'a>, lane: usize) -> Search<'a> {
    let mut search = started_lazily(move |meter| engine.start(task, lane, meter));
    Box::new(move |meter| match search(meter)? {
        Verdict::Found(moves) if task.max_len != usize::MAX && !task.fits(&moves) => {
            meter.proved(moves.len() as u32);
            Err(Reason::LengthCap.into())
        }
        verdict => Ok(verdict),
    })
}
