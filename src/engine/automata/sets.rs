//! Sets of words, as minimal acyclic automata that share one table.
//!
//! A state is a list of cells in order of symbol. The list ends in [`EMPTY_WORD`] if the state
//! accepts, and in [`NOTHING`] if not. Equal cells are stored once, so equal sets have one number,
//! and a state costs no more for a larger alphabet.

use super::classes::{Classes, Group, Groups, bit};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::store::Index;
use crate::system::{Symbol, System};

/// The number of a set's first cell.
pub(super) type Set = u32;

pub(super) const NOTHING: Set = 0;
pub(super) const EMPTY_WORD: Set = 1;
/// Cells are numbered below this, which leaves the top bit free for a mark.
pub(super) const MOST_CELLS: Set = 1 << 31;
/// The symbol of the two ends of a list, which sorts after every other.
pub(super) const END: Symbol = Symbol::MAX;

/// The words `symbol·child`, and those of `sibling`, which begin with later symbols.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub symbol: Symbol,
    pub child: Set,
    pub sibling: Set,
    /// Includes each group that can rewrite one of the words.
    pub rewritable: Groups,
}

/// A rewrite in the direction of one side.
#[derive(Clone, Copy)]
pub(super) struct Directed<'a> {
    pub from: &'a [Symbol],
    pub to: &'a [Symbol],
    pub group: Group,
    /// The set of `to` alone.
    pub output: Set,
}

enum Pending {
    Union(Set, Set),
    /// The results for the child and the sibling of this union are on top of the stack.
    Join(Set, Set, Symbol),
}

pub(super) struct Sets<'a> {
    pub cells: Table<Cell>,
    /// The first cell that was made on top of each cell. Most have no other, and need no hashing.
    first_parents: Table<Set>,
    /// The other cells, and an index to them.
    later_parents: Table<Set>,
    index: Index,
    /// By the first symbol of what they replace, with insertions last.
    rules: Table<Directed<'a>>,
    /// Where each symbol's rules begin.
    first_rule: Table<u32>,
    /// Recent unions and their results. A newer one takes an older one's slot.
    unions: Table<[Set; 3]>,
    pending: Table<Pending>,
    results: Table<Set>,
}

/// A multiplier that mixes every bit into the top ones.
pub(super) const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The top bits are the well mixed ones.
#[inline]
pub(super) fn hash([a, b, c]: [u32; 3]) -> u64 {
    let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(ODD);
    (mixed ^ mixed >> 32 ^ u64::from(c) << 20).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The slot for `key` among `slots`.
#[inline]
pub(super) fn slot(key: [u32; 3], slots: usize) -> usize {
    (((hash(key) >> 32) * slots as u64) >> 32) as usize
}

/// The number of the cell with this index, if there can be so many.
#[inline]
pub(super) fn numbered(index: usize) -> Result<Set, Reason> {
    if index < MOST_CELLS as usize { Ok(index as Set) } else { Err(Reason::Memory) }
}

/// The first cell of `set` whose symbol is not before `symbol`, or else the list's end.
#[inline]
pub(super) fn seek(cell_of: impl Fn(Set) -> Cell, mut set: Set, symbol: Symbol) -> (Set, Cell) {
    loop {
        let cell = cell_of(set);
        if cell.symbol >= symbol {
            return (set, cell);
        }
        set = cell.sibling;
    }
}

impl<'a> Sets<'a> {
    pub fn new(
        system: &'a System,
        backward: bool,
        classes: &Classes,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let symbols = system.alphabet().len();
        let rules = system.rewrites().zip(classes.groups.iter()).map(|(rewrite, &group)| {
            let (from, to) = rewrite.sides(backward);
            Directed { from, to, group, output: NOTHING }
        });
        let mut rules = Table::collect(rules, meter)?;
        let first = |rule: &Directed| rule.from.first().map_or(symbols, |&symbol| symbol as usize);
        rules.sort_by_key(first);
        let first_rule = |symbol| rules.partition_point(|rule| first(rule) < symbol) as u32;
        let mut this = Self {
            cells: Table::new(),
            first_parents: Table::filled(NOTHING, 2, meter)?,
            later_parents: Table::new(),
            index: Index::default(),
            first_rule: Table::collect((0..=symbols).map(first_rule), meter)?,
            rules,
            unions: Table::new(),
            pending: Table::new(),
            results: Table::new(),
        };
        let anywhere = this.insertions().iter().fold(0, |groups, rule| groups | bit(rule.group));
        let end = |rewritable| Cell { symbol: END, child: NOTHING, sibling: NOTHING, rewritable };
        this.cells.extend([end(0), end(anywhere)], meter)?;
        // The outputs come first, so that their numbers are small enough to pack into items.
        for index in 0..this.rules.len() {
            this.rules[index].output = this.prefixed(this.rules[index].to, EMPTY_WORD, meter)?;
        }
        Ok(this)
    }

    #[inline]
    pub fn cell(&self, set: Set) -> Cell {
        self.cells[set as usize]
    }

    /// The cells of the list that begins at `set`.
    #[inline]
    pub fn list(&self, set: Set) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.cell(set)), |cell| Some(self.cell(cell.sibling)))
            .take_while(|cell| cell.symbol != END)
    }

    #[inline]
    fn seek(&self, set: Set, symbol: Symbol) -> (Set, Cell) {
        seek(|set| self.cell(set), set, symbol)
    }

    /// What follows `symbol` in the words of `set`.
    #[inline]
    pub fn after(&self, set: Set, symbol: Symbol) -> Set {
        let (_, cell) = self.seek(set, symbol);
        if cell.symbol == symbol { cell.child } else { NOTHING }
    }

    /// What follows `prefix` in the words of `set`, and how many symbols were read to tell.
    #[inline]
    pub fn after_all(&self, mut set: Set, prefix: &[Symbol]) -> (Set, usize) {
        for (read, &symbol) in prefix.iter().enumerate() {
            if set == NOTHING {
                return (NOTHING, read);
            }
            set = self.after(set, symbol);
        }
        (set, prefix.len())
    }

    /// Whether `set` has the empty word.
    #[inline]
    pub fn accepts(&self, set: Set) -> bool {
        self.seek(set, END).0 == EMPTY_WORD
    }

    #[inline]
    pub fn insertions(&self) -> &[Directed<'a>] {
        &self.rules[self.first_rule[self.first_rule.len() - 1] as usize..]
    }

    #[inline]
    fn rules_at(&self, symbol: Symbol) -> &[Directed<'a>] {
        let [begin, end] = [0, 1].map(|next| self.first_rule[symbol as usize + next] as usize);
        &self.rules[begin..end]
    }

    /// Calls `each(rule, rest)` for each rule of `group` that applies at the very start of some
    /// words of `set`, with what follows it in them.
    #[inline]
    pub fn applying(
        &self,
        (set, group): (Set, Group),
        meter: &mut Meter,
        mut each: impl FnMut(&Directed<'a>, Set, &mut Meter) -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        for rule in self.insertions().iter().filter(|rule| rule.group == group) {
            each(rule, set, meter)?;
        }
        for cell in self.list(set) {
            let rules = self.rules_at(cell.symbol);
            let mut work = 3 + rules.len();
            for rule in rules.iter().filter(|rule| rule.group == group) {
                let (rest, read) = self.after_all(cell.child, &rule.from[1..]);
                work += 2 * read;
                if rest != NOTHING {
                    each(rule, rest, meter)?;
                }
            }
            meter.spend(0, work)?;
        }
        Ok(())
    }

    /// The set `symbol·child ∪ sibling`.
    #[inline]
    pub fn make(
        &mut self,
        symbol: Symbol,
        child: Set,
        sibling: Set,
        meter: &mut Meter,
    ) -> Result<Set, Reason> {
        if child == NOTHING {
            return Ok(sibling);
        }
        let (newer, new) = (child.max(sibling) as usize, self.cells.len() as Set);
        let is_same = |set: Set| {
            let cell = self.cells[set as usize];
            (cell.symbol, cell.child, cell.sibling) == (symbol, child, sibling)
        };
        match self.first_parents[newer] {
            NOTHING => self.first_parents[newer] = new,
            first if is_same(first) => return meter.spend(0, 10).map(|()| first),
            _ => {
                self.index.make_room(meter).and(meter.spend(0, 30))?;
                let hash = hash([child, sibling, symbol]);
                match self.index.find_or_add(hash, |id| is_same(self.later_parents[id])) {
                    Some(id) => return Ok(self.later_parents[id]),
                    None => self.later_parents.push(new, meter)?,
                }
            }
        }
        self.first_parents.push(NOTHING, meter)?;
        let (mut rewritable, mut work) =
            (self.cell(child).rewritable | self.cell(sibling).rewritable, 30);
        for rule in self.rules_at(symbol) {
            work += 1;
            if rewritable & bit(rule.group) == 0 {
                let (rest, read) = self.after_all(child, &rule.from[1..]);
                rewritable |= if rest == NOTHING { 0 } else { bit(rule.group) };
                work += 2 * read;
            }
        }
        meter.spend(1, work)?;
        self.cells.push(Cell { symbol, child, sibling, rewritable }, meter)?;
        numbered(new as usize)
    }

    /// The set `word·set`.
    pub fn prefixed(
        &mut self,
        word: &[Symbol],
        set: Set,
        meter: &mut Meter,
    ) -> Result<Set, Reason> {
        word.iter().rev().try_fold(set, |rest, &symbol| self.make(symbol, rest, NOTHING, meter))
    }

    /// Works with a stack of its own, since it goes as deep as the words are long.
    pub fn union(&mut self, a: Set, b: Set, meter: &mut Meter) -> Result<Set, Reason> {
        if let Some(obvious) = obvious_union(a, b) {
            return Ok(obvious);
        } else if 2 * self.unions.len() < self.cells.len() {
            self.unions.free(meter);
            self.unions = Table::filled([NOTHING; 3], self.cells.len().max(64), meter)?;
        }
        self.pending.push(Pending::Union(a, b), meter)?;
        while let Some(pending) = self.pending.pop() {
            let result = match pending {
                Pending::Union(a, b) => self.descend(a, b, meter)?,
                Pending::Join(a, b, symbol) => {
                    let [child, sibling] = *self.results.last_chunk().expect("both parts are done");
                    self.results.truncate(self.results.len() - 2);
                    let (result, slots) =
                        (self.make(symbol, child, sibling, meter)?, self.unions.len());
                    self.unions[slot([a, b, 0], slots)] = [a, b, result];
                    result
                }
            };
            self.results.push(result, meter)?;
        }
        Ok(self.results.pop().expect("the union is done"))
    }

    /// Follows the children of a union to one whose result is known, and leaves the rest pending.
    #[inline]
    fn descend(&mut self, mut a: Set, mut b: Set, meter: &mut Meter) -> Result<Set, Reason> {
        loop {
            if let Some(obvious) = obvious_union(a, b) {
                return Ok(obvious);
            }
            (a, b) = (a.min(b), a.max(b));
            meter.spend(0, 20)?;
            match self.unions[slot([a, b, 0], self.unions.len())] {
                [x, y, result] if (x, y) == (a, b) => return Ok(result),
                _ => {}
            }
            let symbol = self.cell(a).symbol.min(self.cell(b).symbol);
            let [(child_a, rest_a), (child_b, rest_b)] = [a, b].map(|set| match self.cell(set) {
                cell if cell.symbol == symbol => (cell.child, cell.sibling),
                _ => (NOTHING, set),
            });
            self.pending.push(Pending::Join(a, b, symbol), meter)?;
            self.pending.push(Pending::Union(rest_a, rest_b), meter)?;
            (a, b) = (child_a, child_b);
        }
    }

    /// Gives back what [`make`](Self::make) needs, which must not be called again.
    pub fn seal(&mut self, meter: &mut Meter) {
        self.cells.shrink_to_fit(meter);
        self.first_parents.free(meter);
        self.later_parents.free(meter);
        self.index.free(meter);
    }

    /// Gives back what only speeds up the next union.
    pub fn forget_unions(&mut self, meter: &mut Meter) {
        self.unions.free(meter);
    }
}

#[inline]
fn obvious_union(a: Set, b: Set) -> Option<Set> {
    (a == NOTHING || b == NOTHING || a == b).then_some(a | b)
}
