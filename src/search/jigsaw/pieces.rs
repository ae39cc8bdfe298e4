//! The rules, cut as pieces that can be attached to an edge of a hole.

use std::borrow::Cow;

use super::hole::{self, Class, Edge};
use crate::bound::{CountTable, Residue, change};
use crate::problem::{Instance, Rewrite};

/// A set of rules, one bit each.
pub(super) type RuleSet = u64;

/// The results of [`Pieces::capacity`] so far.
pub(super) type Capacities = foldhash::HashMap<(Residue, u8), u32>;

/// One rule, held by one letter of one of its sides.
pub(super) struct Piece {
    pub rule: usize,
    /// Whether the held letter is on the right side.
    pub by_right: bool,
    /// Letters of the held side that come before and after the held one, along the hole.
    pub letters_before: usize,
    pub letters_after: usize,
    /// The piece's other edges, which take the place of the edge that it is attached to.
    pub outline: Vec<Edge>,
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
        out.clear();
        hole::between(hole, at, at, out);
        out[hole.len() - 2].add_turns(u16::from(self.letters_before > 0));
        out.extend_from_slice(&self.outline);
        let last = out.len() - 1;
        out[last].add_turns(hole[at].turns() + u16::from(self.letters_after > 0));
    }
}

pub(super) struct Pieces<'a> {
    by_class: Vec<Vec<Piece>>,
    /// The change in letter counts that each rule makes.
    changes: Vec<Residue>,
    /// The letter that the rules hold most of. The others are scarce.
    pub common_letter: usize,
    /// How many scarce letters each rule holds.
    scarce: Vec<u32>,
    /// The rules that may still be part of an answer.
    pub allowed: RuleSet,
    /// What the allowed rules can add up to.
    pub table: Cow<'a, CountTable>,
}

impl<'a> Pieces<'a> {
    pub fn new(instance: &Instance, table: &'a CountTable) -> Self {
        let mut by_class: Vec<Vec<Piece>> = (0..2 * instance.symbols).map(|_| Vec::new()).collect();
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
                    by_class[Edge::new(letter, by_right, 0).class()].push(piece);
                }
            }
        }
        let changes: Vec<Residue> = instance.rules.iter().map(change).collect();
        let allowed = (0..changes.len()).fold(0, |set, rule| set | 1 << rule);
        let held = |letter: &usize| by_class[2 * letter].len() + by_class[2 * letter + 1].len();
        let common_letter = (0..instance.symbols).max_by_key(held).unwrap_or(0);
        let scarce = |rule: &Rewrite| {
            rule.left
                .iter()
                .chain(&rule.right)
                .filter(|&&c| usize::from(c) != common_letter)
                .count() as u32
        };
        let scarce = instance.rules.iter().map(scarce).collect();
        Self { by_class, changes, common_letter, scarce, allowed, table: Cow::Borrowed(table) }
    }

    #[inline]
    pub fn fitting(&self, class: Class) -> &[Piece] {
        &self.by_class[class]
    }

    /// The allowed rules after which a hole with `residue` can still balance within `steps`.
    #[inline]
    pub fn affordable(&self, residue: Residue, steps: u8) -> RuleSet {
        let table = &*self.table;
        let affordable = |change: &Residue| table.steps(residue.wrapping_sub(*change)) < steps;
        self.allowed
            & self
                .changes
                .iter()
                .rev()
                .fold(0, |set, change| set << 1 | RuleSet::from(affordable(change)))
    }

    /// The most scarce letters on any `steps` or fewer pieces that could balance `residue`.
    pub fn capacity(&self, residue: Residue, steps: u8, known: &mut Capacities) -> u32 {
        if let Some(&capacity) = known.get(&(residue, steps)) {
            return capacity;
        }
        let rules = self.affordable(residue, steps);
        let after = |rule: usize| {
            self.scarce[rule]
                + self.capacity(residue.wrapping_sub(self.changes[rule]), steps - 1, known)
        };
        let capacity = (0..self.changes.len())
            .filter(|rule| rules >> rule & 1 == 1)
            .map(after)
            .max()
            .unwrap_or(0);
        known.insert((residue, steps), capacity);
        capacity
    }

    pub fn classes(&self) -> usize {
        self.by_class.len()
    }

    /// Takes `rule` out of play, which also tightens the letter counts.
    pub fn forbid(&mut self, rule: usize) {
        self.allowed &= !(1 << rule);
        let allowed =
            self.changes.iter().enumerate().filter(|&(rule, _)| self.allowed >> rule & 1 == 1);
        self.table =
            Cow::Owned(self.table.with_changes(allowed.map(|(_, &change)| change).collect()));
    }
}
