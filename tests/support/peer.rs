//! An outside opinion: the `pathfinding` crate's bidirectional breadth-first search.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use strew::lab::Case;

/// The crate has no step bound, so a word carries its distance, which is no part of its identity.
#[derive(Clone)]
struct Reached {
    word: Box<[u8]>,
    distance: u32,
}

impl PartialEq for Reached {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

impl Eq for Reached {}

impl Hash for Reached {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.word.hash(state);
    }
}

/// The answer, unless it takes more than `effort`, and the number of words generated. A word
/// costs 1, and 1 more for every 256 bytes.
pub fn solve(case: &Case, effort: usize) -> (Option<Option<u32>>, u64) {
    let mut rules: Vec<[&[u8]; 2]> = case
        .problem
        .rules
        .iter()
        .map(|rule| [rule.left.as_bytes(), rule.right.as_bytes()])
        .collect();
    if case.both_ways {
        rules.extend(rules.clone().into_iter().map(|[left, right]| [right, left]));
    }
    let starts_letter = |byte: &u8| byte & 0xc0 != 0x80;
    let fits = |word: &[u8]| {
        case.max_len.is_none_or(|cap| word.iter().filter(|byte| starts_letter(byte)).count() <= cap)
    };
    let max_steps = case.max_steps.unwrap_or(u32::MAX);
    let (radii, spent, generated) = ([Cell::new(0), Cell::new(0)], Cell::new(0), Cell::new(0));
    let neighbours = |side: usize, Reached { word, distance }: &Reached| {
        let mut next = Vec::new();
        if distance + radii[1 - side].get() >= max_steps || spent.get() > effort {
            return next;
        }
        radii[side].set(distance + 1);
        for (from, to) in rules.iter().map(|rule| (rule[side], rule[1 - side])) {
            for at in 0..(word.len() + 1).saturating_sub(from.len()) {
                let occurs = match from.first() {
                    Some(first) => word[at] == *first && word[at..].starts_with(from),
                    None => word.get(at).is_none_or(starts_letter),
                };
                if occurs && spent.get() <= effort {
                    let word: Box<[u8]> =
                        [&word[..at], to, &word[at + from.len()..]].concat().into();
                    spent.set(spent.get() + 1 + word.len() / 256);
                    generated.set(generated.get() + 1);
                    next.extend(fits(&word).then_some(Reached { word, distance: distance + 1 }));
                }
            }
        }
        next
    };
    let [start, target] = [&case.problem.start, &case.problem.target]
        .map(|word| Reached { word: word.as_bytes().into(), distance: 0 });
    if !fits(&start.word) || !fits(&target.word) {
        return (Some(None), 0);
    } else if start == target {
        return (Some(Some(0)), 0);
    }
    let path = pathfinding::prelude::bfs_bidirectional(
        &start,
        &target,
        |word| neighbours(0, word),
        |word| neighbours(1, word),
    );
    let steps = path.map(|words| words.len() as u32 - 1).filter(|&steps| steps <= max_steps);
    ((spent.get() <= effort).then_some(steps), generated.get())
}
