//! Looks over a hole, and picks the edge with the fewest ways to be dealt with.
//!
//! Any edge would give the right answer, so the estimates here affect only the speed.

use smallvec::SmallVec;

use super::MOST_EDGES;
use super::hole::{Edge, after, before};
use super::pieces::{Pieces, RuleSet};
use crate::bound::{CountTable, Residue, residue};

/// Estimated subtree sizes, in units of attaching one piece.
const FAR_GLUE: [f32; 4] = [4.0, 1.3, 0.45, 0.15];
const OPEN_SEAM: f32 = 8.0;
/// A prime above 64, so that all the rule sets of a contest instance have their own slot.
const CACHED_RULE_SETS: usize = 67;

/// Everything that can be done with one edge.
pub(super) struct Choice {
    pub edge: usize,
    /// The edges that it can be glued to.
    pub partners: SmallVec<[u16; 12]>,
    /// The rules after which the letter counts can still be met.
    pub rules: RuleSet,
}

pub(super) struct Survey {
    /// For each edge code: its residue in the top half, its turns in the bottom half.
    increments: Vec<u32>,
    /// Running totals of `increments` along the hole.
    totals: Box<[u32; MOST_EDGES + 1]>,
    /// The edges before corners with no turn or with two; later, the edges of rare letters.
    marked: Box<[u16; MOST_EDGES + 1]>,
    /// The number of pieces for each class, given a set of rules.
    piece_counts: Vec<(RuleSet, Vec<f32>)>,
    fewest_choices: bool,
}

/// A hole with its running totals and the steps that may be spent on it.
struct View<'a> {
    hole: &'a [Edge],
    totals: &'a [u32],
    table: &'a CountTable,
    steps: u8,
}

impl View<'_> {
    /// Whether edges `a` and `b` can be glued, and if so the lesser bound of the two parts.
    #[inline]
    fn glue(&self, a: usize, b: usize) -> Option<u8> {
        let (hole, low, high) = (self.hole, a.min(b), a.max(b));
        // The boundary must make exactly half a turn between them, so that each part closes.
        let turns = (self.totals[high].wrapping_sub(self.totals[low]) & 0xffff) as usize;
        if !hole[a].fits(hole[b]) || turns != high - low + 1 {
            return None;
        }
        // On each side of the new wire two faces merge, unless they are already the same one.
        let merges = |from: usize, to: usize| {
            after(hole, from) == to
                || hole[from].turns() + hole[before(hole, to)].turns() <= Edge::FULL
        };
        let inner = (self.totals[high].wrapping_sub(self.totals[low + 1]) >> 16) as Residue;
        let bounds = [inner, self.residue().wrapping_sub(inner)].map(|part| self.table.steps(part));
        (merges(a, b) && merges(b, a) && bounds[0] + bounds[1] <= self.steps)
            .then(|| bounds[0].min(bounds[1]))
    }

    /// The estimate for gluing `a` to a distant `b`.
    #[inline]
    fn far_glue(&self, a: usize, b: usize) -> f32 {
        self.glue(a, b)
            .map_or(0.0, |smaller| FAR_GLUE[usize::from(smaller).min(FAR_GLUE.len() - 1)])
    }

    fn residue(&self) -> Residue {
        (self.totals[self.hole.len()] >> 16) as Residue
    }

    fn is_full(&self, at: usize) -> bool {
        self.hole[at].turns() == Edge::FULL
    }
}

impl Survey {
    pub fn new(symbols: usize, fewest_choices: bool) -> Self {
        let increment = |code: usize| {
            let weight = residue(&[(code >> 3) as u8]);
            let signed = if code & 4 == 0 { weight.wrapping_neg() } else { weight };
            u32::from(signed) << 16 | code as u32 & 3
        };
        Self {
            increments: (0..8 * symbols).map(increment).collect(),
            totals: Box::new([0; _]),
            marked: Box::new([0; _]),
            piece_counts: vec![(0, Vec::new()); CACHED_RULE_SETS],
            fewest_choices,
        }
    }

    /// The letters that `hole` wants, less those that it supplies.
    pub fn residue(&self, hole: &[Edge]) -> Residue {
        (hole.iter().fold(0u32, |sum, edge| sum.wrapping_add(self.increments[edge.code()])) >> 16)
            as Residue
    }

    /// `None` if some edge can be neither glued nor attached within `steps`.
    pub fn choose(
        &mut self,
        hole: &[Edge],
        steps: u8,
        pieces: &Pieces,
        table: &CountTable,
    ) -> Option<Choice> {
        let (mut total, mut corners) = (0u32, 0);
        for (at, (edge, sum)) in hole.iter().zip(&mut self.totals[1..]).enumerate() {
            total = total.wrapping_add(self.increments[edge.code()]);
            *sum = total;
            self.marked[corners % MOST_EDGES] = at as u16;
            corners += usize::from(edge.turns() != 1);
        }
        let view = View { hole, totals: &self.totals[..], table, steps };
        let rules = pieces.changes.iter().enumerate().fold(0, |rules, (rule, change)| {
            rules | RuleSet::from(table.steps(view.residue().wrapping_sub(*change)) < steps) << rule
        });
        let corners = &self.marked[..corners];
        let edge = if self.fewest_choices {
            let best = best_at_corners(&view, corners, pieces, rules)?;
            let (cached, counts) =
                &mut self.piece_counts[(rules % CACHED_RULE_SETS as u64) as usize];
            if *cached != rules || counts.is_empty() {
                (*cached, *counts) = (rules, count_pieces(pieces, rules));
            }
            best_among_rare(&view, counts, &mut self.marked, best)?
        } else {
            after(hole, corners.iter().map(|&at| usize::from(at)).rfind(|&at| view.is_full(at))?)
        };
        let candidates = (0..hole.len()).filter(|&other| hole[edge].fits(hole[other]));
        let partners = candidates.filter(|&other| view.glue(edge, other).is_some());
        Some(Choice { edge, partners: partners.map(|other| other as u16).collect(), rules })
    }
}

fn count_pieces(pieces: &Pieces, rules: RuleSet) -> Vec<f32> {
    let count = |class| {
        let usable =
            pieces.fitting(class).per_rule.iter().filter(|&&(rule, _)| rules >> rule & 1 == 1);
        usable.map(|&(_, count)| count).sum::<u32>() as f32
    };
    (0..pieces.classes()).map(count).collect()
}

/// Beside a full corner only a piece held by an end letter fits, so choices are few. But if the
/// two edges there can be glued, the same choice comes up again at the next pair, all along the seam.
#[inline]
fn best_at_corners(
    view: &View,
    corners: &[u16],
    pieces: &Pieces,
    rules: RuleSet,
) -> Option<(f32, usize)> {
    let hole = view.hole;
    let corners = || corners.iter().map(|&at| usize::from(at));
    let count = |set: RuleSet| (set & rules).count_ones() as f32;
    let fitting = |at: usize| pieces.fitting(hole[at].class());
    let mut best = (f32::INFINITY, 0);
    for left in corners().rev().filter(|&at| view.is_full(at)) {
        let right = after(hole, left);
        let (for_left, for_right) = (fitting(left), fitting(right));
        let (left_boxed, right_boxed) = (view.is_full(before(hole, left)), view.is_full(right));
        let mut by_left = count(if left_boxed { for_left.alone } else { for_left.last });
        let mut by_right = count(if right_boxed { for_right.alone } else { for_right.first });
        let mut seam = 0.0;
        let (mut x, mut y) = (left, right);
        while hole[x].fits(hole[y]) && seam < best.0 {
            if hole[before(hole, x)].turns() != 1 || hole[y].turns() != 1 {
                seam += OPEN_SEAM;
                break;
            }
            (x, y) = (before(hole, x), after(hole, y));
            seam += count(fitting(x).last).min(count(fitting(y).first)).max(0.01);
        }
        if left_boxed && hole[left].fits(hole[before(hole, left)]) {
            by_left += OPEN_SEAM;
        }
        if right_boxed && hole[right].fits(hole[after(hole, right)]) {
            by_right += OPEN_SEAM;
        }
        if by_left.min(by_right) + seam >= best.0 {
            continue;
        }
        // A full face can merge only with one that has no turns.
        for flat in corners().filter(|&at| hole[at].turns() == 0) {
            by_left += view.far_glue(left, after(hole, flat));
            by_right += view.far_glue(right, flat);
        }
        let here =
            if by_left <= by_right { (by_left + seam, left) } else { (by_right + seam, right) };
        if here.0 == 0.0 {
            return None;
        } else if here.0 < best.0 {
            best = here;
        }
    }
    Some(best)
}

/// Away from full corners any piece with the right letter fits, so only a letter that few pieces
/// hold can beat `best`.
#[inline]
fn best_among_rare(
    view: &View,
    piece_counts: &[f32],
    rare: &mut [u16; MOST_EDGES + 1],
    mut best: (f32, usize),
) -> Option<usize> {
    let hole = view.hole;
    if piece_counts.iter().all(|&count| count >= best.0) {
        return Some(best.1);
    }
    let mut len = 0;
    for (at, edge) in hole.iter().enumerate() {
        rare[len % MOST_EDGES] = at as u16;
        len += usize::from(piece_counts[edge.class()].min(piece_counts[edge.class() ^ 1]) < best.0);
    }
    let rare = || rare[..len].iter().map(|&at| usize::from(at));
    for at in rare().filter(|&at| !view.is_full(at) && !view.is_full(before(hole, at))) {
        let mut estimate = piece_counts[hole[at].class()];
        for other in rare() {
            if estimate >= best.0 {
                break;
            }
            estimate += view.far_glue(at, other);
        }
        if estimate == 0.0 {
            return None;
        } else if estimate < best.0 {
            best = (estimate, at);
        }
    }
    Some(best.1)
}
