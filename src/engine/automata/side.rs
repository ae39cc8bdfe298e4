//! The words that exactly 0, 1, 2, ... steps reach from one end.

use super::classes::{Class, Classes, Group, bit};
use super::sets::{EMPTY_WORD, NOTHING, Set, Sets};
use crate::matcher::{Automaton, Matcher};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::system::{Move, Symbol, System};

/// A layer's words, in order of class.
pub(super) type Layer = [(Class, Set)];

const NO_GROUP: Group = Group::MAX;

/// How far the next layer has got.
#[derive(Default)]
struct Growth<'a> {
    layer: Table<(Class, Set)>,
    /// Each group takes each class of the top layer in turn.
    jobs_done: usize,
    /// Sets whose step is waiting for those of their children.
    unstepped: Table<Set>,
    /// For each set, a group and what one of its steps makes of the set.
    stepped: Table<(Group, Set)>,
    cells: Table<(Symbol, Set)>,
    starts: Table<(&'a [Symbol], Set)>,
}

pub(crate) struct Side<'a> {
    pub(super) sets: Sets<'a>,
    system: &'a System,
    pub(super) backward: bool,
    /// Every layer, end to end, and where each begins and ends.
    layers: Table<(Class, Set)>,
    bounds: Table<usize>,
    growth: Growth<'a>,
    /// Whether there is a lazy layer on top.
    is_lazy: bool,
    /// Whether a class was dropped for the step bound.
    pub(super) bound_was_hit: bool,
}

impl<'a> Side<'a> {
    /// Layer 0 is `end`: the start, or the target if `backward`.
    pub fn new(
        system: &'a System,
        (end, backward): (&[Symbol], bool),
        classes: &Classes,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let mut sets = Sets::new(system, backward, classes, meter)?;
        let class = if backward { Class::default() } else { classes.of_start };
        let root = sets.prefixed(end, EMPTY_WORD, meter)?;
        let roots = classes.is_within_cap(class).then_some((class, root));
        let layers = Table::collect(roots, meter)?;
        let bounds = Table::collect([0, layers.len()], meter)?;
        Ok(Self {
            sets,
            system,
            backward,
            layers,
            bounds,
            growth: Growth::default(),
            is_lazy: false,
            bound_was_hit: false,
        })
    }

    /// The number of the top layer.
    pub fn depth(&self) -> u32 {
        self.bounds.len() as u32 - 2
    }

    /// The steps from the end to the outermost layer, built or lazy.
    pub fn radius(&self) -> u32 {
        self.depth() + u32::from(self.is_lazy)
    }

    pub(super) fn is_lazy(&self) -> bool {
        self.is_lazy
    }

    /// It must not grow while it is lazy.
    pub(super) fn set_lazy(&mut self, is_lazy: bool, meter: &mut Meter) {
        if is_lazy {
            self.forget_steps(meter);
        }
        self.is_lazy = is_lazy;
    }

    /// The classes of the outermost layer, in order.
    pub(super) fn classes(
        &mut self,
        classes: &Classes,
        meter: &mut Meter,
    ) -> Result<Table<Class>, Reason> {
        if !self.is_lazy {
            return Table::collect(self.top().iter().map(|&(class, _)| class), meter);
        }
        let mut all = Table::new();
        for index in 0..self.top().len() {
            let (below, groups) = (self.top()[index], 0..classes.changes.len() as Group);
            all.extend(groups.filter_map(|group| self.next_class(below, group, classes)), meter)?;
            meter.spend(0, 20 * classes.changes.len())?;
        }
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    pub(super) fn layer(&self, depth: u32) -> &Layer {
        &self.layers[self.bounds[depth as usize]..self.bounds[depth as usize + 1]]
    }

    pub(super) fn top(&self) -> &Layer {
        self.layer(self.depth())
    }

    /// Whether no later layer can hold a new word, because the top one is empty or a repeat. Looking
    /// back to the last power of two finds a cycle of any length in the end.
    pub(super) fn is_exhausted(&self) -> bool {
        let before = self
            .depth()
            .checked_sub(1)
            .map(|last| [last, last.saturating_sub(1), 1 << last.max(1).ilog2()]);
        let repeats = |&depth: &u32| depth < self.depth() && self.layer(depth) == self.top();
        self.top().is_empty() || before.iter().flatten().any(repeats)
    }

    /// The class that a step of `group` makes of one in the top layer, unless it is of no use.
    fn next_class(
        &mut self,
        (class, set): (Class, Set),
        group: Group,
        classes: &Classes,
    ) -> Option<Class> {
        let class = classes.after(class, group, self.backward);
        if self.sets.cell(set).rewritable & bit(group) == 0 || !classes.is_within_cap(class) {
            return None;
        }
        let is_useful = classes.is_within_reach(class, self.depth() + 1, self.backward);
        self.bound_was_hit |= !is_useful;
        is_useful.then_some(class)
    }

    /// Adds a layer. After a pause, call it again to go on.
    pub fn grow(&mut self, classes: &Classes, meter: &mut Meter) -> Result<(), Stop> {
        let width = self.top().len();
        while self.growth.jobs_done < width * classes.changes.len() {
            let group = (self.growth.jobs_done / width) as Group;
            let from = self.top()[self.growth.jobs_done % width];
            meter.spend(0, 10)?;
            if let Some(class) = self.next_class(from, group, classes)
                && let set @ 1.. = self.step(from.1, group, meter)?
            {
                self.growth.layer.push((class, set), meter)?;
            }
            self.growth.jobs_done += 1;
        }
        self.growth.layer.sort_unstable();
        for parts in self.growth.layer.chunk_by(|a, b| a.0 == b.0) {
            let all =
                parts.iter().try_fold(NOTHING, |all, part| self.sets.union(all, part.1, meter))?;
            self.layers.push((parts[0].0, all), meter)?;
        }
        self.growth.layer.clear();
        self.growth.jobs_done = 0;
        Ok(self.bounds.push(self.layers.len(), meter)?)
    }

    /// Gives back what only speeds up the next layer.
    fn forget_steps(&mut self, meter: &mut Meter) {
        self.growth.stepped.free(meter);
        self.sets.forget_unions(meter);
    }

    /// Abandons the next layer, before which there were so many `cells`, and stops growing.
    pub(super) fn abandon_layer(&mut self, cells: usize, meter: &mut Meter) {
        self.layers.truncate(self.bounds[self.bounds.len() - 1]);
        self.sets.cells.truncate(cells);
        self.stop_growing(meter);
    }

    /// Gives back all that is needed only to grow. It must not grow again.
    pub(super) fn stop_growing(&mut self, meter: &mut Meter) {
        self.forget_steps(meter);
        self.sets.seal(meter);
    }

    fn known_step(&self, set: Set, group: Group) -> Option<Set> {
        if self.sets.cell(set).rewritable & bit(group) == 0 {
            return Some(NOTHING);
        }
        Some(self.growth.stepped[set as usize])
            .filter(|known| known.0 == group)
            .map(|known| known.1)
    }

    /// What one step of `group` makes of `root`. It rewrites the very start of a word, or else keeps
    /// the first symbol and is a step on what follows.
    fn step(&mut self, root: Set, group: Group, meter: &mut Meter) -> Result<Set, Stop> {
        if self.growth.stepped.len() <= root as usize {
            self.growth.stepped.resize(root as usize + 1, (NO_GROUP, NOTHING), meter)?;
        }
        if self.growth.unstepped.is_empty() {
            self.growth.unstepped.push(root, meter)?;
        }
        while let Some(&set) = self.growth.unstepped.last() {
            meter.spend(0, 10)?;
            if self.known_step(set, group).is_some() {
                self.growth.unstepped.pop();
                continue;
            }
            meter.may_pause()?;
            let waiting = self.growth.unstepped.len();
            self.growth.cells.clear();
            for cell in self.sets.list(set) {
                match self.known_step(cell.child, group) {
                    Some(child) => self.growth.cells.push((cell.symbol, child), meter)?,
                    None => self.growth.unstepped.push(cell.child, meter)?,
                }
            }
            if self.growth.unstepped.len() == waiting {
                self.growth.stepped[set as usize] = (group, self.join_step(set, group, meter)?);
                self.growth.unstepped.pop();
            }
        }
        Ok(self.known_step(root, group).expect("it has just been stepped"))
    }

    /// The step of `set`, given those of its children.
    fn join_step(&mut self, set: Set, group: Group, meter: &mut Meter) -> Result<Set, Reason> {
        let Self { sets, growth: Growth { cells, starts, .. }, .. } = self;
        let mut all = NOTHING;
        for &(symbol, child) in cells.iter().rev() {
            all = sets.make(symbol, child, all, meter)?;
        }
        sets.applying((set, group), meter, |rule, rest, meter| {
            starts.push((rule.to, rest), meter)
        })?;
        // From the last symbol to the first, each union only adds to the front of the list.
        starts.sort_unstable_by_key(|(to, _)| to.first());
        let mut rewritten = NOTHING;
        while let Some((to, rest)) = starts.pop() {
            let words = sets.prefixed(to, rest, meter)?;
            rewritten = sets.union(rewritten, words, meter)?;
        }
        sets.union(all, rewritten, meter)
    }

    /// Calls `each(step, earlier)` for each word of layer `depth` that one step of this side turns
    /// into `word`, whose class is `of_word`, until it returns `false`.
    pub(super) fn origins(
        &self,
        (word, of_word, depth): (&[Symbol], Class, u32),
        classes: &Classes,
        meter: &mut Meter,
        mut each: impl FnMut(Move, Vec<Symbol>, &mut Meter) -> Result<bool, Reason>,
    ) -> Result<(), Reason> {
        let outputs = Automaton::of_left_sides(self.system, !self.backward, meter)?;
        let mut prefixes = Table::new();
        meter.spend(0, 2 * word.len() + 10 * self.layer(depth).len())?;
        let all = self.layer(depth).iter().try_for_each(|&(class, root)| {
            let change = if self.backward { of_word - class } else { class - of_word };
            let Ok(group) = classes.changes.binary_search(&change) else { return Ok(()) };
            // What the class holds after each prefix of the word, as far as it holds anything.
            prefixes.clear();
            let longer = word.iter().scan(root, |set, &symbol| {
                *set = self.sets.after(*set, symbol);
                Some(*set).filter(|&set| set != NOTHING)
            });
            prefixes.extend([root].into_iter().chain(longer), meter)?;
            meter.spend(0, 4 * word.len())?;
            outputs.try_find_all(word, |rewrite, at| {
                if classes.groups[rewrite] as usize != group {
                    return Ok(meter.spend(0, 3)?);
                }
                let (from, to) = self.system.rewrite(rewrite).sides(self.backward);
                let (set, rest) =
                    (prefixes.get(at).copied().unwrap_or(NOTHING), &word[at + to.len()..]);
                let (end, read) = self.sets.after_all(self.sets.after_all(set, from).0, rest);
                meter.spend(0, 10 + 2 * (from.len() + read))?;
                let goes_on = !self.sets.accepts(end)
                    || each(Move { rewrite, at }, [&word[..at], from, rest].concat(), meter)?;
                if goes_on { Ok(()) } else { Err(None) }
            })
        });
        prefixes.free(meter);
        all.or_else(|failure: Option<Reason>| failure.map_or(Ok(()), Err))
    }
}
