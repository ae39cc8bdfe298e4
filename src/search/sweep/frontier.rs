//! The sweep's states, and the order in which they are expanded.
//!
//! It is best-first for as long as that is cheap. Under a low step bound it then *dives*: all that
//! is queued goes on one stack, searched depth first, and finished states are forgotten as needed.

use std::collections::BTreeMap;

use crate::Reason;
use crate::bound::Gap;
use crate::budget::Budget;
use crate::problem::Move;
use crate::store::Arena;

const DIVE_AT_BYTES: usize = 1 << 20;
const FORGET_AT_BYTES: usize = 5 << 20;
pub(super) const ROOT: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub steps: u32,
    pub parent: u32,
    /// The rule and offset of the step from the parent, unless only the cursor moved.
    pub step: Option<(u32, u32)>,
    pub gap: Gap,
}

/// A node's number, and its steps when it was queued.
type Ticket = (u32, u32);

struct Dive {
    /// For each ticket that it began with and has not finished: the weight of those up to it.
    unfinished: Vec<f32>,
    whole_weight: f32,
    forget_at: usize,
}

pub(super) struct Frontier {
    pub nodes: Arena<Node>,
    /// The least total of a derivation through anything queued, as of the last `pop` before a dive.
    pub total: u32,
    /// Tickets at `total`. The last in comes first out, which is quick when the bound is tight.
    now: Vec<Ticket>,
    later: BTreeMap<u32, Vec<Ticket>>,
    later_len: usize,
    may_dive: bool,
    dive: Option<Dive>,
    /// Divides the sizes at which it dives and forgets.
    squeeze: usize,
}

impl Frontier {
    /// A tight `memory_limit` makes it dive and forget sooner.
    pub fn new(may_dive: bool, memory_limit: Option<usize>) -> Self {
        let squeeze = memory_limit.map_or(1, |limit| (8 * FORGET_AT_BYTES).div_ceil(limit.max(1)));
        let (nodes, later) = (Arena::new(), BTreeMap::new());
        Self {
            nodes,
            total: 0,
            now: Vec::new(),
            later,
            later_len: 0,
            may_dive,
            dive: None,
            squeeze,
        }
    }

    pub fn is_diving(&self) -> bool {
        self.dive.is_some()
    }

    /// The share of a dive that is done.
    pub fn progress(&self) -> Option<f64> {
        let Dive { unfinished, whole_weight, .. } = self.dive.as_ref()?;
        Some(f64::from(1.0 - unfinished.last().unwrap_or(&0.0) / whole_weight))
    }

    /// Queues the state `key`, unless it is known to be reachable as cheaply.
    #[inline]
    pub fn push(
        &mut self,
        key: &[u8],
        node: Node,
        total: u32,
        other_bytes: usize,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let id =
            match self.nodes.find_or_add(key, node, other_bytes + self.queue_bytes(), budget)? {
                None => self.nodes.len() - 1,
                Some(id) if self.nodes.value(id).steps <= node.steps => return Ok(()),
                Some(id) => {
                    *self.nodes.value_mut(id) = node;
                    id
                }
            };
        if total <= self.total || self.is_diving() {
            self.now.push((id as u32, node.steps));
        } else {
            self.later.entry(total).or_default().push((id as u32, node.steps));
            self.later_len += 1;
        }
        Ok(())
    }

    /// The next node to expand. Numbers from before the call may no longer be valid.
    #[inline]
    pub fn pop(&mut self, budget: &mut Budget) -> Result<Option<usize>, Reason> {
        match &self.dive {
            None if self.may_dive && self.nodes.memory() * self.squeeze > DIVE_AT_BYTES => {
                self.begin_dive()
            }
            Some(dive) if self.nodes.memory() > dive.forget_at => self.forget(budget)?,
            _ => {}
        }
        loop {
            if let Some((id, steps)) = self.now.pop() {
                if let Some(dive) = &mut self.dive {
                    dive.unfinished.truncate(self.now.len() + 1);
                }
                // A node that has since been reached more cheaply has another ticket.
                if self.nodes.value(id as usize).steps == steps {
                    return Ok(Some(id as usize));
                }
            } else if let Some(next) = self.later.pop_first() {
                (self.total, self.now) = next;
                self.later_len -= self.now.len();
            } else {
                return Ok(None);
            }
        }
    }

    /// Stacks the tickets in a scattered order, so that those done are a fair sample of the rest.
    #[cold]
    fn begin_dive(&mut self) {
        self.now.extend(std::mem::take(&mut self.later).into_values().flatten());
        self.now.sort_unstable_by_key(|&(id, steps)| (id.wrapping_mul(0x9e37_79b9), steps));
        self.later_len = 0;
        let forget_at = FORGET_AT_BYTES / self.squeeze;
        let running_total = |total: &mut f32, &(_, steps): &Ticket| {
            // Each step that is left multiplies a ticket's work by about eight.
            *total += 1.0 / (1u64 << (3 * steps)) as f32;
            Some(*total)
        };
        let unfinished: Vec<f32> = self.now.iter().scan(0.0, running_total).collect();
        self.dive = Some(Dive {
            whole_weight: unfinished.last().map_or(1.0, |&all| all),
            unfinished,
            forget_at,
        });
    }

    /// Keeps what is queued, the way to it, and the quarter or less of the rest that is nearest the
    /// start. A forgotten state may be searched again, which costs time and nothing else.
    #[cold]
    fn forget(&mut self, budget: &mut Budget) -> Result<(), Reason> {
        let old = std::mem::replace(&mut self.nodes, Arena::new());
        let mut needed = vec![false; old.len()];
        for mut id in self.now.iter().map(|&(id, _)| id).chain([ROOT]) {
            while !std::mem::replace(&mut needed[id as usize], true) {
                id = old.value(id as usize).parent;
            }
        }
        let mut depths: Vec<u32> = (0..old.len()).map(|id| old.value(id).steps).collect();
        let (_, &mut too_deep, _) = depths.select_nth_unstable(old.len() / 4);
        let mut numbers = vec![ROOT; old.len()];
        for id in (0..old.len()).filter(|&id| needed[id] || old.value(id).steps < too_deep) {
            numbers[id] = self.nodes.len() as u32;
            self.nodes.find_or_add(old.key(id), *old.value(id), old.memory(), budget)?;
        }
        for id in 0..self.nodes.len() {
            let parent = &mut self.nodes.value_mut(id).parent;
            *parent = numbers[*parent as usize];
        }
        self.now.iter_mut().for_each(|(id, _)| *id = numbers[*id as usize]);
        if let Some(dive) = &mut self.dive {
            dive.forget_at = (FORGET_AT_BYTES / self.squeeze).max(2 * self.nodes.memory());
        }
        budget.spend(0, 10 * old.len() + 40 * self.nodes.len())
    }

    /// The steps that lead to node `id`.
    pub fn moves_to(&self, mut id: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while id != ROOT {
            let node = self.nodes.value(id as usize);
            moves.extend(node.step.map(|(rule, at)| Move { rule: rule as usize, at: at as usize }));
            id = node.parent;
        }
        moves.reverse();
        moves
    }

    /// A queue that has few tickets still costs its place in the map.
    fn queue_bytes(&self) -> usize {
        size_of::<Ticket>() * (self.now.len() + self.later_len) + 96 * self.later.len()
    }

    pub fn memory(&self) -> usize {
        self.nodes.memory() + self.queue_bytes()
    }
}
