//! The question being asked: two words and the rules between them.

mod instance;
mod read;

use std::fmt;

pub(crate) use instance::{Instance, Move, Orientation, Rewrite, UNBOUNDED};
pub use read::{Cause, Format, Input, MAX_INPUT_BYTES, MAX_RULES, MAX_WORD_LETTERS, ReadError};

/// How the empty word is written.
pub const EMPTY: &str = "ε";

/// Permission to replace one occurrence of `left` by `right`. Either side may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// What is replaced.
    pub left: String,
    /// What replaces it.
    pub right: String,
}

impl Rule {
    /// The rule `left -> right`.
    pub fn new(left: impl Into<String>, right: impl Into<String>) -> Self {
        Self { left: left.into(), right: right.into() }
    }
}

/// A start word, a target word and the rules. A letter is one `char`.
///
/// ```
/// use strew::Problem;
///
/// let problem = Problem::new("ab", "b", [("a", "")]);
/// assert_eq!(problem.to_string(), "ab b\na ε\n");
/// assert_eq!("ab b\na -> ε".parse(), Ok(problem));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The word to begin with.
    pub start: String,
    /// The word to reach.
    pub target: String,
    /// The rules, which a [`Step`](crate::Step) names by index.
    pub rules: Vec<Rule>,
}

impl Problem {
    /// A problem from its two words and `(left, right)` pairs.
    pub fn new<L: Into<String>, R: Into<String>>(
        start: impl Into<String>,
        target: impl Into<String>,
        rules: impl IntoIterator<Item = (L, R)>,
    ) -> Self {
        let rules = rules.into_iter().map(|(left, right)| Rule::new(left, right)).collect();
        Self { start: start.into(), target: target.into(), rules }
    }

    /// The start, the target, then both sides of each rule.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let sides = self.rules.iter().flat_map(|rule| [&rule.left, &rule.right]);
        [&self.start, &self.target].into_iter().chain(sides).map(String::as_str)
    }

    /// The problem with `change` applied to each of [`words`](Self::words), in that order.
    pub fn map_words(&self, mut change: impl FnMut(&str) -> String) -> Self {
        let (start, target) = (change(&self.start), change(&self.target));
        let rules = self.rules.iter().map(|rule| (change(&rule.left), change(&rule.right)));
        Self::new(start, target, rules)
    }

    /// The problem run backward, which has the same answer.
    pub fn inverse(&self) -> Self {
        let rules = self.rules.iter().map(|rule| (&rule.right, &rule.left));
        Self::new(&self.target, &self.start, rules)
    }

    /// The problem with every word spelt right to left, which has the same answer.
    pub fn mirror(&self) -> Self {
        self.map_words(|word| word.chars().rev().collect())
    }
}

/// `word` as it is written in a file: itself, or [`EMPTY`].
pub fn spell(word: &str) -> &str {
    if word.is_empty() { EMPTY } else { word }
}

/// Writes the contest format, which reads back as the same problem if it was read from text.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", spell(&self.start), spell(&self.target))?;
        self.rules.iter().try_for_each(|r| writeln!(f, "{} {}", spell(&r.left), spell(&r.right)))
    }
}
