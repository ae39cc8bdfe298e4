//! Whole solves: by family, by size and by state type, beside `pathfinding`.

use std::iter::once_with;
use std::time::Duration;

use strew::lab::{Case, Family, workloads};
use strew::{Algorithm, Config, Problem, State, Variant};

use crate::hard;
use crate::harness::Suite;
use crate::workload::{Workload, generated, using};

const FAMILY_CASES: usize = 24;
const FAMILY_CUT_OFF: Duration = Duration::from_millis(20);
const LARGE_CUT_OFF: Duration = Duration::from_millis(200);
const HARD_CUT_OFF: Duration = Duration::from_secs(2);
/// For the searches that can finish every hard instance.
const PATIENT_CUT_OFF: Duration = Duration::from_secs(60);

fn by_family(suite: &mut Suite) {
    for &family in Family::ALL {
        let workload = Workload::new(generated(family, FAMILY_CASES), FAMILY_CUT_OFF);
        workload.measure_all(suite, "search/family", family);
    }
    let contest = [Family::Uniform, Family::Planted, Family::Dense]
        .into_iter()
        .flat_map(|family| generated(family, FAMILY_CASES));
    Workload::new(contest, LARGE_CUT_OFF).measure_all(suite, "search/peers", "contest");
}

fn hardest(suite: &mut Suite) {
    for ((case, answer), number) in hard::cases().into_iter().zip(1..) {
        let point = &u32::to_string(&number);
        let workload = Workload::with_answer(case, answer, HARD_CUT_OFF);
        let settings = |algorithm| {
            let is_patient = matches!(algorithm, Algorithm::Auto | Algorithm::Automata);
            Config { time_limit: is_patient.then_some(PATIENT_CUT_OFF), ..using(algorithm) }
        };
        let two_threads = Config { threads: 2, ..settings(Algorithm::Auto) };
        workload.measure(suite, ("search/hard", "auto-2-threads", point), &two_threads);
        workload.measure_searches(suite, "search/hard", point, settings);
    }
}

fn by_size(suite: &mut Suite) {
    let mut scale = |group: &str, sizes: &[usize], case: &dyn Fn(usize) -> Case| {
        for &size in sizes {
            Workload::new(once_with(|| case(size)), LARGE_CUT_OFF).measure_all(suite, group, size);
        }
    };
    let no_answer = Problem::new(
        "abbabaab",
        "bbbbbbbbaaaaaaaa",
        [("a", "aba"), ("b", "bab"), ("aab", "a"), ("ab", "bba"), ("bab", "b")],
    );
    let bounded = |steps| Case { max_steps: Some(steps as u32), ..no_answer.clone().into() };
    scale("growth/depth", &[6, 8, 10, 12], &bounded);
    scale("growth/swaps", &[4, 10, 30, 100], &workloads::swaps);
    scale("growth/braid", &[4, 5, 6], &workloads::braid);
    scale("growth/coxeter", &[3, 4], &workloads::coxeter);
    scale("growth/doubling", &[3, 5, 7, 10], &|n| workloads::doubling(n as u32));
    scale("growth/rules", &[100, 1000, 10_000], &|rules| workloads::many_rules(rules, 4, 1));
    scale("growth/one-step", &[100, 1000, 10_000], &|rules| workloads::many_rules(rules, 1, 1));
    scale("growth/length", &[200, 1000, 10_000, 100_000], &|len| workloads::long_word(len, 4, 1));
    scale("growth/grammar", &[10, 30, 100, 300], &|steps| workloads::grammar(steps, 1));
}

fn by_state(suite: &mut Suite) {
    let cap = |case| Case { max_len: Some(20), ..case };
    let capped = Workload::new(generated(Family::Dense, FAMILY_CASES).map(cap), LARGE_CUT_OFF);
    for &state in State::ALL {
        let variant = Variant { algorithm: Algorithm::Bidirectional, state };
        let settings = Config { variant, ..Config::default() };
        capped.measure(suite, ("states/search", state, "capped"), &settings);
    }
}

pub fn run(suite: &mut Suite) {
    by_family(suite);
    hardest(suite);
    by_size(suite);
    by_state(suite);
}
