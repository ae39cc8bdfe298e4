//! A set of slices kept end to end in one allocation, each with a value.

use std::hash::Hash;

use super::{Index, hash_slice};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;

pub(crate) struct Arena<T, V = ()> {
    items: Table<T>,
    /// Where each key ends, and its value.
    entries: Table<(u32, V)>,
    index: Index,
}

impl<T, V> Default for Arena<T, V> {
    fn default() -> Self {
        Self { items: Table::new(), entries: Table::new(), index: Index::default() }
    }
}

impl<T: Copy + Eq + Hash, V> Arena<T, V> {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn key(&self, id: usize) -> &[T] {
        key(&self.items, &self.entries, id)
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
    pub fn find(&self, wanted: &[T]) -> Option<usize> {
        self.index.find(hash_slice(wanted), |id| self.key(id) == wanted)
    }

    /// The key's number if it was there already; otherwise adds it with `value`.
    #[inline]
    pub fn find_or_add(
        &mut self,
        new: &[T],
        value: V,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Reason> {
        let Self { items, entries, index } = self;
        index.make_room(meter)?;
        let known = index.find_or_add(hash_slice(new), |id| key(items, entries, id) == new);
        if known.is_none() {
            items.extend_from_slice(new, meter)?;
            entries.push((u32::try_from(items.len()).or(Err(Reason::Memory))?, value), meter)?;
        }
        Ok(known)
    }

    /// Bytes in use. Unlike the bytes held, they do not depend on when memory was short.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val::<[T]>(&self.items) + self.len() * (size_of::<(u32, V)>() + Index::KEY_BYTES)
    }

    pub fn free(&mut self, meter: &mut Meter) {
        self.items.free(meter);
        self.entries.free(meter);
        self.index.free(meter);
    }
}

impl<T: Copy + Eq + Hash> Arena<T> {
    /// The number of `key`, which is added if it is new.
    #[inline]
    pub fn number(&mut self, key: &[T], meter: &mut Meter) -> Result<u32, Reason> {
        Ok(self.find_or_add(key, (), meter)?.unwrap_or_else(|| self.len() - 1) as u32)
    }
}

#[inline]
fn key<'a, T, V>(items: &'a [T], entries: &[(u32, V)], id: usize) -> &'a [T] {
    let begin = id.checked_sub(1).map_or(0, |before| entries[before].0);
    &items[begin as usize..entries[id].0 as usize]
}
