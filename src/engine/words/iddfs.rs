//! Iterative deepening A*: depth-first rounds, each allowing the least total that the one before
//! refused. The letter-count bound never overestimates, so the first derivation is a shortest one.

use super::successors::{Occurrence, Successors};
use super::{OnWords, widening};
use crate::bound::{Gap, LetterCounts};
use crate::engine::{Bid, BuiltIn, Engine, Search, Settings, State, Task, Verdict};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::store::WordSet;
use crate::system::{Move, UNBOUNDED};
use crate::word::Encoding;

/// Each round starts afresh, and takes at least about this many times all those before it.
const ROUND_GROWTH: f64 = 3.0;

/// Iterative deepening under the letter-count bound.
#[derive(Clone, Copy, Debug)]
pub struct Iddfs {
    /// How words are stored.
    pub state: State,
    /// The cache of visited words starts afresh at this size.
    pub cache_bytes: usize,
}

impl BuiltIn for Iddfs {
    const TAKES_STATE: bool = true;

    fn new(settings: Settings) -> Self {
        Self { state: settings.state, cache_bytes: (32 << 20) / settings.squeeze }
    }
}

impl Engine for Iddfs {
    fn name(&self) -> &'static str {
        "iddfs"
    }

    fn bid(&self, task: &Task) -> Result<Bid, Reason> {
        let set_up = Bid::default().set_up + 60 * task.size() as u64;
        Ok(Bid {
            set_up,
            forgets: true,
            tail: Bid::depth_first_tail(task).max(ROUND_GROWTH),
            ..Bid::default()
        })
    }

    fn start<'a>(&'a self, task: &'a Task, _: usize, _: &mut Meter) -> Result<Search<'a>, Reason> {
        Ok(Box::new(widening((self, task), self.state, task)))
    }
}

impl<'a> OnWords<'a> for (&'a Iddfs, &'a Task<'a>) {
    type Verdict = Verdict;

    fn start<E: Encoding>(&self, meter: &mut Meter) -> Result<Search<'a>, Reason> {
        let (options, task) = *self;
        let (successors, counts) =
            (Successors::new(task, false, meter)?, task.letter_counts(meter)?);
        let mut search = Deepening::<E> {
            start: successors.encode(task.start)?,
            target: successors.encode(task.target)?,
            successors,
            counts,
            max_steps: task.max_steps,
            cache_bytes: options.cache_bytes.min(meter.room() / 8),
            allowed: 0,
            refused: counts.closing(counts.whole).max(1),
            path: Table::new(),
            untried: Table::new(),
            visited: WordSet::new(),
        };
        Ok(Box::new(move |meter| search.resume(meter)))
    }
}

struct Frame<W> {
    word: W,
    gap: Gap,
    reached_by: Option<Move>,
    /// Where its untried steps begin in `Deepening::untried`.
    first_untried: usize,
}

struct Deepening<'a, E: Encoding> {
    successors: Successors<'a, E>,
    counts: &'a LetterCounts,
    start: E::Word,
    target: E::Word,
    max_steps: u32,
    cache_bytes: usize,
    /// The most steps allowed in this round, and the least total refused so far.
    allowed: u32,
    refused: u32,
    path: Table<Frame<E::Word>>,
    untried: Table<Occurrence>,
    /// The least depth at which this round has met each word.
    visited: WordSet<E>,
}

impl<E: Encoding> Deepening<'_, E> {
    /// Descends to `word`, unless this round has already met it no deeper: that visit had at
    /// least as many steps left, so it covers everything that this one could find.
    fn enter(
        &mut self,
        word: E::Word,
        gap: Gap,
        reached_by: Option<Move>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let depth = self.path.len() as u32;
        if self.visited.bytes() > self.cache_bytes {
            self.visited.free(meter);
        }
        if let Some(id) = self.visited.find_or_add((E::hash(&word), word.clone()), depth, meter)? {
            if self.visited.values[id] <= depth {
                return Ok(());
            }
            self.visited.values[id] = depth;
        }
        let first_untried = self.untried.len();
        self.successors.list((0, &word), &mut self.untried, meter)?;
        if let bytes @ 1.. = E::heap_bytes(&word) {
            meter.hold(bytes)?;
        }
        self.path.push(Frame { word, gap, reached_by, first_untried }, meter)
    }

    fn resume(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        loop {
            meter.may_pause()?;
            let Some(frame) = self.path.last() else {
                if self.refused == UNBOUNDED || self.refused > self.max_steps {
                    return Ok(Verdict::ran_out(self.refused != UNBOUNDED));
                }
                self.allowed = std::mem::replace(&mut self.refused, UNBOUNDED);
                meter.proved(self.allowed);
                self.visited.free(meter);
                self.enter(self.start.clone(), self.counts.whole, None, meter)?;
                continue;
            };
            let has_untried = self.untried.len() > frame.first_untried;
            let Some(step) = has_untried.then(|| self.untried.pop()).flatten() else {
                if let bytes @ 1.. = E::heap_bytes(&frame.word) {
                    meter.release(bytes);
                }
                self.path.pop();
                continue;
            };
            let (step, depth) = (step.step(), self.path.len() as u32);
            let gap = frame.gap - self.counts.rewrites[step.rewrite];
            let total = depth + self.counts.closing(gap);
            if total > self.allowed {
                self.refused = self.refused.min(total);
                meter.spend(0, 8)?;
                continue;
            }
            meter.spend(1, 20 + Successors::<E>::work(&frame.word))?;
            match self.successors.apply(&frame.word, step) {
                Ok(word) if word == self.target => {
                    let steps = self.path.iter().filter_map(|frame| frame.reached_by);
                    let moves = Table::collect(steps.chain([step]), meter)?;
                    return Ok(Verdict::Found(moves.into_vec()));
                }
                // With no step left only the target matters, and the target fits.
                _ if depth == self.allowed => self.refused = depth + 1,
                word => self.enter(word?, gap, Some(step), meter)?,
            }
        }
    }
}
