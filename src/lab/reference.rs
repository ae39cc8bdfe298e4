//! The definition of the problem, as plainly as it can be run. It shares no code with the searches.

use std::collections::{HashMap, HashSet};

use super::Case;
use crate::Rule;

/// The word after each possible step, with repeats.
pub fn successors(word: &str, rules: &[Rule]) -> Vec<String> {
    let mut words = Vec::new();
    for at in (0..=word.len()).filter(|&at| word.is_char_boundary(at)) {
        for rule in rules {
            if let Some(rest) = word[at..].strip_prefix(&rule.left) {
                words.push([&word[..at], &rule.right, rest].concat());
            }
        }
    }
    words
}

/// What the reference makes of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opinion {
    /// There is an answer.
    Found {
        /// The fewest steps.
        steps: u32,
        /// The number of shortest derivations, or `u128::MAX` if there are more.
        count: u128,
    },
    /// There is no answer within the bounds.
    NoAnswer,
    /// The case is too big for it.
    Unknown {
        /// No derivation is shorter than this.
        at_least: u32,
    },
}

/// Breadth-first search that stops after generating `most_words` words.
pub fn solve(case: &Case, most_words: usize) -> Opinion {
    let mut rules = case.problem.rules.clone();
    if case.both_ways {
        rules.extend(case.problem.rules.iter().map(|rule| Rule::new(&rule.right, &rule.left)));
    }
    let fits = |word: &str| case.max_len.is_none_or(|cap| word.chars().count() <= cap);
    let mut layer = HashMap::from([(case.problem.start.clone(), 1u128)]);
    layer.retain(|word, _| fits(word));
    let (mut seen, mut generated, mut steps) = (HashSet::new(), 0, 0);
    loop {
        if let Some(&count) = layer.get(&case.problem.target) {
            return Opinion::Found { steps, count };
        }
        if layer.is_empty() || case.max_steps == Some(steps) {
            return Opinion::NoAnswer;
        }
        steps += 1;
        seen.extend(layer.keys().cloned());
        let mut next: HashMap<String, u128> = HashMap::new();
        for (word, count) in layer {
            for successor in successors(&word, &rules) {
                generated += 1;
                if generated > most_words {
                    return Opinion::Unknown { at_least: steps };
                }
                if fits(&successor) && !seen.contains(&successor) {
                    let total = next.entry(successor).or_default();
                    *total = total.saturating_add(count);
                }
            }
        }
        layer = next;
    }
}
