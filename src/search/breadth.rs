//! Breadth-first search, from the start alone or from both ends. It uses no lower bounds.
//!
//! While the two sides, of radii `a` and `b`, share no word, every derivation has more than
//! `a + b` steps. So the first shared word met while growing one side by a whole layer lies on a
//! derivation of exactly `a + b + 1` steps, and that is a shortest one.

use std::ops::ControlFlow;

use super::layers::{Layers, Mode};
use super::successors::Occurrence;
use super::{Search, Verdict};
use crate::budget::{Budget, Stop};
use crate::problem::Instance;
use crate::word::Space;
use crate::{Proof, Reason};

pub(crate) struct Breadth<S: Space> {
    pub forward: Layers<S>,
    pub backward: Layers<S>,
    both_ends: bool,
    max_steps: u32,
}

impl<S: Space> Breadth<S> {
    /// The start must differ from the target.
    pub fn new(instance: &Instance, both_ends: bool, budget: &mut Budget) -> Result<Self, Reason> {
        Ok(Self {
            forward: Layers::new(instance, false, budget)?,
            backward: Layers::new(instance, true, budget)?,
            both_ends,
            max_steps: instance.max_steps,
        })
    }

    /// Whether the next layer belongs to the backward side. Frontiers change only when a layer is
    /// finished, so the side never changes in mid-layer.
    pub fn grows_backward(&self) -> bool {
        self.both_ends && self.backward.frontier_len() < self.forward.frontier_len()
    }

    /// Grows one side by a layer; see [`Layers::expand`].
    pub fn expand<T>(
        &mut self,
        budget: &mut Budget,
        meet: impl FnMut(Occurrence, usize) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Stop> {
        // Nothing would ever be expanded from the last layer.
        let mode = if self.lower_bound() == self.max_steps { Mode::Probe } else { Mode::Store };
        if self.grows_backward() {
            self.backward.expand(mode, &self.forward, budget, meet)
        } else {
            self.forward.expand(mode, &self.backward, budget, meet)
        }
    }
}

impl<S: Space> Search for Breadth<S> {
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        while self.lower_bound() <= self.max_steps {
            if self.forward.frontier_len() == 0 || self.backward.frontier_len() == 0 {
                return Ok(Verdict::None(Proof::Exhausted));
            }
            let first = |occurrence, id| ControlFlow::Break((occurrence, id));
            if let ControlFlow::Break((link, id)) = self.expand(budget, first)? {
                let near = link.word as usize;
                let (before, after) = if self.grows_backward() { (id, near) } else { (near, id) };
                let mut moves = self.forward.steps_back_from(before);
                moves.reverse();
                moves.push(link.step());
                moves.extend(self.backward.steps_back_from(after));
                return Ok(Verdict::Found(moves));
            }
        }
        Ok(Verdict::None(Proof::SearchedToBound))
    }

    fn lower_bound(&self) -> u32 {
        self.forward.radius() + self.backward.radius() + 1
    }

    fn memory(&self) -> usize {
        self.forward.memory() + self.backward.memory()
    }
}
