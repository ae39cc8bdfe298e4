//! Each pruning rule, on and off, on the cases that it exists for.

use std::iter::once_with;
use std::time::Duration;

use strew::lab::{Case, Family, workloads};
use strew::{Algorithm, Config, Problem, Pruning, Rule};

use crate::hard;
use crate::harness::Suite;
use crate::workload::{Workload, generated, using};

const DENSE_CASES: usize = 96;
const DENSE_CUT_OFF: Duration = Duration::from_millis(20);
const EASED_STEPS: u32 = 9;
const EASED_CUT_OFF: Duration = Duration::from_millis(500);
const HARD_CUT_OFF: Duration = Duration::from_secs(2);
/// Seeds of `dense` cases, picked from 20,000 for what refuting single rules saves on them.
const PICKED_SEEDS: [u64; 6] = [318, 371, 5917, 7645, 8543, 14253];
const IDLE_COPIES: usize = 100;

fn hard_cases() -> impl Iterator<Item = Case> {
    hard::cases().into_iter().take(hard::QUICK).map(|(case, _)| case)
}

fn has_unary_ends(case: &Case) -> bool {
    case.problem.start.chars().chain(case.problem.target.chars()).all(|letter| letter == 'a')
}

/// The hard instances under a lower step bound, so that a search can finish without a rule.
fn eased() -> impl Iterator<Item = Case> {
    hard_cases().map(|case| Case { max_steps: Some(EASED_STEPS), ..case })
}

/// A grammar with a rule that never fires, since there is no `z`, and is not context-free.
fn with_dead_rule() -> Case {
    let mut case = workloads::grammar(100, 1);
    case.problem.rules.push(Rule::new("az", "zb"));
    case
}

/// Adds to both ends copies of the start, each behind a letter that no rule touches.
fn with_idle_text(mut case: Case) -> Case {
    let Problem { start, target, .. } = &mut case.problem;
    let idle = format!("z{start}").repeat(IDLE_COPIES);
    start.push_str(&idle);
    target.push_str(&idle);
    case
}

pub fn run(suite: &mut Suite) {
    let dense = ("dense", Workload::new(generated(Family::Dense, DENSE_CASES), DENSE_CUT_OFF));
    let hard = ("hard", Workload::new(hard_cases(), HARD_CUT_OFF));
    let unary = ("unary", Workload::new(hard_cases().filter(has_unary_ends), HARD_CUT_OFF));
    let dead = ("dead", Workload::new(once_with(with_dead_rule), EASED_CUT_OFF));
    let padded = ("padded", Workload::new(eased().map(with_idle_text), EASED_CUT_OFF));
    let picked = PICKED_SEEDS.into_iter().map(|seed| Family::Dense.generate(seed));
    let picked = ("picked", Workload::new(picked, EASED_CUT_OFF));
    let eased = ("eased", Workload::new(eased(), EASED_CUT_OFF));
    for &pruning in Pruning::ALL {
        let (algorithm, (cases, workload)) = match (pruning, pruning.affects()) {
            // These two keep a problem within reach of the best engine, which shows in the race.
            (Pruning::DeadRules, _) => (Algorithm::Auto, &dead),
            (Pruning::IdleText, _) => (Algorithm::Auto, &padded),
            (Pruning::Islands, algorithm) => (algorithm, &picked),
            (Pruning::Anchor, algorithm) => (algorithm, &unary),
            // These pay only in a long search.
            (Pruning::HoleCache, algorithm) | (_, algorithm @ Algorithm::Automata) => {
                (algorithm, &hard)
            }
            (_, Algorithm::Sweep) => (Algorithm::Sweep, &dense),
            (_, algorithm) => (algorithm, &eased),
        };
        let point = &format!("{pruning}: {algorithm} on {cases}");
        for (contender, without) in [("with", vec![]), ("without", vec![pruning])] {
            let settings = Config { without, ..using(algorithm) };
            workload.measure(suite, ("pruning/rule", contender, point), &settings);
        }
    }
}
