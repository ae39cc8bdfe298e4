//! Each matcher against the naive one, and each state type against `Vec`.

use strew::lab::parts::{assert_matchers_agree, assert_states_agree};
use strew::lab::workloads::random_words;

#[test]
fn matchers_find_every_overlapping_occurrence() {
    for seed in 0..600 {
        let symbols = [1, 2, 2, 3, 200, 5000][seed % 6];
        let word = random_words(1, symbols, 0, 140, seed as u64).remove(0);
        let mut needles =
            random_words(seed % 30, symbols, usize::from(seed % 7 != 0), 5, !seed as u64);
        needles.push(word[word.len().saturating_sub(seed % 40)..].to_vec());
        assert_matchers_agree(&needles.iter().map(Vec::as_slice).collect::<Vec<_>>(), &word);
    }
}

#[test]
fn an_automaton_too_big_for_its_table_still_matches() {
    let needles = random_words(900, 255, 6, 12, 1);
    let word: Vec<_> =
        needles.iter().step_by(9).flat_map(|needle| [&needle[..6], needle].concat()).collect();
    assert_matchers_agree(&needles.iter().map(Vec::as_slice).collect::<Vec<_>>(), &word);
}

#[test]
fn state_types_behave_as_vectors_up_to_their_capacity() {
    for symbols in [1, 2, 3, 4, 5, 16, 17, 33, 65, 255, 257, 70_000] {
        for len in 0..=260 {
            let word = random_words(1, symbols, len, len, len as u64).remove(0);
            let mut sides =
                random_words(if len % 5 == 0 { 60 } else { 6 }, symbols, 0, 4, !len as u64);
            sides.extend([word[len / 2..].to_vec(), word.clone()]);
            let rules: Vec<_> = sides.chunks(2).map(|pair| (&pair[0][..], &pair[1][..])).collect();
            assert_states_agree(&rules, symbols, &word);
        }
    }
}

/// A long side is found by its beginning and then compared whole, so each of its letters must count.
#[test]
fn a_long_side_does_not_match_with_one_letter_changed() {
    for (seed, len) in [13, 20, 33, 40, 62, 64, 65, 120, 250, 256, 257].into_iter().enumerate() {
        let word = random_words(1, 2, len + seed, len + seed, seed as u64).remove(0);
        let side = &word[seed / 2..][..len];
        for at in 0..len {
            let mut changed = side.to_vec();
            changed[at] ^= 1;
            assert_matchers_agree(&[side, &changed], &word);
            assert_states_agree(&[(side, &[]), (&changed, &[])], 2, &word);
        }
    }
}
