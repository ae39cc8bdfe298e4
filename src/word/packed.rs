//! Words packed into one integer: first symbol in the lowest bits, and a 1 above the last.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use ethnum::U256;

use super::{Sides, Space};
use crate::matcher::{Automaton, Matcher};

/// Past this many rules, unpacking the word for an automaton beats trying each rule in turn.
const MOST_DIRECT_RULES: usize = 24;

/// An unsigned integer that can hold a word.
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Send
    + 'static
    + From<u8>
    + Not<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The width in bits.
    const BITS: u32;

    /// The positions of the lowest and of the highest 1.
    fn lowest_and_highest(self) -> (u32, u32);

    /// The 64 bits from `64 * index` up.
    fn limb(self, index: u32) -> u64;
}

macro_rules! impl_bits {
    ($($integer:ty: $low:expr),*) => {$(
        impl Bits for $integer {
            const BITS: u32 = <$integer>::BITS;

            #[inline]
            fn lowest_and_highest(self) -> (u32, u32) {
                (self.trailing_zeros(), <$integer>::BITS - 1 - self.leading_zeros())
            }

            #[inline]
            fn limb(self, index: u32) -> u64 {
                $low(self >> (64 * index))
            }
        }
    )*};
}
impl_bits!(u64: u64::from, u128: |bits| bits as u64, U256: U256::as_u64);

/// Rules compiled for words packed into a `B`.
pub struct PackedSpace<B> {
    symbol_bits: u32,
    /// Turns a division by `symbol_bits` into a multiplication.
    reciprocal: u32,
    /// The lowest bit of every symbol's field.
    fields: B,
    /// The highest bit of every whole field, and the other bits of those fields.
    tops: B,
    below_tops: B,
    rules: Vec<PackedRule<B>>,
    /// Each symbol, repeated in every field.
    repeated: Vec<B>,
    automaton: Option<Automaton>,
}

struct PackedRule<B> {
    left: Box<[u8]>,
    left_bits: u32,
    right_bits: u32,
    /// Without the top 1. Unused if it is too long to fit.
    right: B,
}

impl<B: Bits> PackedSpace<B> {
    /// The longest word over `symbols` symbols that fits.
    pub fn capacity(symbols: usize) -> usize {
        ((B::BITS - 1) / symbol_bits(symbols)) as usize
    }

    #[inline]
    fn bits_to_symbols(&self, bits: u32) -> usize {
        ((bits * self.reciprocal) >> 16) as usize
    }

    fn unpack(&self, word: B) -> impl Iterator<Item = u8> {
        let (bits, mask) = (self.symbol_bits, (1 << self.symbol_bits) - 1);
        (0..self.len(&word) as u32).map(move |at| ((word >> (at * bits)).limb(0) & mask) as u8)
    }

    /// Matches without unpacking. XOR with a repeated symbol zeroes the fields that hold it; a
    /// start position survives while every field compared for it is zero.
    #[inline(always)]
    fn find_directly(&self, word: B, symbol_bits: u32, mut found: impl FnMut(usize, usize)) {
        let (zero, one) = (B::from(0), B::from(1));
        let used = word.lowest_and_highest().1;
        let all_equal = |differ: B| match symbol_bits {
            1 => !differ,
            2 => !(differ | differ >> 1),
            // Subtracting a field's lower bits from its top bit clears that, unless they are zero.
            _ => ((self.tops - (differ & self.below_tops)) & !differ) >> ((symbol_bits - 1) % 8),
        };
        for (index, rule) in self.rules.iter().enumerate() {
            let Some(last_start) = used.checked_sub(rule.left_bits) else { continue };
            let mut starts = self.fields & (!zero >> (B::BITS - 1 - last_start));
            let mut rest = word;
            for symbols in rule.left.chunks(4) {
                let mut differ = zero;
                for &symbol in symbols {
                    differ = differ | (rest ^ self.repeated[usize::from(symbol)]);
                    rest = rest >> (symbol_bits % 16);
                }
                starts = starts & all_equal(differ);
                if starts == zero {
                    break;
                }
            }
            while starts != zero {
                found(index, self.bits_to_symbols(starts.lowest_and_highest().0));
                starts = starts & (starts - one);
            }
        }
    }
}

fn symbol_bits(symbols: usize) -> u32 {
    symbols.next_power_of_two().trailing_zeros().max(1)
}

fn pack<B: Bits>(top: u8, word: &[u8], symbol_bits: u32) -> B {
    word.iter().rev().fold(B::from(top), |bits, &symbol| bits << symbol_bits | B::from(symbol))
}

impl<B: Bits> Space for PackedSpace<B> {
    type Word = B;

    fn new(rules: &[Sides<'_>], symbols: usize) -> Self {
        let bits = symbol_bits(symbols);
        let fields = (0..B::BITS.div_ceil(bits)).fold(B::from(0), |f, _| f << bits | B::from(1));
        let tops = fields << (bits - 1);
        let repeat = |symbol: usize| {
            let set = (0..bits).filter(|bit| symbol >> bit & 1 == 1);
            set.fold(B::from(0), |all, bit| all | fields << bit)
        };
        let side_bits = |side: &[u8]| (side.len() * bits as usize).min(B::BITS as usize) as u32;
        let compile = |&(left, right): &Sides<'_>| PackedRule {
            left: left.into(),
            left_bits: side_bits(left),
            right_bits: side_bits(right),
            right: pack(0, right, bits),
        };
        let automaton = (rules.len() > MOST_DIRECT_RULES)
            .then(|| Automaton::new(&rules.iter().map(|&(left, _)| left).collect::<Vec<_>>()));
        Self {
            symbol_bits: bits,
            reciprocal: (1u32 << 16).div_ceil(bits),
            fields,
            tops,
            below_tops: tops - (tops >> (bits - 1)),
            rules: rules.iter().map(compile).collect(),
            repeated: (0..symbols).map(repeat).collect(),
            automaton,
        }
    }

    fn encode(&self, word: &[u8]) -> Option<B> {
        (word.len() <= self.bits_to_symbols(B::BITS - 1)).then(|| pack(1, word, self.symbol_bits))
    }

    fn decode(&self, word: &B) -> Vec<u8> {
        self.unpack(*word).collect()
    }

    #[inline]
    fn len(&self, word: &B) -> usize {
        self.bits_to_symbols(word.lowest_and_highest().1)
    }

    #[inline]
    fn find_all(&self, word: &B, found: impl FnMut(usize, usize)) {
        match (&self.automaton, self.symbol_bits) {
            (Some(automaton), _) => {
                let mut bytes = [0; 256];
                bytes.iter_mut().zip(self.unpack(*word)).for_each(|(byte, symbol)| *byte = symbol);
                automaton.find_all(&bytes[..self.len(word)], found);
            }
            // Constant shifts are much cheaper on the wide integers.
            (None, 1) => self.find_directly(*word, 1, found),
            (None, 2) => self.find_directly(*word, 2, found),
            (None, bits) => self.find_directly(*word, bits, found),
        }
    }

    #[inline]
    fn splice(&self, &word: &B, rule: usize, at: usize) -> Option<B> {
        let rule = &self.rules[rule];
        if word.lowest_and_highest().1 - rule.left_bits + rule.right_bits >= B::BITS {
            return None;
        }
        let at = at as u32 * self.symbol_bits;
        let before = word & !(!B::from(0) << at);
        Some(before | (word >> (at + rule.left_bits) << rule.right_bits | rule.right) << at)
    }

    /// One folded multiplication for each limb, and one more to spread the last limb's top bits.
    #[inline]
    fn hash(word: &B) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = (0..B::BITS / 64).fold(0, |hash, index| {
            let product = u128::from(hash ^ word.limb(index)) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        });
        folded.wrapping_mul(ODD)
    }

    #[inline]
    fn heap_bytes(_: &B) -> usize {
        0
    }

    fn memory(&self) -> usize {
        self.automaton.as_ref().map_or(0, Automaton::memory)
    }
}
