//! The sweep: a best-first search over derivations that work from left to right.
//!
//! **Leftmost order.** Steps on disjoint parts of a word commute, so some shortest derivation
//! never takes a step wholly to the left of the one before. A cursor sits at the start of the last
//! replacement, and the next occurrence must end after it, or be an insertion at it.
//!
//! **Viable prefix.** In that order, text left of the cursor is final or is the beginning of a
//! left side that a later step completes. So it reads as a prefix of the target followed by `m`
//! proper prefixes of left sides, and at least `m` steps remain.
//!
//! Steps do not commute under a length cap, so the sweep ignores the cap.

use std::collections::BTreeMap;

use super::{Search, Verdict};
use crate::bound::{CountBound, Gap};
use crate::budget::{Budget, Stop};
use crate::matcher::Automaton;
use crate::problem::{Instance, Move, Orientation, UNBOUNDED};
use crate::store::Arena;
use crate::{Proof, Reason};

/// A scan stores its state once in this many letters of the start word, where it can merge with
/// another scan. Without that, each detour would rescan the rest of a long word.
const CHECKPOINT_SPACING: usize = 32;
const ROOT: u32 = 0;

/// A word and its cursor: `target[..matched] + waiting`, the cursor, `pushed + start[consumed..]`.
///
/// Only the part that differs from both ends is spelt out, so the size of a state does not grow
/// with the length of the words. `matched` is as large, and `consumed` as small, as can be.
#[derive(Default)]
struct Cut {
    matched: usize,
    waiting: Vec<u8>,
    /// Last letter first.
    pushed: Vec<u8>,
    consumed: usize,
}

impl Cut {
    fn load(&mut self, key: &[u8]) {
        let (header, letters) = key.split_at(12);
        let field = |i: usize| u32::from_le_bytes(header.as_chunks().0[i]) as usize;
        let (waiting, pushed) = letters.split_at(field(2));
        (self.matched, self.consumed) = (field(0), field(1));
        waiting.clone_into(&mut self.waiting);
        pushed.clone_into(&mut self.pushed);
    }

    fn cursor(&self) -> usize {
        self.matched + self.waiting.len()
    }

    /// Writes the key of the cut that has `right` in place of the `removed` letters before the
    /// cursor, with the cursor in front of `right`.
    fn write_key(&self, removed: usize, right: &[u8], start: &[u8], key: &mut Vec<u8>) {
        let cursor = self.cursor() - removed;
        let waiting = &self.waiting[..cursor.saturating_sub(self.matched)];
        let same_as_start = if self.pushed.is_empty() {
            let before = start[..self.consumed].iter().rev();
            right.iter().rev().zip(before).take_while(|(a, b)| a == b).count()
        } else {
            0
        };
        let header = [self.matched.min(cursor), self.consumed - same_as_start, waiting.len()];
        key.clear();
        key.extend_from_slice(header.map(|field| (field as u32).to_le_bytes()).as_flattened());
        key.extend_from_slice(waiting);
        key.extend_from_slice(&self.pushed);
        key.extend(right.iter().rev().skip(same_as_start));
    }

    /// Moves the cursor over one letter and returns it.
    fn advance(&mut self, instance: &Instance) -> Option<u8> {
        let letter = self.pushed.pop().or_else(|| {
            instance.start.get(self.consumed).copied().inspect(|_| self.consumed += 1)
        })?;
        if self.waiting.is_empty() && instance.target.get(self.matched) == Some(&letter) {
            self.matched += 1;
        } else {
            self.waiting.push(letter);
        }
        Some(letter)
    }
}

#[derive(Clone, Copy)]
struct Node {
    steps: u32,
    parent: u32,
    /// The rule and offset of the step from the parent, unless only the cursor moved.
    step: Option<(u32, u32)>,
    gap: Gap,
}

pub(crate) struct Sweep<'a> {
    instance: Instance,
    orientation: Orientation,
    counts: &'a CountBound,
    viable_prefix: bool,
    automaton: Automaton,
    /// The automaton's state after each prefix of the target that has been needed so far.
    target_states: Vec<u32>,
    nodes: Arena<Node>,
    /// Nodes and their steps, by the least total of a derivation through them. The last in comes
    /// first out, so the search dives when the bound is tight.
    open: BTreeMap<u32, Vec<(u32, u32)>>,
    open_len: usize,
    total: u32,
    bound_was_hit: bool,
    key: Vec<u8>,
}

/// Buffers for one scan.
#[derive(Default)]
struct Scan {
    cut: Cut,
    /// The least `m` for the text up to each waiting letter.
    owed: Vec<u32>,
    /// Rules whose left sides end at the cursor, with their lengths.
    ending: Vec<(usize, usize)>,
}

impl Scan {
    /// The least `m` for the text before `position`.
    fn owed_before(&self, position: usize) -> u32 {
        position.checked_sub(self.cut.matched + 1).map_or(0, |index| self.owed[index])
    }
}

impl<'a> Sweep<'a> {
    pub fn new(
        original: &Instance,
        orientation: Orientation,
        counts: &'a CountBound,
        viable_prefix: bool,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        let instance = original.oriented(orientation);
        let mut this = Self {
            automaton: Automaton::new(&instance.left_sides()),
            instance,
            orientation,
            counts,
            viable_prefix,
            target_states: vec![Automaton::START],
            nodes: Arena::new(),
            open: BTreeMap::new(),
            open_len: 0,
            total: 0,
            bound_was_hit: false,
            key: Vec::new(),
        };
        budget.spend(0, 2000 + this.automaton.memory())?;
        let root = Node { steps: 0, parent: ROOT, step: None, gap: counts.whole };
        this.offer(&Cut::default(), (0, None), root, counts.steps(root.gap), budget)?;
        Ok(this)
    }

    /// Queues `cut`, after an optional rewrite, unless it is known to be reachable as cheaply.
    fn offer(
        &mut self,
        cut: &Cut,
        (removed, rule): (usize, Option<usize>),
        node: Node,
        steps_left: u32,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let total = (node.steps + steps_left).max(self.total);
        if total > self.instance.max_steps {
            self.bound_was_hit = true;
            return budget.spend(0, 4);
        }
        let right = rule.map_or(&[][..], |rule| &self.instance.rules[rule].right);
        cut.write_key(removed, right, &self.instance.start, &mut self.key);
        budget.spend(1, 90 + self.key.len())?;
        let id = match self.nodes.find_or_add(&self.key, node, self.overhead(), budget)? {
            None => self.nodes.len() - 1,
            Some(id) if self.nodes.value(id).steps <= node.steps => return Ok(()),
            Some(id) => {
                *self.nodes.value_mut(id) = node;
                id
            }
        };
        self.open.entry(total).or_default().push((id as u32, node.steps));
        self.open_len += 1;
        Ok(())
    }

    /// Records `m` for the first waiting letter that has none, at which `state` was reached.
    /// Taking the longest unfinished left side is best, since `m` never falls as text is added.
    fn note_owed(&self, scan: &mut Scan, state: u32) {
        let end = scan.cut.matched + scan.owed.len() + 1;
        scan.owed.push(match self.automaton.unfinished(state) {
            _ if !self.viable_prefix => 0,
            0 => UNBOUNDED,
            len => scan.owed_before(end - len) + 1,
        });
    }

    /// Loads node `id` and returns the automaton's state at its cursor.
    fn load(&mut self, id: usize, scan: &mut Scan) -> u32 {
        scan.cut.load(self.nodes.key(id));
        for at in self.target_states.len() - 1..scan.cut.matched {
            let next = self.automaton.next(self.target_states[at], self.instance.target[at]);
            self.target_states.push(next);
        }
        let mut state = self.target_states[scan.cut.matched];
        scan.owed.clear();
        for index in 0..scan.cut.waiting.len() {
            state = self.automaton.next(state, scan.cut.waiting[index]);
            self.note_owed(scan, state);
        }
        state
    }

    /// Moves the cursor of node `id` rightward, offering each step that it passes. Returns
    /// whether the node's word is the target.
    fn expand(&mut self, id: usize, scan: &mut Scan, budget: &mut Budget) -> Result<bool, Reason> {
        let node = Node { parent: id as u32, step: None, ..*self.nodes.value(id) };
        let mut state = self.load(id, scan);
        budget.spend(0, 40 + 4 * scan.owed.len())?;
        loop {
            scan.ending.clear();
            if scan.cut.cursor() % self.instance.width == 0 {
                self.automaton.ending_at(Automaton::START, |rule, _| scan.ending.push((rule, 0)));
            }
            self.offer_steps(node, scan, budget)?;
            let Some(letter) = scan.cut.advance(&self.instance) else {
                return Ok(scan.owed.is_empty() && scan.cut.matched == self.instance.target.len());
            };
            budget.spend(0, 10)?;
            state = self.automaton.next(state, letter);
            if !scan.cut.waiting.is_empty() {
                self.note_owed(scan, state);
            }
            scan.ending.clear();
            self.automaton
                .ending_at(state, |rule, len| scan.ending.extend((len > 0).then_some((rule, len))));
            self.offer_steps(node, scan, budget)?;
            let owed = scan.owed_before(scan.cut.cursor());
            if owed == UNBOUNDED {
                return Ok(false);
            }
            let checkpoint =
                scan.cut.pushed.is_empty() && scan.cut.consumed % CHECKPOINT_SPACING == 0;
            if checkpoint || node.steps + owed > self.total {
                return self.offer(&scan.cut, (0, None), node, owed, budget).map(|()| false);
            }
        }
    }

    #[inline]
    fn offer_steps(&mut self, from: Node, scan: &Scan, budget: &mut Budget) -> Result<(), Reason> {
        for &(rule, len) in &scan.ending {
            let at = scan.cut.cursor() - len;
            let gap = from.gap - self.counts.rules[rule];
            let step = Some((rule as u32, at as u32));
            let node = Node { steps: from.steps + 1, step, gap, ..from };
            let steps_left = self.counts.steps(gap).max(scan.owed_before(at));
            self.offer(&scan.cut, (len, Some(rule)), node, steps_left, budget)?;
        }
        Ok(())
    }

    fn derivation(&self, mut id: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while id != ROOT {
            let node = self.nodes.value(id as usize);
            moves.extend(node.step.map(|(rule, at)| Move { rule: rule as usize, at: at as usize }));
            id = node.parent;
        }
        moves.reverse();
        self.instance.unorient(self.orientation, moves)
    }

    fn overhead(&self) -> usize {
        // A queue that has few entries still costs its place in the map.
        let queues = 8 * self.open_len + 96 * self.open.len();
        self.automaton.memory() + 4 * self.target_states.len() + queues
    }
}

impl Search for Sweep<'_> {
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        let mut scan = Scan::default();
        while let Some(mut queue) = self.open.first_entry() {
            self.total = *queue.key();
            budget.may_pause()?;
            let Some((id, steps)) = queue.get_mut().pop() else {
                queue.remove();
                continue;
            };
            self.open_len -= 1;
            let superseded = self.nodes.value(id as usize).steps < steps;
            if !superseded && self.expand(id as usize, &mut scan, budget)? {
                return Ok(Verdict::Found(self.derivation(id)));
            }
        }
        Ok(Verdict::None(if self.bound_was_hit {
            Proof::SearchedToBound
        } else {
            Proof::Exhausted
        }))
    }

    fn lower_bound(&self) -> u32 {
        self.total
    }

    fn memory(&self) -> usize {
        self.nodes.memory() + self.overhead()
    }
}
