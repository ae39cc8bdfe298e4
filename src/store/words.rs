//! A set of words of one state type, each with a value.

use super::Index;
use crate::Reason;
use crate::budget::Budget;
use crate::word::Space;

pub(crate) struct WordSet<S: Space> {
    words: Vec<S::Word>,
    /// What the search keeps about each word: its parent, or its depth.
    pub values: Vec<u32>,
    index: Index,
    heap_bytes: usize,
}

impl<S: Space> Drop for WordSet<S> {
    /// Freeing millions of words takes long enough to overrun a time limit, so a thread does it.
    fn drop(&mut self) {
        if self.heap_bytes > 0 && self.words.len() > 1 << 20 {
            let words = std::mem::take(&mut self.words);
            // If no thread can be started, the closure and its words are dropped here.
            std::thread::Builder::new().spawn(move || drop(words)).ok();
        }
    }
}

impl<S: Space> WordSet<S> {
    pub fn new() -> Self {
        let (words, values) = (Vec::with_capacity(32), Vec::with_capacity(32));
        Self { words, values, index: Index::default(), heap_bytes: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn word(&self, id: usize) -> &S::Word {
        &self.words[id]
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    #[inline]
    pub fn find(&self, hash: u64, word: &S::Word) -> Option<usize> {
        self.index.find(hash, |id| self.words[id] == *word)
    }

    /// The word's number if it was there already; otherwise adds it with `value`. The search
    /// holds `other_bytes` outside this set.
    #[inline]
    pub fn find_or_add(
        &mut self,
        (hash, word): (u64, S::Word),
        value: u32,
        other_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Reason> {
        self.index.make_room(self.memory() + other_bytes, budget)?;
        self.words.try_reserve(1).and(self.values.try_reserve(1)).map_err(|_| Reason::Memory)?;
        let known = self.index.find_or_add(hash, |id| self.words[id] == word);
        if known.is_none() {
            self.heap_bytes += S::heap_bytes(&word);
            self.words.push(word);
            self.values.push(value);
        }
        Ok(known)
    }

    #[inline]
    pub fn memory(&self) -> usize {
        self.len() * (size_of::<S::Word>() + 4) + self.heap_bytes + self.index.memory()
    }
}
