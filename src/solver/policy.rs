//! Chooses the searches that race on a problem, and on what terms.

use super::entrant::{Context, Entrant, Storage};
use super::race::{HEAD_START, Lane, LineUp, Standing};
use crate::problem::{Instance, Orientation};
use crate::search::jigsaw;
use crate::{Algorithm, Pruning, State};

/// What the bidirectional search may hold on a contest instance. The others forget as they go.
const CONTEST_ALLOWANCE: usize = 2 << 20;
/// Parsing is cubic at worst, so past this many symbols a search is more likely to win.
const LONGEST_FAVOURED_PARSE: usize = 3000;

pub(super) fn line_up(context: &Context) -> LineUp {
    let Context { instance, config, .. } = *context;
    let words = |algorithm| {
        Entrant::Words(
            algorithm,
            Storage::skip_narrow(Storage::ladder(config.variant.state), instance),
        )
    };
    let orientations = if config.uses(Pruning::Orientations) { 4 } else { 1 };
    // Each orientation waits for the one before, so that an easy problem sets up only one.
    let sweeps = |delay: u64, standing| {
        let entrants = Orientation::ALL.into_iter().take(orientations).map(Entrant::Sweep);
        entrants.zip(0..).map(move |(entrant, place)| {
            Lane::new(
                entrant,
                delay + place * (HEAD_START + 100 * instance.size() as u64),
                standing,
            )
        })
    };
    let alone = |entrant| vec![Lane::new(entrant, 0, Standing::Earned)];
    let lanes = match config.variant.algorithm {
        // A forced state type is there to be used, so nothing may race past it.
        Algorithm::Auto if config.variant.state != State::Auto => {
            alone(words(Algorithm::Bidirectional))
        }
        Algorithm::Sweep => sweeps(0, Standing::Earned).collect(),
        Algorithm::Jigsaw => alone(Entrant::Jigsaw),
        Algorithm::Chart => alone(Entrant::Chart),
        Algorithm::Auto => {
            // One layer of a breadth-first search on long words already costs their length squared.
            let longest = instance.start.len().max(instance.target.len()) as u64;
            let delay = if longest > 200 { 2 * HEAD_START + longest * longest } else { 0 };
            let mut lanes =
                vec![Lane::new(words(Algorithm::Bidirectional), delay, Standing::Earned)];
            let reach = jigsaw::reach(instance).unwrap_or(0);
            if is_contest_like(instance) && reach >= instance.max_steps {
                lanes[0].standing = Standing::Outsider;
                lanes.push(Lane::new(Entrant::Jigsaw, HEAD_START, Standing::Favourite));
                lanes.extend(sweeps(20 * HEAD_START, Standing::Outsider));
                return LineUp { lanes, allowance: Some(CONTEST_ALLOWANCE) };
            }
            lanes.extend(sweeps(HEAD_START, Standing::Earned));
            if reach > 0 {
                lanes.push(Lane::new(Entrant::Jigsaw, 4 * HEAD_START, Standing::Earned));
            }
            match context.grammar().map(|grammar| grammar.target_len()) {
                Some(..=LONGEST_FAVOURED_PARSE) => {
                    lanes.iter_mut().for_each(|lane| lane.standing = Standing::Outsider);
                    lanes.push(Lane::new(Entrant::Chart, HEAD_START, Standing::Favourite));
                }
                Some(_) => {
                    lanes.push(Lane::new(Entrant::Chart, 4 * HEAD_START, Standing::Outsider))
                }
                None => {}
            }
            lanes
        }
        algorithm => alone(words(algorithm)),
    };
    LineUp { lanes, allowance: None }
}

fn is_contest_like(instance: &Instance) -> bool {
    instance.max_steps <= 10 && instance.rules.len() <= 6 && instance.max_len == usize::MAX
}
