//! What is read, and what is refused.

use strew::{
    Cause, Format, Input, MAX_INPUT_BYTES, MAX_RULES, MAX_WORD_LETTERS, Problem, ReadError,
};

fn refusal(text: impl AsRef<[u8]>) -> (usize, Cause) {
    let ReadError { line, cause } = Input::from_bytes(text.as_ref()).unwrap_err();
    (line, cause)
}

#[test]
fn the_ways_people_save_and_type_a_file_read_alike() {
    let clean = Problem::new("cold", "warm", [("co", "wa"), ("ld", "rm")]);
    for text in [
        "cold warm\nco wa\nld rm\n",
        "cold warm\r\nco wa\r\nld rm",
        "cold warm\rco wa\rld rm\r",
        "\u{feff}\n  cold\twarm \n\nco\u{a0}wa\nld\u{3000}rm\n\x1a",
        "cold warm co wa ld rm",
        "cold warm\n2\nco wa\nld rm\n",
        "2\ncold warm\nco wa\nld rm\n",
        "cold warm\nco->wa\nld => rm\n",
        "cold → warm\nco-->wa\nld rm\n",
        "cold warm\nco -> wa\nld ->rm\n",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(Input::from_bytes(&bytes).unwrap().problem, clean);
    }
}

#[test]
fn a_contest_file_is_literal_whatever_its_words_hold() {
    assert_eq!(
        "#a 3\n#a ->\na=>b 3\n".parse(),
        Ok(Problem::new("#a", "3", [("#a", "->"), ("a=>b", "3")]))
    );
}

#[test]
fn a_molecule_file_starts_from_e() {
    let input = Input::from_bytes(b"e => H\r\nH => HO\r\n\r\nHOO\r\n").unwrap();
    assert_eq!(
        input,
        Input {
            problem: Problem::new("e", "HOO", [("e", "H"), ("H", "HO")]),
            format: Format::Molecule
        }
    );
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    assert_eq!(refusal(" \n"), (1, Cause::Empty));
    assert_eq!(refusal("\nabc\n"), (2, Cause::NoTarget));
    assert_eq!(refusal("12\n"), (1, Cause::NoTarget));
    assert_eq!(refusal("a b\nc\nd\n"), (2, Cause::Unpaired(1)));
    assert_eq!(refusal("a b\r\n\r\nc d e\r\n"), (3, Cause::Unpaired(3)));
    assert_eq!(refusal("a b\n3\nc d\n"), (2, Cause::RuleCount { stated: 3, found: 1 }));
    assert_eq!(refusal("a b\nc -> d\ne ->\n"), (3, Cause::ArrowSides));
    assert_eq!(refusal("a b\nc -> d e\n"), (2, Cause::ArrowSides));
    assert_eq!(refusal("a b\nc -> d e -> f\n"), (2, Cause::ManyArrows));
    assert_eq!(refusal("a b\nc<->d\n"), (2, Cause::TwoWayArrow));
    assert_eq!(refusal("H => HO\n\nHOO\n"), (3, Cause::NoRuleForE));
    assert_eq!(refusal("a b\nc\x1b[2J d\n"), (2, Cause::Invisible('\x1b')));
    assert_eq!(refusal("a\u{200b} b\n"), (1, Cause::Invisible('\u{200b}')));
    assert_eq!(refusal(b"a b\n\xbc\xd7 c\n"), (2, Cause::Encoding));
}

#[test]
fn the_size_limits_are_exact() {
    let rules = |count| "a b\n".repeat(count + 1);
    assert_eq!(rules(MAX_RULES).parse::<Problem>().unwrap().rules.len(), MAX_RULES);
    assert_eq!(refusal(rules(MAX_RULES + 1)), (MAX_RULES + 2, Cause::TooManyRules));
    let word = |len| "é".repeat(len) + " b";
    assert!(word(MAX_WORD_LETTERS).parse::<Problem>().is_ok());
    assert_eq!(refusal(word(MAX_WORD_LETTERS + 1)), (1, Cause::WordTooLong));
    assert_eq!(refusal(vec![b' '; MAX_INPUT_BYTES + 1]).1, Cause::TooLarge);
}
