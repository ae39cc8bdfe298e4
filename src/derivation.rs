//! A sequence of rewrites, and its replay against the rules.

use crate::Problem;
use crate::problem::{Instance, Move};

/// One rewrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Index into [`Problem::rules`].
    pub rule: usize,
    /// How many letters precede the replaced part.
    pub position: usize,
    /// The right side was replaced by the left, as [`Config::both_ways`](crate::Config) allows.
    pub reversed: bool,
}

impl Step {
    pub(crate) fn from_move(instance: &Instance, step: Move) -> Self {
        let rewrite = &instance.rules[step.rule];
        Self { rule: rewrite.rule, position: step.at / instance.width, reversed: rewrite.reversed }
    }

    /// What the step removes and what it puts in its place, if `problem` has its rule.
    pub fn sides(self, problem: &Problem) -> Option<(&str, &str)> {
        let rule = problem.rules.get(self.rule)?;
        Some(if self.reversed { (&rule.right, &rule.left) } else { (&rule.left, &rule.right) })
    }

    /// The parts of `word` before and after what the step removes, if it applies there.
    pub fn context<'w>(self, problem: &Problem, word: &'w str) -> Option<(&'w str, &'w str)> {
        let mut boundaries = word.char_indices().map(|(at, _)| at).chain([word.len()]);
        let (before, rest) = word.split_at(boundaries.nth(self.position)?);
        Some((before, rest.strip_prefix(self.sides(problem)?.0)?))
    }

    /// The word after the step, if it applies to `word`.
    pub fn apply(self, problem: &Problem, word: &str) -> Option<String> {
        let (before, after) = self.context(problem, word)?;
        Some([before, self.sides(problem)?.1, after].concat())
    }
}

/// The steps from the start word to the target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Derivation {
    /// In the order they are taken.
    pub steps: Vec<Step>,
}

/// Why a derivation does not solve a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The step with this index names no rule, or its rule does not match there.
    #[error("step {} does not apply", .0 + 1)]
    DoesNotApply(usize),
    /// Every step applies, but the last word is not the target.
    #[error("the derivation does not end at the target")]
    WrongEnd,
}

impl Derivation {
    /// The number of steps.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are no steps, as when the start is the target.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Checks every step and returns the words passed through, start and target included.
    pub fn replay(&self, problem: &Problem) -> Result<Vec<String>, ReplayError> {
        let mut words = vec![problem.start.clone()];
        for (index, step) in self.steps.iter().enumerate() {
            let next = step.apply(problem, &words[index]);
            words.push(next.ok_or(ReplayError::DoesNotApply(index))?);
        }
        if words[self.len()] == problem.target { Ok(words) } else { Err(ReplayError::WrongEnd) }
    }
}
