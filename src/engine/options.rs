//! The settings that the built-in engines take their own options from.

use super::Algorithm;
use crate::named::named_enum;

named_enum! {
    /// How a word is stored.
    State {
        /// Packed while words fit, then on the heap.
        Auto = "auto",
        /// A boxed slice.
        Heap = "heap",
        /// A `SmallVec`: inline up to 32 letters, then on the heap.
        Small = "small",
        /// A `Copy` string of at most 20 letters.
        Fixed20 = "fixed20",
        /// Letters packed into an integer of 64, 128 or 256 bits.
        Packed = "packed",
    }
}

named_enum! {
    /// A pruning rule that can be switched off to measure it. None changes an answer.
    Pruning {
        /// Drops rules whose letters, or pairs of neighbouring letters, can never appear or never go.
        DeadRules = "dead-rules",
        /// Cuts out long stretches that lie between letters which no rule touches.
        IdleText = "idle-text",
        /// Bounds the steps left by the letters still to be gained and lost.
        LetterCounts = "letter-counts",
        /// In the sweep, bounds the steps left by the text left of the cursor.
        ViablePrefix = "viable-prefix",
        /// Searches the mirror image too, and in the sweep the inverse as well.
        Orientations = "orientations",
        /// In the jigsaw, branches where there are fewest choices.
        FewestChoices = "fewest-choices",
        /// In the jigsaw, drops a hole with more unpaired edges than its pieces could hold.
        Unpaired = "unpaired-edges",
        /// In the jigsaw, remembers what each hole costs.
        HoleCache = "hole-cache",
        /// In the jigsaw, starts from one use of a rule, to prove that the rule cannot be used.
        Islands = "islands",
        /// In the automata search, builds the last layer of each side only where it is looked at.
        LazyLayers = "lazy-layers",
        /// In the automata search, takes two steps between the sides, and not one.
        LongBridges = "long-bridges",
        /// In the automata search between two runs of one letter, makes some step touch the first.
        Anchor = "anchor",
    }
}

impl Pruning {
    /// The algorithm on which its effect is measured.
    pub fn affects(self) -> Algorithm {
        match self {
            Self::ViablePrefix | Self::Orientations => Algorithm::Sweep,
            Self::LazyLayers | Self::LongBridges | Self::Anchor => Algorithm::Automata,
            Self::DeadRules
            | Self::IdleText
            | Self::LetterCounts
            | Self::FewestChoices
            | Self::Unpaired
            | Self::HoleCache
            | Self::Islands => Algorithm::Jigsaw,
        }
    }
}

/// The part of a [`Config`](crate::Config) that engines look at.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub state: State,
    pub without: &'a [Pruning],
    /// Divides every cache size and threshold.
    pub squeeze: usize,
}

impl Settings<'_> {
    pub const DEFAULT: Self = Self { state: State::Auto, without: &[], squeeze: 1 };

    pub fn uses(self, pruning: Pruning) -> bool {
        !self.without.contains(&pruning)
    }
}
