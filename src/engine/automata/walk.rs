//! Reads a word of each side from left to right, to find two that differ by the bridge's steps.

use super::Automata;
use super::bridge::{Bridge, DebtId, PAID, Payment};
use super::classes::{Class, Classes, Groups};
use super::lazy::{Lazy, Reach};
use super::recent::{Entry, Recent};
use super::sets::{EMPTY_WORD, END, NOTHING, Set};
use super::side::Side;
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::system::{Move, Symbol};

/// A chain that does not branch is still remembered at about one set in this many.
const CHECKPOINT_SPACING: Set = 32;
/// With less room than this for lazy states, the walk would do little but forget them.
const LEAST_WORTH_FORGETTING: usize = 64 << 10;
/// On a step of the trail: the rest is a span and not a symbol.
const SPAN: u32 = 1 << 31;

/// A class of each side, and the debt between them.
pub(super) type Pair = ([Class; 2], DebtId);

/// What a walk reads and never changes.
#[derive(Clone, Copy)]
pub(super) struct Ground<'g> {
    pub sides: &'g [Side<'g>; 2],
    pub classes: &'g Classes<'g>,
    pub bridge: &'g Bridge,
}

/// What is left of the forward word and of the backward one, and the debt between them.
type Place = [u32; 3];

impl Entry for Place {
    const VACANT: Self = [u32::MAX; 3];

    fn key(self) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
struct Visit {
    place: Place,
    /// The length of the trail before `by`, the step that led here.
    trail: u32,
    by: u32,
}

/// In `Visit::by`: all that follows the place has been tried, and `Visit::trail` is the number of
/// meetings there had been before.
const LEAVE: u32 = u32::MAX;
/// In `Visit::by`: the place is the root.
const ROOT: u32 = u32::MAX - 1;

/// A word of each side, and the steps from the one to the other.
pub(crate) struct Meeting {
    pub words: [Vec<Symbol>; 2],
    pub moves: Vec<Move>,
}

pub(super) struct Walk {
    lazy: [Lazy; 2],
    /// Whether it has begun a pair and not come to its end.
    is_under_way: bool,
    /// Whether memory has run out, so that lazy states had to go.
    has_run_short: bool,
    stack: Table<Visit>,
    trail: Table<u32>,
    meetings: u32,
    /// Places that lead nowhere.
    dead_ends: Recent<Place>,
    /// Lazy states are forgotten at this size, which falls if memory runs out.
    lazy_bytes: usize,
    /// What the last forgetting left.
    kept_bytes: usize,
    /// Whether the next visit has already run out of memory. Forgetting again would not help it.
    is_retrying: bool,
    /// The work at which it next looks at its memory and may pause, and the work between two looks.
    next_review: u64,
    review_interval: u64,
    /// The set reached by each prefix of the payment being read.
    reading: Table<Set>,
}

impl Walk {
    pub fn new(options: &Automata, meter: &Meter) -> Self {
        let cache_bytes = |usual: usize| usual.min(meter.room() / 32);
        Self {
            lazy: [(); 2].map(|()| Lazy::new(cache_bytes(options.state_cache_bytes))),
            is_under_way: false,
            has_run_short: false,
            lazy_bytes: options.lazy_bytes,
            kept_bytes: 0,
            is_retrying: false,
            next_review: 0,
            review_interval: options.cheap_layer / 32,
            stack: Table::new(),
            trail: Table::new(),
            meetings: 0,
            dead_ends: Recent::new(cache_bytes(options.dead_end_bytes)),
            reading: Table::new(),
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn has_run_short(&self) -> bool {
        self.has_run_short
    }

    /// Lets it try again for the memory that it has had to do without.
    pub fn reclaim(&mut self, options: &Automata) {
        self.lazy_bytes = options.lazy_bytes;
    }

    /// Abandons its pair, and gives back its memory.
    pub fn restart(&mut self, options: &Automata, meter: &mut Meter) {
        (0..2).for_each(|side| self.forget(side, meter));
        meter.release(self.stack.bytes() + self.trail.bytes() + self.reading.bytes());
        *self = Self::new(options, meter);
    }

    /// Drops the lazy states of `side`, whose numbers are about to be used again.
    pub fn forget(&mut self, side: usize, meter: &mut Meter) {
        self.lazy[side].free(meter);
        self.dead_ends.free(meter);
        self.kept_bytes = 0;
    }

    /// Goes on to the next meeting of `pair`. It must be given the same pair until there is none.
    pub fn resume(
        &mut self,
        pair: Pair,
        ground: Ground,
        meter: &mut Meter,
    ) -> Result<Option<Meeting>, Stop> {
        let mut lazy = std::mem::take(&mut self.lazy);
        let ([forward, backward], [ours, theirs]) = (ground.sides, &mut lazy);
        let sides = &mut [Reach::new(forward, ours), Reach::new(backward, theirs)];
        let mut begun =
            if self.is_under_way { Ok(()) } else { self.begin(pair, sides, ground, meter) };
        if begun == Err(Reason::Memory) {
            self.has_run_short = true;
            begun = (self.forget_lazy_states(sides, meter))
                .and_then(|()| self.begin(pair, sides, ground, meter));
        }
        let result =
            begun.map_err(Stop::from).and_then(|()| self.go_on(sides, ground.bridge, meter));
        (self.lazy, self.is_under_way) = (lazy, !matches!(result, Ok(None)));
        result
    }

    fn begin(
        &mut self,
        ([ours, theirs], debt): Pair,
        sides: &mut [Reach; 2],
        Ground { classes, bridge, .. }: Ground,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.reading.resize(bridge.longest_text + 1, NOTHING, meter)?;
        let place =
            [sides[0].root(ours, classes, meter)?, sides[1].root(theirs, classes, meter)?, debt];
        self.stack.push(Visit { place, trail: 0, by: ROOT }, meter)
    }

    fn go_on(
        &mut self,
        sides: &mut [Reach; 2],
        bridge: &Bridge,
        meter: &mut Meter,
    ) -> Result<Option<Meeting>, Stop> {
        loop {
            if meter.work() >= self.next_review {
                meter.may_pause()?;
                self.next_review = meter.work() + self.review_interval;
                if lazy_bytes(sides) > self.lazy_bytes.max(2 * self.kept_bytes) {
                    self.forget_lazy_states(sides, meter)?;
                }
            }
            match self.stack.pop() {
                None => return Ok(None),
                Some(Visit { place, trail: meetings, by: LEAVE }) => {
                    if meetings == self.meetings {
                        self.dead_ends.record(place, meter)?;
                    }
                }
                Some(visit) => {
                    let stacked = self.stack.len();
                    let is_retry = std::mem::take(&mut self.is_retrying);
                    match self.visit(visit, sides, bridge, meter) {
                        Ok(false) => {}
                        Ok(true) => {
                            self.meetings = self.meetings.wrapping_add(1);
                            return Ok(Some(self.meeting(bridge)));
                        }
                        Err(Reason::Memory)
                            if !is_retry
                                && lazy_bytes(sides)
                                    > LEAST_WORTH_FORGETTING.max(4 * self.kept_bytes) =>
                        {
                            (self.is_retrying, self.has_run_short) = (true, true);
                            self.stack.truncate(stacked);
                            self.stack.push(visit, meter)?;
                            self.lazy_bytes = lazy_bytes(sides) / 16 * 15;
                            self.forget_lazy_states(sides, meter)?;
                        }
                        Err(reason) => return Err(reason.into()),
                    }
                }
            }
        }
    }

    /// Keeps only what is on the stack. The rest is worked out again if it is needed.
    #[cold]
    fn forget_lazy_states(
        &mut self,
        sides: &mut [Reach; 2],
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        // They name the states that are about to go, and their memory is needed meanwhile.
        self.dead_ends.free(meter);
        for (side, reach) in sides.iter_mut().enumerate() {
            reach.forget(self.stack.iter_mut().map(|visit| &mut visit.place[side]), meter)?;
        }
        self.kept_bytes = lazy_bytes(sides);
        Ok(())
    }

    /// Stacks all that follows `place`, and tells whether both words can end there.
    #[inline]
    fn visit(
        &mut self,
        Visit { place, trail, by }: Visit,
        sides: &mut [Reach; 2],
        bridge: &Bridge,
        meter: &mut Meter,
    ) -> Result<bool, Reason> {
        self.trail.truncate(trail as usize);
        if by != ROOT {
            self.trail.push(by, meter)?;
        }
        let [mut ours, mut theirs, debt] = place;
        if debt == PAID {
            // Following the only common symbol again is quicker than remembering where it leads.
            loop {
                let (forward, backward) = (&sides[0], &sides[1]);
                let ((id, a), (other, b)) = match (forward.cell(ours), backward.cell(theirs)) {
                    (a, _) if a.sibling == NOTHING => ((ours, a), backward.seek(theirs, a.symbol)),
                    (_, b) if b.sibling == NOTHING => (forward.seek(ours, b.symbol), (theirs, b)),
                    _ => break,
                };
                meter.spend(0, 6)?;
                if a.symbol != b.symbol || a.symbol == END {
                    return Ok(id == EMPTY_WORD && other == EMPTY_WORD);
                }
                self.trail.push(a.symbol, meter)?;
                (ours, theirs) =
                    (sides[0].child((id, a), meter)?, sides[1].child((other, b), meter)?);
                if ours.is_multiple_of(CHECKPOINT_SPACING) {
                    break;
                }
            }
        }
        let place = [ours, theirs, debt];
        meter.spend(1, 20)?;
        if self.dead_ends.at(place) == place {
            return Ok(false);
        }
        self.stack.push(Visit { place, trail: self.meetings, by: LEAVE }, meter)?;
        let stacked = self.stack.len();
        let (trail, owed) = (self.trail.len() as u32, bridge.debts[debt as usize].first_and_last);
        loop {
            let (a, b) = (sides[0].cell(ours), sides[1].cell(theirs));
            if a.symbol < b.symbol {
                ours = a.sibling;
            } else if b.symbol < a.symbol {
                theirs = b.sibling;
            } else if a.symbol == END {
                break;
            } else {
                let child = sides[0].child((ours, a), meter)?;
                if can_pay(&sides[0], child, owed[0]) {
                    let other = sides[1].child((theirs, b), meter)?;
                    if can_pay(&sides[1], other, owed[1]) {
                        let place = [child, other, debt];
                        self.dead_ends.prefetch(place);
                        self.stack.push(Visit { place, trail, by: a.symbol }, meter)?;
                    }
                }
                (ours, theirs) = (a.sibling, b.sibling);
            }
            meter.spend(0, 3)?;
        }
        if debt != PAID {
            self.pay(place, sides, bridge, meter)?;
        }
        // A place that leads straight to nothing is not worth a slot.
        if self.stack.len() == stacked {
            self.stack.pop();
        }
        Ok(debt == PAID && ours == EMPTY_WORD && theirs == EMPTY_WORD)
    }

    /// Stacks each payment that can be made just here. They are in order of text, so each is read
    /// only from where it parts from the one before.
    #[inline]
    fn pay(
        &mut self,
        [ours, theirs, debt]: Place,
        sides: &mut [Reach; 2],
        bridge: &Bridge,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let payments = &bridge.payments[bridge.debts[debt as usize].payments.clone()];
        let (mut work, trail) = (payments.len(), self.trail.len() as u32);
        // `reading[..=read]` belongs to the last payment that was tried.
        let (reading, mut read) = (&mut self.reading[..], 0);
        reading[0] = ours;
        'payments: for &Payment { span, text: [begin, middle, end], shared, rest } in payments {
            // It shares the symbol at which that one failed.
            if shared as usize > read {
                continue;
            }
            let (text, removed) =
                (&bridge.texts[begin as usize..end as usize], (middle - begin) as usize);
            read = shared as usize;
            for (side, until) in [(0, removed), (1, text.len())] {
                if side == 1 && read == removed {
                    (reading[read + 1], read) = (theirs, read + 1);
                }
                let (reach, mut set) = (&mut sides[side], reading[read]);
                while read < until {
                    work += 3;
                    match reach.after(set, text[read], meter)? {
                        NOTHING => continue 'payments,
                        next => (reading[read + 1], set, read) = (next, next, read + 1),
                    }
                }
            }
            let place = [reading[removed], reading[read], rest];
            let owed = bridge.debts[rest as usize].first_and_last;
            if can_pay(&sides[0], place[0], owed[0]) && can_pay(&sides[1], place[1], owed[1]) {
                self.dead_ends.prefetch(place);
                self.stack.push(Visit { place, trail, by: SPAN + span }, meter)?;
            }
        }
        meter.spend(0, work)
    }

    /// Spells out the trail. Its steps are taken from left to right.
    fn meeting(&self, bridge: &Bridge) -> Meeting {
        let (mut words, mut moves) = ([Vec::new(), Vec::new()], Vec::new());
        for &step in self.trail.iter() {
            let Some(span) = step.checked_sub(SPAN) else {
                words.iter_mut().for_each(|word| word.push(step));
                continue;
            };
            let (from, to, (first, second)) = bridge.spelling(span);
            let placed = |step: Move| Move { at: step.at + words[1].len(), ..step };
            moves.extend([first].into_iter().chain(second).map(placed));
            words[0].extend_from_slice(from);
            words[1].extend_from_slice(to);
        }
        Meeting { words, moves }
    }
}

/// Whether some word of `set` has text that one of the `owed` groups can rewrite, if any is owed.
#[inline(always)]
fn can_pay(reach: &Reach, set: Set, owed: Option<Groups>) -> bool {
    set != NOTHING && owed.is_none_or(|groups| reach.cell(set).rewritable & groups != 0)
}

fn lazy_bytes(sides: &[Reach; 2]) -> usize {
    sides.iter().map(Reach::lazy_bytes).sum()
}
