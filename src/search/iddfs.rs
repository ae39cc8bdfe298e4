//! Iterative deepening A*: depth-first rounds, each allowing the least total that the one before
//! refused. The letter-count bound never overestimates, so the first derivation is a shortest one.

use super::successors::{Occurrence, Successors};
use super::{Search, Verdict};
use crate::bound::{CountBound, Gap};
use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Move, UNBOUNDED};
use crate::store::WordSet;
use crate::word::Space;
use crate::{Proof, Reason};

/// The cache of visited words starts afresh at this size.
const CACHE_BYTES: usize = 32 << 20;

struct Frame<W> {
    word: W,
    gap: Gap,
    reached_by: Option<Move>,
    /// Where its untried steps begin in `Iddfs::untried`.
    first_untried: usize,
}

pub(crate) struct Iddfs<'a, S: Space> {
    successors: Successors<S>,
    counts: &'a CountBound,
    start: S::Word,
    target: S::Word,
    max_steps: u32,
    /// The most steps allowed in this round, and the least total refused so far.
    allowed: u32,
    refused: u32,
    path: Vec<Frame<S::Word>>,
    path_heap_bytes: usize,
    untried: Vec<Occurrence>,
    /// The least depth at which this round has met each word.
    visited: WordSet<S>,
}

impl<'a, S: Space> Iddfs<'a, S> {
    /// The start must differ from the target.
    pub fn new(instance: &Instance, counts: &'a CountBound) -> Result<Self, Reason> {
        let successors = Successors::new(instance, false);
        Ok(Self {
            start: successors.encode(&instance.start)?,
            target: successors.encode(&instance.target)?,
            successors,
            counts,
            max_steps: instance.max_steps,
            allowed: 0,
            refused: counts.steps(counts.whole).max(1),
            path: Vec::new(),
            path_heap_bytes: 0,
            untried: Vec::new(),
            visited: WordSet::new(),
        })
    }

    /// Descends to `word`, unless this round has already met it no deeper: that visit had at
    /// least as many steps left, so it covers everything that this one could find.
    fn enter(
        &mut self,
        word: S::Word,
        gap: Gap,
        reached_by: Option<Move>,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let depth = self.path.len() as u32;
        if self.visited.memory() > CACHE_BYTES {
            self.visited = WordSet::new();
        }
        let (key, other_bytes) = ((S::hash(&word), word.clone()), self.stack_bytes());
        if let Some(id) = self.visited.find_or_add(key, depth, other_bytes, budget)? {
            if self.visited.values[id] <= depth {
                return Ok(());
            }
            self.visited.values[id] = depth;
        }
        let first_untried = self.untried.len();
        self.successors.list((0, &word), &mut self.untried, budget)?;
        self.path_heap_bytes += S::heap_bytes(&word);
        self.path.push(Frame { word, gap, reached_by, first_untried });
        Ok(())
    }

    fn stack_bytes(&self) -> usize {
        size_of_val(self.path.as_slice())
            + size_of_val(self.untried.as_slice())
            + self.path_heap_bytes
    }
}

impl<S: Space> Search for Iddfs<'_, S> {
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        loop {
            budget.may_pause()?;
            let Some(frame) = self.path.last() else {
                if self.refused == UNBOUNDED {
                    return Ok(Verdict::None(Proof::Exhausted));
                } else if self.refused > self.max_steps {
                    return Ok(Verdict::None(Proof::SearchedToBound));
                }
                self.allowed = std::mem::replace(&mut self.refused, UNBOUNDED);
                self.visited = WordSet::new();
                self.enter(self.start.clone(), self.counts.whole, None, budget)?;
                continue;
            };
            let has_untried = self.untried.len() > frame.first_untried;
            let Some(step) = self.untried.pop_if(|_| has_untried).map(Occurrence::step) else {
                self.path_heap_bytes -= S::heap_bytes(&frame.word);
                self.path.pop();
                continue;
            };
            let depth = self.path.len() as u32;
            let gap = frame.gap - self.counts.rules[step.rule];
            let total = depth + self.counts.steps(gap);
            if total > self.allowed {
                self.refused = self.refused.min(total);
                budget.spend(0, 4)?;
                continue;
            }
            budget.spend(1, Successors::<S>::work(&frame.word))?;
            match self.successors.apply(&frame.word, step) {
                Ok(word) if word == self.target => {
                    let steps = self.path.iter().filter_map(|frame| frame.reached_by);
                    return Ok(Verdict::Found(steps.chain([step]).collect()));
                }
                // With no step left only the target matters, and the target fits.
                _ if depth == self.allowed => self.refused = depth + 1,
                word => self.enter(word?, gap, Some(step), budget)?,
            }
        }
    }

    fn lower_bound(&self) -> u32 {
        self.allowed
    }

    fn memory(&self) -> usize {
        self.visited.memory() + self.stack_bytes()
    }
}
