//! One more layer on top of a side, worked out only where the walk looks.
//!
//! A lazy state is a set of *items*. Each stands for the words of a built set with one step still
//! to be taken, or for what is left of a step's output followed by the words of a built set. Its
//! cells are numbered after the built ones, and a child stays a marked number of items until it is asked for.

use super::classes::{Class, Classes, Group, Groups, bit};
use super::sets::{Cell, EMPTY_WORD, END, MOST_CELLS, NOTHING, Set, Sets, numbered, seek};
use super::side::Side;
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::store::Arena;
use crate::system::Symbol;

/// On a child: the rest is the number of its parent's items. On an item: the rest is a group.
const MARK: u32 = MOST_CELLS;

/// The output that is left, or a marked group, in the top half; a built set in the bottom half.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Item(u64);

enum Stage {
    Untaken(Group),
    Output(Set),
    Done,
}

impl Item {
    #[inline]
    fn new(stage: u32, set: Set) -> Self {
        Self(u64::from(stage) << 32 | u64::from(set))
    }

    #[inline]
    fn parts(self) -> (Stage, Set) {
        let stage = match (self.0 >> 32) as u32 {
            EMPTY_WORD => Stage::Done,
            marked @ MARK.. => Stage::Untaken(marked - MARK),
            output => Stage::Output(output),
        };
        (stage, self.0 as Set)
    }
}

/// The lazy states that one walk has worked out on top of one side.
#[derive(Default)]
pub(super) struct Lazy {
    /// Each state's items, and its first cell.
    states: Arena<Item, Set>,
    cells: Table<Cell>,
    /// The state of each cell.
    owners: Table<u32>,
    items: Table<Item>,
    symbols: Table<Symbol>,
}

impl Lazy {
    /// Drops every state. The memory goes too, since another side may be the one to need it next.
    pub fn free(&mut self, meter: &mut Meter) {
        self.states.free(meter);
        self.cells.free(meter);
        self.owners.free(meter);
        self.items.free(meter);
        self.symbols.free(meter);
    }
}

/// A side's outermost layer, built or lazy, as one walk sees it.
pub(super) struct Reach<'r> {
    side: &'r Side<'r>,
    built: &'r [Cell],
    lazy: &'r mut Lazy,
}

impl<'r> Reach<'r> {
    pub fn new(side: &'r Side<'r>, lazy: &'r mut Lazy) -> Self {
        Self { side, built: &side.sets.cells, lazy }
    }

    #[inline]
    pub fn cell(&self, set: Set) -> Cell {
        let lazy = || &self.lazy.cells[set as usize - self.built.len()];
        *self.built.get(set as usize).unwrap_or_else(lazy)
    }

    #[inline]
    pub fn seek(&self, set: Set, symbol: Symbol) -> (Set, Cell) {
        seek(|set| self.cell(set), set, symbol)
    }

    /// Bytes in use by lazy states.
    #[inline]
    pub fn lazy_bytes(&self) -> usize {
        self.lazy.states.bytes() + self.lazy.cells.len() * (size_of::<Cell>() + size_of::<u32>())
    }

    /// Drops every lazy state but those of `kept`, whose numbers change.
    pub fn forget<'s>(
        &mut self,
        kept: impl Iterator<Item = &'s mut Set>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let built = self.built.len();
        let mut kept = Table::collect(kept.filter(|set| **set as usize >= built), meter)?;
        let (mut items, mut ends) = (Table::new(), Table::new());
        for set in kept.iter() {
            let state = self.lazy.owners[**set as usize - built] as usize;
            items.extend_from_slice(self.lazy.states.key(state), meter)?;
            ends.push(items.len(), meter)?;
        }
        self.lazy.free(meter);
        let mut begin = 0;
        for (set, &end) in kept.iter_mut().zip(ends.iter()) {
            self.lazy.items.clear();
            self.lazy.items.extend_from_slice(&items[begin..end], meter)?;
            (**set, begin) = (self.state(meter)?, end);
        }
        meter.release(kept.bytes() + items.bytes() + ends.bytes());
        Ok(())
    }

    /// The words of `class`.
    pub fn root(
        &mut self,
        class: Class,
        classes: &Classes,
        meter: &mut Meter,
    ) -> Result<Set, Reason> {
        let top = self.side.top();
        let built =
            |class| top.binary_search_by_key(&class, |part| part.0).map_or(NOTHING, |at| top[at].1);
        if !self.side.is_lazy() {
            return Ok(built(class));
        }
        self.lazy.items.clear();
        for group in 0..classes.changes.len() as Group {
            let below = built(classes.after(class, group, !self.side.backward));
            add_untaken(&self.side.sets, (below, group), &mut self.lazy.items, meter)?;
        }
        self.state(meter)
    }

    /// The child of cell number `id`, which is `cell`.
    #[inline]
    pub fn child(&mut self, (id, cell): (Set, Cell), meter: &mut Meter) -> Result<Set, Reason> {
        if cell.child < MARK { Ok(cell.child) } else { self.work_out(id, meter) }
    }

    /// What follows `symbol` in the words of `set`.
    #[inline]
    pub fn after(&mut self, set: Set, symbol: Symbol, meter: &mut Meter) -> Result<Set, Reason> {
        let found = self.seek(set, symbol);
        if found.1.symbol == symbol { self.child(found, meter) } else { Ok(NOTHING) }
    }

    #[inline(never)]
    fn work_out(&mut self, id: Set, meter: &mut Meter) -> Result<Set, Reason> {
        let Cell { symbol, child: parent, .. } = self.cell(id);
        let (sets, Lazy { states, items, .. }) = (&self.side.sets, &mut *self.lazy);
        items.clear();
        for item in states.key((parent - MARK) as usize) {
            match item.parts() {
                (Stage::Untaken(group), set) => {
                    add_untaken(sets, (sets.after(set, symbol), group), items, meter)?
                }
                (Stage::Output(output), set) if sets.cell(output).symbol == symbol => {
                    items.push(Item::new(sets.cell(output).child, set), meter)?;
                }
                (Stage::Done, set) if let rest @ 1.. = sets.after(set, symbol) => {
                    items.push(Item::new(EMPTY_WORD, rest), meter)?;
                }
                _ => {}
            }
        }
        let child = self.state(meter)?;
        self.lazy.cells[id as usize - self.built.len()].child = child;
        Ok(child)
    }

    /// The state of `Lazy::items`.
    fn state(&mut self, meter: &mut Meter) -> Result<Set, Reason> {
        let (sets, Lazy { states, cells, owners, items, symbols }) =
            (&self.side.sets, &mut *self.lazy);
        meter.spend(0, 40 + 12 * items.len())?;
        items.sort_unstable();
        items.dedup();
        match items[..] {
            [] => return Ok(NOTHING),
            [only] if let (Stage::Done, set) = only.parts() => return Ok(set),
            _ => {}
        }
        // Most states are new, so its cells are worked out while the index is being fetched.
        states.prefetch(items);
        let (mut list, mut rewritable) = (NOTHING, 0);
        symbols.clear();
        let mut begins_with = |symbol, meter: &mut Meter| {
            if symbols.iter().take(4).any(|&known| known == symbol) {
                Ok(())
            } else {
                symbols.push(symbol, meter)
            }
        };
        for (stage, set) in items.iter().map(|item| item.parts()) {
            rewritable |=
                if let Stage::Done = stage { sets.cell(set).rewritable } else { Groups::MAX };
            let mut id = if let Stage::Output(output) = stage { output } else { set };
            while let cell = sets.cell(id)
                && cell.symbol != END
            {
                match stage {
                    Stage::Untaken(group) if sets.cell(cell.child).rewritable & bit(group) == 0 => {
                    }
                    _ => begins_with(cell.symbol, meter)?,
                }
                id = cell.sibling;
            }
            list |= if let Stage::Done = stage { id } else { NOTHING };
        }
        if let Some(id) = states.find_or_add(items, NOTHING, meter)? {
            return Ok(*states.value(id));
        }
        meter.spend(1, 60 + 8 * items.len() + 4 * symbols.len())?;
        symbols.sort_unstable();
        symbols.dedup();
        let id = states.len() - 1;
        for &symbol in symbols.iter().rev() {
            let cell = Cell { symbol, child: MARK + id as u32, sibling: list, rewritable };
            list = numbered(self.built.len() + cells.len())?;
            cells.push(cell, meter)?;
            owners.push(id as u32, meter)?;
        }
        *states.value_mut(id) = list;
        Ok(list)
    }
}

/// Adds the items for `set` with a step of `group` still to be taken: later, or just here. An item
/// whose group can rewrite none of its words has no words, and is left out.
#[inline]
fn add_untaken(
    sets: &Sets,
    (set, group): (Set, Group),
    items: &mut Table<Item>,
    meter: &mut Meter,
) -> Result<(), Reason> {
    if sets.cell(set).rewritable & bit(group) == 0 {
        return Ok(());
    }
    items.push(Item::new(MARK + group, set), meter)?;
    sets.applying((set, group), meter, |rule, rest, meter| {
        items.push(Item::new(rule.output, rest), meter)
    })
}
