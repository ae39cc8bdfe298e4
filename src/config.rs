//! What to ask, how to search, and when to stop.

use std::time::Duration;

use crate::engine::{Algorithm, Pruning, Settings, State, Variant};
use crate::limits::Limits;
use crate::outcome::ConfigError;

/// The settings of a [`Solver`](crate::Solver). The default is the contest's question.
///
/// The first three complete a [`Problem`](crate::Problem). A [`Query`](crate::Query) has its own
/// bounds, and a [`System`](crate::System) its own directions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Config {
    /// The most steps that a derivation may take: 10 by default, `None` for any number.
    pub max_steps: Option<u32>,
    /// The most letters in any word of a derivation, the start and the target included.
    pub max_len: Option<usize>,
    /// Lets each rule also replace its right side by its left.
    pub both_ways: bool,
    /// How to search.
    pub variant: Variant,
    /// Gives up after this long.
    pub time_limit: Option<Duration>,
    /// Gives up rather than hold more bytes than this. `None` means half of the memory available
    /// to the process, and at most 2 GiB.
    pub memory_limit: Option<usize>,
    /// Gives up after this much [`work`](crate::Stats::work): a time limit that is reproducible.
    pub work_limit: Option<u64>,
    /// When no answer is within the step bound, also tries to prove that there is none at all.
    pub explain: bool,
    /// Pruning rules to switch off.
    pub without: Vec<Pruning>,
    /// The most threads that a search of more than a few milliseconds may use: 1 by default, and
    /// `usize::MAX` for one on each core. The answer does not depend on it, and nor does the
    /// derivation unless the memory limit is reached.
    pub threads: usize,
    /// Divides every cache size and threshold, so that small problems reach the code that large
    /// ones do: 1 by default. It changes no answer.
    pub squeeze: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            max_steps: Some(Limits::CONTEST.max_steps),
            max_len: None,
            both_ways: false,
            variant: Algorithm::Auto.into(),
            time_limit: None,
            memory_limit: None,
            work_limit: None,
            explain: false,
            without: Vec::new(),
            threads: 1,
            squeeze: 1,
        }
    }
}

impl Config {
    /// Fails if the settings contradict each other.
    pub fn validate(&self) -> Result<(), ConfigError> {
        let Variant { algorithm, state } = self.variant;
        if state != State::Auto && algorithm != Algorithm::Auto && !algorithm.takes_state() {
            return Err(ConfigError::StateNotTaken(algorithm));
        }
        match [("threads", self.threads), ("squeeze", self.squeeze)].iter().find(|s| s.1 == 0) {
            Some(&(setting, _)) => Err(ConfigError::Zero(setting)),
            None => Ok(()),
        }
    }

    pub(crate) fn settings(&self) -> Settings<'_> {
        Settings { state: self.variant.state, without: &self.without, squeeze: self.squeeze }
    }
}
