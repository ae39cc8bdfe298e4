//! Tests 32 start positions at once: one vector comparison for each letter of a needle.

use super::Matcher;
use crate::system::Symbol;

const LANES: usize = 32;
/// The part of a needle that is compared by lanes. The rest is compared at each start that is left.
const HEAD: usize = 32;
/// Past this, a word whose every start is left would cost far more than an automaton takes.
const LONGEST_NEEDLE: usize = 256;
/// Letters compared between two tests for an early exit, which are hard to predict.
const STRIDE: usize = 4;

/// The bytes that needles starting in one group of lanes can reach.
type Window = [u8; LANES + HEAD];
/// Offsets into a needle, with the letters there.
type Probes = [(u8, u8); STRIDE];

/// A vectorised matcher for needles of at most 256 bytes.
pub struct Simd {
    needles: Vec<Needle>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Available>,
}

struct Needle {
    len: usize,
    probes: Vec<Probes>,
    tail: Vec<u8>,
}

impl Simd {
    /// Uses AVX2 if this processor has it. `None` if a needle is too long. Symbols must be bytes.
    pub fn new(needles: &[&[Symbol]]) -> Option<Self> {
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            avx2: avx2::Available::detect(),
            ..Self::portable(needles)?
        })
    }

    /// The same matcher in safe, portable code. It reports occurrences in the same order.
    pub fn portable(needles: &[&[Symbol]]) -> Option<Self> {
        let compile = |needle: &&[Symbol]| {
            let (len, head) = (needle.len(), needle.len().min(HEAD));
            // Each group samples the whole head, so a common prefix does not slip through.
            let groups = head.div_ceil(STRIDE);
            let probe = |offset: usize| (offset as u8, needle[offset] as u8);
            let group =
                |first: usize| std::array::from_fn(|i| probe((first + i * groups).min(head - 1)));
            (len <= LONGEST_NEEDLE).then(|| Needle {
                len,
                probes: (0..groups).map(group).collect(),
                tail: needle[head..].iter().map(|&symbol| symbol as u8).collect(),
            })
        };
        Some(Self {
            needles: needles.iter().map(compile).collect::<Option<_>>()?,
            #[cfg(target_arch = "x86_64")]
            avx2: None,
        })
    }

    /// Whether it uses vector instructions. Without them an [`Automaton`](super::Automaton) is faster.
    pub fn is_vectorised(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.avx2.is_some();
        #[cfg(not(target_arch = "x86_64"))]
        return false;
    }

    /// `compare` returns a bit for each lane at which all the probes match.
    #[inline(always)]
    fn scan<E>(
        &self,
        word: &[u8],
        compare: impl Fn(&Window, &Probes) -> u32,
        mut found: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut report =
            |index: usize, base: usize, mut lanes: u32, probes: &[Probes], window: &Window| {
                for probes in probes {
                    lanes &= compare(window, probes);
                    if lanes == 0 {
                        return Ok(());
                    }
                }
                let tail = &self.needles[index].tail;
                while lanes != 0 {
                    let at = base + lanes.trailing_zeros() as usize;
                    if tail.is_empty() || word[at + HEAD..].starts_with(tail) {
                        found(index, at)?;
                    }
                    lanes &= lanes - 1;
                }
                Ok(())
            };
        // Where whole windows fit, a needle at a time keeps its first probes in registers.
        let bulk = word.len().saturating_sub(HEAD) / LANES * LANES;
        for (index, needle) in self.needles.iter().enumerate().filter(|_| bulk > 0) {
            let (first, others) = needle
                .probes
                .split_first()
                .map_or((None, &[][..]), |(&first, others)| (Some(first), others));
            let (mut rest, mut base) = (word, 0);
            while let Some(window) = rest.first_chunk() {
                let lanes = first.map_or(u32::MAX, |first| compare(window, &first));
                if lanes != 0 {
                    report(index, base, lanes, others, window)?;
                }
                (rest, base) = (&rest[LANES..], base + LANES);
            }
        }
        let mut window: Window = [0; _];
        for base in (bulk..=word.len()).step_by(LANES) {
            let rest = &word[base..];
            window[..rest.len()].copy_from_slice(rest);
            for (index, needle) in self.needles.iter().enumerate() {
                let starts = (rest.len() + 1).saturating_sub(needle.len).min(LANES);
                report(index, base, ((1u64 << starts) - 1) as u32, &needle.probes, &window)?;
            }
        }
        Ok(())
    }
}

impl Matcher for Simd {
    #[inline]
    fn try_find_all<E>(
        &self,
        word: &[u8],
        found: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return avx2.scan(self, word, found);
        }
        self.scan(word, compare_portably, found)
    }
}

#[inline(always)]
fn lanes_at(window: &Window, offset: u8) -> &[u8] {
    &window[usize::from(offset) % HEAD..][..LANES]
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

        pub fn scan<E>(
            self,
            matcher: &Simd,
            word: &[u8],
            found: impl FnMut(usize, usize) -> Result<(), E>,
        ) -> Result<(), E> {
            // SAFETY: `self` proves that AVX2 was detected.
            unsafe { scan(matcher, word, found) }
        }
    }

    #[target_feature(enable = "avx2")]
    fn scan<E>(
        matcher: &Simd,
        word: &[u8],
        found: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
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
        matcher.scan(word, compare, found)
    }
}
