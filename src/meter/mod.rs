//! Work, time, memory, cancellation and progress. It schedules nothing.
//!
//! Every loop that the input can make long calls [`Meter::spend`], and everything that the input
//! can make large lives in a [`Table`], or is announced to [`Meter::hold`] first.

mod budget;
mod join;
mod machine;
mod table;

use std::any::Any;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasher, Hash};

pub(crate) use budget::{Budget, Listener};
pub use table::Table;

use crate::engine::Algorithm;
use crate::outcome::{Reason, Stats};
use crate::system::System;

/// Work between two looks at the clock: about 50 µs.
const POLL_INTERVAL: u64 = 50_000;

/// Why a search returned without a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its turn is over. It may be resumed.
    Paused,
    /// It cannot go on.
    GaveUp(Reason),
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::GaveUp(reason)
    }
}

/// The nodes and the work of a meter at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Mark(u64, u64);

/// Runs `job` with no limit but the default one on memory.
///
/// # Panics
/// If it gives up all the same.
pub fn unlimited<T>(job: impl FnOnce(&mut Meter) -> Result<T, Reason>) -> T {
    job(&mut Meter::new(&Budget::new((None, None), None, None), None)).expect("nothing limits it")
}

/// The account of one search. Its memory comes off the bill when it is dropped.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    work: u64,
    lower_bound: u32,
    /// The work at which `lower_bound` was last raised.
    proved_at: u64,
    next_poll: u64,
    pause_at: u64,
    work_limit: u64,
    held: usize,
    /// The part of `held` that is in many small blocks.
    fragments: usize,
    /// A limit on `held` alone, tighter than the solve's.
    allowance: usize,
    /// What the rest of the solve had counted when this turn began, for progress reports.
    elsewhere: Stats,
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.release(self.held - self.fragments);
    }
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget<'a>, work_limit: Option<u64>) -> Self {
        Self {
            budget,
            nodes: 0,
            work: 0,
            lower_bound: 0,
            proved_at: 0,
            next_poll: 0,
            pause_at: u64::MAX,
            work_limit: work_limit.unwrap_or(u64::MAX),
            held: 0,
            fragments: 0,
            allowance: usize::MAX,
            elsewhere: Stats::default(),
        }
    }

    /// Records states generated, and work in units of about a nanosecond. Fails once the solve is
    /// cancelled, or out of time or work.
    #[inline]
    pub fn spend(&mut self, nodes: usize, work: usize) -> Result<(), Reason> {
        self.nodes += nodes as u64;
        self.work += work as u64;
        if self.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Reason> {
        self.budget.poll(self.counted())?;
        if self.work > self.work_limit {
            return Err(Reason::Work);
        }
        self.next_poll = self.work + POLL_INTERVAL;
        Ok(())
    }

    /// Fails with [`Stop::Paused`] once this turn is over. Call it where the search can be resumed.
    #[inline]
    pub fn may_pause(&self) -> Result<(), Stop> {
        if self.work >= self.pause_at { Err(Stop::Paused) } else { Ok(()) }
    }

    /// Runs `job` in a turn of its own, which is over after `work`.
    pub fn turn<T>(&mut self, work: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.pause_at, self.work.saturating_add(work));
        let result = job(self);
        self.pause_at = outer;
        result
    }

    /// Runs `job`, which is never paused.
    pub fn to_the_end<T>(
        &mut self,
        job: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Reason> {
        self.turn(u64::MAX, job).map_err(|stop| match stop {
            Stop::GaveUp(reason) => reason,
            Stop::Paused => unreachable!("a turn without an end was paused"),
        })
    }

    /// Asks for `bytes` more memory.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes > self.allowance - self.held {
            return Err(Reason::Memory);
        }
        self.budget.hold(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// As [`hold`](Self::hold), for one of many small blocks. An allocator seldom hands those
    /// back to the system, so they stay on the bill when the search has left a race.
    #[inline]
    pub fn hold_in_fragments(&mut self, bytes: usize) -> Result<(), Reason> {
        self.hold(bytes)?;
        self.fragments += bytes;
        Ok(())
    }

    /// Gives back memory that was [held](Self::hold).
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        let bytes = bytes.min(self.held);
        self.held -= bytes;
        self.fragments = self.fragments.min(self.held);
        self.budget.release(bytes);
    }

    /// Runs `job`, and gives back all that it held. What it returns is no longer on the bill.
    pub fn scratch<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.held;
        let result = job(self);
        self.release(self.held.saturating_sub(before));
        result
    }

    /// Makes room in `map` for one more entry.
    #[inline]
    pub fn make_room<K: Eq + Hash, V>(
        &mut self,
        map: &mut HashMap<K, V, impl BuildHasher>,
    ) -> Result<(), Reason> {
        if map.len() < map.capacity() {
            return Ok(());
        }
        let bytes = |entries: usize| entries * (size_of::<(K, V)>() + 1) * 8 / 7;
        let old = map.capacity();
        self.hold(bytes(2 * old + 3))?;
        map.try_reserve(1).or(Err(Reason::Memory))?;
        self.release(bytes(2 * old + 3).saturating_sub(bytes(map.capacity()) - bytes(old)));
        self.spend(0, 10 * old)
    }

    /// Pushes `item` on `heap`, and pays for any growth.
    #[inline]
    pub fn push_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, item: T) -> Result<(), Reason> {
        if heap.len() == heap.capacity() {
            let more = heap.len() / 2 + 8;
            self.hold(more * size_of::<T>())?;
            heap.try_reserve_exact(more).or(Err(Reason::Memory))?;
        }
        heap.push(item);
        Ok(())
    }

    /// What `build` makes of the rules of `system`. It is built once and kept with the system,
    /// under its type and `key`.
    ///
    /// Building obeys the limits on time and memory but counts as no work, so that a search runs
    /// the same whether or not an earlier one has paid for it.
    #[inline]
    pub fn compiled<'s, T: Any + Send + Sync>(
        &mut self,
        system: &'s System,
        key: u32,
        build: impl FnOnce(&mut Meter) -> Result<T, Reason>,
    ) -> Result<&'s T, Reason> {
        if let Some(known) = system.cache.get(key) {
            return Ok(known);
        }
        let mut meter = Self::new(self.budget, None);
        meter.elsewhere = self.counted();
        let value = build(&mut meter)?;
        // It outlives every search, so it stays on the solve's bill.
        Ok(system.cache.insert(key, value, std::mem::take(&mut meter.held)))
    }

    /// Records that no derivation is shorter than `steps`.
    #[inline]
    pub fn proved(&mut self, steps: u32) {
        if steps > self.lower_bound {
            (self.lower_bound, self.proved_at) = (steps, self.work);
        }
    }

    /// The highest bound that has been [proved](Self::proved).
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// That bound, and the work that it took.
    pub(crate) fn last_proof(&self) -> (u32, u64) {
        (self.lower_bound, self.proved_at)
    }

    /// The work spent so far.
    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The bytes that this search holds.
    #[inline]
    pub fn held(&self) -> usize {
        self.held
    }

    /// The most that this search could hold if it ran alone, as far as the caller has set a limit.
    /// A cache can size itself by this.
    pub fn room(&self) -> usize {
        self.budget.memory_limit().unwrap_or(usize::MAX).min(self.allowance)
    }

    pub(crate) fn finished_by(&mut self, algorithm: Option<Algorithm>) {
        self.elsewhere.finished_by = algorithm;
    }

    /// What the whole solve has cost, as far as this meter knows.
    pub(crate) fn stats(&self) -> Stats {
        self.budget.stats(self.counted())
    }

    fn counted(&self) -> Stats {
        Stats {
            nodes: self.elsewhere.nodes + self.nodes,
            work: self.elsewhere.work + self.work,
            lower_bound: self.elsewhere.lower_bound.max(self.lower_bound),
            ..self.elsewhere
        }
    }

    pub(crate) fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// A separate account under the same limits, which may hold at most `allowance` bytes.
    pub(crate) fn branch(&self, allowance: usize) -> Self {
        let mut branch = Self::new(self.budget, None);
        branch.allowance = allowance;
        branch
    }

    /// Lets a branch spend what `trunk` has left. Returns a mark for [`absorb`](Self::absorb).
    pub(crate) fn follow(&mut self, trunk: &Self) -> Mark {
        let all = trunk.counted();
        self.elsewhere = Stats { nodes: all.nodes - self.nodes, work: all.work - self.work, ..all };
        self.work_limit = trunk.work_limit.saturating_sub(trunk.work).saturating_add(self.work);
        Mark(self.nodes, self.work)
    }

    /// Counts what `branch` has spent and proved since `mark`.
    pub(crate) fn absorb(&mut self, branch: &Self, Mark(nodes, work): Mark) {
        self.nodes += branch.nodes - nodes;
        self.work += branch.work - work;
        self.proved(branch.lower_bound);
    }
}
