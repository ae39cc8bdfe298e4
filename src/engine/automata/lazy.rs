//! One more layer on top of a side, worked out only where the walk looks.
//!
//! A lazy state is a set of *items*. Each stands for the words of a built set with one step still
//! to be taken, or for what is left of a step's output followed by the words of a built set. Its
//! cells are numbered after the built ones, and a child stays the marked number of its state
//! until it is asked for.

use super::classes::{Class, Classes, Group, Groups, bit};
use super::sets::{Cell, END, MOST_CELLS, NOTHING, Set, Sets, numbered, seek};
use super::side::Side;
use super::states::{Item, Stage, States};
use crate::meter::{Meter, Table};
use crate::outcome::Reason;
use crate::system::Symbol;

/// On a child: the rest is the number of its parent's state.
const MARK: u32 = MOST_CELLS;

/// The lazy states that one walk has worked out on top of one side.
pub(super) struct Lazy {
    states: States,
    cells: Table<Cell>,
    items: Table<Item>,
    symbols: Table<Symbol>,
}

impl Default for Lazy {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Lazy {
    pub fn new(cache_bytes: usize) -> Self {
        let states = States::new(cache_bytes);
        Self { states, cells: Table::new(), items: Table::new(), symbols: Table::new() }
    }

    /// Drops every state. The memory goes too, since another side may be the one to need it next.
    pub fn free(&mut self, meter: &mut Meter) {
        self.states.free(meter);
        self.cells.free(meter);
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
        self.lazy.states.bytes() + self.lazy.cells.len() * size_of::<Cell>()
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
            items.extend(self.lazy.states.items(self.lazy.states.owner(**set)), meter)?;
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
        for item in states.items((parent - MARK) as usize) {
            match item.parts() {
                (Stage::Untaken(group), set) => {
                    add_untaken(sets, (sets.after(set, symbol), group), items, meter)?
                }
                (Stage::Output(output), set) if sets.cell(output).symbol == symbol => {
                    items.push(Item::new(Stage::Output(sets.cell(output).child), set), meter)?;
                }
                (Stage::Done, set) if let rest @ 1.. = sets.after(set, symbol) => {
                    items.push(Item::new(Stage::Done, rest), meter)?;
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
        let (sets, Lazy { states, cells, items, symbols }) = (&self.side.sets, &mut *self.lazy);
        meter.spend(0, 40 + 12 * items.len())?;
        items.sort_unstable();
        items.dedup();
        match items[..] {
            [] => return Ok(NOTHING),
            [only] if let (Stage::Done, set) = only.parts() => return Ok(set),
            _ => {}
        }
        // Most states are new, so its cells are worked out while the cache is being fetched.
        states.draft(items, meter)?;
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
        if symbols.is_empty() {
            return Ok(list);
        } else if let Some(known) = states.find() {
            return Ok(known);
        }
        meter.spend(1, 60 + 8 * items.len() + 4 * symbols.len())?;
        symbols.sort_unstable();
        symbols.dedup();
        let id = states.len();
        for &symbol in symbols.iter().rev() {
            let cell = Cell { symbol, child: MARK + id as u32, sibling: list, rewritable };
            list = numbered(self.built.len() + cells.len())?;
            cells.push(cell, meter)?;
        }
        states.add(list, meter).map(|()| list)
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
    items.push(Item::new(Stage::Untaken(group), set), meter)?;
    sets.applying((set, group), meter, |rule, rest, meter| {
        items.push(Item::new(Stage::Output(rule.output), rest), meter)
    })
}
