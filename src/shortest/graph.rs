//! Finds every step that lies on a shortest derivation.

use std::ops::ControlFlow;

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Move};
use crate::search::Search;
use crate::search::breadth::Breadth;
use crate::solver::{Storage, WithSpace};
use crate::word::Space;
use crate::{Problem, Reason, State, Step};

/// The union of all the shortest derivations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// In order of distance from the start, which is first. The target is last.
    pub words: Vec<String>,
    /// In order of distance from the start.
    pub edges: Vec<Edge>,
}

/// A step between two of a [`Graph`]'s words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The index of the word before the step.
    pub from: usize,
    /// The index of the word after it.
    pub to: usize,
    /// The step.
    pub step: Step,
}

/// A word, by whether the backward side stored it and its number there.
type Vertex = (bool, u32);
/// The words before and after a step.
type Link = (Vertex, Vertex, Move);

/// The graph without its words. An edge comes after every edge into its source.
pub(super) struct Skeleton(Vec<Link>);

impl Skeleton {
    /// `instance.max_steps` must be the answer.
    pub fn new(instance: &Instance, most_edges: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let mut result = Ok(Self(Vec::new()));
        for storage in Storage::ladder(State::Auto).iter().filter(|_| instance.max_steps > 0) {
            result = storage.dispatch(Gather { instance, most_edges, budget });
            if !matches!(result, Err(Stop::GaveUp(Reason::DoesNotFit(_)))) {
                break;
            }
        }
        result
    }

    pub fn count(&self, budget: &mut Budget) -> Result<BigUint, Reason> {
        let Some(&(_, target, _)) = self.0.last() else { return Ok(1u8.into()) };
        let mut paths: HashMap<Vertex, BigUint> = HashMap::default();
        paths.insert(self.0[0].0, 1u8.into());
        for &(from, to, _) in &self.0 {
            let through = paths[&from].clone();
            budget.spend(0, 100)?;
            budget.hold(
                size_of_val(&self.0[..]) + paths.len() * (96 + through.bits() as usize / 8),
            )?;
            *paths.entry(to).or_default() += through;
        }
        Ok(paths.remove(&target).unwrap_or_default())
    }

    pub fn spell(&self, problem: &Problem, instance: &Instance) -> Graph {
        let mut graph = Graph { words: vec![problem.start.clone()], edges: Vec::new() };
        let mut numbers: HashMap<Vertex, usize> =
            self.0.first().map(|link| (link.0, 0)).into_iter().collect();
        for &(from, to, step) in &self.0 {
            let (from, step) = (numbers[&from], Step::from_move(instance, step));
            let to = *numbers.entry(to).or_insert_with(|| {
                graph
                    .words
                    .push(step.apply(problem, &graph.words[from]).expect("the search took it"));
                graph.words.len() - 1
            });
            graph.edges.push(Edge { from, to, step });
        }
        graph
    }
}

struct Gather<'a, 'b> {
    instance: &'a Instance,
    most_edges: usize,
    budget: &'a mut Budget<'b>,
}

impl WithSpace for Gather<'_, '_> {
    type Output = Result<Skeleton, Stop>;

    /// Searches from both ends, keeps every step across the last gap, and walks back from those.
    fn call<S: Space + 'static>(self) -> Self::Output {
        let Self { instance, most_edges, budget } = self;
        let too_large = Reason::GraphTooLarge(most_edges);
        let mut search = Breadth::<S>::new(instance, true, budget)?;
        let mut links: Vec<Link> = Vec::new();
        while search.lower_bound() <= instance.max_steps {
            let backward = search.grows_backward();
            // Breaking off would lose the rest of a batch, so the links are checked at pauses.
            budget.pause_at = budget.stats.work + 1_000_000;
            let result = search.expand(budget, |occurrence, far| {
                let (near, far) = ((backward, occurrence.word), (!backward, far as u32));
                let (from, to) = if backward { (far, near) } else { (near, far) };
                links.push((from, to, occurrence.step()));
                ControlFlow::<()>::Continue(())
            });
            budget.pause_at = u64::MAX;
            budget.hold(search.memory() + size_of_val(&links[..]))?;
            match result {
                Err(Stop::GaveUp(reason)) => return Err(reason.into()),
                _ if links.len() > most_edges => return Err(too_large.into()),
                _ => {}
            }
        }
        let across = links.len();
        for backward in [false, true] {
            let (side, opposite) = if backward {
                (&search.backward, &search.forward)
            } else {
                (&search.forward, &search.backward)
            };
            // The links across come first, and after the forward side's turn, last.
            let ends = if backward { &links[links.len() - across..] } else { &links[..] };
            let mut layer: Vec<u32> =
                ends.iter().map(|link| if backward { link.1.1 } else { link.0.1 }).collect();
            let mut occurrences = Vec::new();
            while !layer.is_empty() {
                layer.sort_unstable();
                layer.dedup();
                for id in std::mem::take(&mut layer) {
                    let word = side.words.word(id as usize);
                    occurrences.clear();
                    opposite.successors.list((0, word), &mut occurrences, budget)?;
                    for step in occurrences.iter().map(|occurrence| occurrence.step()) {
                        budget.spend(1, 50 + S::heap_bytes(word))?;
                        let Ok(other) = opposite.successors.apply(word, step) else { continue };
                        let nearer =
                            |&other: &usize| side.depth_of(other) < side.depth_of(id as usize);
                        if let Some(other) = side.words.find(S::hash(&other), &other).filter(nearer)
                        {
                            let (far, near) = ((backward, id), (backward, other as u32));
                            links.push(if backward {
                                (far, near, step)
                            } else {
                                (near, far, step)
                            });
                            layer.push(other as u32);
                        }
                    }
                    budget.hold(search.memory() + size_of_val(&links[..]))?;
                    if links.len() > most_edges {
                        return Err(too_large.into());
                    }
                }
            }
            if !backward {
                links.reverse();
            }
        }
        Ok(Skeleton(links))
    }
}
