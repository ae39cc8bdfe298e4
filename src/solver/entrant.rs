//! The one place where a choice of algorithm and state type becomes a running search.

use std::cell::OnceCell;

use crate::bound::{CountBound, counts_forbid};
use crate::budget::Budget;
use crate::problem::{Instance, Orientation};
use crate::search::Search;
use crate::search::breadth::Breadth;
use crate::search::chart::{Chart, Grammar};
use crate::search::iddfs::Iddfs;
use crate::search::jigsaw::Jigsaw;
use crate::search::sweep::Sweep;
use crate::word::{ByteSpace, Fixed20, Heap, PackedSpace, Small, Space, U256};
use crate::{Algorithm, Config, Proof, Pruning, Reason, State};

/// What the searches of one solve share. Each part is built when it is first needed.
pub(super) struct Context<'a> {
    pub instance: &'a Instance,
    pub config: &'a Config,
    counts: OnceCell<CountBound>,
    grammar: OnceCell<Option<Grammar>>,
}

impl<'a> Context<'a> {
    pub fn new(instance: &'a Instance, config: &'a Config) -> Self {
        Self { instance, config, counts: OnceCell::new(), grammar: OnceCell::new() }
    }

    fn counts(&self) -> &CountBound {
        self.counts
            .get_or_init(|| CountBound::new(self.instance, self.config.uses(Pruning::LetterCounts)))
    }

    fn grammar(&self) -> Option<&Grammar> {
        self.grammar.get_or_init(|| Grammar::new(self.instance)).as_ref()
    }

    /// Builds the letter-count bound, and tells if it settles the problem. Later calls do nothing.
    pub fn settle_by_counts(&self, budget: &mut Budget) -> Result<Option<Proof>, Reason> {
        if self.counts.get().is_some() || !self.config.uses(Pruning::LetterCounts) {
            return Ok(None);
        }
        let counts = self.counts();
        let steps = counts.steps(counts.whole);
        budget.spend(0, counts.table.work)?;
        if steps > self.instance.max_steps {
            return Ok(Some(Proof::CountsExceedBound));
        }
        // The table merges some vectors, so a low bound may hide an impossible gap from a deep search.
        if counts.table.depth() < self.instance.max_steps && counts_forbid(self.instance) {
            return Ok(Some(Proof::LetterCounts));
        }
        budget.proved(steps);
        Ok(None)
    }
}

/// A concrete word type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Bits64,
    Bits128,
    Bits256,
    Fixed20,
    Small,
    Heap,
}

/// Something to do with a word type that is known only at run time.
pub(crate) trait WithSpace {
    type Output;

    fn call<S: Space + 'static>(self) -> Self::Output;
}

impl Storage {
    /// The types to try for `state`, narrowest first.
    pub fn ladder(state: State) -> &'static [Self] {
        match state {
            State::Auto => &[Self::Bits64, Self::Bits128, Self::Bits256, Self::Heap],
            State::Packed => &[Self::Bits64, Self::Bits128, Self::Bits256],
            State::Fixed20 => &[Self::Fixed20],
            State::Small => &[Self::Small],
            State::Heap => &[Self::Heap],
        }
    }

    /// `ladder` without the types that cannot even hold the two ends, unless that leaves none.
    pub fn skip_narrow(mut ladder: &'static [Self], instance: &Instance) -> &'static [Self] {
        let len = instance.start.len().max(instance.target.len());
        while let [first, _, ..] = ladder {
            let capacity = match first {
                Self::Bits64 => PackedSpace::<u64>::capacity(instance.symbols),
                Self::Bits128 => PackedSpace::<u128>::capacity(instance.symbols),
                _ => PackedSpace::<U256>::capacity(instance.symbols),
            };
            if len <= capacity {
                break;
            }
            ladder = &ladder[1..];
        }
        ladder
    }

    pub fn dispatch<J: WithSpace>(self, job: J) -> J::Output {
        match self {
            Self::Bits64 => job.call::<PackedSpace<u64>>(),
            Self::Bits128 => job.call::<PackedSpace<u128>>(),
            Self::Bits256 => job.call::<PackedSpace<U256>>(),
            Self::Fixed20 => job.call::<ByteSpace<Fixed20>>(),
            Self::Small => job.call::<ByteSpace<Small>>(),
            Self::Heap => job.call::<ByteSpace<Heap>>(),
        }
    }
}

/// A search that has not been set up yet.
#[derive(Clone, Copy, Debug)]
pub(super) enum Entrant {
    /// An algorithm that stores whole words, with the types left to try.
    Words(Algorithm, &'static [Storage]),
    Sweep(Orientation),
    Jigsaw,
    Chart,
}

type Started<'a> = Result<Box<dyn Search + 'a>, Reason>;

impl Entrant {
    pub fn algorithm(self) -> Algorithm {
        match self {
            Self::Words(algorithm, _) => algorithm,
            Self::Sweep(_) => Algorithm::Sweep,
            Self::Jigsaw => Algorithm::Jigsaw,
            Self::Chart => Algorithm::Chart,
        }
    }

    pub fn uses_counts(self) -> bool {
        matches!(self.algorithm(), Algorithm::Iddfs | Algorithm::Sweep | Algorithm::Jigsaw)
    }

    pub fn allocates_each_word(self) -> bool {
        matches!(self, Self::Words(_, [Storage::Heap | Storage::Small, ..]))
    }

    pub fn respects_length_cap(self) -> bool {
        matches!(self, Self::Words(..))
    }

    /// The same search on the next wider word type.
    pub fn widened(self) -> Option<Self> {
        match self {
            Self::Words(algorithm, [_, wider @ ..]) if !wider.is_empty() => {
                Some(Self::Words(algorithm, wider))
            }
            _ => None,
        }
    }

    pub fn start<'a>(self, context: &'a Context, budget: &mut Budget) -> Started<'a> {
        let Context { instance, config, .. } = *context;
        Ok(match self {
            Self::Words(algorithm, ladder) => {
                return ladder[0].dispatch(StartWords { algorithm, context, budget });
            }
            Self::Sweep(orientation) => {
                Box::new(Sweep::new(instance, orientation, context.counts(), config, budget)?)
            }
            Self::Jigsaw => Box::new(Jigsaw::new(instance, context.counts(), config, budget)?),
            Self::Chart => {
                let needs = Reason::Needs("every left side, or every right side, to be one symbol");
                Box::new(Chart::new(instance, context.grammar().ok_or(needs)?, false, budget)?)
            }
        })
    }
}

struct StartWords<'a, 'c, 'b, 'l> {
    algorithm: Algorithm,
    context: &'a Context<'c>,
    budget: &'b mut Budget<'l>,
}

impl<'a> WithSpace for StartWords<'a, '_, '_, '_> {
    type Output = Started<'a>;

    fn call<S: Space + 'static>(self) -> Started<'a> {
        let instance = self.context.instance;
        self.budget.spend(0, 1000 + 20 * instance.size())?;
        Ok(match self.algorithm {
            Algorithm::Iddfs => Box::new(Iddfs::<S>::new(instance, self.context.counts())?),
            algorithm => {
                Box::new(Breadth::<S>::new(instance, algorithm != Algorithm::Bfs, self.budget)?)
            }
        })
    }
}
