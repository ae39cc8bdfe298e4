//! Searches over sets of words, each held as an automaton.
//!
//! The other searches are slow where many derivations give the same words, or words with the same
//! endings. An automaton shares exactly that. Layers are built from both ends, the last on each
//! side only where it is looked at, and a walk over the two outermost takes the steps that are left
//! between them. `docs/automata.md` has the whole argument, and defines the names used here.

mod anchor;
mod bridge;
mod census;
mod classes;
mod lazy;
mod pairs;
mod recent;
mod rounds;
mod sets;
mod side;
mod states;
mod walk;

pub(crate) use census::Census;
pub(crate) use rounds::Rounds;
pub(crate) use walk::Meeting;

use super::{Bid, BuiltIn, Engine, Pruning, Search, Settings, Task};
use crate::meter::Meter;
use crate::outcome::Reason;

/// Holds each layer of a search from both ends as an automaton.
#[derive(Clone, Copy, Debug)]
pub struct Automata {
    /// Whether the mirror image is searched too.
    pub both_mirrors: bool,
    /// Whether the last layer of each side may be left unbuilt.
    pub lazy_layers: bool,
    /// Whether the walk may take two steps between the sides, and not one.
    pub long_bridges: bool,
    /// Whether, between two runs of one letter, some step must touch the first.
    pub anchors: bool,
    /// A layer that should take less work than this is always built. At 0 none is built unless it
    /// must be.
    pub cheap_layer: u64,
    /// A walk forgets its lazy states when they hold more than this.
    pub lazy_bytes: usize,
    /// The size of each walk's cache of dead ends.
    pub dead_end_bytes: usize,
    /// The size of the cache by which a walk knows a lazy state again.
    pub state_cache_bytes: usize,
    /// Whether work is split in two for another thread to share: the layers of the two sides, and
    /// a round's walks after this much work. The split is the same with any number of threads.
    pub split_after: Option<u64>,
}

impl BuiltIn for Automata {
    fn new(settings: Settings) -> Self {
        Self {
            both_mirrors: settings.uses(Pruning::Orientations),
            lazy_layers: settings.uses(Pruning::LazyLayers),
            long_bridges: settings.uses(Pruning::LongBridges),
            anchors: settings.uses(Pruning::Anchor),
            cheap_layer: 100_000 / settings.squeeze as u64,
            lazy_bytes: (64 << 20) / settings.squeeze,
            dead_end_bytes: (192 << 10) / settings.squeeze,
            state_cache_bytes: (1 << 20) / settings.squeeze,
            split_after: Some(10_000_000 / (settings.squeeze as u64).saturating_pow(2)),
        }
    }
}

impl Engine for Automata {
    fn name(&self) -> &'static str {
        "automata"
    }

    fn bid(&self, task: &Task) -> Result<Bid, Reason> {
        let set_up = 10_000 + 100 * task.size() as u64;
        // It starts from the letter-count bound, and must build half as many layers to get past that.
        let layers_worth = if task.is_shallow() { 3 } else { 90 };
        let patience = self.cheap_layer.saturating_mul(layers_worth);
        Ok(Bid { lanes: 1 + usize::from(self.both_mirrors), set_up, patience, ..Bid::default() })
    }

    fn start<'a>(
        &'a self,
        task: &'a Task,
        lane: usize,
        meter: &mut Meter,
    ) -> Result<Search<'a>, Reason> {
        let mut rounds = Rounds::new(*self, task, lane == 1, meter)?;
        Ok(Box::new(move |meter| rounds.resume(meter)))
    }
}
