//! Hash functions on the words of a real search: alone, and in the solver's table.

use std::collections::HashSet;

use serde_json::json;
use strew::Rule;
use strew::lab::contenders::HasherKind;
use strew::lab::reference::successors;
use strew::store::Index;
use strew::word::Space;

use crate::harness::{Suite, for_each_state};

const WORDS: usize = 100_000;

/// Successors in breadth-first order, repeats included. They are far more alike than random words.
fn generated_words() -> Vec<Vec<u8>> {
    let rules = [("ab", "ba"), ("c", "ac"), ("bc", "cab"), ("aa", "b")]
        .map(|(left, right)| Rule::new(left, right));
    let (mut words, mut seen, mut next) = (vec![String::from("abcabcabcabcab")], HashSet::new(), 0);
    while words.len() < WORDS {
        if seen.insert(words[next].clone()) {
            words.extend(
                successors(&words[next], &rules).into_iter().filter(|word| word.len() <= 20),
            );
        }
        next += 1;
    }
    words[..WORDS].iter().map(|word| word.bytes().map(|letter| letter - b'a').collect()).collect()
}

fn measure<S: Space>(state: &str, suite: &mut Suite, bytes: &[Vec<u8>]) {
    let space = S::new(&[], 3);
    let words: Vec<S::Word> = bytes.iter().map(|word| space.encode(word).unwrap()).collect();
    let distinct = bytes.iter().collect::<HashSet<_>>().len();
    for &kind in HasherKind::ALL {
        let alone = || {
            let mut sum = 0u64;
            kind.hash_all::<S>(&words, |_, hash| sum = sum.wrapping_add(hash));
            sum
        };
        suite.measure(("hashing/alone", kind, state), WORDS, alone, |sum| {
            assert_eq!(sum, alone());
            json!({})
        });
        let in_table = || {
            let (mut index, mut kept) =
                (Index::with_capacity(distinct + 1), Vec::with_capacity(distinct));
            kind.hash_all::<S>(&words, |at, hash| {
                if index.find_or_add(hash, |id| kept[id] == &words[at]).is_none() {
                    kept.push(&words[at]);
                }
            });
            (index, kept.len())
        };
        suite.measure(("hashing/table", kind, state), WORDS, in_table, |(index, kept)| {
            assert_eq!(kept, distinct);
            let stats = index.probe_stats();
            json!({ "probes": format!("{:.2} / {} / {}", stats.mean_probes, stats.longest_probe, stats.collisions) })
        });
    }
}

pub fn run(suite: &mut Suite) {
    let words = generated_words();
    for_each_state!(measure(suite, &words));
}
