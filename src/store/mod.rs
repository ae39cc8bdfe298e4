//! Visited sets. Each stores a key once, in insertion order, so that its number can stand for it.

mod arena;
mod index;
mod words;

use std::hash::{BuildHasher, Hasher};

pub(crate) use arena::Arena;
pub use index::{Index, ProbeStats};
pub(crate) use words::WordSet;

/// The hash of a byte string. Its seed is fixed, and no search order depends on it.
#[inline]
pub fn hash_bytes(bytes: &[u8]) -> u64 {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    hasher.write(bytes);
    hasher.finish()
}
