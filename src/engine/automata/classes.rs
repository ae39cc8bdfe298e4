//! Splits a layer by letter counts or by length, since only words that agree in those can meet.

use std::ops::Sub;

use crate::bound::{Gap, LetterCounts};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::system::{Symbol, System};

/// What a word still lacks of the target, in the respects by which layers are split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub gap: Gap,
    pub len: isize,
}

impl Sub for Class {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { gap: self.gap - other.gap, len: self.len - other.len }
    }
}

impl Class {
    pub fn plus(self, other: Self) -> Self {
        self - (Self::default() - other)
    }
}

/// The rewrites that change a class in the same way.
pub(super) type Group = u32;

/// A set of groups. Some may share a bit.
pub(super) type Groups = u32;

pub(super) fn bit(group: Group) -> Groups {
    1 << (group % Groups::BITS)
}

/// The classes of one question, and which of them can lie on a derivation.
pub(crate) struct Classes<'a> {
    /// `None` if layers are not split by letter counts.
    counts: Option<&'a LetterCounts>,
    max_steps: u32,
    /// The target's length, if layers are split by length.
    target_len: Option<isize>,
    /// A class whose `len` is less than this holds words over the length cap.
    least_len: isize,
    pub(super) of_start: Class,
    /// What each group takes off a class.
    pub(super) changes: Table<Class>,
    /// Each rewrite's group.
    pub(super) groups: Table<Group>,
}

impl<'a> Classes<'a> {
    /// `lens` are those of the start and the target.
    pub fn new(
        system: &System,
        lens: [usize; 2],
        (max_steps, max_len): (u32, usize),
        counts: Option<&'a LetterCounts>,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let cap = isize::try_from(max_len).ok();
        let class = |gap: Option<Gap>, len: isize| Class {
            gap: gap.unwrap_or_default(),
            len: if cap.is_some() { len } else { 0 },
        };
        let change = |index: usize| {
            class(counts.map(|counts| counts.rewrites[index]), system.rewrite(index).growth())
        };
        let all = 0..system.rewrites().len();
        let mut changes = Table::collect(all.clone().map(change), meter)?;
        changes.sort_unstable();
        changes.dedup();
        let group = |index| changes.partition_point(|&other| other < change(index)) as Group;
        Ok(Self {
            counts,
            max_steps,
            target_len: cap.map(|_| lens[1] as isize),
            least_len: cap.map_or(isize::MIN, |cap| lens[1] as isize - cap),
            of_start: class(counts.map(|counts| counts.whole), lens[1] as isize - lens[0] as isize),
            groups: Table::collect(all.map(group), meter)?,
            changes,
        })
    }

    pub(super) fn of(&self, word: &[Symbol]) -> Class {
        Class {
            gap: self.counts.map(|counts| counts.gap(word)).unwrap_or_default(),
            len: self.target_len.map_or(0, |len| len - word.len() as isize),
        }
    }

    /// The class after a step of `group`, taken `backward` or not.
    pub(super) fn after(&self, class: Class, group: Group, backward: bool) -> Class {
        let change = self.changes[group as usize];
        if backward { class.plus(change) } else { class - change }
    }

    pub(super) fn is_within_cap(&self, class: Class) -> bool {
        class.len >= self.least_len
    }

    /// Whether the letter counts let a word that is `steps` from one end reach the other in time.
    pub(super) fn is_within_reach(&self, class: Class, steps: u32, backward: bool) -> bool {
        let gap = if backward { self.of_start.gap - class.gap } else { class.gap };
        self.counts.is_none_or(|counts| steps.saturating_add(counts.closing(gap)) <= self.max_steps)
    }
}
