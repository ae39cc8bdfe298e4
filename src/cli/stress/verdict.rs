//! Judges one run of a program.

use std::cmp::Ordering;

use super::process::{Ending, Run};

/// A way to fail a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Kept apart because it is common, and shrinking would turn other faults into it.
    NotZero,
    TooLarge,
    TooSmall,
    MissedAnswer,
    FalseAnswer,
    Malformed,
    Timeout,
    Memory,
    Crash,
}

impl Fault {
    /// `None` if the run is accepted. As on a judge, white space at the end is ignored.
    pub fn of(run: &Run, expected: &str) -> Option<Self> {
        match run.ending {
            Ending::Interrupted => return None,
            Ending::OutOfTime => return Some(Self::Timeout),
            Ending::OutOfMemory => return Some(Self::Memory),
            Ending::Flooded => return Some(Self::Malformed),
            Ending::Exited(status) if !status.success() => return Some(Self::Crash),
            Ending::Exited(_) => {}
        }
        let printed = String::from_utf8_lossy(run.output.trim_ascii_end());
        Some(match (printed.parse::<i64>(), expected.parse::<i64>()) {
            _ if printed == expected => return None,
            (Ok(1..), Ok(0)) => Self::NotZero,
            (Err(_), Ok(0)) if printed == "NO ANSWER!" => Self::NotZero,
            (Ok(printed), Ok(expected)) => match printed.cmp(&expected) {
                Ordering::Greater => Self::TooLarge,
                Ordering::Less => Self::TooSmall,
                Ordering::Equal => Self::Malformed,
            },
            (Ok(_), Err(_)) => Self::FalseAnswer,
            (Err(_), Ok(_)) if printed == "NO ANSWER!" => Self::MissedAnswer,
            (Err(_), _) => Self::Malformed,
        })
    }

    /// The judge's verdict, a name for files, and what it means.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::NotZero => ("WA", "not-zero", "the start is the target, which takes 0 steps"),
            Self::TooLarge => ("WA", "too-large", "the step count is too large"),
            Self::TooSmall => ("WA", "too-small", "the step count is too small"),
            Self::MissedAnswer => ("WA", "missed-answer", "it missed an answer"),
            Self::FalseAnswer => ("WA", "false-answer", "it gave an answer where there is none"),
            Self::Malformed => ("WA", "malformed", "the output is not a number or NO ANSWER!"),
            Self::Timeout => ("TLE", "timeout", "over the time limit"),
            Self::Memory => ("MLE", "memory", "over the memory limit"),
            Self::Crash => ("RE", "crash", "it crashed or exited with an error"),
        }
    }
}
