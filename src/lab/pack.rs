//! Legal contest instances with their answers, for testing other people's programs.

use super::case::CONTEST_LETTERS;
use super::flawed::Flaw;
use super::{Family, is_contest_legal};
use crate::{Algorithm, Answer, Config, Problem, Solver};

/// Instances that need more work than this to settle under the cap are passed over.
const MOST_CAPPED_WORK: u64 = 30_000_000;

/// A legal instance and its answer.
#[derive(Clone, Debug)]
pub struct ContestTest {
    /// The instance.
    pub problem: Problem,
    /// Its answer, with words of any length allowed on the way.
    pub answer: Answer,
}

impl ContestTest {
    /// `None` if `problem` is not legal, or if `portable` and a cap of 20 letters on the way might
    /// change its answer. The statement can be read with or without that cap.
    pub fn new(problem: Problem, portable: bool) -> Option<Self> {
        let answer = is_contest_legal(&problem).then(|| crate::solve(&problem).ok())??;
        let words = answer.derivation().and_then(|derivation| derivation.replay(&problem).ok());
        if portable
            && words.is_some_and(|words| words.iter().any(|word| word.len() > CONTEST_LETTERS))
        {
            let capped = Config {
                max_len: Some(CONTEST_LETTERS),
                work_limit: Some(MOST_CAPPED_WORK),
                ..Config::default()
            };
            let capped = Solver::new(capped).solve(&problem).result.ok()?;
            return (capped.steps() == answer.steps()).then_some(Self { problem, answer: capped });
        }
        Some(Self { problem, answer })
    }
}

/// The words that a plain `algorithm` generates, or `most` if that is fewer.
fn nodes(problem: &Problem, algorithm: Algorithm, most: u64) -> u64 {
    let config =
        Config { variant: algorithm.into(), work_limit: Some(100 * most), ..Config::default() };
    let outcome = Solver::new(config).solve(problem);
    if outcome.result.is_ok() { outcome.stats.nodes.min(most) } else { most }
}

fn tests(
    families: &'static [Family],
    seed: u64,
    portable: bool,
) -> impl Iterator<Item = ContestTest> {
    (0..).zip(families.iter().cycle()).filter_map(move |(number, family): (u64, _)| {
        ContestTest::new(family.generate(seed.rotate_left(32) ^ number).problem, portable)
    })
}

/// Endless tests that any sound approach finishes at once, so that what they find is a wrong answer.
pub fn small_tests(seed: u64, portable: bool) -> impl Iterator<Item = ContestTest> {
    use Family::{Chain, Periodic, Planted, Routes, Shrinking};
    // Some programs have no step bound, or search on after their sides have met. They still stop
    // when one side runs out of words, so everything that the start reaches must be small.
    let small = |test: &ContestTest| {
        let config = Config {
            variant: Algorithm::Bfs.into(),
            max_steps: None,
            work_limit: Some(100_000),
            ..Config::default()
        };
        Solver::new(config)
            .solve(&Problem { target: " ".into(), ..test.problem.clone() })
            .result
            .is_ok()
    };
    let mut mixed =
        tests(&[Routes, Periodic, Routes, Planted, Routes, Routes, Chain], seed, portable)
            .filter(small);
    let trap = move |families, flaw: Flaw| {
        tests(families, !seed, portable).filter(move |test| flaw.fails(test))
    };
    let mut alternating = trap(&[Routes], Flaw::AlternatesByWord).filter(small);
    let mut smaller_queue = trap(&[Routes], Flaw::SmallerQueueByWord).filter(small);
    let mut leaves_rule = trap(&[Shrinking], Flaw::LeavesRuleAtMeeting);
    // Traps are too rare to leave to chance, and too slow to find for every test.
    (0u64..).map_while(move |number| match (number % 20, number % 400) {
        (_, 25 | 50) => leaves_rule.next(),
        (9, _) => smaller_queue.next(),
        (19, _) => alternating.next(),
        _ => mixed.next(),
    })
}

/// Endless tests of every size up to the contest's limits.
pub fn full_size_tests(seed: u64, portable: bool) -> impl Iterator<Item = ContestTest> {
    use Family::{Chain, Dense, Periodic, Planted, Routes, Uniform};
    tests(&[Planted, Routes, Dense, Uniform, Periodic, Chain], !seed, portable)
}

/// Twenty tests, easiest first, whose answers do not depend on a cap of 20 letters.
pub fn graded_pack(seed: u64) -> Vec<ContestTest> {
    use Family::{Chain, Dense, Periodic, Planted, Routes, Shrinking, Uniform};
    type Wanted = fn(&ContestTest) -> bool;
    fn heavy(test: &ContestTest, algorithm: Algorithm, least: u64) -> bool {
        nodes(&test.problem, algorithm, least) == least
    }
    let grades: [(usize, &'static [Family], Wanted); _] = [
        (1, &[Planted], |test| test.answer.steps() == Some(0)),
        (1, &[Periodic], |test| test.answer.steps() == Some(1) && needs_overlap(test)),
        (1, &[Routes], |test| test.answer.steps().is_none()),
        (1, &[Routes], |test| Flaw::AlternatesByWord.fails(test)),
        (2, &[Routes], |test| Flaw::SmallerQueueByWord.fails(test)),
        (1, &[Shrinking], |test| Flaw::LeavesRuleAtMeeting.fails(test)),
        (1, &[Chain], |test| test.answer.steps() == Some(10)),
        (1, &[Chain], |test| {
            let one_more = Solver::new(Config { max_steps: Some(11), ..Config::default() });
            one_more.solve(&test.problem).result.is_ok_and(|answer| answer.steps() == Some(11))
        }),
        (3, &[Planted], |test| test.answer.steps() >= Some(6)),
        (2, &[Planted], |test| {
            test.answer.steps() >= Some(8) && heavy(test, Algorithm::Bfs, 1_000_000)
        }),
        (2, &[Uniform], |test| {
            test.answer.steps().is_none() && heavy(test, Algorithm::Bidirectional, 100_000)
        }),
        (2, &[Dense], |test| {
            test.answer.steps() >= Some(9) && heavy(test, Algorithm::Bidirectional, 300_000)
        }),
        (2, &[Dense], |test| {
            test.answer.steps().is_none() && heavy(test, Algorithm::Bidirectional, 3_000_000)
        }),
    ];
    let graded = grades.into_iter().zip(0u64..).flat_map(|((count, families, wanted), grade)| {
        tests(families, seed ^ grade << 24, true).filter(wanted).take(count)
    });
    graded.collect()
}

/// Whether the first step uses an occurrence that a search for disjoint occurrences would miss.
fn needs_overlap(test: &ContestTest) -> bool {
    let Problem { start, target, rules } = &test.problem;
    !rules.iter().any(|rule| {
        let mut disjoint = start.match_indices(&rule.left);
        disjoint.any(|(at, left)| {
            [&start[..at], &rule.right, &start[at + left.len()..]].concat() == *target
        })
    })
}
