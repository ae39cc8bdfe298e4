//! Each state type matches and splices as a `Vec` does.
#![no_main]

use strew::lab::contenders::assert_states_agree;
use strew::word::Sides;

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Sides>, &[u8])| {
    let (last_symbol, rules, word) = input;
    let symbols = usize::from(last_symbol) + 1;
    let narrow = |word: &[u8]| -> Vec<u8> {
        word.iter().take(300).map(|&byte| (usize::from(byte) % symbols) as u8).collect()
    };
    let rules: Vec<_> =
        rules.iter().take(40).map(|(left, right)| (narrow(left), narrow(right))).collect();
    let rules: Vec<_> = rules.iter().map(|(left, right)| (&left[..], &right[..])).collect();
    assert_states_agree(&rules, symbols, &narrow(word));
});
