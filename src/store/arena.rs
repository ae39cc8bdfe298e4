//! A set of byte strings kept end to end in one allocation, each with a value.

use super::{Index, hash_bytes};
use crate::Reason;
use crate::budget::Budget;

pub(crate) struct Arena<V> {
    bytes: Vec<u8>,
    /// Where each key ends, and its value.
    entries: Vec<(usize, V)>,
    index: Index,
}

impl<V> Arena<V> {
    pub fn new() -> Self {
        Self { bytes: Vec::new(), entries: Vec::new(), index: Index::default() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn key(&self, id: usize) -> &[u8] {
        key(&self.bytes, &self.entries, id)
    }

    #[inline]
    pub fn value(&self, id: usize) -> &V {
        &self.entries[id].1
    }

    #[inline]
    pub fn value_mut(&mut self, id: usize) -> &mut V {
        &mut self.entries[id].1
    }

    #[inline]
    pub fn find(&self, wanted: &[u8]) -> Option<usize> {
        self.index.find(hash_bytes(wanted), |id| self.key(id) == wanted)
    }

    /// The key's number if it was there already; otherwise adds it with `value`. The search
    /// holds `other_bytes` outside this set.
    #[inline]
    pub fn find_or_add(
        &mut self,
        new: &[u8],
        value: V,
        other_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Reason> {
        self.index.make_room(self.memory() + new.len() + other_bytes, budget)?;
        let Self { bytes, entries, index } = self;
        bytes.try_reserve(new.len()).and(entries.try_reserve(1)).map_err(|_| Reason::Memory)?;
        let known = index.find_or_add(hash_bytes(new), |id| key(bytes, entries, id) == new);
        if known.is_none() {
            bytes.extend_from_slice(new);
            entries.push((bytes.len(), value));
        }
        Ok(known)
    }

    #[inline]
    pub fn memory(&self) -> usize {
        self.bytes.len() + size_of_val(self.entries.as_slice()) + self.index.memory()
    }
}

#[inline]
fn key<'a, V>(bytes: &'a [u8], entries: &[(usize, V)], id: usize) -> &'a [u8] {
    &bytes[id.checked_sub(1).map_or(0, |before| entries[before].0)..entries[id].0]
}
