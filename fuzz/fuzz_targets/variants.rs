//! Every variant agrees with the reference and with every other.
#![no_main]

use arbitrary::Arbitrary;
use strew::Problem;
use strew::lab::reference::successors;
use strew::lab::{Case, cross_check};

/// Up to 20 letters of two bits each, so that a small mutation is a small edit.
#[derive(Arbitrary, Debug)]
struct Word {
    len: u8,
    letters: [u8; 5],
}

impl Word {
    fn spell(&self, alphabet: [char; 4]) -> String {
        // Short words are where rules match.
        let len = if self.len < 192 { self.len % 5 } else { self.len % 21 };
        let letter = |at: usize| alphabet[usize::from(self.letters[at / 4] >> (at % 4 * 2) & 3)];
        (0..len.into()).map(letter).collect()
    }
}

#[derive(Arbitrary, Debug)]
struct Input {
    alphabet: u8,
    max_steps: u8,
    max_len: Option<u8>,
    both_ways: bool,
    start: Word,
    /// The target, or else the choices of a walk that leads to it.
    target: Result<Word, [u8; 11]>,
    rules: Vec<(Word, Word)>,
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let alphabets = [['a', 'b', 'a', 'b'], ['a', 'a', 'a', 'b'], ['a', 'b', 'é', '丙']];
    let spell = |word: &Word| word.spell(alphabets[usize::from(input.alphabet % 3)]);
    let rules = input.rules.iter().take(8).map(|(left, right)| (spell(left), spell(right)));
    let mut problem = Problem::new(spell(&input.start), "", rules);
    problem.target = match &input.target {
        Ok(word) => spell(word),
        Err(choices) => choices.iter().take_while(|&&choice| choice > 0).fold(
            problem.start.clone(),
            |word, &choice| {
                let mut next = successors(&word, &problem.rules);
                next.retain(|word| word.len() <= 40);
                if next.is_empty() {
                    word
                } else {
                    next.swap_remove(usize::from(choice) % next.len())
                }
            },
        ),
    };
    let case = Case {
        max_steps: Some(u32::from(input.max_steps % 14)).filter(|&steps| steps < 13),
        max_len: input.max_len.map(|len| usize::from(len % 40)),
        both_ways: input.both_ways,
        ..problem.into()
    };
    if let Err(disagreement) = cross_check(&case) {
        panic!("{disagreement}\n{case}");
    }
});
