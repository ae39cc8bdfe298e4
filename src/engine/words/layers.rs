//! The words within some distance of one end, grown a layer at a time.

use std::ops::ControlFlow;

use super::successors::{Occurrence, Successors};
use crate::engine::Task;
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::store::WordSet;
use crate::system::Move;
use crate::word::Encoding;

/// Successors whose table slots are fetched together.
const BATCH: usize = 32;
/// A batch has one successor for this many stored words.
const WORDS_PER_BATCHED: usize = 4;
/// Long words come in smaller batches, so that a pause is never far off.
const BATCH_WORK: usize = 1 << 14;

/// Whether a layer's words are kept, or only looked up on the other side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Store,
    Probe,
}

/// The steps that the growing side has listed and not yet taken.
pub(crate) struct Pending<E: Encoding> {
    pub occurrences: Table<Occurrence>,
    done: usize,
    /// Why a successor could not be stored, which matters only if the layer ends with no meeting.
    overflow: Option<Reason>,
    batch: Table<(u64, E::Word, Occurrence)>,
}

impl<E: Encoding> Pending<E> {
    pub fn new() -> Self {
        Self { occurrences: Table::new(), done: 0, overflow: None, batch: Table::new() }
    }
}

pub(crate) struct Layers<'a, E: Encoding> {
    pub successors: Successors<'a, E>,
    /// Each word's value is its parent's number.
    pub words: WordSet<E>,
    /// The number of the last finished layer.
    pub radius: u32,
    /// That layer's words.
    frontier: [usize; 2],
    /// The next word to expand.
    cursor: usize,
}

impl<'a, E: Encoding> Layers<'a, E> {
    /// Layer 0 is the start, or the target if `backward`.
    pub fn new(task: &Task<'a>, backward: bool, meter: &mut Meter) -> Result<Self, Reason> {
        let successors = Successors::<E>::new(task, backward, meter)?;
        let root = successors.encode(if backward { task.target } else { task.start })?;
        let mut words = WordSet::new();
        words.find_or_add((E::hash(&root), root), 0, meter)?;
        Ok(Self { successors, words, radius: 0, frontier: [0, 1], cursor: 0 })
    }

    pub fn frontier_len(&self) -> usize {
        self.frontier[1] - self.frontier[0]
    }

    /// Generates the next layer. Calls `meet(occurrence, id, meter)` for each successor that is word `id`
    /// of `other`, and returns early if that breaks. After a pause, call it again to go on.
    pub fn expand<T>(
        &mut self,
        (mode, other): (Mode, &Self),
        pending: &mut Pending<E>,
        meter: &mut Meter,
        mut meet: impl FnMut(Occurrence, usize, &mut Meter) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Stop> {
        loop {
            meter.may_pause()?;
            // A search that fits the cache gains nothing by a batch, and may end at the next word.
            let batch =
                BATCH.min((self.words.len() + other.words.len()).div_ceil(WORDS_PER_BATCHED));
            if pending.done == pending.occurrences.len() {
                pending.occurrences.clear();
                pending.done = 0;
                while pending.occurrences.len() < batch && self.cursor < self.frontier[1] {
                    let word = (self.cursor, self.words.word(self.cursor));
                    self.successors.list(word, &mut pending.occurrences, meter)?;
                    self.cursor += 1;
                }
                if pending.occurrences.is_empty() {
                    pending.overflow.map_or(Ok(()), Err)?;
                    self.frontier = [self.frontier[1], self.words.len()];
                    self.radius += 1;
                    return Ok(ControlFlow::Continue(()));
                }
            }
            self.fill_batch((mode, other), (pending, 2 * batch), meter)?;
            for (hash, word, occurrence) in pending.batch.drain() {
                if let Some(id) = other.words.find(hash, &word) {
                    if let ControlFlow::Break(result) = meet(occurrence, id, meter) {
                        return Ok(ControlFlow::Break(result));
                    }
                } else if mode == Mode::Store {
                    self.words.find_or_add((hash, word), occurrence.word, meter)?;
                }
            }
        }
    }

    fn fill_batch(
        &self,
        (mode, other): (Mode, &Self),
        (pending, most): (&mut Pending<E>, usize),
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let (mut made, mut work) = (0, 0);
        let waiting = &pending.occurrences[pending.done..];
        pending.batch.reserve(waiting.len().min(most), meter)?;
        for &occurrence in waiting.iter().take(most) {
            made += 1;
            let parent = self.words.word(occurrence.word as usize);
            let word = match self.successors.apply(parent, occurrence.step()) {
                Ok(word) => word,
                // Every word on the other side fits, so this one is not among them.
                Err(_) if mode == Mode::Probe => continue,
                // So a layer that is nearly over may yet meet, and save starting again.
                Err(does_not_fit) if self.frontier_len() <= BATCH => {
                    pending.overflow.get_or_insert(does_not_fit);
                    continue;
                }
                Err(does_not_fit) => return Err(does_not_fit),
            };
            let hash = E::hash(&word);
            other.words.prefetch(hash);
            if mode == Mode::Store {
                self.words.prefetch(hash);
            }
            work += Successors::<E>::work(&word);
            pending.batch.push((hash, word, occurrence), meter)?;
            if work > BATCH_WORK {
                break;
            }
        }
        pending.done += made;
        meter.spend(made, work)
    }

    /// Appends the steps from the root to word `id`, last step first.
    pub fn steps_back_from(
        &self,
        mut id: usize,
        (steps, scratch): (&mut Table<Move>, &mut Table<Occurrence>),
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        while id != 0 {
            let parent = self.words.values[id] as usize;
            let words = (self.words.word(parent), self.words.word(id));
            steps.push(self.successors.step_between(words, scratch, meter)?, meter)?;
            id = parent;
        }
        Ok(())
    }
}
