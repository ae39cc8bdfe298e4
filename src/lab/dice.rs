//! Seeded randomness that is the same on every platform.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::reference::successors;
use crate::{Problem, Rule};

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `stream` is an independent sequence for the same seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        Self(rng)
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.within(0..=end - 1)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.within(0..=at)));
    }

    /// A letter that is listed twice is twice as likely.
    pub fn word(&mut self, letters: &[char], len: RangeInclusive<usize>) -> String {
        (0..self.within(len)).map(|_| *self.pick(letters)).collect()
    }

    pub fn rules(
        &mut self,
        count: RangeInclusive<usize>,
        letters: &[char],
        side: RangeInclusive<usize>,
    ) -> Vec<Rule> {
        let count = self.within(count);
        (0..count)
            .map(|_| Rule::new(self.word(letters, side.clone()), self.word(letters, side.clone())))
            .collect()
    }

    /// Part of `word`, of at most `longest` letters, and not empty unless `word` is.
    pub fn factor(&mut self, word: &str, longest: usize) -> String {
        let len = word.chars().count();
        let taken = self.within(len.min(1)..=len.min(longest));
        word.chars().skip(self.within(0..=len - taken)).take(taken).collect()
    }

    /// The words of a random walk from the start that repeats none and stays within `longest`.
    pub fn walk(&mut self, problem: &Problem, steps: usize, longest: usize) -> Vec<String> {
        let mut words = vec![problem.start.clone()];
        while words.len() <= steps {
            let mut next = successors(&words[words.len() - 1], &problem.rules);
            next.retain(|word| word.chars().count() <= longest && !words.contains(word));
            if next.is_empty() {
                break;
            }
            words.push(next.swap_remove(self.below(next.len())));
        }
        words
    }
}

/// The first `count` letters: `a` to `z`, then Chinese characters.
pub(super) fn alphabet(count: usize) -> Vec<char> {
    ('a'..='z').chain('\u{4e00}'..).take(count).collect()
}
