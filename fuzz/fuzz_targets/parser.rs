//! The reader never panics, and what it reads survives being written and read again.
#![no_main]

use strew::Input;

const TOKENS: [&str; 16] =
    ["a", "e", "2", "ε", "-", ">", "<", "->", "=>", "→", " ", " ", "\n", "\r\n", "\r", "\u{feff}"];

libfuzzer_sys::fuzz_target!(|input: (bool, &[u8])| {
    let (as_tokens, bytes) = input;
    let text: String = bytes.iter().map(|&byte| TOKENS[usize::from(byte) % TOKENS.len()]).collect();
    let bytes = if as_tokens { text.as_bytes() } else { bytes };
    match Input::from_bytes(bytes) {
        Ok(Input { problem, .. }) => assert_eq!(problem.to_string().parse(), Ok(problem)),
        Err(error) => assert!((1..=bytes.len() + 1).contains(&error.line), "{error}"),
    }
});
