//! Words packed into one integer: first symbol in the lowest bits, and a 1 above the last.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range, Shl, Shr, Sub};

use ethnum::U256;

use super::Encoding;
use crate::matcher::Automaton;
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::system::{Sides, Symbol};

/// Past this many rules, unpacking the word for an automaton beats trying each rule in turn.
const MOST_DIRECT_RULES: usize = 24;

/// A left side with more symbols than this is compared whole, once a single start is left.
const LONG_SIDE: usize = 12;

/// An unsigned integer that can hold a word.
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + From<u64>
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
pub struct Packed<B> {
    symbol_bits: u32,
    /// Turns a division by `symbol_bits` into a multiplication.
    reciprocal: u32,
    /// The lowest bit of every symbol's field.
    fields: B,
    /// The highest bit of every whole field, and the other bits of those fields.
    tops: B,
    below_tops: B,
    rules: Table<PackedRule<B>>,
    /// Each symbol of each left side that fits, repeated in every field.
    repeated: Table<B>,
    automaton: Option<Automaton>,
}

struct PackedRule<B> {
    /// Its part of `Packed::repeated`.
    repeated: Range<usize>,
    left_bits: u32,
    right_bits: u32,
    /// The sides, without the top 1. Unused if too long to fit.
    left: B,
    right: B,
}

impl<B: Bits> Packed<B> {
    #[inline]
    fn bits_to_symbols(&self, bits: u32) -> usize {
        ((bits * self.reciprocal) >> 16) as usize
    }

    fn unpack(&self, word: B) -> impl Iterator<Item = Symbol> {
        let (bits, mask) = (self.symbol_bits, (1 << self.symbol_bits) - 1);
        (0..self.len(&word) as u32).map(move |at| ((word >> (at * bits)).limb(0) & mask) as Symbol)
    }

    /// Matches without unpacking. XOR with a repeated symbol zeroes the fields that hold it; a
    /// start position survives while every field compared for it is zero.
    #[inline(always)]
    fn find_directly<E>(
        &self,
        word: B,
        symbol_bits: u32,
        mut found: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (zero, one) = (B::from(0), B::from(1));
        let used = word.lowest_and_highest().1;
        let all_equal = |differ: B| match symbol_bits {
            1 => !differ,
            2 => !(differ | differ >> 1),
            // Subtracting a field's lower bits from its top bit clears that, unless they are zero.
            _ => ((self.tops - (differ & self.below_tops)) & !differ) >> ((symbol_bits - 1) % 32),
        };
        for (index, rule) in self.rules.iter().enumerate() {
            let Some(last_start) = used.checked_sub(rule.left_bits) else { continue };
            let mut starts = self.fields & (!zero >> (B::BITS - 1 - last_start));
            let mut rest = word;
            for symbols in self.repeated[rule.repeated.clone()].chunks(4) {
                let mut differ = zero;
                for &symbol in symbols {
                    differ = differ | (rest ^ symbol);
                    rest = rest >> (symbol_bits % 64);
                }
                starts = starts & all_equal(differ);
                if starts == zero {
                    break;
                } else if rule.repeated.len() > LONG_SIDE && starts & (starts - one) == zero {
                    let differ = word >> starts.lowest_and_highest().0 ^ rule.left;
                    starts =
                        if differ << (B::BITS - rule.left_bits) == zero { starts } else { zero };
                    break;
                }
            }
            while starts != zero {
                found(index, self.bits_to_symbols(starts.lowest_and_highest().0))?;
                starts = starts & (starts - one);
            }
        }
        Ok(())
    }
}

fn symbol_bits(symbols: usize) -> u32 {
    symbols.next_power_of_two().trailing_zeros().max(1)
}

/// Fills one limb at a time, since shifts of the wide integers are slow.
fn pack<B: Bits>(top: u64, word: &[Symbol], symbol_bits: u32) -> B {
    word.rchunks((63 / symbol_bits) as usize).fold(B::from(top), |bits, chunk| {
        let limb = chunk.iter().rev().fold(0, |limb, &s| limb << symbol_bits | u64::from(s));
        bits << (chunk.len() as u32 * symbol_bits) | B::from(limb)
    })
}

impl<B: Bits> Encoding for Packed<B> {
    type Word = B;

    const ORDER_VARIES: bool = false;

    fn new(sides: &[Sides<'_>], symbols: usize, meter: &mut Meter) -> Result<Self, Reason> {
        let (bits, capacity) = (symbol_bits(symbols), Self::capacity(symbols));
        let fields = (0..B::BITS.div_ceil(bits)).fold(B::from(0), |f, _| f << bits | B::from(1));
        let tops = fields << (bits - 1);
        let repeat = |&symbol: &Symbol| {
            let set = (0..bits).filter(|bit| symbol >> bit & 1 == 1);
            set.fold(B::from(0), |all, bit| all | fields << bit)
        };
        let is_direct = sides.len() <= MOST_DIRECT_RULES;
        let (mut rules, mut repeated) = (Table::with_capacity(sides.len(), meter)?, Table::new());
        for &(left, right) in sides {
            let side_bits = |side: &[Symbol]| {
                if side.len() > capacity { B::BITS } else { side.len() as u32 * bits }
            };
            let begin = repeated.len();
            if is_direct && left.len() <= capacity {
                repeated.extend(left.iter().map(repeat), meter)?;
            }
            let rule = PackedRule {
                repeated: begin..repeated.len(),
                left_bits: side_bits(left),
                right_bits: side_bits(right),
                left: pack(0, &left[..left.len().min(capacity)], bits),
                right: pack(0, &right[..right.len().min(capacity)], bits),
            };
            rules.push(rule, meter)?;
            meter.spend(0, 20 + right.len().min(capacity))?;
        }
        let automaton = |meter: &mut Meter| {
            // One symbol more than fits is enough to keep a side from ever matching.
            let needles = sides.iter().map(|&(left, _)| &left[..left.len().min(capacity + 1)]);
            Automaton::new(&Table::collect(needles, meter)?, meter)
        };
        Ok(Self {
            symbol_bits: bits,
            reciprocal: (1u32 << 16).div_ceil(bits),
            fields,
            tops,
            below_tops: tops - (tops >> (bits - 1)),
            rules,
            repeated,
            automaton: (!is_direct).then(|| automaton(meter)).transpose()?,
        })
    }

    fn capacity(symbols: usize) -> usize {
        ((B::BITS - 1) / symbol_bits(symbols)) as usize
    }

    fn encode(&self, word: &[Symbol]) -> Option<B> {
        (word.len() <= self.bits_to_symbols(B::BITS - 1)).then(|| pack(1, word, self.symbol_bits))
    }

    fn decode(&self, word: &B) -> Vec<Symbol> {
        self.unpack(*word).collect()
    }

    #[inline]
    fn len(&self, word: &B) -> usize {
        self.bits_to_symbols(word.lowest_and_highest().1)
    }

    #[inline]
    fn try_find_all<E>(
        &self,
        word: &B,
        found: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        match (&self.automaton, self.symbol_bits) {
            (Some(automaton), _) => automaton.scan(self.unpack(*word), found),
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
}
