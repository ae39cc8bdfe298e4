//! Words that keep one symbol in each byte.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use smallvec::SmallVec;

use super::{Sides, Space};
use crate::matcher::{Adaptive, Matcher};
use crate::store::hash_bytes;

/// A container of bytes.
pub trait ByteWord: Deref<Target = [u8]> + Clone + Eq + Hash + Send + 'static {
    /// The longest word that needs no allocation.
    const INLINE: usize;

    /// The concatenation of `parts`, if it fits.
    fn concat(parts: [&[u8]; 3]) -> Option<Self>;
}

/// One allocation for each word.
pub type Heap = Box<[u8]>;

impl ByteWord for Heap {
    const INLINE: usize = 0;

    #[inline]
    fn concat(parts: [&[u8]; 3]) -> Option<Self> {
        Some(parts.concat().into())
    }
}

/// An allocation only for words of more than 32 symbols.
pub type Small = SmallVec<[u8; 32]>;

impl ByteWord for Small {
    const INLINE: usize = 32;

    #[inline]
    fn concat(parts: [&[u8]; 3]) -> Option<Self> {
        Some(match concat_inline(parts) {
            Some((bytes, len)) => Self::from_buf_and_len(bytes, len),
            None => Self::from_vec(parts.concat()),
        })
    }
}

/// At most 20 symbols, and no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixed20 {
    /// Zero past `len`, so that the derived equality is right.
    bytes: [u8; 20],
    len: u8,
}

impl Deref for Fixed20 {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }
}

impl Hash for Fixed20 {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.deref().hash(state);
    }
}

impl ByteWord for Fixed20 {
    const INLINE: usize = 20;

    #[inline]
    fn concat(parts: [&[u8]; 3]) -> Option<Self> {
        concat_inline(parts).map(|(bytes, len)| Self { bytes, len: len as u8 })
    }
}

#[inline]
fn concat_inline<const N: usize>(parts: [&[u8]; 3]) -> Option<([u8; N], usize)> {
    let (mut bytes, mut len) = ([0; N], 0);
    for part in parts {
        bytes.get_mut(len..len + part.len())?.copy_from_slice(part);
        len += part.len();
    }
    Some((bytes, len))
}

/// Rules compiled for byte words of type `W`.
pub struct ByteSpace<W> {
    matcher: Adaptive,
    /// Each rule's left length and right side.
    rules: Vec<(usize, Box<[u8]>)>,
    word: PhantomData<W>,
}

impl<W: ByteWord> Space for ByteSpace<W> {
    type Word = W;

    fn new(rules: &[Sides<'_>], _symbols: usize) -> Self {
        let needles: Vec<&[u8]> = rules.iter().map(|&(left, _)| left).collect();
        let rules = rules.iter().map(|&(left, right)| (left.len(), right.into())).collect();
        Self { matcher: Adaptive::new(&needles), rules, word: PhantomData }
    }

    fn encode(&self, word: &[u8]) -> Option<W> {
        W::concat([word, &[], &[]])
    }

    fn decode(&self, word: &W) -> Vec<u8> {
        word.to_vec()
    }

    #[inline]
    fn len(&self, word: &W) -> usize {
        word.len()
    }

    #[inline]
    fn find_all(&self, word: &W, found: impl FnMut(usize, usize)) {
        self.matcher.find_all(word, found);
    }

    #[inline]
    fn splice(&self, word: &W, rule: usize, at: usize) -> Option<W> {
        let (removed, right) = &self.rules[rule];
        W::concat([&word[..at], right, &word[at + removed..]])
    }

    #[inline]
    fn hash(word: &W) -> u64 {
        hash_bytes(word)
    }

    #[inline]
    fn heap_bytes(word: &W) -> usize {
        if word.len() <= W::INLINE { 0 } else { (word.len() + 8).next_multiple_of(16).max(32) }
    }

    fn memory(&self) -> usize {
        self.matcher.memory()
    }
}
