//! The rules, cut as pieces that can be attached to an edge of a hole.

use super::hole::{self, Class, Edge};
use crate::bound::{Residue, residue};
use crate::problem::Instance;

/// A set of rules, one bit each.
pub(super) type RuleSet = u64;

/// One rule, held by one letter of one of its sides.
pub(super) struct Piece {
    pub rule: usize,
    /// Whether the held letter is on the right side.
    pub by_right: bool,
    /// Letters of the held side that come before and after the held one, along the hole.
    pub letters_before: usize,
    pub letters_after: usize,
    /// The piece's other edges, which take the place of the edge that it is attached to.
    outline: Vec<Edge>,
}

impl Piece {
    /// A held side that goes on past the held letter puts a turn in the neighbouring face.
    #[inline]
    pub fn fits(&self, hole: &[Edge], at: usize) -> bool {
        (self.letters_before == 0 || hole[hole::before(hole, at)].turns() < Edge::FULL)
            && (self.letters_after == 0 || hole[at].turns() < Edge::FULL)
    }

    /// What is left of `hole` once this piece is attached to edge `at`.
    #[inline]
    pub fn attach(&self, hole: &[Edge], at: usize, out: &mut Vec<Edge>) {
        hole::between(hole, at, at, out);
        out[hole.len() - 2].add_turns(u16::from(self.letters_before > 0));
        out.extend_from_slice(&self.outline);
        let last = out.len() - 1;
        out[last].add_turns(hole[at].turns() + u16::from(self.letters_after > 0));
    }
}

/// The pieces that attach to one class of edge.
#[derive(Default)]
pub(super) struct Fitting {
    pub pieces: Vec<Piece>,
    /// The rules that have a piece with no letters before the held one, none after, and neither.
    pub first: RuleSet,
    pub last: RuleSet,
    pub alone: RuleSet,
    /// How many pieces each rule has, for the rules that have any.
    pub per_rule: Vec<(usize, u32)>,
}

pub(super) struct Pieces {
    by_class: Vec<Fitting>,
    /// The change in letter counts that each rule makes.
    pub changes: Vec<Residue>,
}

impl Pieces {
    pub fn new(instance: &Instance) -> Self {
        let mut by_class: Vec<Fitting> =
            (0..2 * instance.symbols).map(|_| Fitting::default()).collect();
        for (rule, sides) in instance.rules.iter().enumerate() {
            // Wanted letters run backward along a hole, so they meet the rule mirrored and inverted.
            let mirrored = |side: &[u8]| side.iter().rev().copied().collect::<Vec<u8>>();
            let (left, right) = (mirrored(&sides.left), mirrored(&sides.right));
            for (by_right, held, other) in
                [(false, &sides.left, &sides.right), (true, &right, &left)]
            {
                let other = hole::run(other.iter().copied(), by_right);
                let back = hole::run(held.iter().rev().copied(), !by_right);
                for (offset, &letter) in held.iter().enumerate() {
                    let (letters_before, letters_after) = (offset, held.len() - 1 - offset);
                    let rest = hole::run(held[offset + 1..].iter().rev().copied(), !by_right);
                    let outline = [&back[held.len() - offset..], &other, &rest].concat();
                    let piece = Piece { rule, by_right, letters_before, letters_after, outline };
                    by_class[Edge::new(letter, by_right, 0).class()].add(piece);
                }
            }
        }
        let change = |left, right| residue(right).wrapping_sub(residue(left));
        Self {
            by_class,
            changes: instance.rules.iter().map(|r| change(&r.left, &r.right)).collect(),
        }
    }

    #[inline]
    pub fn fitting(&self, class: Class) -> &Fitting {
        &self.by_class[class]
    }

    pub fn classes(&self) -> usize {
        self.by_class.len()
    }
}

impl Fitting {
    fn add(&mut self, piece: Piece) {
        let (first, last) = (piece.letters_before == 0, piece.letters_after == 0);
        self.first |= RuleSet::from(first) << piece.rule;
        self.last |= RuleSet::from(last) << piece.rule;
        self.alone |= RuleSet::from(first && last) << piece.rule;
        match self.per_rule.last_mut() {
            Some((rule, count)) if *rule == piece.rule => *count += 1,
            _ => self.per_rule.push((piece.rule, 1)),
        }
        self.pieces.push(piece);
    }
}
