//! The letter counts of an instance, as vectors.

use crate::problem::Instance;

/// Larger systems are left alone, since the algebra on them cannot be interrupted.
pub(super) const MOST_CELLS: usize = 1 << 13;

pub(super) struct Vectors {
    /// The target's counts less the start's.
    pub gap: Vec<i64>,
    /// The distinct changes that rules make, without the zero vector.
    pub changes: Vec<Vec<i64>>,
}

/// How many more of each symbol `to` has than `from`.
pub(super) fn difference(from: &[u8], to: &[u8], symbols: usize) -> Vec<i64> {
    let mut counts = vec![0; symbols];
    to.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    from.iter().for_each(|&symbol| counts[usize::from(symbol)] -= 1);
    counts
}

impl Vectors {
    /// `None` if the system is too large.
    pub fn new(instance: &Instance) -> Option<Self> {
        let mut changes = std::collections::BTreeSet::new();
        for rule in &instance.rules {
            changes.insert(difference(&rule.left, &rule.right, instance.symbols));
            if changes.len() * instance.symbols > MOST_CELLS {
                return None;
            }
        }
        let changes = changes.into_iter().filter(|change| change.iter().any(|&n| n != 0)).collect();
        Some(Self { gap: difference(&instance.start, &instance.target, instance.symbols), changes })
    }
}
