//! The configurable solver.

mod entrant;
mod policy;
mod race;

use std::sync::atomic::AtomicBool;

use crate::bound::{counts_forbid, drop_dead_rules};
use crate::budget::Budget;
use crate::problem::{Instance, UNBOUNDED};
use crate::search::Verdict;
use crate::{
    Algorithm, Answer, Config, Derivation, GaveUp, Outcome, Problem, Proof, Pruning, Reason, State,
    Stats, Step, Variant,
};
use entrant::Context;
pub(crate) use entrant::{Storage, WithSpace};

/// Solves problems under one [`Config`]. The same problem and settings always give the same
/// derivation, unless a limit stops the search.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use strew::{Algorithm, Config, Problem, Reason, Solver};
///
/// let problem = Problem::new("bbbbaaaa", "aaaabbbb", [("ba", "ab")]);
/// let config = Config { max_steps: None, variant: Algorithm::Sweep.into(), ..Config::default() };
/// let report = |stats: &strew::Stats| eprintln!("at least {} steps", stats.lower_bound);
/// let solver = Solver::new(config).on_progress(&report);
/// assert_eq!(solver.solve(&problem).result?.steps(), Some(16));
///
/// let cancelled = AtomicBool::new(true);
/// let outcome = solver.cancel_on(&cancelled).solve(&problem);
/// assert_eq!(outcome.result.unwrap_err().reason, Reason::Cancelled);
/// # Ok::<(), strew::GaveUp>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver<'a> {
    config: Config,
    cancel: Option<&'a AtomicBool>,
    progress: Option<&'a (dyn Fn(&Stats) + Sync + 'a)>,
}

impl<'a> Solver<'a> {
    /// A solver with these settings.
    pub fn new(config: Config) -> Self {
        Self { config, cancel: None, progress: None }
    }

    /// Its settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Gives up soon after `flag` is set, from another thread or a signal handler.
    #[must_use]
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `report` about ten times a second during a long search.
    #[must_use]
    pub fn on_progress(self, report: &'a (dyn Fn(&Stats) + Sync + 'a)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Finds a shortest derivation, proves that there is none, or gives up.
    pub fn solve(&self, problem: &Problem) -> Outcome {
        self.metered(|budget| self.answer(problem, budget))
    }

    /// Runs `job` under this solver's limits.
    pub(crate) fn metered<T>(
        &self,
        job: impl FnOnce(&mut Budget) -> Result<T, Reason>,
    ) -> Outcome<T> {
        let mut budget = Budget::new(&self.config, self.cancel, self.progress);
        let result = job(&mut budget);
        let stats = budget.stats_now();
        Outcome {
            result: result.map_err(|reason| GaveUp { reason, lower_bound: stats.lower_bound }),
            stats,
        }
    }

    pub(crate) fn instance(&self, problem: &Problem) -> Instance {
        let Config { max_steps, max_len, both_ways, .. } = self.config;
        Instance::new(
            problem,
            both_ways,
            max_steps.unwrap_or(UNBOUNDED),
            max_len.unwrap_or(usize::MAX),
        )
    }

    pub(crate) fn answer(&self, problem: &Problem, budget: &mut Budget) -> Result<Answer, Reason> {
        let Variant { algorithm, state } = self.config.variant;
        if state != State::Auto && algorithm != Algorithm::Auto && !algorithm.takes_state() {
            return Err(Reason::Needs(
                "the state type to be auto, since it does not store whole words",
            ));
        }
        let mut instance = self.instance(problem);
        if instance.start.len().max(instance.target.len()) > instance.max_len {
            return Ok(Answer::None(Proof::EndOverCap));
        } else if instance.start == instance.target {
            return Ok(Answer::Found(Derivation::default()));
        }
        budget.proved(1);
        let plain = matches!(algorithm, Algorithm::Bfs | Algorithm::Bidirectional);
        if !plain && self.config.uses(Pruning::DeadRules) {
            drop_dead_rules(&mut instance);
        }
        let context = Context::new(&instance, &self.config);
        Ok(match race::run(policy::line_up(&context), &context, budget)? {
            Verdict::Found(moves) => {
                budget.proved(moves.len() as u32);
                let steps =
                    moves.into_iter().map(|step| Step::from_move(&instance, step)).collect();
                Answer::Found(Derivation { steps })
            }
            Verdict::None(proof) => {
                budget.proved(instance.max_steps.checked_add(1).unwrap_or(0));
                let unreachable =
                    self.config.explain && !proof.is_unreachable() && counts_forbid(&instance);
                Answer::None(if unreachable { Proof::LetterCounts } else { proof })
            }
        })
    }
}
