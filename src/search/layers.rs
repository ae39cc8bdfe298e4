//! The words within some distance of one end, grown a layer at a time.

use std::ops::ControlFlow;

use super::successors::{Occurrence, Successors};
use crate::Reason;
use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Move};
use crate::store::WordSet;
use crate::word::Space;

/// Successors whose table slots are fetched together.
const BATCH: usize = 32;
/// Long words come in smaller batches, so that a pause is never far off.
const BATCH_WORK: usize = 1 << 14;

/// Whether a layer's words are kept, or only looked up on the other side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Store,
    Probe,
}

pub(crate) struct Layers<S: Space> {
    pub successors: Successors<S>,
    /// Each word's value is its parent's number.
    pub words: WordSet<S>,
    /// Where each finished layer ends.
    ends: Vec<usize>,
    /// The next word to expand.
    cursor: usize,
    occurrences: Vec<Occurrence>,
    occurrences_done: usize,
    batch: Vec<(u64, S::Word, Occurrence)>,
}

impl<S: Space> Layers<S> {
    /// Layer 0 is the start, or the target if `backward`.
    pub fn new(instance: &Instance, backward: bool, budget: &mut Budget) -> Result<Self, Reason> {
        let successors = Successors::<S>::new(instance, backward);
        let root = successors.encode(if backward { &instance.target } else { &instance.start })?;
        let mut words = WordSet::new();
        words.find_or_add((S::hash(&root), root), 0, 0, budget)?;
        let (occurrences, batch) = (Vec::with_capacity(2 * BATCH), Vec::new());
        Ok(Self {
            successors,
            words,
            ends: vec![1],
            cursor: 0,
            occurrences,
            occurrences_done: 0,
            batch,
        })
    }

    /// The number of the last finished layer.
    pub fn radius(&self) -> u32 {
        self.ends.len() as u32 - 1
    }

    pub fn frontier_len(&self) -> usize {
        match self.ends[..] {
            [.., before, last] => last - before,
            _ => 1,
        }
    }

    /// The layer that holds word `id`.
    pub fn depth_of(&self, id: usize) -> u32 {
        self.ends.partition_point(|&end| end <= id) as u32
    }

    /// Generates the next layer. Calls `meet(occurrence, id)` for each successor that is word `id`
    /// of `other`, and returns early if that breaks. After a pause, call it again to go on.
    pub fn expand<T>(
        &mut self,
        mode: Mode,
        other: &Self,
        budget: &mut Budget,
        mut meet: impl FnMut(Occurrence, usize) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Stop> {
        let layer_end = self.ends[self.ends.len() - 1];
        loop {
            budget.may_pause()?;
            if self.occurrences_done == self.occurrences.len() {
                self.occurrences.clear();
                self.occurrences_done = 0;
                while self.occurrences.len() < BATCH && self.cursor < layer_end {
                    let word = (self.cursor, self.words.word(self.cursor));
                    self.successors.list(word, &mut self.occurrences, budget)?;
                    self.cursor += 1;
                }
                if self.occurrences.is_empty() {
                    self.ends.push(self.words.len());
                    return Ok(ControlFlow::Continue(()));
                }
            }
            self.fill_batch(mode, other, budget)?;
            let other_bytes = other.memory() + self.overhead();
            for (hash, word, occurrence) in self.batch.drain(..) {
                if let Some(id) = other.words.find(hash, &word) {
                    if let ControlFlow::Break(result) = meet(occurrence, id) {
                        return Ok(ControlFlow::Break(result));
                    }
                } else if mode == Mode::Store {
                    self.words.find_or_add((hash, word), occurrence.word, other_bytes, budget)?;
                }
            }
        }
    }

    fn fill_batch(&mut self, mode: Mode, other: &Self, budget: &mut Budget) -> Result<(), Reason> {
        let (mut made, mut work) = (0, 0);
        for &occurrence in self.occurrences[self.occurrences_done..].iter().take(2 * BATCH) {
            made += 1;
            let parent = self.words.word(occurrence.word as usize);
            let word = match self.successors.apply(parent, occurrence.step()) {
                Ok(word) => word,
                // Every word on the other side fits, so this one is not among them.
                Err(_) if mode == Mode::Probe => continue,
                Err(does_not_fit) => return Err(does_not_fit),
            };
            let hash = S::hash(&word);
            other.words.prefetch(hash);
            if mode == Mode::Store {
                self.words.prefetch(hash);
            }
            work += Successors::<S>::work(&word);
            self.batch.push((hash, word, occurrence));
            if work > BATCH_WORK {
                break;
            }
        }
        self.occurrences_done += made;
        budget.spend(made, work)
    }

    /// The steps from the root to word `id`, last step first.
    pub fn steps_back_from(&self, mut id: usize) -> Vec<Move> {
        let mut steps = Vec::new();
        while id != 0 {
            let parent = self.words.values[id] as usize;
            steps.push(self.successors.step_between(self.words.word(parent), self.words.word(id)));
            id = parent;
        }
        steps
    }

    fn overhead(&self) -> usize {
        self.successors.space.memory()
            + size_of_val(self.occurrences.as_slice())
            + size_of_val(self.ends.as_slice())
    }

    pub fn memory(&self) -> usize {
        self.words.memory() + self.overhead()
    }
}
