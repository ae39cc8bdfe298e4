//! An Aho-Corasick automaton that also tells how much of a needle has been read so far, which the
//! sweep needs and the `aho-corasick` crate does not expose.

use std::ops::Range;

use super::Matcher;

/// Transition-table cells. States past these, the deep and rarely visited ones, follow failure links.
const MOST_CELLS: usize = 1 << 20;
const NO_STATE: u32 = u32::MAX;

/// A matcher that reads each letter once, however many needles there are.
pub struct Automaton {
    /// In breadth-first order, so that a state's children are adjacent.
    states: Vec<Node>,
    /// Needle indices, sorted by their text.
    sorted: Vec<u32>,
    /// The table's column for each byte. Bytes in no needle share column 0.
    columns: [u16; 256],
    row_shift: u32,
    table: Vec<u32>,
}

struct Node {
    letter: u8,
    depth: u32,
    children: Range<u32>,
    /// The longest proper suffix that is also a state.
    fail: u32,
    /// The part of `sorted` that ends here.
    ends: Range<u32>,
    /// The longest suffix at which a needle ends.
    output: u32,
    /// The needles of which this is a proper prefix, each as bit `index % 64`.
    unfinished: u64,
}

impl Automaton {
    pub(crate) const START: u32 = 0;

    /// Builds the automaton in time about linear in the needles' total length.
    pub fn new(needles: &[&[u8]]) -> Self {
        let mut sorted: Vec<u32> = (0..needles.len() as u32).collect();
        sorted.sort_by_key(|&index| needles[index as usize]);
        let mut columns = [0; 256];
        let mut width = 1u16;
        for &letter in needles.iter().copied().flatten() {
            if columns[usize::from(letter)] == 0 {
                columns[usize::from(letter)] = width;
                width += 1;
            }
        }
        let row_shift = width.next_power_of_two().trailing_zeros();
        let node = |letter, depth, fail, ends| Node {
            letter,
            depth,
            children: 0..0,
            fail,
            ends,
            output: NO_STATE,
            unfinished: 0,
        };
        // Until a state's turn comes, `ends` holds every needle that passes through it.
        let mut states = Vec::with_capacity(1 + needles.iter().map(|n| n.len()).sum::<usize>());
        states.push(node(0, 0, Self::START, 0..needles.len() as u32));
        let mut this = Self { states, sorted, columns, row_shift, table: Vec::new() };
        let mut id = 0;
        while let Some(&Node { depth, fail, ends: Range { start, end }, .. }) = this.states.get(id)
        {
            let letter_at = |this: &Self, rank: u32| {
                needles[this.sorted[rank as usize] as usize].get(depth as usize).copied()
            };
            let longer = (start..end).find(|&rank| letter_at(&this, rank).is_some()).unwrap_or(end);
            let first_child = this.states.len();
            let mut from = longer;
            while let Some(letter) = (from < end).then(|| letter_at(&this, from)).flatten() {
                let to = (from..end).find(|&r| letter_at(&this, r) != Some(letter)).unwrap_or(end);
                let child_fail = if id == 0 { Self::START } else { this.next(fail, letter) };
                this.states.push(node(letter, depth + 1, child_fail, from..to));
                from = to;
            }
            let children = first_child as u32..this.states.len() as u32;
            let output = this.states[fail as usize].output;
            let unfinished =
                (longer..end).fold(0, |set, rank| set | 1 << (this.sorted[rank as usize] % 64));
            let state = &mut this.states[id];
            state.output = if start < longer { id as u32 } else { output };
            state.unfinished = unfinished;
            (state.ends, state.children) = (start..longer, children);
            this.add_row(id);
            id += 1;
        }
        this
    }

    fn add_row(&mut self, id: usize) {
        let (row, width) = (id << self.row_shift, 1 << self.row_shift);
        if row >= MOST_CELLS {
            return;
        }
        let state = &self.states[id];
        if id == 0 {
            self.table.resize(width, Self::START);
        } else {
            let inherited = (state.fail as usize) << self.row_shift;
            self.table.extend_from_within(inherited..inherited + width);
        }
        for child in state.children.clone() {
            let letter = self.states[child as usize].letter;
            self.table[row + usize::from(self.columns[usize::from(letter)])] = child;
        }
    }

    #[inline]
    pub(crate) fn next(&self, mut state: u32, letter: u8) -> u32 {
        let column = usize::from(self.columns[usize::from(letter)]);
        loop {
            if let Some(&next) = self.table.get(((state as usize) << self.row_shift) + column) {
                return next;
            }
            let node = &self.states[state as usize];
            let mut children = node.children.clone();
            if let Some(child) = children.find(|&c| self.states[c as usize].letter == letter) {
                return child;
            }
            state = node.fail;
        }
    }

    /// The length of the longest suffix of the text read that is a proper prefix of one of
    /// `needles`, in which each needle is bit `index % 64`.
    #[inline]
    pub(crate) fn unfinished(&self, state: u32, needles: u64) -> usize {
        let mut node = &self.states[state as usize];
        while node.unfinished & needles == 0 && node.depth > 0 {
            node = &self.states[node.fail as usize];
        }
        node.depth as usize
    }

    /// Calls `found(needle, length)` for each needle that ends where `state` was reached.
    #[inline]
    pub(crate) fn ending_at(&self, state: u32, mut found: impl FnMut(usize, usize)) {
        let mut output = self.states[state as usize].output;
        while let Some(node) = self.states.get(output as usize) {
            for rank in node.ends.clone() {
                found(self.sorted[rank as usize] as usize, node.depth as usize);
            }
            output =
                if node.depth == 0 { NO_STATE } else { self.states[node.fail as usize].output };
        }
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(self.states.as_slice()) + 4 * (self.table.len() + self.sorted.len())
    }
}

impl Matcher for Automaton {
    #[inline]
    fn find_all(&self, word: &[u8], mut found: impl FnMut(usize, usize)) {
        let mut state = Self::START;
        self.ending_at(state, |needle, _| found(needle, 0));
        for (&letter, end) in word.iter().zip(1..) {
            state = self.next(state, letter);
            self.ending_at(state, |needle, len| found(needle, end - len));
        }
    }
}
