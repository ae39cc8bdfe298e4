//! A cache with one slot for each hash, where a newer entry takes an older one's place.

use super::sets::slot;
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::store::prefetch;

const FIRST_SLOTS: usize = 256;

pub(super) trait Entry: Copy + PartialEq {
    /// What an unused slot holds.
    const VACANT: Self;

    /// What decides its slot.
    fn key(self) -> [u32; 3];
}

/// It starts small, and grows as entries come.
pub(super) struct Recent<E> {
    slots: Table<E>,
    /// How many entries there have been.
    recorded: usize,
    most_slots: usize,
}

impl<E: Entry> Recent<E> {
    pub fn new(most_bytes: usize) -> Self {
        Self { slots: Table::new(), recorded: 0, most_slots: (most_bytes / size_of::<E>()).max(1) }
    }

    /// The entry in the slot of `key`, which may be another key's.
    #[inline]
    pub fn at(&self, key: [u32; 3]) -> E {
        self.slots.get(slot(key, self.slots.len())).copied().unwrap_or(E::VACANT)
    }

    #[inline]
    pub fn prefetch(&self, key: [u32; 3]) {
        prefetch(&self.slots, slot(key, self.slots.len()));
    }

    #[inline]
    pub fn record(&mut self, entry: E, meter: &mut Meter) -> Result<(), Reason> {
        self.recorded += 1;
        if self.recorded > self.slots.len() && self.slots.len() < self.most_slots {
            self.grow(meter)?;
        }
        self.put(entry);
        Ok(())
    }

    #[inline]
    fn put(&mut self, entry: E) {
        let at = slot(entry.key(), self.slots.len());
        self.slots.get_mut(at).into_iter().for_each(|slot| *slot = entry);
    }

    /// If memory is short it stays as it is for a while.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let slots = (4 * self.slots.len()).max(FIRST_SLOTS).min(self.most_slots);
        let Ok(larger) = Table::with_capacity(slots, meter) else {
            self.recorded = 0;
            return Ok(());
        };
        let mut old = std::mem::replace(&mut self.slots, larger);
        self.slots.resize(slots, E::VACANT, meter)?;
        old.iter().filter(|&&entry| entry != E::VACANT).for_each(|&entry| self.put(entry));
        meter.spend(0, 4 * old.len())?;
        old.free(meter);
        Ok(())
    }

    /// Forgets every entry, and gives the memory back.
    pub fn free(&mut self, meter: &mut Meter) {
        self.slots.free(meter);
        self.recorded = 0;
    }
}
