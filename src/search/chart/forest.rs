//! The cheapest parses, shared, and the derivations that they stand for.

use num_bigint::BigUint;

use super::grammar::{Grammar, Symbol};
use crate::Reason;
use crate::budget::Budget;
use crate::problem::Move;

pub(super) type NodeId = u32;

/// One way to build a node out of nodes that were finished before it.
#[derive(Clone, Copy)]
pub(super) enum Way {
    /// No symbols yet.
    Nothing,
    /// A symbol that is never rewritten.
    Kept(Symbol),
    /// A symbol rewritten by this rule; the node is its whole right side.
    Rewritten(u32, NodeId),
    /// Some symbols, then one more.
    Joined(NodeId, NodeId),
}

pub(super) struct Forest {
    /// Each node's steps, and one cheapest way to build it.
    nodes: Vec<(u64, Way)>,
    /// The other cheapest ways, in node order, if they are being kept.
    ties: Option<Vec<(NodeId, Way)>>,
}

impl Forest {
    pub const NOTHING: NodeId = 0;

    pub fn new(keep_ties: bool) -> Self {
        Self { nodes: vec![(0, Way::Nothing)], ties: keep_ties.then(Vec::new) }
    }

    pub fn keeps_ties(&self) -> bool {
        self.ties.is_some()
    }

    #[inline]
    pub fn steps(&self, node: NodeId) -> u64 {
        self.nodes[node as usize].0
    }

    #[inline]
    pub fn steps_of(&self, way: Way) -> u64 {
        match way {
            Way::Nothing | Way::Kept(_) => 0,
            Way::Rewritten(_, body) => self.steps(body).saturating_add(1),
            Way::Joined(left, right) => self.steps(left).saturating_add(self.steps(right)),
        }
    }

    pub fn add(&mut self, way: Way) -> NodeId {
        self.nodes.push((self.steps_of(way), way));
        self.nodes.len() as NodeId - 1
    }

    /// Records `way` for `node` if it is as cheap as the node's own.
    pub fn add_tie(&mut self, node: NodeId, way: Way) {
        let as_cheap = self.steps_of(way) == self.steps(node);
        if let Some(ties) = self.ties.as_mut().filter(|_| as_cheap) {
            ties.push((node, way));
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + self.ties.as_deref().map_or(0, size_of_val)
    }

    /// The leftmost derivation of `root`.
    pub fn derivation(
        &self,
        root: NodeId,
        grammar: &Grammar,
        budget: &mut Budget,
    ) -> Result<Vec<Move>, Reason> {
        // Erasing rules can make a derivation exponentially longer than its forest.
        let steps = u32::try_from(self.steps(root)).map_err(|_| Reason::Memory)? as usize;
        budget.hold(self.memory() + steps * (size_of::<Move>() + size_of::<crate::Step>()))?;
        let (mut moves, mut at, mut stack) = (Vec::with_capacity(steps), 0, vec![root]);
        while let Some(node) = stack.pop() {
            budget.spend(0, 5)?;
            match self.nodes[node as usize].1 {
                Way::Nothing => {}
                Way::Kept(symbol) => at += grammar.widths[symbol as usize],
                Way::Rewritten(rule, body) => {
                    moves.push(Move { rule: rule as usize, at });
                    stack.push(body);
                }
                Way::Joined(left, right) => stack.extend([right, left]),
            }
        }
        Ok(moves)
    }

    /// The number of cheapest derivations of `root`. Neighbouring parts of `a` and `b` steps are
    /// independent, so their steps interleave in `C(a + b, a)` ways.
    pub fn count(&mut self, root: NodeId, budget: &mut Budget) -> Result<BigUint, Reason> {
        let mut held = self.memory();
        let mut ties = self.ties.take().unwrap_or_default();
        ties.sort_by_key(|&(node, _)| node);
        let ways = |node: NodeId| {
            let others = &ties[ties.partition_point(|&(other, _)| other < node)..];
            let others = others.iter().take_while(move |&&(other, _)| other == node);
            others.map(|&(_, way)| way).chain([self.nodes[node as usize].1])
        };
        let mut needed = vec![false; root as usize + 1];
        needed[root as usize] = true;
        for node in (0..=root).rev() {
            for way in ways(node).filter({
                let is_needed = needed[node as usize];
                move |_| is_needed
            }) {
                let parts = match way {
                    Way::Nothing | Way::Kept(_) => [node, node],
                    Way::Rewritten(_, body) => [body, body],
                    Way::Joined(left, right) => [left, right],
                };
                parts.iter().for_each(|&part| needed[part as usize] = true);
            }
        }
        let mut counts = vec![BigUint::ZERO; needed.len()];
        held += size_of_val(counts.as_slice());
        for node in (0..=root).filter(|&node| needed[node as usize]) {
            let mut sum = BigUint::ZERO;
            for way in ways(node) {
                sum += match way {
                    Way::Nothing | Way::Kept(_) => BigUint::from(1u8),
                    Way::Rewritten(_, body) => counts[body as usize].clone(),
                    Way::Joined(left, right) => {
                        let orders = interleavings(self.steps(left), self.steps(right), budget)?;
                        orders * &counts[left as usize] * &counts[right as usize]
                    }
                };
                budget.spend(0, 50 + sum.bits() as usize / 8)?;
            }
            held += sum.bits() as usize / 8;
            budget.hold(held)?;
            counts[node as usize] = sum;
        }
        Ok(counts.swap_remove(root as usize))
    }
}

/// `C(a + b, a)`.
fn interleavings(a: u64, b: u64, budget: &mut Budget) -> Result<BigUint, Reason> {
    (1..=a.min(b)).try_fold(BigUint::from(1u8), |product, i| {
        budget.spend(0, 20 + product.bits() as usize / 8)?;
        Ok(product * (a.max(b) + i) / i)
    })
}
