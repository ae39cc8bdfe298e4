//! Matchers and hash functions that the solver does not use, kept to be measured against those
//! that it does.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use memchr::memmem::Finder;

use crate::config::named_enum;
use crate::matcher::{Adaptive, Automaton, Matcher, Simd};
use crate::word::{Bits, PackedSpace, Sides, Space};

/// Compares every window with every needle.
pub struct Naive(Vec<Vec<u8>>);

impl Matcher for Naive {
    fn find_all(&self, word: &[u8], mut found: impl FnMut(usize, usize)) {
        for (index, needle) in self.0.iter().enumerate() {
            (0..=word.len())
                .filter(|&at| word[at..].starts_with(needle))
                .for_each(|at| found(index, at));
        }
    }
}

impl Matcher for Vec<Finder<'static>> {
    fn find_all(&self, word: &[u8], mut found: impl FnMut(usize, usize)) {
        for (index, finder) in self.iter().enumerate() {
            let mut from = 0;
            while let Some(offset) = word.get(from..).and_then(|rest| finder.find(rest)) {
                found(index, from + offset);
                from += offset + 1;
            }
        }
    }
}

impl Matcher for AhoCorasick {
    fn find_all(&self, word: &[u8], mut found: impl FnMut(usize, usize)) {
        self.find_overlapping_iter(word)
            .for_each(|hit| found(hit.pattern().as_usize(), hit.start()));
    }
}

/// Keeps one bit for each prefix of each needle. The contest's left sides fit in 128.
pub struct ShiftAnd {
    positions: Box<[u128; 256]>,
    firsts: u128,
    lasts: u128,
    /// For each bit, its needle's index and length.
    owners: Vec<(usize, usize)>,
}

impl ShiftAnd {
    fn new(needles: &[&[u8]]) -> Option<Self> {
        let mut this =
            Self { positions: Box::new([0; 256]), firsts: 0, lasts: 0, owners: Vec::new() };
        for (index, needle) in needles.iter().enumerate() {
            if needle.is_empty() || this.owners.len() + needle.len() > 128 {
                return None;
            }
            this.firsts |= 1 << this.owners.len();
            for &letter in *needle {
                this.positions[usize::from(letter)] |= 1 << this.owners.len();
                this.owners.push((index, needle.len()));
            }
            this.lasts |= 1 << (this.owners.len() - 1);
        }
        Some(this)
    }
}

impl Matcher for ShiftAnd {
    fn find_all(&self, word: &[u8], mut found: impl FnMut(usize, usize)) {
        let mut alive = 0;
        for (&letter, end) in word.iter().zip(1..) {
            alive = (alive << 1 | self.firsts) & self.positions[usize::from(letter)];
            let mut complete = alive & self.lasts;
            while complete != 0 {
                let (index, len) = self.owners[complete.trailing_zeros() as usize];
                found(index, end - len);
                complete &= complete - 1;
            }
        }
    }
}

named_enum! {
    /// Every matcher on byte words.
    MatcherKind {
        /// [`Naive`].
        Naive = "naive",
        /// One `memchr::memmem` finder for each needle.
        Memmem = "memmem",
        /// The `aho-corasick` crate's DFA.
        AhoCorasick = "aho-corasick",
        /// [`ShiftAnd`].
        ShiftAnd = "shift-and",
        /// [`Automaton`].
        Automaton = "automaton",
        /// [`Simd::portable`].
        SimdPortable = "simd-portable",
        /// [`Simd::new`].
        Simd = "simd",
        /// [`Adaptive`], which the solver uses.
        Adaptive = "adaptive",
    }
}

/// Something to do with a matcher whose type is known only at run time.
pub trait WithMatcher {
    /// What it yields.
    type Output;

    /// Does it.
    fn call(self, matcher: impl Matcher) -> Self::Output;
}

impl MatcherKind {
    /// Builds the matcher and hands it to `job`. `None` if it cannot take these needles.
    pub fn build<J: WithMatcher>(self, needles: &[&[u8]], job: J) -> Option<J::Output> {
        Some(match self {
            Self::Naive => job.call(Naive(needles.iter().map(|needle| needle.to_vec()).collect())),
            Self::Memmem => {
                job.call(needles.iter().map(|n| Finder::new(n).into_owned()).collect::<Vec<_>>())
            }
            // With an empty needle, the crate's overlapping search repeats matches.
            Self::AhoCorasick if needles.iter().any(|needle| needle.is_empty()) => return None,
            Self::AhoCorasick => job
                .call(AhoCorasick::builder().kind(Some(AhoCorasickKind::DFA)).build(needles).ok()?),
            Self::ShiftAnd => job.call(ShiftAnd::new(needles)?),
            Self::Automaton => job.call(Automaton::new(needles)),
            Self::SimdPortable => job.call(Simd::portable(needles)?),
            Self::Simd => job.call(Simd::new(needles)?),
            Self::Adaptive => job.call(Adaptive::new(needles)),
        })
    }

    /// Every `(needle, start)` that the matcher reports in `word`, sorted.
    pub fn occurrences(self, needles: &[&[u8]], word: &[u8]) -> Option<Vec<(usize, usize)>> {
        struct Collect<'a>(&'a [u8]);
        impl WithMatcher for Collect<'_> {
            type Output = Vec<(usize, usize)>;

            fn call(self, matcher: impl Matcher) -> Self::Output {
                let mut all = Vec::new();
                matcher.find_all(self.0, |needle, at| all.push((needle, at)));
                all.sort_unstable();
                all
            }
        }
        self.build(needles, Collect(word))
    }
}

/// Panics unless every matcher finds in `word` exactly what the naive one does.
pub fn assert_matchers_agree(needles: &[&[u8]], word: &[u8]) {
    let expected = MatcherKind::Naive.occurrences(needles, word);
    for kind in MatcherKind::ALL {
        let found = kind.occurrences(needles, word);
        assert!(
            found.is_none() || found == expected,
            "{kind} on {needles:?} in {word:?}: {found:?}"
        );
    }
}

/// Panics unless every state type matches and splices `word` as a `Vec` does, and refuses exactly
/// the words that are beyond its capacity. Every byte must be below `symbols`.
pub fn assert_states_agree(rules: &[Sides<'_>], symbols: usize, word: &[u8]) {
    use crate::word::{ByteSpace, Fixed20, Heap, Small, U256};
    fn check<S: Space>(rules: &[Sides<'_>], symbols: usize, bytes: &[u8], capacity: usize) {
        let name = std::any::type_name::<S>();
        let space = S::new(rules, symbols);
        assert_eq!(space.encode(bytes).is_some(), bytes.len() <= capacity, "{name}");
        let Some(word) = space.encode(bytes) else { return };
        assert_eq!(
            (space.decode(&word).as_slice(), space.len(&word)),
            (bytes, bytes.len()),
            "{name}"
        );
        let mut found = Vec::new();
        space.find_all(&word, |rule, at| found.push((rule, at)));
        found.sort_unstable();
        let needles: Vec<&[u8]> = rules.iter().map(|&(left, _)| left).collect();
        assert_eq!(
            Some(&found),
            MatcherKind::Naive.occurrences(&needles, bytes).as_ref(),
            "{name}"
        );
        for (rule, at) in found.iter().copied().step_by(found.len() / 16 + 1) {
            let mut expected = bytes.to_vec();
            expected.splice(at..at + rules[rule].0.len(), rules[rule].1.iter().copied());
            let spliced = space.splice(&word, rule, at);
            assert_eq!(
                spliced.as_ref().map(|w| space.decode(w)),
                Some(expected.clone()).filter(|w| w.len() <= capacity),
                "{name}"
            );
            assert!(spliced == space.encode(&expected), "{name}: equal words differ");
        }
    }
    fn packed<B: Bits>(rules: &[Sides<'_>], symbols: usize, word: &[u8]) {
        check::<PackedSpace<B>>(rules, symbols, word, PackedSpace::<B>::capacity(symbols));
    }
    check::<ByteSpace<Heap>>(rules, symbols, word, usize::MAX);
    check::<ByteSpace<Small>>(rules, symbols, word, usize::MAX);
    check::<ByteSpace<Fixed20>>(rules, symbols, word, 20);
    packed::<u64>(rules, symbols, word);
    packed::<u128>(rules, symbols, word);
    packed::<U256>(rules, symbols, word);
}

named_enum! {
    /// Every hash function.
    HasherKind {
        /// The standard library's SipHash-1-3.
        Sip = "siphash",
        /// The `fxhash` crate, which is no longer maintained.
        Fx = "fxhash",
        /// The `rustc-hash` crate.
        Rustc = "rustc-hash",
        /// The `foldhash` crate.
        Fold = "foldhash",
        /// [`Space::hash`], which the solver uses: a multiplication for packed words.
        Shipped = "shipped",
    }
}

impl HasherKind {
    /// Calls `each(index, hash)` for every word.
    #[inline]
    pub fn hash_all<S: Space>(self, words: &[S::Word], each: impl FnMut(usize, u64)) {
        fn run<W>(words: &[W], hash: impl Fn(&W) -> u64, mut each: impl FnMut(usize, u64)) {
            words.iter().enumerate().for_each(|(index, word)| each(index, hash(word)));
        }
        match self {
            Self::Sip => {
                run(words, |w| BuildHasherDefault::<DefaultHasher>::new().hash_one(w), each)
            }
            Self::Fx => run(words, fxhash::hash64, each),
            Self::Rustc => run(words, |w| rustc_hash::FxBuildHasher.hash_one(w), each),
            Self::Fold => run(words, |w| foldhash::fast::FixedState::default().hash_one(w), each),
            Self::Shipped => run(words, S::hash, each),
        }
    }
}
