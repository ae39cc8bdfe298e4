//! Meters a search: work, time, memory, cancellation and progress.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Config, Reason, Stats};

/// Work between two looks at the clock: about 50 µs.
const CHECK_INTERVAL: u64 = 50_000;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// Searches smaller than this never pay for asking the system how much memory it has.
const ALWAYS_AVAILABLE: usize = 16 << 20;

static DEFAULT_MEMORY_LIMIT: LazyLock<usize> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map(|limits| limits.total_memory);
    let known = container.into_iter().chain([system.available_memory()]).filter(|&bytes| bytes > 0);
    known.fold(4 << 30, u64::min) as usize / 2
});

/// Why a search returned without a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Its turn is over. It may be resumed.
    Paused,
    GaveUp(Reason),
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::GaveUp(reason)
    }
}

pub(crate) struct Budget<'a> {
    config: &'a Config,
    cancel: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(&Stats) + Sync + 'a)>,
    started: Instant,
    next_check: u64,
    next_progress: Duration,
    pub stats: Stats,
    /// The running search pauses when `stats.work` reaches this.
    pub pause_at: u64,
    /// Bytes held by everything but the running search.
    pub held_elsewhere: usize,
    /// A limit on the running search's own bytes, tighter than the user's.
    pub allowance: usize,
}

impl<'a> Budget<'a> {
    pub fn new(
        config: &'a Config,
        cancel: Option<&'a AtomicBool>,
        progress: Option<&'a (dyn Fn(&Stats) + Sync + 'a)>,
    ) -> Self {
        Self {
            config,
            cancel,
            progress,
            started: Instant::now(),
            next_check: 0,
            next_progress: PROGRESS_INTERVAL,
            stats: Stats::default(),
            pause_at: u64::MAX,
            held_elsewhere: 0,
            allowance: usize::MAX,
        }
    }

    /// Records nodes and work, and fails if a limit on the whole solve has been reached.
    #[inline]
    pub fn spend(&mut self, nodes: usize, work: usize) -> Result<(), Reason> {
        self.stats.nodes += nodes as u64;
        self.stats.work += work as u64;
        if self.stats.work >= self.next_check { self.check_limits() } else { Ok(()) }
    }

    /// Called where a search can be left and resumed.
    #[inline]
    pub fn may_pause(&self) -> Result<(), Stop> {
        if self.stats.work >= self.pause_at { Err(Stop::Paused) } else { Ok(()) }
    }

    /// Asks for the running search to hold `bytes` in all.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Reason> {
        let total = bytes.saturating_add(self.held_elsewhere);
        let over_limit = match self.config.memory_limit {
            Some(limit) => total > limit,
            None => total > ALWAYS_AVAILABLE && total > *DEFAULT_MEMORY_LIMIT,
        };
        if over_limit || bytes > self.allowance {
            return Err(Reason::Memory);
        }
        self.stats.peak_memory = self.stats.peak_memory.max(total);
        Ok(())
    }

    /// Records that no derivation is shorter than `steps`.
    pub fn proved(&mut self, steps: u32) {
        self.stats.lower_bound = self.stats.lower_bound.max(steps);
    }

    pub fn stats_now(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.stats }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Reason> {
        let stats = self.stats_now();
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Reason::Cancelled);
        }
        if self.config.time_limit.is_some_and(|limit| stats.elapsed >= limit) {
            return Err(Reason::Time);
        }
        if self.config.work_limit.is_some_and(|limit| stats.work > limit) {
            return Err(Reason::Work);
        }
        if let Some(report) = self.progress.filter(|_| stats.elapsed >= self.next_progress) {
            self.next_progress = stats.elapsed + PROGRESS_INTERVAL;
            report(&stats);
        }
        self.next_check = stats.work + CHECK_INTERVAL;
        Ok(())
    }
}
