//! The boundary of a region of the diagram that is still to be filled.
//!
//! A hole is a cycle of edges. Each is a letter that something has produced and nothing has yet
//! consumed, or the reverse. Between two edges lies part of a face of the diagram, and every
//! finished face has exactly two turns: the place where its two sides part and the place where
//! they meet. Each edge records how many turns the face after it has so far.

/// A letter and whether it is supplied or wanted.
pub(super) type Class = usize;

/// Bits 0 and 1: turns in the following corner. Bit 2: wanted. The rest: the letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(u16);

impl Edge {
    /// A corner with this many turns can take no more.
    pub const FULL: u16 = 2;

    pub fn new(letter: u8, wanted: bool, turns: u16) -> Self {
        Self(u16::from(letter) << 3 | u16::from(wanted) << 2 | turns)
    }

    /// The edges that can be glued to this one have this class with its lowest bit flipped.
    #[inline]
    pub fn class(self) -> Class {
        usize::from(self.0 >> 2)
    }

    #[inline]
    pub fn turns(self) -> u16 {
        self.0 & 3
    }

    #[inline]
    pub fn fits(self, other: Self) -> bool {
        (self.0 ^ other.0) >> 2 == 1
    }

    #[inline]
    pub fn add_turns(&mut self, turns: u16) {
        self.0 += turns;
    }

    /// Class and turns together, as a table index.
    #[inline]
    pub fn code(self) -> usize {
        usize::from(self.0)
    }
}

/// The edges of `letters`, which all come from or go to one place, so that the faces between them
/// have one turn each. The last corner has none.
pub(super) fn run(letters: impl Iterator<Item = u8>, wanted: bool) -> Vec<Edge> {
    let mut edges: Vec<Edge> = letters.map(|letter| Edge::new(letter, wanted, 1)).collect();
    if let Some(last) = edges.last_mut() {
        last.0 -= 1;
    }
    edges
}

/// The empty diagram: along the start, then back along the target.
pub(super) fn frame(start: &[u8], target: &[u8]) -> Vec<Edge> {
    let mut edges =
        [run(start.iter().copied(), false), run(target.iter().rev().copied(), true)].concat();
    edges[start.len() - 1].add_turns(Edge::FULL);
    edges[start.len() + target.len() - 1].add_turns(Edge::FULL);
    edges
}

#[inline]
pub(super) fn before<T>(cycle: &[T], at: usize) -> usize {
    at.checked_sub(1).unwrap_or(cycle.len() - 1)
}

#[inline]
pub(super) fn after<T>(cycle: &[T], at: usize) -> usize {
    if at + 1 == cycle.len() { 0 } else { at + 1 }
}

/// Copies what lies strictly between `from` and `to`, going forward round the cycle.
#[inline]
pub(super) fn between<T: Copy>(cycle: &[T], from: usize, to: usize, out: &mut Vec<T>) {
    out.clear();
    if from < to {
        out.extend_from_slice(&cycle[from + 1..to]);
    } else {
        out.extend_from_slice(&cycle[from + 1..]);
        out.extend_from_slice(&cycle[..to]);
    }
}

/// The part of `hole` that gluing `from` to `to` closes off, going forward from `from`.
#[inline]
pub(super) fn close_off(hole: &[Edge], from: usize, to: usize, out: &mut Vec<Edge>) {
    between(hole, from, to, out);
    if let Some(last) = out.last_mut() {
        last.add_turns(hole[from].turns());
    }
}

/// Writes the same bytes for every rotation of `hole`, and for no other hole.
pub(super) fn write_key(hole: &[Edge], key: &mut Vec<u8>) {
    let rotation = |last: usize| hole[last + 1..].iter().chain(&hole[..=last]);
    let full = (0..hole.len()).filter(|&at| hole[at].turns() == Edge::FULL);
    let last = full.min_by(|&a, &b| rotation(a).cmp(rotation(b))).unwrap_or(0);
    key.clear();
    for part in [&hole[last + 1..], &hole[..=last]] {
        key.extend(part.iter().flat_map(|edge| edge.0.to_le_bytes()));
    }
}
