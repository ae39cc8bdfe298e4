//! The pairs of classes that one round must walk, shared between two walks once that takes long.

use std::ops::Range;

use super::Automata;
use super::walk::{Ground, Meeting, Pair, Walk};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;

pub(super) struct Pairs {
    options: Automata,
    list: Table<Pair>,
    /// Those that are not done. The first walk takes the last of them, and its helper the first.
    left: Range<usize>,
    walks: [Walk; 2],
    /// The work of this round's walks.
    pub work: u64,
    /// Whether two walks have run short of memory, which one then has to itself.
    is_cramped: bool,
}

impl Pairs {
    pub fn new(options: Automata, meter: &Meter) -> Self {
        let walks = [(); 2].map(|()| Walk::new(&options, meter));
        Self { options, list: Table::new(), left: 0..0, walks, work: 0, is_cramped: false }
    }

    /// Begins a round.
    pub fn replace(&mut self, list: Table<Pair>, meter: &mut Meter) {
        (self.left, self.work) = (0..list.len(), 0);
        std::mem::replace(&mut self.list, list).free(meter);
    }

    /// Must be called when the lazy layer of `side` goes.
    pub fn forget(&mut self, side: usize, meter: &mut Meter) {
        self.walks.iter_mut().for_each(|walk| walk.forget(side, meter));
    }

    /// Goes on to a meeting, if there is one. Two walks may drop a meeting, so a caller that needs
    /// them all must forbid the split.
    pub fn resume(&mut self, ground: Ground, meter: &mut Meter) -> Result<Option<Meeting>, Stop> {
        while !self.left.is_empty() {
            meter.may_pause()?;
            let began = meter.work();
            let result = if self.wants_helper() {
                self.walk_together(ground, meter)
            } else {
                self.walk_alone(ground, meter)
            };
            self.work += meter.work() - began;
            match result {
                Ok(None) | Err(Stop::Paused) => {}
                ending => return ending,
            }
        }
        Ok(None)
    }

    fn wants_helper(&self) -> bool {
        let is_long = self.options.split_after.is_some_and(|work| self.work >= work);
        is_long && !self.is_cramped && self.left.len() > 1
    }

    fn walk_alone(&mut self, ground: Ground, meter: &mut Meter) -> Result<Option<Meeting>, Stop> {
        let meeting = self.walks[0].resume(self.list[self.left.end - 1], ground, meter)?;
        self.left.end -= usize::from(meeting.is_none());
        Ok(meeting)
    }

    fn walk_together(
        &mut self,
        ground: Ground,
        meter: &mut Meter,
    ) -> Result<Option<Meeting>, Stop> {
        let Range { start, end } = self.left;
        let (mut high, mut low) = (start.midpoint(end)..end, start..start.midpoint(end));
        let ([first, helper], list) = (&mut self.walks, &self.list);
        let parts = [(first, &mut high, true), (helper, &mut low, false)];
        let endings = meter.join(parts, |(walk, left, from_the_end), meter| {
            while left.start < left.end {
                let index = if from_the_end { left.end - 1 } else { left.start };
                match walk.resume(list[index], ground, meter)? {
                    None if from_the_end => left.end -= 1,
                    None => left.start += 1,
                    meeting => return Ok(meeting),
                }
            }
            Ok(None)
        });
        self.left = low.start..high.end;
        let mut is_short = self.walks.iter().any(Walk::has_run_short);
        for (walk, ending) in self.walks.iter_mut().zip(endings) {
            match ending {
                Ok(None) | Err(Stop::Paused) => {}
                Err(Stop::GaveUp(Reason::Memory)) => {
                    walk.restart(&self.options, meter);
                    is_short = true;
                }
                ending => return ending,
            }
        }
        self.is_cramped = is_short;
        if self.left.len() == 1 && self.walks[1].is_under_way() {
            self.walks.swap(0, 1);
        }
        if !self.wants_helper() {
            self.walks[0].reclaim(&self.options);
            self.walks[1].restart(&self.options, meter);
        }
        Ok(None)
    }
}
