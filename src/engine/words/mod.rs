//! The searches that store whole words, and the choice of a type to store them in.

mod breadth;
mod iddfs;
mod layers;
mod successors;

pub(crate) use breadth::Breadth;
pub use breadth::{Bfs, Bidirectional};
pub use iddfs::Iddfs;
pub(crate) use successors::Occurrence;

use super::{Search, State, Task};
use crate::meter::{Meter, Stop};
use crate::outcome::Reason;
use crate::system::Symbol;
use crate::word::{Encoding, Fixed20, Heap, Packed, Sliced, Small, U256};

/// A search that can run on any word type.
pub(crate) trait OnWords<'a>: Send + 'a {
    type Verdict;

    fn start<E: Encoding>(&self, meter: &mut Meter) -> Result<Search<'a, Self::Verdict>, Reason>;
}

#[derive(Clone, Copy)]
enum WordType {
    Bits64,
    Bits128,
    Bits256,
    Fixed20,
    Small,
    Heap,
}

impl WordType {
    /// The types to try for `state`, narrowest first.
    fn ladder(state: State) -> &'static [Self] {
        match state {
            State::Auto => &[Self::Bits64, Self::Bits128, Self::Bits256, Self::Heap],
            State::Packed => &[Self::Bits64, Self::Bits128, Self::Bits256],
            State::Fixed20 => &[Self::Fixed20],
            State::Small => &[Self::Small],
            State::Heap => &[Self::Heap],
        }
    }

    /// Starts `job`, unless a word of `len` symbols would not fit.
    fn start<'a, J: OnWords<'a>>(
        self,
        job: &J,
        (len, symbols): (usize, usize),
        meter: &mut Meter,
    ) -> Result<Search<'a, J::Verdict>, Reason> {
        macro_rules! on {
            ($encoding:ty) => {
                if len <= <$encoding>::capacity(symbols) {
                    job.start::<$encoding>(meter)
                } else {
                    Err(Reason::DoesNotFit(len))
                }
            };
        }
        match (self, symbols <= 256) {
            (Self::Bits64, _) => on!(Packed<u64>),
            (Self::Bits128, _) => on!(Packed<u128>),
            (Self::Bits256, _) => on!(Packed<U256>),
            (Self::Fixed20, true) => on!(Sliced<Fixed20>),
            (Self::Fixed20, false) => on!(Sliced<Fixed20<Symbol>>),
            (Self::Small, true) => on!(Sliced<Small>),
            (Self::Small, false) => on!(Sliced<Small<Symbol>>),
            (Self::Heap, true) => on!(Sliced<Heap>),
            (Self::Heap, false) => on!(Sliced<Heap<Symbol>>),
        }
    }
}

/// Runs `job` on the narrowest type of `state`, and starts it again on a wider one whenever a word
/// does not fit.
pub(crate) fn widening<'a, J: OnWords<'a>>(
    job: J,
    state: State,
    task: &Task,
) -> impl FnMut(&mut Meter) -> Result<J::Verdict, Stop> + Send + use<'a, J> {
    let (mut ladder, mut len, symbols) =
        (WordType::ladder(state), task.longest_end(), task.symbols());
    // A side that nearly fills the narrowest type is likely to overflow it at the first step.
    let (side, narrowest) = (task.system.longest_side(), Packed::<u64>::capacity(symbols));
    if state == State::Auto && (narrowest / 2..=4 * narrowest + 4).contains(&side) {
        len = (len + side).min(task.max_len);
    }
    let mut running = None;
    move |meter| loop {
        let (held, search) = running
            .get_or_insert_with(|| (meter.held(), ladder[0].start(&job, (len, symbols), meter)));
        match search.as_mut().map_err(|&mut reason| reason.into()).and_then(|search| search(meter))
        {
            Err(Stop::GaveUp(Reason::DoesNotFit(longer))) if ladder.len() > 1 => {
                meter.release(meter.held() - *held);
                (ladder, len, running) = (&ladder[1..], longer, None);
            }
            result => return result,
        }
    }
}
