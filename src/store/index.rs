//! An open-addressing table from a hash to the number of a key that is stored elsewhere.

use super::prefetch;
use crate::meter::{Meter, Table};
use crate::outcome::Reason;

const FIRST_SLOTS: usize = 32;
/// Slots moved between two looks at the clock while growing.
const CHUNK: usize = 1 << 14;

/// Linear probing over 8-byte slots: the top half of the hash, then the key's number plus one.
///
/// The hash's top bits choose the slot, so growing is one sequential pass that reads no keys.
#[derive(Default)]
pub struct Index {
    slots: Table<u64>,
    len: usize,
    grow_at: usize,
}

/// How well a hash function spread its keys.
#[derive(Clone, Copy, Debug)]
pub struct ProbeStats {
    /// The mean number of slots read to find a key.
    pub mean_probes: f64,
    /// The most slots read to find a key.
    pub longest_probe: usize,
    /// Keys that share their 32 stored bits with an earlier key, which forces a comparison.
    pub collisions: usize,
}

impl Index {
    /// What a key takes on average.
    pub(crate) const KEY_BYTES: usize = 24;

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// The key for which `is_key` holds, or else the free slot where it belongs.
    #[inline]
    fn probe(&self, hash: u64, is_key: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let mut at = self.home(hash);
        loop {
            match self.slots.get(at) {
                None | Some(0) => return Err(at),
                Some(&slot) if (slot ^ hash) >> 32 == 0 && is_key(slot as u32 as usize - 1) => {
                    return Ok(slot as u32 as usize - 1);
                }
                _ => at = if at + 1 == self.slots.len() { 0 } else { at + 1 },
            }
        }
    }

    /// The number of the key with this hash for which `is_key` holds.
    #[inline]
    pub fn find(&self, hash: u64, is_key: impl Fn(usize) -> bool) -> Option<usize> {
        self.probe(hash, is_key).ok()
    }

    /// As [`find`](Self::find), but a missing key is added under the next number.
    ///
    /// # Panics
    /// Unless [`make_room`](Self::make_room) came first.
    #[inline]
    pub fn find_or_add(&mut self, hash: u64, is_key: impl Fn(usize) -> bool) -> Option<usize> {
        self.probe(hash, is_key)
            .map_err(|free| {
                assert!(self.len < self.grow_at, "the index is full");
                self.len += 1;
                self.slots[free] = hash >> 32 << 32 | self.len as u64;
            })
            .ok()
    }

    /// Starts loading the slot for `hash`, so that a batch of probes overlaps its cache misses.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// Makes room for one more key.
    #[inline]
    pub fn make_room(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        if self.len < self.grow_at { Ok(()) } else { self.grow(meter) }
    }

    #[inline(never)]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let size = (2 * self.slots.len()).max(FIRST_SLOTS);
        let granted = u32::try_from(size).ok().and_then(|_| Table::with_capacity(size, meter).ok());
        let Some(mut slots) = granted else {
            // Probes get longer, but the memory that is left goes to keys.
            self.grow_at = self.slots.len() / 16 * 15;
            return if self.len < self.grow_at { Ok(()) } else { Err(Reason::Memory) };
        };
        slots.resize(size, 0, meter)?;
        let mut grown = Self { slots, len: self.len, grow_at: size / 2 };
        for chunk in self.slots.chunks(CHUNK) {
            for &slot in chunk.iter().filter(|&&slot| slot != 0) {
                let (Ok(free) | Err(free)) = grown.probe(slot, |_| false);
                grown.slots[free] = slot;
            }
            meter.spend(0, 4 * chunk.len())?;
        }
        std::mem::replace(self, grown).free(meter);
        Ok(())
    }

    /// Empties the table, and gives its memory back.
    pub fn free(&mut self, meter: &mut Meter) {
        std::mem::take(self).slots.free(meter);
    }

    /// Measures the table as it stands.
    pub fn probe_stats(&self) -> ProbeStats {
        let size = self.slots.len();
        let full = || self.slots.iter().enumerate().filter(|&(_, &slot)| slot != 0);
        let probes = || full().map(|(at, &slot)| (at + size - self.home(slot)) % size + 1);
        let tags: foldhash::HashSet<u64> = full().map(|(_, slot)| slot >> 32).collect();
        ProbeStats {
            mean_probes: probes().sum::<usize>() as f64 / self.len.max(1) as f64,
            longest_probe: probes().max().unwrap_or(0),
            collisions: self.len - tags.len(),
        }
    }
}
