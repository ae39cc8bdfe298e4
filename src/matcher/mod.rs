//! Finds every occurrence of every left side in a word, overlapping ones included.

mod automaton;
mod simd;

pub use automaton::Automaton;
pub use simd::Simd;

/// A searcher for a fixed list of needles. An empty needle occurs at every position.
pub trait Matcher {
    /// Calls `found(needle, start)` once for each occurrence, in no particular order.
    fn find_all(&self, word: &[u8], found: impl FnMut(usize, usize));
}

/// The matcher that the solver uses on byte words.
pub enum Adaptive {
    /// Its cost grows with the number of needles, so it takes short lists.
    Few(Simd),
    /// Its cost does not.
    Many(Box<Automaton>),
}

impl Adaptive {
    /// Where the two cost the same in the `matching` benchmarks.
    const MOST_SIMD_NEEDLES: usize = 24;

    /// Picks the faster matcher for `needles`.
    pub fn new(needles: &[&[u8]]) -> Self {
        let few = (needles.len() <= Self::MOST_SIMD_NEEDLES).then(|| Simd::new(needles)).flatten();
        few.filter(Simd::is_vectorised)
            .map_or_else(|| Self::Many(Automaton::new(needles).into()), Self::Few)
    }

    pub(crate) fn memory(&self) -> usize {
        match self {
            Self::Few(_) => 0,
            Self::Many(automaton) => automaton.memory(),
        }
    }
}

impl Matcher for Adaptive {
    #[inline]
    fn find_all(&self, word: &[u8], found: impl FnMut(usize, usize)) {
        match self {
            Self::Few(matcher) => matcher.find_all(word, found),
            Self::Many(matcher) => matcher.find_all(word, found),
        }
    }
}
