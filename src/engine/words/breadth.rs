//! Breadth-first search, from the start alone or from both ends. It uses no lower bounds.
//!
//! While the two sides, of radii `a` and `b`, share no word, every derivation has more than
//! `a + b` steps. So the first shared word met while growing one side by a whole layer lies on a
//! derivation of exactly `a + b + 1` steps, and that is a shortest one.

use std::ops::ControlFlow;

use super::layers::{Layers, Mode, Pending};
use super::successors::Occurrence;
use super::{OnWords, widening};
use crate::engine::{Bid, BuiltIn, Engine, Search, Settings, State, Task, Verdict};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::{Proof, Reason};
use crate::word::Encoding;

/// Breadth-first search from the start, or if `BOTH_ENDS` from the target too.
#[derive(Clone, Copy, Debug)]
pub struct BreadthFirst<const BOTH_ENDS: bool> {
    /// How words are stored.
    pub state: State,
}

/// Breadth-first search from the start.
pub type Bfs = BreadthFirst<false>;
/// Breadth-first search from both ends, a whole layer at a time.
pub type Bidirectional = BreadthFirst<true>;

impl<const BOTH_ENDS: bool> BreadthFirst<BOTH_ENDS> {
    /// What [`Engine::start`] returns, without the box.
    pub(crate) fn search<'a>(
        self,
        task: &'a Task,
    ) -> impl FnMut(&mut Meter) -> Result<Verdict, Stop> + Send + 'a {
        widening(Job { task, both_ends: BOTH_ENDS }, self.state, task)
    }
}

impl<const BOTH_ENDS: bool> BuiltIn for BreadthFirst<BOTH_ENDS> {
    const TAKES_STATE: bool = true;
    const IS_BASELINE: bool = true;
    const RACES: bool = BOTH_ENDS;

    fn new(settings: Settings) -> Self {
        Self { state: settings.state }
    }
}

impl<const BOTH_ENDS: bool> Engine for BreadthFirst<BOTH_ENDS> {
    fn name(&self) -> &'static str {
        if BOTH_ENDS { "bidirectional" } else { "bfs" }
    }

    fn bid(&self, task: &Task) -> Result<Bid, Reason> {
        // One layer already copies the word for each place where a rule applies.
        let len = task.longest_end() as u64;
        Ok(Bid {
            set_up: Bid::default().set_up + 20 * task.size() as u64 + len * len / 4,
            ..Bid::default()
        })
    }

    fn start<'a>(&'a self, task: &'a Task, _: usize, _: &mut Meter) -> Result<Search<'a>, Reason> {
        Ok(Box::new(self.search(task)))
    }
}

struct Job<'a> {
    task: &'a Task<'a>,
    both_ends: bool,
}

impl<'a> OnWords<'a> for Job<'a> {
    type Verdict = Verdict;

    fn start<E: Encoding>(&self, meter: &mut Meter) -> Result<Search<'a>, Reason> {
        let mut search = Breadth::<E>::new(self.task, self.both_ends, meter)?;
        Ok(Box::new(move |meter| search.resume(meter)))
    }
}

pub(crate) struct Breadth<'a, E: Encoding> {
    pub forward: Layers<'a, E>,
    pub backward: Layers<'a, E>,
    pending: Pending<E>,
    both_ends: bool,
    max_steps: u32,
}

impl<'a, E: Encoding> Breadth<'a, E> {
    pub fn new(task: &Task<'a>, both_ends: bool, meter: &mut Meter) -> Result<Self, Reason> {
        meter.spend(0, 300 + task.start.len() + task.target.len())?;
        Ok(Self {
            forward: Layers::new(task, false, meter)?,
            backward: Layers::new(task, true, meter)?,
            pending: Pending::new(),
            both_ends,
            max_steps: task.max_steps,
        })
    }

    /// No derivation is shorter than this, unless the sides have met.
    pub fn lower_bound(&self) -> u32 {
        self.forward.radius + self.backward.radius + 1
    }

    /// Whether the next layer belongs to the backward side. Frontiers change only when a layer is
    /// finished, so the side never changes in mid-layer.
    pub fn grows_backward(&self) -> bool {
        self.both_ends && self.backward.frontier_len() < self.forward.frontier_len()
    }

    /// Grows one side by a layer; see [`Layers::expand`].
    pub fn expand<T>(
        &mut self,
        meter: &mut Meter,
        meet: impl FnMut(Occurrence, usize, &mut Meter) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Stop> {
        // Nothing would ever be expanded from the last layer.
        let mode = if self.lower_bound() == self.max_steps { Mode::Probe } else { Mode::Store };
        if self.grows_backward() {
            self.backward.expand((mode, &self.forward), &mut self.pending, meter, meet)
        } else {
            self.forward.expand((mode, &self.backward), &mut self.pending, meter, meet)
        }
    }

    fn resume(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        while self.lower_bound() <= self.max_steps {
            if self.forward.frontier_len() == 0 || self.backward.frontier_len() == 0 {
                return Ok(Verdict::None(Proof::Exhausted));
            }
            meter.proved(self.lower_bound());
            let first = |occurrence, id, _: &mut Meter| ControlFlow::Break((occurrence, id));
            if let ControlFlow::Break((link, id)) = self.expand(meter, first)? {
                let near = link.word as usize;
                let (before, after) = if self.grows_backward() { (id, near) } else { (near, id) };
                let mut moves = Table::with_capacity(self.lower_bound() as usize, meter)?;
                let scratch = &mut self.pending.occurrences;
                self.forward.steps_back_from(before, (&mut moves, scratch), meter)?;
                moves.reverse();
                moves.push(link.step(), meter)?;
                self.backward.steps_back_from(after, (&mut moves, scratch), meter)?;
                return Ok(Verdict::Found(moves.into_vec()));
            }
        }
        Ok(Verdict::None(Proof::SearchedToBound))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matcher::Automaton;
    use crate::meter::unlimited;
    use crate::system::System;
    use crate::word::{Heap, Sliced};

    /// Without AVX2 the automaton takes the place of the vectorised matcher.
    #[test]
    fn the_matcher_changes_neither_the_derivation_nor_the_work() {
        fn solve<E: Encoding>(task: &Task) -> (Verdict, u64) {
            unlimited(|meter| {
                let mut search = Breadth::<E>::new(task, true, meter)?;
                Ok((meter.to_the_end(|meter| search.resume(meter))?, meter.work()))
            })
        }
        let system = System::builder().one_way("c", "d").one_way("ab", "ba").build();
        let padding = "a".repeat(70);
        let query = system.query(format!("ab{padding}cabc"), format!("ba{padding}dbad")).unwrap();
        let task = Task::new(&system, &query);
        let by_default = solve::<Sliced<Heap>>(&task);
        assert!(matches!(&by_default.0, Verdict::Found(moves) if moves.len() == 4));
        assert_eq!(by_default, solve::<Sliced<Heap, Automaton>>(&task));
    }
}
