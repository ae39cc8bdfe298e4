//! The jigsaw: builds the derivation's diagram in whatever order is most constrained.
//!
//! Draw each step as a piece, with a wire for each letter from where it is produced to where it is
//! consumed. The wires do not cross, and all the orders of independent steps give one picture. The
//! search starts from a frame of the start and the target, picks a loose edge, and tries everything
//! that the edge could be wired to. A wire across a hole cuts it into two independent holes, each
//! of which must balance its own letter counts. `docs/jigsaw.md` has the whole argument.
//!
//! A diagram does not say how long the words along the way are, so the jigsaw ignores a length cap.

mod assemble;
mod cache;
mod filler;
mod hole;
mod menu;
mod pieces;
mod survey;
mod view;

use super::{Search, Verdict};
use crate::bound::CountBound;
use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Move};
use crate::{Config, Proof, Pruning, Reason};
use cache::Cache;
use filler::Filler;
use hole::Edge;
use pieces::{Pieces, RuleSet};
use survey::Survey;

/// The longest boundary of a hole.
const MOST_EDGES: usize = 1024;
const MOST_STEPS: usize = 100;
const LONGEST_SIDE: usize = 64;
const TOO_BIG: Reason = Reason::Needs("shorter words or fewer steps");

/// A turn spends this much just to find its place again, so it is made no shorter.
const SHORTEST_TURN: u64 = 20_000;
const LAST_ROUNDS: u32 = 3;

const MOST_ISLANDS: usize = 6;

/// A place from which to grow the diagram.
struct Root {
    /// The rule whose island this is, or `None` for the frame.
    island_of: Option<usize>,
    hole: Vec<Edge>,
    work: u64,
}

pub(crate) struct Jigsaw<'a> {
    instance: &'a Instance,
    pieces: Pieces<'a>,
    survey: Survey,
    cache: Option<Cache>,
    /// The frame, then the islands that are still undecided.
    roots: Vec<Root>,
    /// The first island gets this fraction of the frame's work.
    island_divisor: u64,
    /// The most pieces that a hole has room for.
    reach: u32,
    /// Only derivations of `least..=most` steps are still being sought.
    least: u32,
    most: u32,
    /// A derivation of `most + 1` steps, if one has been found.
    best: Option<Vec<Move>>,
    /// The share of the frame's last round that is done, once it has begun.
    progress: Option<f64>,
}

/// The most pieces that can be placed before a hole might outgrow [`MOST_EDGES`], or why none can.
pub(crate) fn reach(instance: &Instance) -> Result<u32, Reason> {
    let sides = || instance.rules.iter().map(|rule| [rule.left.len(), rule.right.len()]);
    if instance.rules.len() > RuleSet::BITS as usize
        || sides().flatten().any(|len| len > LONGEST_SIDE)
    {
        return Err(Reason::Needs("at most 64 rules, with sides of at most 64 letters"));
    }
    let ends = [instance.start.len(), instance.target.len()];
    if sides().flatten().chain(ends).any(|len| len == 0) {
        return Err(Reason::Needs("words and sides that are not empty"));
    }
    let growth = sides().map(|[left, right]| left + right).fold(1, usize::max);
    let room = MOST_EDGES.checked_sub(ends[0] + ends[1]).ok_or(TOO_BIG)?;
    Ok((room / growth).min(MOST_STEPS) as u32)
}

impl<'a> Jigsaw<'a> {
    pub fn new(
        instance: &'a Instance,
        counts: &'a CountBound,
        config: &Config,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        let reach = reach(instance)?;
        budget.spend(
            0,
            2000 + 80 * (instance.size() - instance.start.len() - instance.target.len()),
        )?;
        let frame = hole::frame(&instance.start, &instance.target);
        let mut roots = vec![Root { island_of: None, hole: frame.clone(), work: 0 }];
        // Taking turns relies on the cache.
        if config.uses(Pruning::Islands)
            && config.uses(Pruning::HoleCache)
            && instance.max_steps <= reach
        {
            roots.extend(instance.rules.iter().enumerate().map(|(rule, sides)| Root {
                island_of: Some(rule),
                hole: hole::island(&sides.left, &sides.right),
                work: 0,
            }));
            // The rule with the most letters is the likeliest to be unusable.
            roots[1..].sort_by_key(|root| std::cmp::Reverse(root.hole.len()));
        }
        let pieces = Pieces::new(instance, &counts.table);
        // Scarce letters give the frame good places to start from, and then islands seldom win.
        let scarce =
            frame.iter().filter(|edge| edge.class() / 2 != pieces.common_letter).count() as u64;
        Ok(Self {
            instance,
            pieces,
            island_divisor: (1 + 20 * scarce).min(64),
            survey: Survey::new(frame, instance, config),
            cache: config.uses(Pruning::HoleCache).then(Cache::new),
            roots,
            reach,
            least: counts.steps(counts.whole).max(1),
            most: instance.max_steps,
            best: None,
            progress: None,
        })
    }

    /// Whether the frame's rounds have come near the step bound.
    fn is_near_the_end(&self) -> bool {
        self.least + LAST_ROUNDS >= self.most
    }

    /// The root that is furthest behind its share of the work. Each island gets half as much as
    /// the one before, and waits for the end, since it goes straight for the step bound.
    fn next_root(&self) -> usize {
        let ready = if self.is_near_the_end() { self.roots.len().min(1 + MOST_ISLANDS) } else { 1 };
        let charge = |index: usize| match index {
            0 => self.roots[0].work,
            _ => {
                (self.roots[index].work + SHORTEST_TURN / 4) * (self.island_divisor << (index - 1))
            }
        };
        (0..ready).min_by_key(|&index| charge(index)).unwrap_or(0)
    }

    /// Works on one root, and acts on what that proves.
    ///
    /// The frame is searched in rounds of `least` pieces. An island is searched for any derivation
    /// of up to `most` steps that uses its rule; if there is none, the rule is out of play. A rule
    /// that is hard to use is refuted far sooner that way than by meeting it at the bottom of every
    /// branch from the frame.
    fn work_on(&mut self, index: usize, budget: &mut Budget) -> Result<(), Stop> {
        let Root { island_of, ref hole, .. } = self.roots[index];
        let steps = match island_of {
            Some(_) => self.most - 1,
            // The last round settles the one before it as well, unless it succeeds.
            None if self.least + 1 == self.most && self.most <= self.reach => self.most,
            None => self.least,
        };
        let mut filler = Filler {
            pieces: &self.pieces,
            survey: &mut self.survey,
            cache: self.cache.as_mut(),
            spare: Vec::new(),
            progress: 0.0,
        };
        let filled = filler.fill(hole, steps as u8, budget);
        if island_of.is_none() {
            self.progress = Some(filler.progress).filter(|_| filled.is_err() && steps == self.most);
        }
        if filled? {
            let moves = assemble::derivation(
                self.instance,
                &mut filler,
                (hole, island_of),
                steps as u8,
                budget,
            )?;
            self.most = moves.len() as u32 - 1;
            self.best = Some(moves);
            // The question has changed, so what each root has spent says nothing about it.
            self.roots.iter_mut().for_each(|root| root.work = 0);
        } else if let Some(rule) = island_of {
            self.roots.remove(index);
            self.pieces.forbid(rule);
            budget.spend(0, self.pieces.table.work)?;
        } else {
            self.least = steps + 1;
        }
        Ok(())
    }
}

impl Search for Jigsaw<'_> {
    /// A pause abandons the recursion. The cache leads quickly back to the same place.
    fn resume(&mut self, budget: &mut Budget) -> Result<Verdict, Stop> {
        let turn_ends = budget.pause_at;
        while self.least <= self.most {
            if self.least > self.reach {
                return Err(TOO_BIG.into());
            }
            budget.pause_at = turn_ends;
            budget.may_pause()?;
            let (index, began) = (self.next_root(), budget.stats.work);
            let (roots, work) = (self.roots.len(), self.roots[index].work);
            budget.pause_at = began + (work / 4).max(SHORTEST_TURN);
            match self.work_on(index, budget) {
                Err(Stop::GaveUp(reason)) => return Err(reason.into()),
                _ if self.roots.len() == roots => {
                    self.roots[index].work += budget.stats.work - began
                }
                _ => {}
            }
        }
        Ok(self.best.take().map_or(Verdict::None(Proof::SearchedToBound), Verdict::Found))
    }

    fn lower_bound(&self) -> u32 {
        self.least.min(self.most.saturating_add(1))
    }

    fn progress(&self) -> Option<f64> {
        // The earlier rounds come to about a tenth of the last.
        self.is_near_the_end().then(|| 0.1 + 0.9 * self.progress.unwrap_or(0.0))
    }

    fn memory(&self) -> usize {
        self.cache.as_ref().map_or(0, Cache::memory)
    }
}
