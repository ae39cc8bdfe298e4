//! What can be done with the edges of one hole, and roughly what each choice would cost.
//!
//! Any edge would give the right answer, so the estimates affect only the speed. An estimate is
//! zero only if the edge has no way at all.

use smallvec::SmallVec;

use super::MOST_EDGES;
use super::hole::{self, Class, Edge, after, before};
use super::menu::Menu;
use super::pieces::Pieces;
use crate::bound::Residue;

/// Estimated sizes of subtrees, where attaching one piece is about 1. They were fitted to hunted
/// instances. A cut is the cheaper, the more steps its smaller part takes from the larger.
const CUT: [f32; 4] = [5.0, 0.6, 0.35, 0.15];
const OPEN_SEAM: f32 = 7.0;
const SEAM_STEP: (f32, f32) = (0.13, 0.83);
const LANDING: f32 = 3.0;

/// Positions in a hole. Whether one is added cannot be predicted, so nothing branches on it.
pub(super) struct Places {
    pub at: Box<[u16; MOST_EDGES]>,
}

impl Places {
    pub fn new() -> Self {
        Self { at: Box::new([0; _]) }
    }

    #[inline(always)]
    fn select(
        &mut self,
        places: impl Iterator<Item = usize>,
        keep: impl Fn(usize) -> bool,
    ) -> &[u16] {
        let mut len = 0;
        for at in places {
            self.at[len % MOST_EDGES] = at as u16;
            len += usize::from(keep(at));
        }
        &self.at[..len]
    }
}

/// A hole with its running totals and the steps that may be spent on it.
pub(super) struct View<'a> {
    pub hole: &'a [Edge],
    pub totals: &'a [u32; MOST_EDGES + 1],
    /// The edges before corners with two turns, and with none.
    pub full: &'a [u16],
    pub flat: &'a [u16],
    pub pieces: &'a Pieces<'a>,
    pub menu: &'a Menu,
    /// The frame, if the hole is an island that is not yet joined to it.
    pub outside: &'a [Edge],
    /// Of the hole and the outside together.
    pub residue: Residue,
    pub steps: u8,
    pub work: usize,
}

/// Up to 64 edges of a hole, so that a set of them is one word.
struct Group<'a> {
    places: &'a [u16],
    /// The members at each winding, modulo 16.
    levels: [u64; 16],
    supplied: u64,
    wanted: u64,
}

impl Group<'_> {
    #[inline(always)]
    fn edge(&self, index: u32) -> usize {
        self.places[index as usize].into()
    }
}

/// An edge, and the estimated size of the search that follows from choosing it.
#[derive(Clone, Copy)]
struct Candidate {
    size: f32,
    edge: usize,
}

impl View<'_> {
    /// How many half turns the boundary has made on reaching edge `at`.
    #[inline(always)]
    fn winding(&self, at: usize) -> i32 {
        (self.totals[at] & 0xffff) as i32 - at as i32
    }

    #[inline(always)]
    fn is_full(&self, at: usize) -> bool {
        self.hole[at].turns() == Edge::FULL
    }

    /// Whether edges `a` and `b` can be glued, and if so the lesser bound of the two parts.
    #[inline(always)]
    fn glue(&self, a: usize, b: usize) -> Option<u8> {
        let (hole, low, high) = (self.hole, a.min(b), a.max(b));
        // One half turn closes the part between them. On an island, three the other way close the rest.
        let half_turns = self.winding(high) - self.winding(low);
        let rest_closes = (half_turns == -3) & !self.outside.is_empty();
        let mut inner = (self.totals[high].wrapping_sub(self.totals[low + 1]) >> 16) as Residue;
        if rest_closes {
            inner = inner.wrapping_add(
                self.residue.wrapping_sub((self.totals[hole.len()] >> 16) as Residue),
            );
        }
        let table = &self.pieces.table;
        let (inner, outer) = (table.steps(inner), table.steps(self.residue.wrapping_sub(inner)));
        // Most pairs fail, for no predictable reason, so these tests share one branch.
        let possible = hole[a].fits(hole[b])
            & ((half_turns == 1) | rest_closes)
            & (inner + outer <= self.steps);
        // On each side of the new wire two faces merge, unless they are already the same one.
        let merges = |from, to| {
            after(hole, from) == to || hole::can_merge(hole[from], hole[before(hole, to)])
        };
        (possible && merges(a, b) && merges(b, a)).then_some(inner.min(outer))
    }

    /// The estimate for gluing `a` to a distant `b`.
    #[inline(always)]
    fn cut(&mut self, a: usize, b: usize) -> f32 {
        self.work += 9;
        self.glue(a, b).map_or(0.0, |smaller| CUT[usize::from(smaller).min(CUT.len() - 1)])
    }

    /// The edges of the frame that edge `at` of an island can be glued to.
    fn landings(&self, at: usize) -> impl Iterator<Item = usize> {
        let (edge, previous, frame) =
            (self.hole[at], self.hole[before(self.hole, at)], self.outside);
        (0..frame.len()).filter(move |&other| {
            edge.fits(frame[other])
                && hole::can_merge(edge, frame[before(frame, other)])
                && hole::can_merge(frame[other], previous)
        })
    }

    /// The estimates for attaching a piece to the edges left and right of a full corner. Only a
    /// piece held by an end letter fits there.
    #[inline(always)]
    fn attachments(&self, left: usize) -> [f32; 2] {
        let (hole, right) = (self.hole, after(self.hole, left));
        let [for_left, for_right] = [left, right].map(|at| self.menu.sizes(hole[at].class()));
        [
            for_left[2 | usize::from(self.is_full(before(hole, left)))],
            for_right[1 | usize::from(self.is_full(right)) << 1],
        ]
    }

    /// The estimate for gluing the edge on one `side` of a full corner far away. A full face can
    /// merge only with one that has no turns, and the frame has none such.
    #[inline(always)]
    fn cuts(&mut self, left: usize, side: usize) -> f32 {
        let (hole, mut size) = (self.hole, 0.0);
        for flat in self.flat.iter().map(|&at| usize::from(at)) {
            let (edge, partner) =
                if side == 0 { (left, after(hole, flat)) } else { (after(hole, left), flat) };
            size += self.cut(edge, partner);
        }
        size
    }

    /// Whether an edge beside a full corner has no way at all. Most holes end like that.
    #[inline(always)]
    pub fn has_dead_corner(&mut self) -> bool {
        self.full.iter().rev().map(|&at| usize::from(at)).any(|left| {
            self.work += 12;
            let (mismatch, sizes) =
                (!self.hole[left].fits(self.hole[after(self.hole, left)]), self.attachments(left));
            (0..2).any(|side| mismatch & (sizes[side] == 0.0) && self.cuts(left, side) == 0.0)
        })
    }

    /// Improves on `best` with an edge beside the full corner after `left`, if it can. Choices are
    /// few there, but if the two edges can be glued the same choice comes up all along the seam.
    #[inline(always)]
    fn try_corner(&mut self, left: usize, best: &mut Candidate) {
        let (hole, attachments) = (self.hole, self.attachments(left));
        let least = attachments[0].min(attachments[1]);
        let (mut x, mut y, mut seam) = (left, after(hole, left), 0.0);
        self.work += 25;
        while hole[x].fits(hole[y]) && least + seam < best.size {
            if hole[before(hole, x)].turns() != 1 || hole[y].turns() != 1 {
                seam += OPEN_SEAM;
                break;
            }
            (x, y) = (before(hole, x), after(hole, y));
            let pieces =
                self.menu.sizes(hole[x].class())[2].min(self.menu.sizes(hole[y].class())[1]);
            seam += SEAM_STEP.0 + SEAM_STEP.1 * pieces;
            self.work += 6;
        }
        for (side, edge) in [left, after(hole, left)].into_iter().enumerate() {
            if attachments[side] + seam < best.size {
                let size = attachments[side] + seam + self.cuts(left, side);
                if size < best.size {
                    *best = Candidate { size, edge };
                }
            }
        }
    }

    /// The edges whose class is `chosen`, unless there are too many for a bit each.
    #[inline(always)]
    fn group<'p>(
        &mut self,
        places: &'p mut Places,
        chosen: impl Fn(Class) -> bool,
    ) -> Option<Group<'p>> {
        let hole = self.hole;
        let places = places.select(0..hole.len(), |at| chosen(hole[at].class()));
        self.work += 40 + hole.len() + 3 * places.len();
        if places.len() > 64 {
            return None;
        }
        let mut group = Group { places, levels: [0; _], supplied: 0, wanted: 0 };
        for (index, at) in places.iter().map(|&at| usize::from(at)).enumerate() {
            group.levels[self.winding(at) as usize % 16] |= 1 << index;
            group.wanted |= (hole[at].class() as u64 % 2) << index;
            group.supplied |= (!hole[at].class() as u64 % 2) << index;
        }
        Some(group)
    }

    /// The members of `group` whose windings let them be glued to member `index`.
    #[inline(always)]
    fn facing(&self, group: &Group, index: u32) -> u64 {
        let (winding, earlier) = (self.winding(group.edge(index)), (1 << index) - 1);
        let level = |winding: i32| group.levels[winding as usize % 16];
        let across =
            |turns: i32| level(winding - turns) & earlier | level(winding + turns) & !earlier;
        across(1) | if self.outside.is_empty() { 0 } else { across(-3) }
    }

    /// Whether the scarce edges that cannot be glued in pairs outnumber `capacity`, the most scarce
    /// letters that the remaining pieces can hold. Each of those edges needs one to itself.
    #[inline(always)]
    pub fn has_too_many_unpaired(&mut self, capacity: u32, places: &mut Places) -> bool {
        let common = self.pieces.common_letter;
        let Some(group) = self.group(places, |class| class / 2 != common) else { return false };
        let pairs_needed = (group.places.len() as u32).saturating_sub(capacity).div_ceil(2);
        // There are no more pairs than supplied edges that have a partner, nor than wanted ones.
        [group.supplied, group.wanted].into_iter().any(|mut untested| {
            let (mut paired, mut possible) = (0, untested.count_ones());
            while paired < pairs_needed && possible >= pairs_needed {
                let index = untested.trailing_zeros();
                untested &= untested - 1;
                let mut partners = self.facing(&group, index);
                while partners != 0
                    && self.cut(group.edge(index), group.edge(partners.trailing_zeros())) == 0.0
                {
                    partners &= partners - 1;
                }
                self.work += 10;
                (paired, possible) =
                    if partners == 0 { (paired, possible - 1) } else { (paired + 1, possible) };
            }
            possible < pairs_needed
        })
    }

    /// Improves on `best` with an edge of `class`, if it can. Away from full corners any piece with
    /// the right letter fits, so this pays only for a letter that few pieces hold.
    #[inline(always)]
    fn try_class(&mut self, class: Class, places: &mut Places, best: &mut Candidate) {
        let attachments = self.menu.sizes(class)[0];
        let Some(group) = self.group(places, |other| other / 2 == class / 2) else { return };
        let mut candidates = if class.is_multiple_of(2) { group.supplied } else { group.wanted };
        // The newest piece's edges are last, and come first: they keep the search in one place.
        while candidates != 0 && attachments < best.size {
            let index = candidates.ilog2();
            candidates ^= 1 << index;
            let (edge, mut partners, mut size) =
                (group.edge(index), self.facing(&group, index), attachments);
            self.work += 15 + self.outside.len();
            if !self.outside.is_empty() {
                size += LANDING * self.landings(edge).count() as f32;
            }
            while partners != 0 && size < best.size {
                size += self.cut(edge, group.edge(partners.trailing_zeros()));
                partners &= partners - 1;
            }
            if size < best.size {
                *best = Candidate { size, edge };
            }
        }
    }

    #[inline(always)]
    pub fn best_at_corner(&mut self, left: usize) -> Option<usize> {
        let mut best = Candidate { size: f32::INFINITY, edge: 0 };
        self.try_corner(left, &mut best);
        (best.size > 0.0).then_some(best.edge)
    }

    /// `None` if some edge turns out to have no way at all.
    #[inline(always)]
    pub fn best_edge(&mut self, same_letter: &mut Places) -> Option<usize> {
        let mut best = Candidate { size: f32::INFINITY, edge: 0 };
        for &left in self.full.iter().rev() {
            self.try_corner(left.into(), &mut best);
        }
        let mut tried = 0;
        for &class in &self.menu.cheapest_first {
            if self.menu.sizes(class)[0] >= best.size || tried == 2 {
                break;
            }
            self.work += 10 + self.hole.len() / 8;
            if self.hole.iter().fold(false, |any, edge| any | (edge.class() == class)) {
                self.try_class(class, same_letter, &mut best);
                tried += 1;
            }
        }
        (best.size > 0.0).then_some(best.edge)
    }

    #[inline(always)]
    pub fn partners(&mut self, edge: usize) -> SmallVec<[u16; 12]> {
        let (hole, mut partners) = (self.hole, SmallVec::new());
        let (previous, next) = (before(hole, edge), after(hole, edge));
        let mut consider = |other: usize| {
            if self.glue(edge, other).is_some() {
                partners.push(other as u16);
            }
        };
        let by_corner = self.is_full(edge) || self.is_full(previous);
        if by_corner {
            let far = self
                .flat
                .iter()
                .map(|&at| if self.is_full(edge) { after(hole, at.into()) } else { at.into() });
            far.filter(|&other| other != previous && other != next).for_each(&mut consider);
            [previous, next][usize::from(previous == next)..].iter().copied().for_each(consider);
        } else {
            (0..hole.len()).filter(|&other| hole[edge].fits(hole[other])).for_each(consider);
            partners.extend(self.landings(edge).map(|other| (hole.len() + other) as u16));
        }
        self.work += if by_corner { 90 } else { 90 + 2 * hole.len() };
        partners
    }
}
