//! The ways to store a word, each with the two operations that a search needs: match and splice.

mod bytes;
mod packed;

use std::hash::Hash;

pub use bytes::{ByteSpace, ByteWord, Fixed20, Heap, Small};
pub use ethnum::U256;
pub use packed::{Bits, PackedSpace};

/// A rule's left and right sides, over a dense alphabet.
pub type Sides<'a> = (&'a [u8], &'a [u8]);

/// A word type together with a list of rules compiled for it.
pub trait Space: Sized {
    /// One state. Equal words are equal values.
    type Word: Clone + Eq + Hash + Send + 'static;

    /// Compiles `rules`, whose bytes, like those of every word to come, are below `symbols`.
    fn new(rules: &[Sides<'_>], symbols: usize) -> Self;

    /// `None` if the word does not fit.
    fn encode(&self, word: &[u8]) -> Option<Self::Word>;

    /// The word's symbols.
    fn decode(&self, word: &Self::Word) -> Vec<u8>;

    /// The number of symbols.
    fn len(&self, word: &Self::Word) -> usize;

    /// Calls `found(rule, start)` for each occurrence of a left side.
    fn find_all(&self, word: &Self::Word, found: impl FnMut(usize, usize));

    /// Applies `rule`, whose left side occurs at `at`. `None` if the result does not fit.
    fn splice(&self, word: &Self::Word, rule: usize, at: usize) -> Option<Self::Word>;

    /// The hash that visited sets use.
    fn hash(word: &Self::Word) -> u64;

    /// Bytes that the word owns on the heap, with the allocator's overhead.
    fn heap_bytes(word: &Self::Word) -> usize;

    /// Bytes that the compiled rules hold.
    fn memory(&self) -> usize;
}
