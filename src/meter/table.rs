//! A vector that cannot grow without the meter's consent.

use std::ops::{Deref, DerefMut, Range};

use super::Meter;
use crate::outcome::Reason;

/// Past this size a table grows by a quarter, so that little of the limit is held unused.
const DOUBLING_BYTES: usize = 1 << 20;
const FIRST_BYTES: usize = 256;
/// Items written between two looks at the clock.
const CHUNK: usize = 1 << 14;

/// A `Vec` whose capacity is charged to a [`Meter`]. Where a `Vec` would abort the process, this
/// fails with [`Reason::Memory`].
///
/// A table that is dropped stays on the bill until its search ends; [`free`](Self::free) takes it
/// off sooner.
#[derive(Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Table<T> {
    /// An empty table, which holds no memory.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// An empty table with room for exactly `capacity` items.
    pub fn with_capacity(capacity: usize, meter: &mut Meter) -> Result<Self, Reason> {
        let mut table = Self::new();
        table.grow_to(capacity, meter)?;
        Ok(table)
    }

    /// A table of `items`.
    pub fn collect(items: impl IntoIterator<Item = T>, meter: &mut Meter) -> Result<Self, Reason> {
        let items = items.into_iter();
        let mut table = Self::with_capacity(items.size_hint().0, meter)?;
        table.extend(items, meter)?;
        Ok(table)
    }

    /// Bytes held.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<T>()
    }

    /// Makes room for `more` items.
    #[inline]
    pub fn reserve(&mut self, more: usize, meter: &mut Meter) -> Result<(), Reason> {
        if more <= self.0.capacity() - self.0.len() { Ok(()) } else { self.grow(more, meter) }
    }

    #[inline(never)]
    fn grow(&mut self, more: usize, meter: &mut Meter) -> Result<(), Reason> {
        let (needed, capacity) = (self.0.len().saturating_add(more), self.0.capacity());
        let usual = match self.bytes() {
            ..DOUBLING_BYTES => (2 * capacity).max(FIRST_BYTES / size_of::<T>()),
            _ => capacity + capacity / 4,
        };
        self.grow_to(needed.max(usual), meter)
            .or_else(|_| self.grow_to(needed.max(capacity + capacity / 32), meter))
    }

    #[inline]
    fn grow_to(&mut self, capacity: usize, meter: &mut Meter) -> Result<(), Reason> {
        let bytes = capacity.saturating_mul(size_of::<T>()) - self.bytes();
        meter.hold(bytes)?;
        self.0.try_reserve_exact(capacity - self.0.len()).map_err(|_| {
            meter.release(bytes);
            Reason::Memory
        })
    }

    /// Appends `item`.
    #[inline]
    pub fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), Reason> {
        self.reserve(1, meter)?;
        self.0.push(item);
        Ok(())
    }

    /// Appends `items`, for one unit of work each.
    pub fn extend(
        &mut self,
        items: impl IntoIterator<Item = T>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        items.into_iter().try_for_each(|item| self.push(item, meter).and(meter.spend(0, 1)))
    }

    /// Removes the last item.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    /// Keeps the first `len` items, and all the memory.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Gives back the memory that holds no item.
    pub fn shrink_to_fit(&mut self, meter: &mut Meter) {
        let before = self.bytes();
        self.0.shrink_to_fit();
        meter.release(before - self.bytes());
    }

    /// Removes every item, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Removes and yields every item, and keeps the memory.
    #[inline]
    pub fn drain(&mut self) -> std::vec::Drain<'_, T> {
        self.0.drain(..)
    }

    /// Keeps the items for which `keep` holds.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Removes consecutive repeats.
    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.0.dedup();
    }

    /// Empties the table, and gives its memory back.
    pub fn free(&mut self, meter: &mut Meter) {
        meter.release(self.bytes());
        self.0 = Vec::new();
    }

    /// The items, which stay on the bill.
    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T: Clone> Table<T> {
    /// A table of `len` copies of `item`.
    pub fn filled(item: T, len: usize, meter: &mut Meter) -> Result<Self, Reason> {
        let mut table = Self::with_capacity(len, meter)?;
        table.resize(len, item, meter)?;
        Ok(table)
    }

    /// Cuts the table to `len` items, or pads it with copies of `item`.
    pub fn resize(&mut self, len: usize, item: T, meter: &mut Meter) -> Result<(), Reason> {
        self.0.truncate(len);
        self.reserve(len - self.0.len(), meter)?;
        while self.0.len() < len {
            let more = CHUNK.min(len - self.0.len());
            self.0.resize(self.0.len() + more, item.clone());
            meter.spend(0, more * size_of::<T>() / 8)?;
        }
        Ok(())
    }

    /// Appends copies of its own items in `range`.
    #[inline]
    pub fn extend_from_within(
        &mut self,
        range: Range<usize>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.reserve(range.len(), meter)?;
        self.0.extend_from_within(range);
        Ok(())
    }

    /// Appends copies of `items`.
    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T], meter: &mut Meter) -> Result<(), Reason> {
        self.reserve(items.len(), meter)?;
        self.0.extend_from_slice(items);
        Ok(())
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Table<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
