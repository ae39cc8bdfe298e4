//! Visited sets. Each stores a key once, in insertion order, so that its number can stand for it.

mod arena;
mod index;
mod words;

use std::hash::{BuildHasher, Hash, Hasher};

pub(crate) use arena::Arena;
pub use index::{Index, ProbeStats};
pub(crate) use words::WordSet;

/// The hash of a slice of integers. Its seed is fixed, and no search order depends on it.
#[inline]
pub fn hash_slice<T: Hash>(items: &[T]) -> u64 {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    T::hash_slice(items, &mut hasher);
    hasher.finish()
}

/// Starts loading an item that will soon be read. The index may be out of range.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _item: *const T = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no visible effect.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_item.cast());
    }
}
