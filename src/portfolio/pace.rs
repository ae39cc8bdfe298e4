//! Compares searches by the work that each took to reach the same lower bound.

/// Less work than this is mostly set-up, and says nothing about a search.
const NOISE: u64 = 2_000;
/// A search with a good bound needs fewer than this to reach the answer.
const LABOURING_BOUNDS: usize = 5;

/// How one search has got on.
pub(super) struct Pace {
    /// Each lower bound that it has reached, with the work that took.
    milestones: Vec<(u32, u64)>,
    work: u64,
    patience: u64,
    pub tail: f64,
}

impl Pace {
    /// As in a [`Bid`](crate::engine::Bid).
    pub fn new(patience: u64, tail: f64) -> Self {
        Self { milestones: Vec::new(), work: 0, patience, tail }
    }

    /// Notes the latest bound with the work that it took, and the work so far.
    pub fn record(&mut self, (bound, proved_at): (u32, u64), work: u64) {
        self.work = work;
        if self.milestones.last().is_none_or(|&(reached, _)| bound > reached) {
            self.milestones.push((bound, proved_at));
        }
    }

    /// Whether it has had to raise its bound again and again, which seldom ends soon.
    pub fn is_labouring(&self) -> bool {
        self.milestones.len() >= LABOURING_BOUNDS
    }

    pub fn is_judged(&self) -> bool {
        !self.milestones.is_empty() && self.work >= self.patience
    }

    /// What `bound` cost it, or is expected to if that is its next and it can be judged.
    fn cost(&self, bound: u32) -> Option<f64> {
        let index = self.milestones.partition_point(|&(reached, _)| reached < bound);
        match (self.milestones.get(index), self.milestones.last()) {
            (Some(&(_, work)), _) => Some((work + NOISE) as f64),
            (None, Some(&(reached, _))) if bound - reached == 1 && self.is_judged() => {
                Some((self.work + NOISE) as f64 * self.tail)
            }
            (None, _) => None,
        }
    }

    /// How many times the best in `field` it needs for its next bound, weighted by the same for its
    /// last. It is 1 while the search is too young to be judged, and infinite before it has begun.
    pub fn lag<'a>(&self, field: impl Iterator<Item = &'a Self> + Clone) -> f64 {
        let Some(&(bound, _)) = self.milestones.last() else { return f64::INFINITY };
        let behind = |bound: u32| {
            let own = self.cost(bound).filter(|_| self.is_judged());
            own.map_or(1.0, |own| {
                own / field.clone().filter_map(|other| other.cost(bound)).fold(own, f64::min)
            })
        };
        // The power 3/4, by square roots, which give the same bits on every machine.
        let root = behind(bound).sqrt();
        behind(bound.saturating_add(1)) * root * root.sqrt()
    }
}
