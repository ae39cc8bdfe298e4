//! Plays one round of a race, on one thread or on several.

use std::sync::Mutex;

use rayon_core::ThreadPool;

use crate::engine::Search;
use crate::meter::{Mark, Meter, Stop};

/// One lane's part in a round.
pub(super) struct Turn<'r, 'a, 'm, T> {
    search: &'r mut Search<'a, T>,
    meter: &'r mut Meter<'m>,
    mark: Mark,
    work: u64,
    result: Option<Result<T, Stop>>,
}

impl<'r, 'a, 'm, T> Turn<'r, 'a, 'm, T> {
    pub fn new(
        search: &'r mut Search<'a, T>,
        meter: &'r mut Meter<'m>,
        trunk: &Meter<'m>,
        work: u64,
    ) -> Self {
        Self { search, mark: meter.follow(trunk), meter, work, result: None }
    }

    /// Where its meter stood and how it ended, if it ran.
    pub fn into_ending(self) -> Option<(Mark, Result<T, Stop>)> {
        Some((self.mark, self.result?))
    }

    /// Returns whether it ended the race, so that later turns cannot matter.
    fn play(&mut self) -> bool {
        let result = self.meter.turn(self.work, |meter| (self.search)(meter));
        match self.result.insert(result) {
            Ok(_) => true,
            Err(Stop::GaveUp(reason)) => reason.ends_every_search(),
            Err(Stop::Paused) => false,
        }
    }
}

/// Plays every turn up to the first that ends the race. Later ones may have run, or been cut short.
pub(super) fn play<T: Send>(turns: &mut [Turn<T>], pool: Option<&ThreadPool>) {
    let mut turns = turns.iter_mut().filter(|turn| turn.work > 0);
    let Some(pool) = pool else {
        turns.any(Turn::play);
        return;
    };
    let Some(first) = turns.next() else { return };
    let (budget, queue) = (first.meter.budget(), Mutex::new(Some(turns)));
    let queue = || queue.lock().expect("taking a turn from the queue cannot panic");
    let next = || queue().as_mut()?.next();
    let work = || {
        while let Some(turn) = next() {
            if turn.play() {
                *queue() = None;
            }
        }
    };
    budget.on_threads(pool, || {
        rayon_core::scope(|scope| {
            (1..pool.current_num_threads()).for_each(|_| scope.spawn(|_| work()));
            if first.play() {
                *queue() = None;
                budget.call_off();
            }
            work();
        });
    });
}
