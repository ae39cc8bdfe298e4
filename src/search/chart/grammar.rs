//! Recognises rules that are context-free, once letters are grouped into symbols.

use foldhash::{HashMap, HashSet};

use crate::matcher::{Automaton, Matcher};
use crate::problem::{Instance, Orientation};

pub(super) type Symbol = u32;

/// An instance in which every left side is one symbol. Rules keep their indices.
pub(crate) struct Grammar {
    pub(super) orientation: Orientation,
    pub(super) start: Vec<Symbol>,
    pub(super) target: Vec<Symbol>,
    pub(super) rules: Vec<(Symbol, Vec<Symbol>)>,
    /// Each symbol's length in bytes. Symbols below 256 are single bytes.
    pub(super) widths: Vec<usize>,
}

impl Grammar {
    /// Reads the instance as a grammar, or else its inverse.
    pub fn new(instance: &Instance) -> Option<Self> {
        let rules = || instance.rules.iter().map(|r| (r.left.as_slice(), r.right.as_slice()));
        let (start, target) = (&instance.start, &instance.target);
        Self::group(Orientation::FORWARD, start, target, rules().collect()).or_else(|| {
            Self::group(
                Orientation::BACKWARD,
                target,
                start,
                rules().map(|(l, r)| (r, l)).collect(),
            )
        })
    }

    /// Makes each left side one symbol. That keeps the meaning if, in every derivable word, the
    /// occurrences of left sides are exactly those symbols: none overlap in the start or in a
    /// right side, and none can ever straddle two neighbouring symbols.
    fn group(
        orientation: Orientation,
        start: &[u8],
        target: &[u8],
        rules: Vec<(&[u8], &[u8])>,
    ) -> Option<Self> {
        let mut texts: Vec<&[u8]> = BYTES.chunks(1).collect();
        let mut groups: HashMap<&[u8], Symbol> = HashMap::default();
        let mut heads = Vec::with_capacity(rules.len());
        for &(left, _) in &rules {
            heads.push(match left {
                [] => return None,
                &[byte] => Symbol::from(byte),
                _ => *groups.entry(left).or_insert_with(|| {
                    texts.push(left);
                    texts.len() as Symbol - 1
                }),
            });
        }
        let mut distinct = heads.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let needles: Vec<&[u8]> = distinct.iter().map(|&head| texts[head as usize]).collect();
        let automaton = Automaton::new(&needles);
        let split = |word: &[u8]| {
            let (mut symbols, mut done, mut disjoint) = (Vec::with_capacity(word.len()), 0, true);
            automaton.find_all(word, |needle, at| {
                disjoint &= at >= done;
                if disjoint {
                    symbols.extend(word[done..at].iter().map(|&byte| Symbol::from(byte)));
                    symbols.push(distinct[needle]);
                    done = at + needles[needle].len();
                }
            });
            symbols.extend(word[done..].iter().map(|&byte| Symbol::from(byte)));
            disjoint.then_some(symbols)
        };
        let bodies = rules.iter().map(|&(_, right)| split(right));
        let grammar = Self {
            orientation,
            start: split(start)?,
            rules: heads
                .into_iter()
                .zip(bodies)
                .map(|(h, b)| Some((h, b?)))
                .collect::<Option<_>>()?,
            // No derivable word has overlaps, so such a target becomes a symbol that nothing derives.
            target: split(target).unwrap_or_else(|| vec![texts.len() as Symbol]),
            widths: texts.iter().map(|text| text.len()).chain([1]).collect(),
        };
        (groups.is_empty() || !grammar.can_straddle(&texts)).then_some(grammar)
    }

    /// Whether two bytes that are adjacent inside a left side might meet across two symbols.
    fn can_straddle(&self, texts: &[&[u8]]) -> bool {
        let first = |symbol: &Symbol| texts[*symbol as usize][0];
        let last = |symbol: &Symbol| texts[*symbol as usize][texts[*symbol as usize].len() - 1];
        let inner: HashSet<(u8, u8)> =
            texts.iter().flat_map(|text| text.windows(2)).map(|pair| (pair[0], pair[1])).collect();
        let (mut new_first, mut new_last) = (ByteMap::default(), ByteMap::default());
        for (head, body) in &self.rules {
            // An erased symbol lets any two neighbours meet.
            let (Some(front), Some(back)) = (body.first(), body.last()) else { return true };
            new_first.entry(first(head)).or_default().insert(first(front));
            new_last.entry(last(head)).or_default().insert(last(back));
        }
        let words = self.rules.iter().map(|(_, body)| body).chain([&self.start]);
        let mut queue: Vec<(u8, u8)> = words
            .flat_map(|word| word.windows(2))
            .map(|two| (last(&two[0]), first(&two[1])))
            .collect();
        let mut seen = HashSet::default();
        while let Some((left, right)) = queue.pop() {
            if inner.contains(&(left, right)) {
                return true;
            } else if seen.insert((left, right)) {
                queue.extend(new_last.get(&left).into_iter().flatten().map(|&byte| (byte, right)));
                queue.extend(new_first.get(&right).into_iter().flatten().map(|&byte| (left, byte)));
            }
        }
        false
    }
}

type ByteMap = HashMap<u8, HashSet<u8>>;

static BYTES: [u8; 256] = {
    let (mut bytes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        bytes[byte] = byte as u8;
        byte += 1;
    }
    bytes
};
