//! Cases that contenders solve one after another, each answer checked.

use std::cell::{LazyCell, OnceCell};
use std::fmt::Display;
use std::time::Duration;

use strew::lab::{Case, Family};
use strew::{Algorithm, Config, Outcome, Reason, Solver};

use crate::harness::Suite;
use crate::peer;
use crate::record::Facts;

/// `pathfinding` has no clock, so it is cut off by words, each of which takes about this long.
const PEER_WORD: Duration = Duration::from_nanos(200);

/// A case, and the first answer to it, with which every other must agree.
type Checked = (Case, OnceCell<Option<u32>>);

pub struct Workload<'a> {
    /// Built only if a benchmark that uses them runs.
    cases: LazyCell<Vec<Checked>, Box<dyn FnOnce() -> Vec<Checked> + 'a>>,
    /// For each case.
    cut_off: Duration,
}

/// Cases without a step bound are left out, since some have no end.
pub fn generated(family: Family, count: usize) -> impl Iterator<Item = Case> {
    (0..).map(move |seed| family.generate(seed)).filter(|case| case.max_steps.is_some()).take(count)
}

pub fn using(algorithm: Algorithm) -> Config {
    Config { variant: algorithm.into(), ..Config::default() }
}

impl<'a> Workload<'a> {
    pub fn new(cases: impl Iterator<Item = Case> + 'a, cut_off: Duration) -> Self {
        let build = move || cases.map(|case| (case, OnceCell::new())).collect();
        Self { cases: LazyCell::new(Box::new(build)), cut_off }
    }

    pub fn with_answer(case: Case, answer: Option<u32>, cut_off: Duration) -> Self {
        Self { cases: LazyCell::new(Box::new(move || vec![(case, answer.into())])), cut_off }
    }

    /// Panics on a wrong answer. Returns how many cases were not finished.
    fn check(&self, results: impl Iterator<Item = Option<Option<u32>>>) -> usize {
        let mut unfinished = 0;
        for (result, (case, answer)) in results.zip(self.cases.iter()) {
            match result {
                Some(found) => assert_eq!(found, *answer.get_or_init(|| found), "on {case}"),
                None => unfinished += 1,
            }
        }
        unfinished
    }

    fn facts(&self, outcomes: &[Outcome]) -> Option<Facts> {
        for (outcome, (case, _)) in outcomes.iter().zip(self.cases.iter()) {
            match outcome.result.as_ref().map(|answer| answer.derivation()) {
                Ok(Some(derivation)) => {
                    let (system, query) = Solver::new(case.config()).compile(&case.problem);
                    derivation.replay_with(&system, &query).expect("the derivation replays");
                }
                Err(gave_up) if matches!(gave_up.reason, Reason::Needs(_)) => return None,
                _ => {}
            }
        }
        let steps = |outcome: &Outcome| {
            outcome.result.as_ref().ok().map(|answer| answer.steps().map(|steps| steps as u32))
        };
        let stats = || outcomes.iter().map(|outcome| outcome.stats);
        Some(Facts {
            unfinished: self.check(outcomes.iter().map(steps)),
            nodes: Some(stats().map(|stats| stats.nodes).sum::<u64>() / outcomes.len() as u64),
            bytes: stats().map(|stats| stats.peak_memory).max(),
            probes: None,
        })
    }

    fn solvers(&self, suite: &Suite, settings: &Config) -> Vec<(Solver<'static>, &Case)> {
        let time_limit = Some(suite.cut_off(settings.time_limit.unwrap_or(self.cut_off)));
        let solver = |&Case { max_steps, max_len, both_ways, .. }: &Case| {
            Solver::new(Config { max_steps, max_len, both_ways, time_limit, ..settings.clone() })
        };
        self.cases.iter().map(|(case, _)| (solver(case), case)).collect()
    }

    /// Whole solves under `settings`, with each case's own bounds. A time limit there replaces the cut-off.
    pub fn measure(
        &self,
        suite: &mut Suite,
        name: (&str, impl Display + Copy, impl Display + Copy),
        settings: &Config,
    ) {
        if suite.wants(name) {
            let solvers = self.solvers(suite, settings);
            let work =
                || solvers.iter().map(|(solver, case)| solver.solve(&case.problem)).collect();
            suite.measure(name, solvers.len(), work, |outcomes: Vec<_>| self.facts(&outcomes));
        }
    }

    /// The default search, on rules that were compiled beforehand.
    fn measure_compiled(&self, suite: &mut Suite, name: (&str, &str, &str)) {
        if suite.wants(name) {
            let solvers = self.solvers(suite, &Config::default());
            let compiled: Vec<_> = solvers
                .iter()
                .map(|(solver, case)| (solver, solver.compile(&case.problem)))
                .collect();
            let work = || {
                compiled.iter().map(|(solver, (system, query))| solver.ask(system, query)).collect()
            };
            suite.measure(name, solvers.len(), work, |outcomes: Vec<_>| self.facts(&outcomes));
        }
    }

    fn measure_peer(&self, suite: &mut Suite, name: (&str, &str, &str)) {
        if suite.wants(name) {
            let words = suite.cut_off(self.cut_off).div_duration_f64(PEER_WORD) as usize;
            let work = || self.cases.iter().map(|(case, _)| peer::solve(case, words)).collect();
            suite.measure(name, self.cases.len(), work, |results: Vec<_>| Facts {
                unfinished: self.check(results.iter().map(|&(answer, _)| answer)),
                nodes: Some(
                    results.iter().map(|result| result.1).sum::<u64>() / results.len() as u64,
                ),
                ..Facts::default()
            });
        }
    }

    /// Every algorithm of the registry, and `pathfinding`.
    pub fn measure_searches(
        &self,
        suite: &mut Suite,
        group: &str,
        point: &str,
        settings: impl Fn(Algorithm) -> Config,
    ) {
        for &algorithm in Algorithm::ALL {
            self.measure(suite, (group, algorithm, point), &settings(algorithm));
        }
        self.measure_peer(suite, (group, "pathfinding", point));
    }

    /// As [`measure_searches`](Self::measure_searches), for cases on which set-up counts.
    pub fn measure_all(&self, suite: &mut Suite, group: &str, point: impl Display) {
        let point = &point.to_string();
        self.measure_compiled(suite, (group, "auto-compiled", point));
        self.measure_searches(suite, group, point, using);
    }
}
