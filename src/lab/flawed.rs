//! Common mistakes in bidirectional search, acted out to find the rare tests that expose them.

use std::collections::{HashMap, VecDeque};

use super::ContestTest;
use super::reference::successors;

const MOST_TURNS: usize = 300;

/// Each changes sides after one word instead of one layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    /// Takes the sides in turn, and stops at the first meeting.
    AlternatesByWord,
    /// Takes the shorter queue, and stops at the first meeting.
    SmallerQueueByWord,
    /// Takes the sides in turn and keeps the best meeting, but after one skips the rule's other
    /// occurrences.
    LeavesRuleAtMeeting,
}

impl Flaw {
    /// Whether a search with this flaw reports too many steps.
    pub fn fails(self, test: &ContestTest) -> bool {
        test.answer
            .steps()
            .is_some_and(|steps| steps > 1 && self.reported(test, steps) > Some(steps))
    }

    fn reported(self, test: &ContestTest, right: usize) -> Option<usize> {
        let problems = [test.problem.clone(), test.problem.inverse()];
        let mut queues = problems.each_ref().map(|problem| VecDeque::from([problem.start.clone()]));
        let mut depths =
            problems.each_ref().map(|problem| HashMap::from([(problem.start.clone(), 0)]));
        let mut best = None;
        for turn in 0..MOST_TURNS {
            let side = match self {
                Self::SmallerQueueByWord => usize::from(queues[0].len() > queues[1].len()),
                _ => turn % 2,
            };
            let Some(word) = queues[side].pop_front() else { return best };
            let depth = depths[side][&word] + 1;
            for rule in problems[side].rules.chunks(1) {
                for next in successors(&word, rule) {
                    if let Some(rest) = depths[1 - side].get(&next) {
                        best = Some(best.unwrap_or(usize::MAX).min(depth + rest));
                        if self != Self::LeavesRuleAtMeeting || best == Some(right) {
                            return best;
                        }
                        break;
                    } else if !depths[side].contains_key(&next) {
                        depths[side].insert(next.clone(), depth);
                        queues[side].push_back(next);
                    }
                }
            }
        }
        None
    }
}
