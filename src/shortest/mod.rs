//! All the shortest derivations at once: how many there are, and the graph that they form.

mod dot;
mod graph;
mod reorder;

use num_bigint::BigUint;

use crate::budget::{Budget, Stop};
use crate::problem::Instance;
use crate::search::chart::{Chart, Grammar};
use crate::{Answer, Derivation, Outcome, Problem, Reason, Solver};
pub use graph::{Edge, Graph};

impl Solver<'_> {
    /// Solves `problem` and counts its shortest derivations. Two steps differ if their rules,
    /// directions or positions do, even when they give the same word.
    ///
    /// ```
    /// use strew::{Problem, Solver};
    ///
    /// let problem = Problem::new("aaa", "bbb", [("a", "b")]);
    /// let (answer, count) = Solver::default().count(&problem).result?;
    /// assert_eq!((answer.steps(), count), (Some(3), 6u8.into()));
    /// # Ok::<(), strew::GaveUp>(())
    /// ```
    pub fn count(&self, problem: &Problem) -> Outcome<(Answer, BigUint)> {
        self.then_all(problem, |instance, _, budget| {
            // Under a cap, some orders of independent steps may be forbidden.
            match Grammar::new(instance).filter(|_| instance.max_len == usize::MAX) {
                Some(grammar) => Chart::new(instance, &grammar, true, budget)?.count(budget),
                None => Ok(graph::Skeleton::new(instance, usize::MAX, budget)?.count(budget)?),
            }
        })
    }

    /// Solves `problem` and gathers every word and step of its shortest derivations. Gives up if
    /// there are more than `most_edges` steps. The graph is empty if there is no answer.
    ///
    /// ```
    /// use strew::{Problem, Solver};
    ///
    /// let problem = Problem::new("aa", "bb", [("a", "b")]);
    /// let (_, graph) = Solver::default().graph(&problem, 100).result?;
    /// assert_eq!((graph.words.len(), graph.edges.len()), (4, 4));
    /// assert!(graph.dot(&problem).to_string().starts_with("digraph"));
    /// # Ok::<(), strew::GaveUp>(())
    /// ```
    pub fn graph(&self, problem: &Problem, most_edges: usize) -> Outcome<(Answer, Graph)> {
        self.then_all(problem, |instance, derivation, budget| {
            if derivation.len() > most_edges
                || reorder::exceeds(problem, derivation, self.config().max_len, most_edges)
            {
                return Err(Reason::GraphTooLarge(most_edges).into());
            }
            Ok(graph::Skeleton::new(instance, most_edges, budget)?.spell(problem, instance))
        })
    }

    /// Finds the answer, then runs `job` with the answer as its step bound and no rule dropped.
    fn then_all<T: Default>(
        &self,
        problem: &Problem,
        job: impl FnOnce(&Instance, &Derivation, &mut Budget) -> Result<T, Stop>,
    ) -> Outcome<(Answer, T)> {
        self.metered(|budget| {
            let answer = self.answer(problem, budget)?;
            let Some(derivation) = answer.derivation() else { return Ok((answer, T::default())) };
            match job(
                &Instance { max_steps: derivation.len() as u32, ..self.instance(problem) },
                derivation,
                budget,
            ) {
                Ok(all) => Ok((answer, all)),
                Err(Stop::GaveUp(reason)) => Err::<_, Reason>(reason),
                Err(Stop::Paused) => unreachable!("only a race pauses a search"),
            }
        })
    }
}
