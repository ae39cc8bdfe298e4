//! The two sides of a skeleton, from the automata search. Only the words that lie on a shortest
//! derivation are ever spelt out.

use super::skeleton::{Sides, Skeleton, Vertex};
use crate::engine::automata::{Automata, Meeting, Rounds};
use crate::engine::{BuiltIn, Search, Settings, Task, started_lazily};
use crate::meter::{Meter, Stop, Table};
use crate::outcome::Reason;
use crate::portfolio::Terms;
use crate::store::Arena;
use crate::system::{Move, Symbol};

pub(super) fn search<'a>(task: &'a Task, most_edges: usize, terms: Terms) -> Search<'a, Skeleton> {
    let usual = Automata::new(Settings { squeeze: terms.squeeze as usize, ..Settings::DEFAULT });
    started_lazily(move |meter| {
        // Every meeting is needed, each with one step between its words.
        let rounds = Rounds::new(
            Automata { long_bridges: false, anchors: false, split_after: None, ..usual },
            task,
            false,
            meter,
        )?;
        Ok(Skeleton::search(BySets { rounds, words: Default::default() }, most_edges))
    })
}

struct BySets<'a> {
    rounds: Rounds<'a>,
    words: [Arena<Symbol>; 2],
}

impl Sides for BySets<'_> {
    fn link_up(&mut self, skeleton: &mut Skeleton, meter: &mut Meter) -> Result<(), Stop> {
        while let Some(Meeting { words: [from, to], moves }) = self.rounds.next_meeting(meter)? {
            meter.spend(0, 150 + 3 * (from.len() + to.len()))?;
            let (from, to) =
                (self.words[0].number(&from, meter)?, self.words[1].number(&to, meter)?);
            skeleton.add((false, from), (true, to), moves[0], meter)?;
        }
        Ok(())
    }

    fn radius(&self, backward: bool) -> u32 {
        self.rounds.sides[usize::from(backward)].radius()
    }

    fn nearer(
        &mut self,
        (backward, id): Vertex,
        depth: u32,
        found: &mut Table<(u32, Move)>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let words = &mut self.words[usize::from(backward)];
        let word = words.key(id as usize).to_vec();
        self.rounds.origins((backward, &word, depth), meter, |step, earlier, meter| {
            found.push((words.number(&earlier, meter)?, step), meter).map(|()| true)
        })
    }
}
