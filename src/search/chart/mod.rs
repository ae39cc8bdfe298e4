//! Minimum-cost Earley parsing, for rules whose left sides are single symbols.
//!
//! Such a derivation is a forest over the start word whose leaves spell the target, and its steps
//! are the inner nodes. The chart finds the cheapest forest in at most cubic time.
//!
//! Within a column, entries are finished latest origin first and then cheapest first. An entry
//! depends only on entries earlier in that order, so unit rules and cycles need no special case.

mod forest;
mod grammar;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry as Slot;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::{Search, Verdict};
use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Orientation, UNBOUNDED};
use crate::{Proof, Reason};
use forest::{Forest, NodeId, Way};
pub(crate) use grammar::Grammar;
use grammar::Symbol;

/// What has been derived between an origin and the current column.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Part {
    /// Ordered first, because a symbol can extend a prefix at no cost.
    Symbol(Symbol),
    /// The first `done` symbols of a right side. The start word counts as one more right side.
    Prefix { rule: u32, done: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Entry {
    origin: u32,
    part: Part,
}

/// A prefix that needs `symbol` next.
#[derive(Clone, Copy)]
struct Waiter {
    symbol: Symbol,
    origin: u32,
    rule: u32,
    done: u32,
    node: NodeId,
}

enum Best {
    Open(u64, Way),
    Finished(NodeId),
}

/// The entries of the current column, waiting their turn.
#[derive(Default)]
struct Agenda {
    best: HashMap<Entry, Best>,
    order: BinaryHeap<(u32, Reverse<(u64, Part)>)>,
    ties: Vec<(Entry, Way)>,
}

pub(crate) struct Chart<'a> {
    grammar: &'a Grammar,
    max_steps: u64,
    bound_was_hit: bool,
    rules_of: Vec<Vec<u32>>,
    /// The cheapest way to erase each symbol.
    erased: Vec<Option<NodeId>>,
    /// The last column in which each symbol's rules were started.
    predicted: Vec<u32>,
    forest: Forest,
    agenda: Agenda,
    /// Column by column; each finished column is sorted by symbol.
    waiters: Vec<Waiter>,
    column_starts: Vec<usize>,
    /// The whole start word, derived up to the current column.
    whole: Option<NodeId>,
}

impl<'a> Chart<'a> {
    pub fn new(
        instance: &Instance,
        grammar: &'a Grammar,
        keep_ties: bool,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        let symbols = grammar.widths.len();
        let mut rules_of = vec![Vec::new(); symbols];
        for (&(head, _), rule) in grammar.rules.iter().zip(0..) {
            rules_of[head as usize].push(rule);
        }
        let mut this = Self {
            grammar,
            max_steps: if instance.max_steps == UNBOUNDED {
                u64::MAX
            } else {
                instance.max_steps.into()
            },
            bound_was_hit: false,
            rules_of,
            erased: vec![None; symbols],
            predicted: vec![u32::MAX; symbols],
            forest: Forest::new(keep_ties),
            agenda: Agenda::default(),
            waiters: Vec::new(),
            column_starts: vec![0],
            whole: None,
        };
        this.find_erasures(budget)?;
        this.propose(0, Part::Prefix { rule: this.start_rule(), done: 0 }, Way::Nothing);
        Ok(this)
    }

    fn start_rule(&self) -> u32 {
        self.grammar.rules.len() as u32
    }

    fn body(&self, rule: u32) -> &'a [Symbol] {
        self.grammar.rules.get(rule as usize).map_or(&self.grammar.start, |(_, body)| body)
    }

    fn column(&self) -> u32 {
        self.column_starts.len() as u32 - 1
    }

    /// Knuth's generalisation of Dijkstra's algorithm: a rule erases its left side once every
    /// symbol on its right can be erased.
    fn find_erasures(&mut self, budget: &mut Budget) -> Result<(), Reason> {
        let rules = &self.grammar.rules;
        let empty = (0..self.start_rule()).filter(|&rule| self.body(rule).is_empty());
        let mut ready: BinaryHeap<_> =
            empty.map(|rule| Reverse((0, rule, Forest::NOTHING))).collect();
        if ready.is_empty() {
            return Ok(());
        }
        let mut missing: Vec<usize> = rules.iter().map(|(_, body)| body.len()).collect();
        let mut uses = vec![Vec::new(); self.erased.len()];
        for ((_, body), rule) in rules.iter().zip(0u32..) {
            body.iter().for_each(|&symbol| uses[symbol as usize].push(rule));
        }
        while let Some(Reverse((_, rule, body))) = ready.pop() {
            let (head, way) = (rules[rule as usize].0 as usize, Way::Rewritten(rule, body));
            if let Some(node) = self.erased[head] {
                self.forest.add_tie(node, way);
                continue;
            }
            self.erased[head] = Some(self.forest.add(way));
            budget.spend(1, 20 * uses[head].len())?;
            for &user in &uses[head] {
                missing[user as usize] -= 1;
                if missing[user as usize] == 0 {
                    let parts =
                        rules[user as usize].1.iter().filter_map(|&s| self.erased[s as usize]);
                    let body =
                        parts.fold(Forest::NOTHING, |l, r| self.forest.add(Way::Joined(l, r)));
                    ready.push(Reverse((self.forest.steps(body), user, body)));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn propose(&mut self, origin: u32, part: Part, way: Way) {
        let (entry, steps) = (Entry { origin, part }, self.forest.steps_of(way));
        if steps > self.max_steps {
            self.bound_was_hit = true;
            return;
        }
        match self.agenda.best.entry(entry) {
            Slot::Vacant(slot) => drop(slot.insert(Best::Open(steps, way))),
            Slot::Occupied(mut slot) => match *slot.get() {
                Best::Open(known, _) if steps < known => drop(slot.insert(Best::Open(steps, way))),
                Best::Open(known, _) if steps == known && self.forest.keeps_ties() => {
                    return self.agenda.ties.push((entry, way));
                }
                _ => return,
            },
        }
        self.agenda.order.push((origin, Reverse((steps, part))));
    }

    /// Draws the consequences of an entry that can get no cheaper. Returns how many there were.
    fn finish(&mut self, Entry { origin, part }: Entry, node: NodeId) -> usize {
        let (rule, done) = match part {
            Part::Prefix { rule, done } => (rule, done),
            Part::Symbol(symbol) => {
                let column =
                    self.column_starts[origin as usize]..self.column_starts[origin as usize + 1];
                let first = column.start
                    + self.waiters[column.clone()].partition_point(|w| w.symbol < symbol);
                let len = self.waiters[first..column.end].partition_point(|w| w.symbol == symbol);
                for index in first..first + len {
                    let Waiter { origin, rule, done, node: before, .. } = self.waiters[index];
                    self.propose(
                        origin,
                        Part::Prefix { rule, done: done + 1 },
                        Way::Joined(before, node),
                    );
                }
                return len;
            }
        };
        let column = self.column();
        let Some(&symbol) = self.body(rule).get(done as usize) else {
            match self.grammar.rules.get(rule as usize) {
                None => self.whole = Some(node),
                Some(&(head, _)) if origin < column => {
                    self.propose(origin, Part::Symbol(head), Way::Rewritten(rule, node));
                }
                // A symbol that derives nothing is stepped over by `erased` instead.
                Some(_) => {}
            }
            return 1;
        };
        let rules = self.rules_of[symbol as usize].len();
        if rules > 0 || self.grammar.target.get(column as usize) == Some(&symbol) {
            self.waiters.push(Waiter { symbol, origin, rule, done, node });
        }
        if let Some(erased) = self.erased[symbol as usize] {
            self.propose(origin, Part::Prefix { rule, done: done + 1 }, Way::Joined(node, erased));
        }
        if std::mem::replace(&mut self.predicted[symbol as usize], column) == column {
            return 1;
        }
        for index in 0..rules {
            let rule = self.rules_of[symbol as usize][index];
            self.propose(column, Part::Prefix { rule, done: 0 }, Way::Nothing);
        }
        1 + rules
    }

    /// Fills the chart, and returns the cheapest forest if there is one.
    fn parse(&mut self, budget: &mut Budget) -> Result<Option<NodeId>, Stop> {
        loop {
            budget.may_pause()?;
            if let Some((origin, Reverse((_, part)))) = self.agenda.order.pop() {
                let entry = Entry { origin, part };
                if let Some(best) = self.agenda.best.get_mut(&entry)
                    && let Best::Open(_, way) = *best
                {
                    let node = self.forest.add(way);
                    *best = Best::Finished(node);
                    let consequences = self.finish(entry, node);
                    budget.spend(1, 60 + 15 * consequences)?;
                    budget.hold(self.memory())?;
                }
                continue;
            }
            for (entry, way) in self.agenda.ties.drain(..) {
                if let Some(&Best::Finished(node)) = self.agenda.best.get(&entry) {
                    self.forest.add_tie(node, way);
                }
            }
            let column = self.column();
            let Some(&symbol) = self.grammar.target.get(column as usize) else {
                return Ok(self.whole);
            };
            self.waiters[self.column_starts[column as usize]..].sort_by_key(|waiter| waiter.symbol);
            self.column_starts.push(self.waiters.len());
            self.agenda.best.clear();
            self.whole = None;
            self.propose(column, Part::Symbol(symbol), Way::Kept(symbol));
        }
    }

    /// The number of shortest derivations. The chart must have been made to keep ties.
    pub fn count(&mut self, budget: &mut Budget) -> Result<BigUint, Stop> {
        let root = self.parse(budget)?;
        Ok(root.map_or(Ok(BigUint::ZERO), |root| self.forest.count(root, budget))?)
    }
}

impl Search for Chart<'_> {
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        let Some(root) = self.parse(budget)? else {
            let proof = if self.bound_was_hit { Proof::SearchedToBound } else { Proof::Exhausted };
            return Ok(Verdict::None(proof));
        };
        budget.proved(self.forest.steps(root).min(u64::from(UNBOUNDED)) as u32);
        let mut moves = self.forest.derivation(root, self.grammar, budget)?;
        if let Orientation { inverse: true, .. } = self.grammar.orientation {
            moves.reverse();
        }
        Ok(Verdict::Found(moves))
    }

    fn lower_bound(&self) -> u32 {
        0
    }

    fn memory(&self) -> usize {
        let Agenda { best, order, ties } = &self.agenda;
        let agenda =
            best.capacity() * 48 + size_of_val(order.as_slice()) + size_of_val(ties.as_slice());
        self.forest.memory() + size_of_val(self.waiters.as_slice()) + agenda
    }
}
