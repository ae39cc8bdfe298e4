//! Tests 32 start positions at once: one vector comparison for each letter of a needle.

use super::Matcher;

const LANES: usize = 32;
const LONGEST_NEEDLE: usize = 32;
/// Letters compared between two tests for an early exit, which are hard to predict.
const STRIDE: usize = 4;

/// The bytes that needles starting in one group of lanes can reach.
type Window = [u8; LANES + LONGEST_NEEDLE];
/// Offsets into a needle, with the letters there.
type Probes = [(u8, u8); STRIDE];

/// A vectorised matcher for needles of at most 32 bytes.
pub struct Simd {
    needles: Vec<Needle>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Available>,
}

struct Needle {
    len: usize,
    probes: Vec<Probes>,
}

impl Simd {
    /// Uses AVX2 if this processor has it. `None` if a needle is too long.
    pub fn new(needles: &[&[u8]]) -> Option<Self> {
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Available::detect(),
            ..Self::portable(needles)?
        })
    }

    /// The same matcher in safe, portable code. It reports occurrences in the same order.
    pub fn portable(needles: &[&[u8]]) -> Option<Self> {
        let compile = |needle: &&[u8]| {
            let len = needle.len();
            // Each group samples the whole needle, so that a long run at its start is no filter's end.
            let groups = len.div_ceil(STRIDE);
            let probe = |offset: usize| (offset as u8, needle[offset]);
            let group =
                |first: usize| std::array::from_fn(|i| probe((first + i * groups).min(len - 1)));
            (len <= LONGEST_NEEDLE)
                .then(|| Needle { len, probes: (0..groups).map(group).collect() })
        };
        Some(Self {
            needles: needles.iter().map(compile).collect::<Option<_>>()?,
            #[cfg(target_arch = "x86_64")]
            avx2: None,
        })
    }

    /// `compare` returns a bit for each lane at which all the probes match.
    #[inline(always)]
    fn scan(
        &self,
        word: &[u8],
        compare: impl Fn(&Window, &Probes) -> u32,
        mut found: impl FnMut(usize, usize),
    ) {
        let mut padded: Window = [0; _];
        for base in (0..=word.len()).step_by(LANES) {
            let rest = &word[base..];
            let window = rest.first_chunk().unwrap_or_else(|| {
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            });
            for (index, needle) in self.needles.iter().enumerate() {
                let starts = (rest.len() + 1).saturating_sub(needle.len).min(LANES);
                let mut lanes = ((1u64 << starts) - 1) as u32;
                for probes in &needle.probes {
                    lanes &= compare(window, probes);
                    if lanes == 0 {
                        break;
                    }
                }
                while lanes != 0 {
                    found(index, base + lanes.trailing_zeros() as usize);
                    lanes &= lanes - 1;
                }
            }
        }
    }
}

impl Matcher for Simd {
    #[inline]
    fn find_all(&self, word: &[u8], found: impl FnMut(usize, usize)) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.scan(self, word, found);
        }
        self.scan(word, compare_portably, found);
    }
}

#[inline(always)]
fn lanes_at(window: &Window, offset: u8) -> &[u8] {
    &window[usize::from(offset) % LONGEST_NEEDLE..][..LANES]
}

#[inline(always)]
fn compare_portably(window: &Window, probes: &Probes) -> u32 {
    let mut equal = [1u8; LANES];
    for &(offset, letter) in probes {
        for (lane, &byte) in equal.iter_mut().zip(lanes_at(window, offset)) {
            *lane &= u8::from(byte == letter);
        }
    }
    // The multiplication gathers the low bits of eight bytes into the top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    equal.as_chunks().0.iter().rev().fold(0, |lanes, &eight| lanes << 8 | gather(eight))
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_and_si256, _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8,
        _mm256_set1_epi8,
    };

    use super::{Probes, Simd, Window, lanes_at};

    /// Exists only on a processor that has AVX2.
    #[derive(Clone, Copy)]
    pub struct Available(());

    impl Available {
        pub fn detect() -> Option<Self> {
            is_x86_feature_detected!("avx2").then_some(Self(()))
        }

        pub fn scan(self, matcher: &Simd, word: &[u8], found: impl FnMut(usize, usize)) {
            // SAFETY: `self` proves that AVX2 was detected.
            unsafe { scan(matcher, word, found) }
        }
    }

    #[target_feature(enable = "avx2")]
    fn scan(matcher: &Simd, word: &[u8], found: impl FnMut(usize, usize)) {
        let compare = |window: &Window, probes: &Probes| {
            let mut equal = _mm256_set1_epi8(-1);
            for &(offset, letter) in probes {
                // SAFETY: `lanes_at` returns 32 readable bytes, and the load needs no alignment.
                let bytes = unsafe { _mm256_loadu_si256(lanes_at(window, offset).as_ptr().cast()) };
                let same = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(letter as i8));
                equal = _mm256_and_si256(equal, same);
            }
            _mm256_movemask_epi8(equal) as u32
        };
        matcher.scan(word, compare, found);
    }
}
