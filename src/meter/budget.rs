//! The limits of one whole solve, which all of its meters share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use rayon_core::ThreadPool;

use super::POLL_INTERVAL;
use super::machine::default_memory_limit;
use crate::outcome::{Reason, Stats};

const PROGRESS_MILLISECONDS: u64 = 100;
/// Searches smaller than this never pay for asking the system how much memory it has.
const ALWAYS_AVAILABLE: usize = 8 << 20;

/// Whom a long search tells how it is doing.
pub(crate) type Listener<'a> = &'a (dyn Fn(&Stats) + Sync + 'a);

pub(crate) struct Budget<'a> {
    started: Instant,
    time_limit: Option<Duration>,
    memory_limit: Option<usize>,
    cancel: Option<&'a AtomicBool>,
    listener: Option<Listener<'a>>,
    next_report: AtomicU64,
    held: AtomicUsize,
    peak: AtomicUsize,
    is_shared: AtomicBool,
    called_off: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(
        (time_limit, memory_limit): (Option<Duration>, Option<usize>),
        cancel: Option<&'a AtomicBool>,
        listener: Option<Listener<'a>>,
    ) -> Self {
        Self {
            started: Instant::now(),
            time_limit,
            memory_limit,
            cancel,
            listener,
            next_report: PROGRESS_MILLISECONDS.into(),
            held: 0.into(),
            peak: 0.into(),
            is_shared: false.into(),
            called_off: false.into(),
        }
    }

    pub fn memory_limit(&self) -> Option<usize> {
        self.memory_limit
    }

    #[inline]
    pub fn hold(&self, bytes: usize) -> Result<(), Reason> {
        let allows = |total: usize| match self.memory_limit {
            Some(limit) => total <= limit,
            None => total <= ALWAYS_AVAILABLE || total <= default_memory_limit(),
        };
        let add =
            |held: usize| held.checked_add(bytes).filter(|&total| bytes == 0 || allows(total));
        let total = bytes + self.update(&self.held, add).ok_or(Reason::Memory)?;
        self.update(&self.peak, |peak| (total > peak).then_some(total));
        Ok(())
    }

    #[inline]
    pub fn release(&self, bytes: usize) {
        self.update(&self.held, |held| Some(held - bytes));
    }

    /// Returns the old value if `change` gave a new one. Locked instructions are much of a tiny
    /// solve, so one thread alone does without them.
    #[inline]
    fn update(
        &self,
        count: &AtomicUsize,
        change: impl Fn(usize) -> Option<usize>,
    ) -> Option<usize> {
        if self.is_shared.load(Relaxed) {
            return count.fetch_update(Relaxed, Relaxed, change).ok();
        }
        let old = count.load(Relaxed);
        count.store(change(old)?, Relaxed);
        Some(old)
    }

    /// The only way to use the budget on several threads. Once `job` [calls them off](Self::call_off),
    /// every search gives up until it returns.
    pub fn on_threads(&self, pool: &ThreadPool, job: impl FnOnce() + Send) {
        self.is_shared.store(true, Relaxed);
        pool.install(job);
        self.is_shared.store(false, Relaxed);
        self.called_off.store(false, Relaxed);
    }

    /// Runs both jobs, at once if that is [on threads](Self::on_threads) and one of them is free.
    pub fn join<T: Send>(
        &self,
        first: impl FnOnce() -> T + Send,
        second: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        if self.is_shared.load(Relaxed) {
            rayon_core::join(first, second)
        } else {
            (first(), second())
        }
    }

    pub fn call_off(&self) {
        self.called_off.store(true, Relaxed);
    }

    /// `counted`, with the time and the memory so far.
    pub fn stats(&self, counted: Stats) -> Stats {
        Stats { elapsed: self.started.elapsed(), peak_memory: self.peak.load(Relaxed), ..counted }
    }

    /// Fails once the solve is cancelled or out of time, and reports `counted` when that is due.
    pub fn poll(&self, counted: Stats) -> Result<(), Reason> {
        if self.cancel.is_some_and(|flag| flag.load(Relaxed)) || self.called_off.load(Relaxed) {
            return Err(Reason::Cancelled);
        }
        // Reading the clock is much of a tiny solve, and so early it would show next to nothing.
        let is_early = counted.work < POLL_INTERVAL && self.time_limit != Some(Duration::ZERO);
        if is_early || (self.time_limit.is_none() && self.listener.is_none()) {
            return Ok(());
        }
        let stats = self.stats(counted);
        if self.time_limit.is_some_and(|limit| stats.elapsed >= limit) {
            return Err(Reason::Time);
        }
        let now = stats.elapsed.as_millis() as u64;
        let postpone = |due| (now >= due).then_some(now + PROGRESS_MILLISECONDS);
        if let Some(listener) = self.listener
            && self.next_report.fetch_update(Relaxed, Relaxed, postpone).is_ok()
        {
            listener(&stats);
        }
        Ok(())
    }
}
