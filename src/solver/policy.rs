//! Chooses the searches that race on a problem, and on what terms.

use super::entrant::{Context, Entrant, Storage};
use super::race::{Lane, LineUp, Standing};
use crate::bound::CountBound;
use crate::problem::{Instance, Orientation};
use crate::search::{jigsaw, sweep};
use crate::{Algorithm, Pruning, State};

/// About what it takes to set up one search. A tiny problem is over before a second one starts.
const SET_UP: u64 = 15_000;
/// What the bidirectional search may hold on a contest instance. The others forget as they go.
const CONTEST_ALLOWANCE: usize = 2 << 20;
/// Past this many letters, the sweep's compact states beat whole words and whole holes.
const LONG_WORD: usize = 150;
/// Parsing is cubic at worst, so past this many letters a search is more likely to win.
const LONGEST_FAVOURED_PARSE: usize = 4000;

pub(super) fn line_up(context: &Context) -> LineUp {
    let Context { instance, config, .. } = *context;
    let alone = |entrant| vec![Lane::new(entrant, 0, Standing::Earned)];
    let lanes = match (config.variant.algorithm, config.variant.state) {
        (Algorithm::Auto, State::Auto) => return auto(context),
        // A forced state type is there to be used, so nothing may race past it.
        (Algorithm::Auto, state) => alone(words(Algorithm::Bidirectional, state, instance)),
        (Algorithm::Sweep, _) => sweeps(context, 0, Standing::Earned).collect(),
        (Algorithm::Jigsaw, _) => alone(Entrant::Jigsaw),
        (Algorithm::Chart, _) => alone(Entrant::Chart),
        (algorithm, state) => alone(words(algorithm, state, instance)),
    };
    LineUp { lanes, allowance: None }
}

fn words(algorithm: Algorithm, state: State, instance: &Instance) -> Entrant {
    Entrant::Words(algorithm, Storage::skip_narrow(Storage::ladder(state), instance))
}

/// Each orientation waits for the one before, so that an easy problem sets up only one.
fn sweeps(context: &Context, delay: u64, standing: Standing) -> impl Iterator<Item = Lane> {
    let orientations = if context.config.uses(Pruning::Orientations) { 4 } else { 1 };
    let gap = SET_UP + 100 * context.instance.size() as u64;
    let places = Orientation::ALL.into_iter().zip(0..orientations);
    places.map(move |(orientation, place)| {
        Lane::new(Entrant::Sweep(orientation), delay + place * gap, standing)
    })
}

/// The bidirectional search goes first, for about as long as the letter-count bound would take to
/// build. Then the searches that need that bound join in.
fn auto(context: &Context) -> LineUp {
    let instance = context.instance;
    let bidirectional = words(Algorithm::Bidirectional, State::Auto, instance);
    let longest = instance.start.len().max(instance.target.len());
    let head_start = CountBound::estimated_work(instance);
    let reach = jigsaw::reach(instance).unwrap_or(0);
    let mut lanes = Vec::with_capacity(7);
    if sweep::is_shallow(instance) && reach >= instance.max_steps && instance.max_len == usize::MAX
    {
        lanes.push(Lane::new(bidirectional, 0, Standing::Outsider));
        lanes.push(Lane::new(Entrant::Jigsaw, head_start, Standing::Favourite));
        lanes.extend(sweeps(context, head_start + 20 * SET_UP, Standing::Outsider));
        if instance.max_steps <= 10 && instance.rules.len() <= 6 && longest <= 20 {
            return LineUp { lanes, allowance: Some(CONTEST_ALLOWANCE) };
        }
    } else if longest > LONG_WORD {
        // One layer of a breadth-first search already costs the length squared.
        lanes.push(Lane::new(bidirectional, 10 * (longest as u64).pow(2), Standing::Earned));
        lanes.extend(sweeps(context, 2 * SET_UP, Standing::Earned));
    } else {
        lanes.push(Lane::new(bidirectional, 0, Standing::Earned));
        lanes.extend(sweeps(context, head_start, Standing::Earned));
        lanes.extend(
            (reach > 0).then(|| Lane::new(Entrant::Jigsaw, 3 * head_start, Standing::Earned)),
        );
    }
    lanes.push(match longest {
        ..=LONGEST_FAVOURED_PARSE => Lane::new(Entrant::Chart, SET_UP, Standing::Specialist),
        _ => Lane::new(Entrant::Chart, 1000 * instance.size() as u64, Standing::Outsider),
    });
    LineUp { lanes, allowance: None }
}
