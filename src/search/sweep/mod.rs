//! The sweep: a search over derivations that work from left to right.
//!
//! **Leftmost order.** Steps on disjoint parts of a word commute, so some shortest derivation
//! never takes a step wholly to the left of the one before. A cursor sits at the start of the last
//! replacement, and the next occurrence must end after it, or be an insertion at it.
//!
//! **Viable prefix.** In that order, text left of the cursor is final or is the beginning of a
//! left side that a later step completes. So it reads as a prefix of the target followed by `m`
//! proper prefixes of left sides, and at least `m` steps remain. Only rules that the letter
//! counts leave room for can be waited on.
//!
//! Steps do not commute under a length cap, so the sweep ignores the cap.

mod cut;
mod frontier;

use super::{Search, Verdict};
use crate::bound::{CountBound, Gap};
use crate::budget::{Budget, Stop};
use crate::matcher::Automaton;
use crate::problem::{Instance, Move, Orientation, UNBOUNDED};
use crate::{Config, Proof, Pruning, Reason};
use cut::Cut;
use frontier::{Frontier, Node, ROOT};

/// A scan stores its state once in this many letters of the start word, where it can merge with
/// another scan. Without that, each detour would rescan the rest of a long word.
const CHECKPOINT_SPACING: usize = 32;
const MOST_RULES_TO_DEFER: usize = 32;
const EVERY_RULE: u64 = u64::MAX;

/// Whether the sweep may dive. That gives up the order which finds short derivations first, so it
/// suits only problems near the contest's size.
pub(crate) fn is_shallow(instance: &Instance) -> bool {
    instance.max_steps <= 12
        && instance.rules.len() <= 8
        && instance.start.len().max(instance.target.len()) <= 64
}

pub(crate) struct Sweep<'a> {
    instance: Instance,
    orientation: Orientation,
    counts: &'a CountBound,
    viable_prefix: bool,
    is_shallow: bool,
    automaton: Automaton,
    /// The automaton's state after each prefix of the target that has been needed so far.
    target_states: Vec<u32>,
    frontier: Frontier,
    /// Only derivations of at most this many steps are still being sought.
    most: u32,
    /// A derivation of `most + 1` steps, if a dive has found one.
    best: Option<Vec<Move>>,
    bound_was_hit: bool,
    key: Vec<u8>,
}

/// Buffers for one scan.
#[derive(Default)]
struct Scan {
    cut: Cut,
    /// After each waiting letter: the automaton's state, and the least `m`.
    waiting: Vec<(u32, u32)>,
    /// The rules that the scanned node has room for.
    affordable: u64,
    /// Rules whose left sides end at the cursor, with their lengths.
    ending: Vec<(usize, usize)>,
}

impl Scan {
    /// The least `m` for the text before `position`.
    fn owed_before(&self, position: usize) -> u32 {
        position.checked_sub(self.cut.matched + 1).map_or(0, |index| self.waiting[index].1)
    }
}

impl<'a> Sweep<'a> {
    pub fn new(
        original: &Instance,
        orientation: Orientation,
        counts: &'a CountBound,
        config: &Config,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        let instance = original.oriented(orientation);
        let is_shallow = is_shallow(&instance);
        let mut this = Self {
            automaton: Automaton::new(&instance.left_sides()),
            most: instance.max_steps,
            instance,
            orientation,
            counts,
            viable_prefix: config.uses(Pruning::ViablePrefix),
            is_shallow,
            target_states: vec![Automaton::START],
            frontier: Frontier::new(is_shallow, config.memory_limit),
            best: None,
            bound_was_hit: false,
            key: Vec::new(),
        };
        budget.spend(0, 2000 + this.automaton.memory())?;
        let root = Node { steps: 0, parent: ROOT, step: None, gap: counts.whole };
        this.offer(&Cut::default(), (0, None), root, counts.steps(root.gap), budget)?;
        Ok(this)
    }

    /// The rules that fit into a derivation of `total` steps, after `steps` steps that leave `gap`.
    #[inline]
    fn fitting(&self, steps: u32, gap: Gap, total: u32) -> u64 {
        let fits = |&rule: &Gap| steps + self.counts.steps(gap - rule) < total;
        self.counts.rules.iter().rev().fold(0, |set, rule| set << 1 | u64::from(fits(rule)))
    }

    /// The rules that fit within the step bound, where that is likely to leave some out.
    #[inline]
    fn affordable(&mut self, steps: u32, gap: Gap) -> u64 {
        if !self.is_shallow {
            return EVERY_RULE;
        }
        let rules = self.fitting(steps, gap, self.most);
        self.bound_was_hit |= rules + 1 != 1 << self.counts.rules.len();
        rules
    }

    /// Queues `cut`, after an optional rewrite, if `steps_left` more steps are within the bound.
    #[inline]
    fn offer(
        &mut self,
        cut: &Cut,
        (removed, rule): (usize, Option<usize>),
        node: Node,
        steps_left: u32,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let total = node.steps.saturating_add(steps_left);
        if total > self.most || steps_left == UNBOUNDED {
            self.bound_was_hit |= steps_left != UNBOUNDED;
            return budget.spend(0, 10);
        }
        let right = rule.map_or(&[][..], |rule| &self.instance.rules[rule].right);
        cut.write_key(removed, right, &self.instance.start, &mut self.key);
        budget.spend(1, 130 + self.key.len())?;
        self.frontier.push(&self.key, node, total, self.overhead(), budget)
    }

    /// Records `m` for the first waiting letter that has none, at which `state` was reached.
    /// Taking the longest unfinished left side is best, since `m` never falls as text is added.
    #[inline]
    fn note_waiting(&self, scan: &mut Scan, state: u32) {
        let end = scan.cut.matched + scan.waiting.len() + 1;
        let owed = match self.automaton.unfinished(state, scan.affordable) {
            _ if !self.viable_prefix => 0,
            0 => UNBOUNDED,
            len => scan.owed_before(end - len).saturating_add(1),
        };
        scan.waiting.push((state, owed));
    }

    /// `m` for the text before `position`, when only `rules` can be waited on.
    #[inline]
    fn owed_with(&self, scan: &Scan, mut position: usize, rules: u64) -> u32 {
        let mut owed = 0;
        while let Some(index) = position.checked_sub(scan.cut.matched + 1) {
            match self.automaton.unfinished(scan.waiting[index].0, rules) {
                0 => return UNBOUNDED,
                len => (position, owed) = (position - len, owed + 1),
            }
        }
        owed
    }

    /// Loads node `id` and returns the automaton's state at its cursor.
    fn load(&mut self, id: usize, scan: &mut Scan) -> u32 {
        scan.cut.load(self.frontier.nodes.key(id));
        for at in self.target_states.len() - 1..scan.cut.matched {
            let next = self.automaton.next(self.target_states[at], self.instance.target[at]);
            self.target_states.push(next);
        }
        let mut state = self.target_states[scan.cut.matched];
        scan.waiting.clear();
        for index in 0..scan.cut.waiting.len() {
            state = self.automaton.next(state, scan.cut.waiting[index]);
            self.note_waiting(scan, state);
        }
        state
    }

    /// Moves the cursor of node `id` rightward, offering each step that it passes. Returns
    /// whether the node's word is the target.
    fn expand(&mut self, id: usize, scan: &mut Scan, budget: &mut Budget) -> Result<bool, Reason> {
        let node = Node { parent: id as u32, step: None, ..*self.frontier.nodes.value(id) };
        scan.affordable = self.affordable(node.steps, node.gap);
        let mut state = self.load(id, scan);
        budget.spend(0, 80 + 8 * scan.waiting.len())?;
        let mut insertions = Vec::new();
        self.automaton.ending_at(Automaton::START, |rule, _| insertions.push((rule, 0)));
        loop {
            if !insertions.is_empty() && scan.cut.cursor().is_multiple_of(self.instance.width) {
                scan.ending.clone_from(&insertions);
                self.offer_steps(node, scan, budget)?;
            }
            let Some(letter) = scan.cut.advance(&self.instance) else {
                let is_target =
                    scan.waiting.is_empty() && scan.cut.matched == self.instance.target.len();
                return Ok(is_target && node.steps <= self.most);
            };
            budget.spend(0, 25)?;
            state = self.automaton.next(state, letter);
            if !scan.cut.waiting.is_empty() {
                self.note_waiting(scan, state);
            }
            scan.ending.clear();
            self.automaton.ending_at(state, |rule, len| {
                if len > 0 && scan.affordable >> (rule % 64) & 1 == 1 {
                    scan.ending.push((rule, len));
                }
            });
            self.offer_steps(node, scan, budget)?;
            let owed = scan.owed_before(scan.cut.cursor());
            let allowed = if self.frontier.is_diving() { self.most } else { self.frontier.total };
            let checkpoint =
                scan.cut.pushed.is_empty() && scan.cut.consumed.is_multiple_of(CHECKPOINT_SPACING);
            if checkpoint || node.steps.saturating_add(owed) > allowed {
                return self.offer(&scan.cut, (0, None), node, owed, budget).map(|()| false);
            }
        }
    }

    #[inline]
    fn offer_steps(&mut self, from: Node, scan: &Scan, budget: &mut Budget) -> Result<(), Reason> {
        for &(rule, len) in &scan.ending {
            let (at, gap, steps) =
                (scan.cut.cursor() - len, from.gap - self.counts.rules[rule], from.steps + 1);
            let mut owed = scan.owed_before(at);
            if self.is_shallow && owed > 0 && steps.saturating_add(owed) <= self.most {
                let rules = self.affordable(steps, gap);
                owed = self.owed_with(scan, at, rules);
                budget.spend(0, 40)?;
            }
            let (mut steps_left, total) = (self.counts.steps(gap).max(owed), self.frontier.total);
            // A node that waits on rules for which the present total has no room needs a higher one.
            let is_due =
                owed > 0 && steps.saturating_add(steps_left) <= total && !self.frontier.is_diving();
            if is_due && self.counts.rules.len() <= MOST_RULES_TO_DEFER {
                let owed = self.owed_with(scan, at, self.fitting(steps, gap, total));
                steps_left = steps_left.max(owed.min(total + 1 - steps));
                budget.spend(0, 8 * self.counts.rules.len())?;
            }
            let node = Node { steps, step: Some((rule as u32, at as u32)), gap, ..from };
            self.offer(&scan.cut, (len, Some(rule)), node, steps_left, budget)?;
        }
        Ok(())
    }

    fn overhead(&self) -> usize {
        self.automaton.memory() + 4 * self.target_states.len()
    }
}

impl Search for Sweep<'_> {
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        let mut scan = Scan::default();
        while self.frontier.total <= self.most {
            budget.may_pause()?;
            let Some(id) = self.frontier.pop(budget)? else { break };
            if self.expand(id, &mut scan, budget)? {
                let moves = self.frontier.moves_to(id as u32);
                self.most = moves.len() as u32 - 1;
                self.best = Some(self.instance.unorient(self.orientation, moves));
            }
        }
        let proof = if self.bound_was_hit { Proof::SearchedToBound } else { Proof::Exhausted };
        Ok(self.best.take().map_or(Verdict::None(proof), Verdict::Found))
    }

    fn lower_bound(&self) -> u32 {
        self.frontier.total
    }

    fn progress(&self) -> Option<f64> {
        self.frontier.progress()
    }

    fn memory(&self) -> usize {
        self.frontier.memory() + self.overhead()
    }
}
