//! Keeps the items of lazy states in little memory, since that is what the hardest walks run out of.

use std::iter::from_fn;

use super::classes::Group;
use super::recent::{Entry, Recent};
use super::sets::{EMPTY_WORD, ODD, Set};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;

/// An item is packed into one word, with this many bits for its set, if it fits.
const SET_BITS: u32 = 23;
/// Any other is this word, then its two halves.
const ESCAPE: u32 = u32::MAX;

/// How far an item has got with its step.
pub(super) enum Stage {
    Untaken(Group),
    /// The output that is left.
    Output(Set),
    Done,
}

/// A stage in the top half, odd if it is untaken, and a built set in the bottom half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item(u64);

impl Item {
    #[inline]
    pub fn new(stage: Stage, set: Set) -> Self {
        let stage = match stage {
            Stage::Untaken(group) => 2 * group + 1,
            Stage::Output(output) => 2 * output,
            Stage::Done => 2 * EMPTY_WORD,
        };
        Self::from_halves(stage, set)
    }

    #[inline]
    fn from_halves(stage: u32, set: Set) -> Self {
        Self(u64::from(stage) << 32 | u64::from(set))
    }

    #[inline]
    fn halves(self) -> (u32, Set) {
        ((self.0 >> 32) as u32, self.0 as Set)
    }

    #[inline]
    pub fn parts(self) -> (Stage, Set) {
        let (stage, set) = self.halves();
        let stage = match (stage % 2, stage / 2) {
            (1, group) => Stage::Untaken(group),
            (_, EMPTY_WORD) => Stage::Done,
            (_, output) => Stage::Output(output),
        };
        (stage, set)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Known {
    hash: u32,
    state: u32,
}

impl Entry for Known {
    const VACANT: Self = Self { hash: 0, state: u32::MAX };

    fn key(self) -> [u32; 3] {
        [self.hash, 0, 0]
    }
}

/// Only recent states are recognised when they come again. Any other is stored twice, which costs
/// some work but less memory than an index to them all.
pub(super) struct States {
    /// The packed items of every state, then those of the draft.
    words: Table<u32>,
    /// Where each state's words end, and its first cell. Both ascend.
    entries: Table<(u32, Set)>,
    recent: Recent<Known>,
    draft_hash: u32,
}

impl States {
    pub fn new(cache_bytes: usize) -> Self {
        let recent = Recent::new(cache_bytes);
        Self { words: Table::new(), entries: Table::new(), recent, draft_hash: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Bytes in use. Unlike the bytes held, they do not depend on when memory was short.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val::<[u32]>(&self.words) + size_of_val::<[(u32, Set)]>(&self.entries)
    }

    #[inline]
    fn begin(&self, state: usize) -> usize {
        state.checked_sub(1).map_or(0, |before| self.entries[before].0 as usize)
    }

    #[inline]
    fn words_of(&self, state: usize) -> &[u32] {
        &self.words[self.begin(state)..self.entries[state].0 as usize]
    }

    #[inline]
    pub fn items(&self, state: usize) -> impl Iterator<Item = Item> {
        let mut words = self.words_of(state).iter().copied();
        from_fn(move || match words.next()? {
            ESCAPE => Some(Item::from_halves(words.next()?, words.next()?)),
            word => Some(Item::from_halves(word >> SET_BITS, word % (1 << SET_BITS))),
        })
    }

    /// The state whose first cell is `set`.
    pub fn owner(&self, set: Set) -> usize {
        self.entries.partition_point(|&(_, first)| first < set)
    }

    /// Makes `items` the draft, and starts loading what [`find`](Self::find) reads.
    #[inline]
    pub fn draft(&mut self, items: &[Item], meter: &mut Meter) -> Result<(), Reason> {
        let begin = self.begin(self.len());
        self.words.truncate(begin);
        for (stage, set) in items.iter().map(|item| item.halves()) {
            if stage < ESCAPE >> SET_BITS && set < 1 << SET_BITS {
                self.words.push(stage << SET_BITS | set, meter)?;
            } else {
                self.words.extend_from_slice(&[ESCAPE, stage, set], meter)?;
            }
        }
        // The work depends on this hash, so it must be the same on every platform.
        let mixed =
            items.iter().fold(0, |all: u64, item| (all.rotate_left(23) ^ item.0).wrapping_mul(ODD));
        self.draft_hash = (mixed >> 32) as u32;
        self.recent.prefetch([self.draft_hash, 0, 0]);
        Ok(())
    }

    /// The first cell of a recent state with the draft's items.
    #[inline]
    pub fn find(&self) -> Option<Set> {
        let Known { hash, state } = self.recent.at([self.draft_hash, 0, 0]);
        let &(_, first) = self.entries.get(state as usize).filter(|_| hash == self.draft_hash)?;
        (self.words_of(state as usize) == &self.words[self.begin(self.len())..]).then_some(first)
    }

    /// Keeps the draft as the next state. Its `first` cell must come after those of the others.
    #[inline]
    pub fn add(&mut self, first: Set, meter: &mut Meter) -> Result<(), Reason> {
        let end = u32::try_from(self.words.len()).or(Err(Reason::Memory))?;
        self.entries.push((end, first), meter)?;
        self.recent.record(Known { hash: self.draft_hash, state: self.len() as u32 - 1 }, meter)
    }

    pub fn free(&mut self, meter: &mut Meter) {
        self.words.free(meter);
        self.entries.free(meter);
        self.recent.free(meter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meter::unlimited;

    #[test]
    fn items_too_large_for_one_word_come_back_whole() {
        let sets = [2, (1 << SET_BITS) - 1, 1 << SET_BITS, (1 << 31) - 1];
        let stages = [0, 2, 510, 511, 512, u32::MAX];
        let items: Vec<_> = stages
            .iter()
            .flat_map(|&stage| sets.map(|set| Item::from_halves(stage, set)))
            .collect();
        let mut states = States::new(1000);
        unlimited(|meter| states.draft(&items, meter).and_then(|()| states.add(7, meter)));
        assert_eq!(states.items(0).collect::<Vec<_>>(), items);
        for (drafted, found) in [(&items[..], Some(7)), (&items[1..], None)] {
            unlimited(|meter| states.draft(drafted, meter));
            assert_eq!(states.find(), found);
        }
    }
}
