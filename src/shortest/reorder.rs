//! A quick sign that the graph of shortest derivations is large, before a search that may be long.

use foldhash::HashSet;

use crate::store::hash_bytes;
use crate::{Derivation, Problem, Step};

/// Passes over the derivation. Each swaps every other pair of neighbouring steps that commute.
const PASSES: usize = 64;

/// Whether reordering the independent steps of `derivation` passes through more than `most` words,
/// each of which needs an edge of its own. Words that share a hash only make that less likely.
pub(super) fn exceeds(
    problem: &Problem,
    derivation: &Derivation,
    max_len: Option<usize>,
    most: usize,
) -> bool {
    let mut steps = derivation.steps.clone();
    let mut seen = HashSet::default();
    for pass in 0..PASSES.min(steps.len()) {
        let (mut word, seen_before) = (problem.start.clone(), seen.len());
        for index in 0..steps.len() {
            if let Some(&[first, second]) =
                steps[index..].first_chunk().filter(|_| index % 2 == pass % 2)
                && let Some(swapped) = commute(problem, first, second)
                && swapped[0]
                    .apply(problem, &word)
                    .is_some_and(|w| max_len.is_none_or(|cap| w.chars().count() <= cap))
            {
                steps[index..index + 2].copy_from_slice(&swapped);
            }
            let Some(next) = steps[index].apply(problem, &word) else { return false };
            seen.insert(hash_bytes(next.as_bytes()));
            word = next;
        }
        if seen.len() > most || (pass > 1 && seen.len() == seen_before) {
            break;
        }
    }
    seen.len() > most
}

/// The same two steps in the other order, if they touch different parts of the word.
fn commute(problem: &Problem, first: Step, second: Step) -> Option<[Step; 2]> {
    let lens = |step: Step| {
        step.sides(problem).map(|(from, to)| (from.chars().count(), to.chars().count()))
    };
    let ((removed, added), (then_removed, then_added)) = (lens(first)?, lens(second)?);
    if second.position >= first.position + added {
        Some([Step { position: second.position - added + removed, ..second }, first])
    } else if second.position + then_removed <= first.position {
        Some([second, Step { position: first.position - then_removed + then_added, ..first }])
    } else {
        None
    }
}
