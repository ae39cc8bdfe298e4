//! Each engine's own machinery, on cases built to reach it.

use std::collections::BTreeSet;

use strew::bound::LetterCounts;
use strew::engine::automata::Automata;
use strew::engine::{Engine, Search, Task, Verdict};
use strew::lab::reference::{self, Opinion, successors};
use strew::lab::{Case, Family, check_bound, cross_check_with, mutants, workloads};
use strew::meter::{Meter, unlimited};
use strew::{Algorithm, BigUint, Config, Outcome, Problem, Proof, Reason, Solver};

use crate::hard;

fn solve(case: &Case, config: Config) -> Outcome {
    let Config { max_steps, max_len, both_ways, .. } = case.config();
    let solver = Solver::new(Config { max_steps, max_len, both_ways, ..config });
    let (system, query) = solver.compile(&case.problem);
    let outcome = solver.ask(&system, &query);
    let found = outcome.result.as_ref().ok().and_then(|answer| answer.derivation());
    assert!(found.is_none_or(|found| found.replay_with(&system, &query).is_ok()), "{case}");
    outcome
}

fn forced(algorithm: Algorithm, work: u64) -> Config {
    Config { variant: algorithm.into(), work_limit: Some(work), ..Config::default() }
}

fn steps(outcome: Outcome) -> Option<Option<usize>> {
    outcome.result.ok().map(|answer| answer.steps())
}

fn every_family(seeds: u64) -> impl Iterator<Item = Case> {
    Family::ALL.iter().flat_map(move |family| (0..seeds).map(|seed| family.generate(seed)))
}

/// Set `STREW_MUTANTS` for a longer run, and `STREW_MUTANTS_OF` to a folder of other instances.
#[test]
fn the_automata_agree_with_the_jigsaw_on_mutants_of_the_hardest_instances() {
    let long_run = std::env::var("STREW_MUTANTS").ok().map(|count| count.parse().unwrap());
    let (wanted, work) = long_run.map_or((150, 3_000_000), |count| (count, 30_000_000));
    let originals =
        std::env::var("STREW_MUTANTS_OF").map_or_else(|_| hard::cases(), hard::in_folder);
    let mut sources: Vec<_> = originals.iter().map(|(case, _)| mutants(&case.problem, 1)).collect();
    let (mut agreed, mut found) = (0, 0);
    for tried in 0..40 * wanted {
        if agreed == wanted {
            return eprintln!("{agreed} of {tried} were finished by both, {found} with an answer");
        }
        let turn = tried % sources.len();
        let case = Case::from(sources[turn].next().unwrap());
        let Some(by_jigsaw) = steps(solve(&case, forced(Algorithm::Jigsaw, work))) else {
            continue;
        };
        let config = Config { squeeze: 1 << (tried % 2 * 8), ..forced(Algorithm::Automata, work) };
        let outcome = solve(&case, config);
        if let Err(gave_up) = &outcome.result {
            assert_eq!(gave_up.reason, Reason::Work, "{case}");
            continue;
        }
        // What the letter counts settle says nothing about either search.
        if outcome.stats.finished_by.is_some() {
            assert_eq!(steps(outcome), Some(by_jigsaw), "{case}");
            (agreed, found) = (agreed + 1, found + usize::from(by_jigsaw.is_some()));
        }
    }
    panic!("only {agreed} mutants were finished by both");
}

/// From too little for the layers, through having to forget lazy states, to room for everything.
#[test]
fn the_automata_forget_lazy_states_to_fit_a_memory_limit() {
    let case = Case { max_steps: Some(9), ..hard::cases().swap_remove(4).0 };
    let roomy = solve(&case, forced(Algorithm::Automata, u64::MAX));
    let (peak, mut finished) = (roomy.stats.peak_memory, 0);
    for limit in (1..8).map(|eighths| peak / 16 * eighths) {
        let tight = solve(
            &case,
            Config { memory_limit: Some(limit), ..forced(Algorithm::Automata, u64::MAX) },
        );
        assert!(tight.stats.peak_memory <= limit);
        match tight.result {
            Err(gave_up) => assert_eq!(gave_up.reason, Reason::Memory),
            answer => {
                assert_eq!(answer, roomy.result);
                finished += 1;
            }
        }
    }
    assert!(finished >= 3, "{finished}");
}

/// Between two spellings of a braid the layers grow slowly, so both sides add one at once.
#[test]
fn the_automata_find_the_same_when_both_sides_grow_at_once() {
    let mut changed = 0;
    for seed in 0..40 {
        let mut case = workloads::braid(4 + seed % 2);
        let letters: Vec<char> = case.problem.target.chars().collect();
        let (front, back) = letters.split_at(seed / 4 % letters.len());
        case.problem.target = back.iter().chain(front).collect();
        case.max_steps = (seed % 3 == 0).then_some(15);
        let expected = steps(solve(&case, forced(Algorithm::Bidirectional, u64::MAX)));
        let [whole, split, threaded] =
            [(None, 1), (Some(0), 1), (Some(0), 2)].map(|(split_after, threads)| {
                let engine = Automata {
                    split_after,
                    cheap_layer: seed as u64 / 2 % 2,
                    ..Automata::default()
                };
                let solver = Solver::new(Config { threads, squeeze: 1 << 9, ..case.config() });
                let outcome = solver.with_engine(&engine).solve(&case.problem);
                let answer = outcome.result.unwrap();
                assert_eq!(Some(answer.steps()), expected, "{case}");
                assert!(
                    answer
                        .derivation()
                        .is_none_or(|found| found.replay(&case.problem.both_ways()).is_ok())
                );
                (answer, outcome.stats.nodes)
            });
        assert_eq!(split, threaded, "{case}");
        changed += usize::from(whole.1 != split.1);
    }
    assert!(changed >= 10, "{changed}");
}

/// Memory may run out anywhere in a walk, even as it begins a pair of classes.
#[test]
fn the_automata_are_right_or_give_up_under_every_limit() {
    let engine = Automata { both_mirrors: false, cheap_layer: 0, ..Automata::default() };
    let mut finished = 0;
    for case in (0..40).map(|seed| Case { max_steps: Some(6), ..Family::Dense.generate(seed) }) {
        let solve = |memory_limit| {
            let solver = Solver::new(Config { memory_limit, ..case.config() });
            solver.with_engine(&engine).solve(&case.problem)
        };
        let roomy = solve(None);
        let (peak, expected) = (roomy.stats.peak_memory, steps(roomy));
        for limit in (peak * 3 / 4..peak).step_by(peak / 200) {
            match solve(Some(limit)).result {
                Ok(answer) => {
                    assert_eq!(Some(answer.steps()), expected, "{limit} on {case}");
                    finished += 1;
                }
                Err(gave_up) => assert_eq!(gave_up.reason, Reason::Memory),
            }
        }
    }
    assert!(finished >= 50, "{finished}");
}

/// Each pass over these rules clears only the two outermost letters, so the passes run out first.
#[test]
fn letters_that_are_still_in_doubt_are_not_taken_for_bystanders() {
    let letter = |index: u32| char::from_u32(0x100 + index).unwrap().to_string();
    let mut links: Vec<u32> = (0..100).collect();
    links.sort_by_key(|link| link.abs_diff(50));
    let rules = links.into_iter().map(|link| (letter(link), letter(link + 1)));
    let case = Case { max_steps: None, ..Problem::new(letter(0), letter(100), rules).into() };
    assert_eq!(steps(solve(&case, forced(Algorithm::Sweep, u64::MAX))), Some(Some(100)));
}

/// Under some of these limits it begins a layer that it cannot finish.
#[test]
fn the_automata_abandon_a_layer_that_lazy_ones_can_replace() {
    let case = Case { max_steps: Some(9), ..hard::cases().swap_remove(0).0 };
    let eager = Automata { both_mirrors: false, cheap_layer: u64::MAX, ..Automata::default() };
    let solve = |engine: &Automata, memory_limit| {
        let solver = Solver::new(Config { memory_limit, ..case.config() }).with_engine(engine);
        solver.solve(&case.problem)
    };
    let lazy = solve(&Automata { cheap_layer: 0, ..eager }, None);
    let most = solve(&eager, None).stats.peak_memory;
    assert!(most > 3 * lazy.stats.peak_memory);
    for limit in (lazy.stats.peak_memory * 2..most).step_by(most / 12) {
        assert_eq!(solve(&eager, Some(limit)).result, lazy.result, "{limit}");
    }
}

/// With this many rules, one visit of the walk can fill the memory by itself.
#[test]
fn the_automata_give_up_when_forgetting_does_not_help() {
    let problem: Problem = include_str!("cases/crowded-visit.in").parse().unwrap();
    let case = Case { max_steps: Some(4), ..problem.into() };
    let reason = |limit| {
        let config =
            Config { memory_limit: Some(limit), ..forced(Algorithm::Automata, 200_000_000) };
        Some(solve(&case, config).result.err()?.reason)
    };
    let reasons: Vec<_> = (700_000..1_100_000).step_by(10_000).filter_map(reason).collect();
    assert!(reasons.contains(&Reason::Memory) && !reasons.contains(&Reason::Work), "{reasons:?}");
}

#[test]
fn threads_change_neither_the_answer_nor_the_derivation() {
    let mut raced = 0;
    for case in every_family(25) {
        let [one, many] =
            [1, if case.problem.start.len() % 2 == 0 { 3 } else { usize::MAX }].map(|threads| {
                let outcome = solve(
                    &case,
                    Config { threads, squeeze: 1 << 9, ..forced(Algorithm::Auto, 500_000) },
                );
                outcome.result.ok().map(|answer| (answer, outcome.stats.work))
            });
        // Only near the limit on work may one finish and not the other.
        if let Some((one, many)) = one.zip(many) {
            assert_eq!(one, many, "{case}");
            raced += usize::from(one.1 > 10_000);
        }
    }
    assert!(raced > 50, "{raced}");
}

#[test]
fn exploring_counts_what_the_reference_reaches() {
    let mut compared = 0;
    for case in every_family(20) {
        let problem = if case.both_ways { case.problem.both_ways() } else { case.problem.clone() };
        let fits = |word: &String| case.max_len.is_none_or(|cap| word.chars().count() <= cap);
        let mut layer: BTreeSet<String> =
            [problem.start.clone()].into_iter().filter(fits).collect();
        let mut expected = Vec::new();
        while expected.len() < 5 && layer.len() < 100 {
            layer = layer
                .iter()
                .flat_map(|word| successors(word, &problem.rules))
                .filter(fits)
                .collect();
            expected.push(BigUint::from(layer.len()));
        }
        let (system, query) = problem.compile();
        let counts =
            Solver::new(case.config()).explore(&system, &query.start, expected.len() as u32);
        assert_eq!(counts.result, Ok(expected), "{case}");
        compared += usize::from(layer.len() > 1);
    }
    assert!(compared > 100, "{compared}");
}

/// Squeezed, the automata get to count as often as the breadth-first search does.
#[test]
fn both_ways_of_counting_agree_with_the_reference() {
    let mut compared = 0;
    for case in every_family(60) {
        let Opinion::Found { steps: 3.., count } = reference::solve(&case, 5000) else { continue };
        for squeeze in [1, 1 << 20] {
            let solver = Solver::new(Config { squeeze, ..case.config() });
            assert_eq!(solver.count(&case.problem).result.unwrap().1, count.into(), "{case}");
        }
        compared += 1;
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn something_idle_keeps_an_easy_problem_easy_and_its_steps_in_place() {
    let mut compared = 0;
    for plain in (0..150).map(|seed| Family::Dense.generate(seed)) {
        let Problem { start, target, rules } = &plain.problem;
        let before = solve(&plain, forced(Algorithm::Jigsaw, 1_000_000));
        let (work, Some(expected)) = (before.stats.work, steps(before)) else { continue };
        let pad = |word: &str| format!("{}{start}x{word}{}", "xyz".repeat(400), "zy".repeat(900));
        let mut padded = Problem { start: pad(start), target: pad(target), rules: rules.clone() };
        padded
            .rules
            .extend([("xx", ""), (&"y".repeat(90), "x")].map(|(l, r)| strew::Rule::new(l, r)));
        let after = solve(&padded.into(), forced(Algorithm::Jigsaw, 20 * work + 1_000_000));
        assert_eq!(steps(after), Some(expected), "{plain}");
        compared += usize::from(expected > Some(2));
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn rooms_between_walls_are_cut_out_only_where_that_keeps_the_answer() {
    let answer = |start: &str, target: &str, max_len| {
        let problem =
            Problem::new(start, target, [("a", "bbb"), ("bbb", "c"), ("dd", "d"), ("d", "dd")]);
        let case = Case { max_len, max_steps: None, ..problem.into() };
        solve(&case, forced(Algorithm::Automata, u64::MAX)).result.unwrap()
    };
    assert_eq!(answer("a|#dd|a", "c|#dd|c", None).steps(), Some(4));
    // The room that is the same in both ends must shrink for a while.
    assert_eq!(answer("a|#ddd|", "c|#ddd|", Some(7)).steps(), Some(6));
    assert_eq!(answer("a|#", "c#|", None), strew::Answer::None(Proof::IdleLetters));
    let walls =
        |count: usize, room: &str| (1..count).map(|len| "|".repeat(len) + room).collect::<String>();
    let many = Problem::new(walls(30, "ab"), walls(30, "ba"), [("ab", "ba")]);
    let case = Case { max_steps: None, ..many.into() };
    assert_eq!(steps(solve(&case, forced(Algorithm::Sweep, u64::MAX))), Some(Some(29)));
}

#[test]
fn right_recursion_takes_linear_work() {
    let work = |len: usize| {
        let problem = Problem::new("Sa", "a".repeat(len), [("S", "aT"), ("T", "S"), ("S", "a")]);
        let outcome =
            solve(&Case { max_steps: None, ..problem.into() }, forced(Algorithm::Chart, u64::MAX));
        assert_eq!(outcome.result.unwrap().steps(), Some(2 * len - 3));
        outcome.stats.work
    };
    assert!(work(20_000) < 11 * work(2_000));
}

#[test]
fn the_letter_count_bound_is_admissible() {
    let bound = |system: &_, query: &_| unlimited(|meter| LetterCounts::new(system, query, meter));
    let words: usize = every_family(20).map(|case| check_bound(&case, bound).unwrap()).sum();
    assert!(words > 20_000, "{words}");
}

/// Says at once that nothing can be reached.
struct Pessimist;

impl Engine for Pessimist {
    fn name(&self) -> &'static str {
        "pessimist"
    }

    fn start<'a>(&'a self, _: &'a Task, _: usize, _: &mut Meter) -> Result<Search<'a>, Reason> {
        Ok(Box::new(|_| Ok(Verdict::None(Proof::Exhausted))))
    }
}

#[test]
fn an_outside_engine_is_cross_checked_and_raced() {
    let case = Case::from(Problem::new("aa", "bb", [("a", "b")]));
    assert!(cross_check_with(&case, &[&Pessimist]).unwrap_err().0.starts_with("pessimist says"));
    let (hard, _) = &hard::cases()[0];
    let outcome = Solver::default().also_racing(&Pessimist).solve(&hard.problem);
    assert_eq!((outcome.stats.finished_by, steps(outcome)), (None, Some(None)));
}

#[test]
fn each_engine_goes_by_its_name_in_the_registry() {
    let case = Case::from(Problem::new("aa", "bb", [("a", "b")]));
    for &algorithm in &Algorithm::ALL[1..] {
        assert_eq!(solve(&case, forced(algorithm, u64::MAX)).stats.finished_by, Some(algorithm));
    }
}
