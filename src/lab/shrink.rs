//! Makes a failing case small.

use std::collections::BTreeSet;

use super::Case;
use crate::Problem;

/// Simplifies `case` for as long as `still_fails` holds, until no single change keeps it failing.
/// The bounds stay as they are.
pub fn shrink(case: &Case, mut still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut best = case.clone();
    loop {
        let simpler = simplifications(&best.problem)
            .map(|problem| Case { problem, planted: None, ..best.clone() })
            .find(&mut still_fails);
        match simpler {
            Some(simpler) => best = simpler,
            None => return best,
        }
    }
}

/// Problems with fewer rules, fewer letters or a smaller alphabet, the boldest changes first.
fn simplifications(problem: &Problem) -> impl Iterator<Item = Problem> {
    let without_rule = (0..problem.rules.len()).map(|index| {
        let mut smaller = problem.clone();
        smaller.rules.remove(index);
        smaller
    });
    let letters: BTreeSet<char> = problem.words().flat_map(str::chars).collect();
    let merges: Vec<(char, String)> = (letters.iter())
        .flat_map(|&letter| {
            let smaller = letters.range(..letter).take(3).map(char::to_string);
            std::iter::once(String::new()).chain(smaller).map(move |into| (letter, into))
        })
        .collect();
    let merged = merges
        .into_iter()
        .map(|(letter, into)| problem.map_words(|word| word.replace(letter, &into)));
    let lens: Vec<usize> = problem.words().map(|word| word.chars().count()).collect();
    let mut cuts = Vec::new();
    for size in [16, 4, 2, 1] {
        for (index, &len) in lens.iter().enumerate().filter(|&(_, &len)| len >= size) {
            // Cutting both words of a pair alike keeps a shared context shared.
            let partner = lens[index ^ 1];
            if index % 2 == 0 && partner >= size {
                cuts.push([(index, 0, size), (index + 1, 0, size)]);
                cuts.push([(index, len - size, size), (index + 1, partner - size, size)]);
            }
            cuts.extend((0..=len - size).step_by(size).map(|at| [(index, at, size); 2]));
        }
    }
    let cut = cuts.into_iter().map(|cuts| {
        let mut indices = 0..;
        problem.map_words(|word| {
            let index = indices.next();
            let gone = |at| {
                cuts.iter()
                    .any(|&(of, from, size)| Some(of) == index && (from..from + size).contains(&at))
            };
            word.chars()
                .enumerate()
                .filter(|&(at, _)| !gone(at))
                .map(|(_, letter)| letter)
                .collect()
        })
    });
    without_rule.chain(merged).chain(cut)
}
