//! Turns the knowledge that a hole can be filled into a derivation.

use std::ops::Range;

use super::filler::Filler;
use super::hole::{self, Edge};
use crate::budget::{Budget, Stop};
use crate::problem::{Instance, Move};

/// One letter of the start, of the target, or of a side of a placed piece.
type Port = usize;

struct Placed {
    rule: usize,
    inputs: Range<Port>,
    outputs: Range<Port>,
}

/// Pieces and the wires between them.
struct Diagram {
    placed: Vec<Placed>,
    /// The port at the other end of each port's wire.
    wires: Vec<Port>,
}

impl Diagram {
    fn new_ports(&mut self, count: usize) -> Range<Port> {
        let first = self.wires.len();
        self.wires.resize(first + count, 0);
        first..first + count
    }

    fn connect(&mut self, a: Port, b: Port) {
        (self.wires[a], self.wires[b]) = (b, a);
    }

    /// Applies the pieces in an order that the wires allow.
    fn moves(mut self, start: Range<Port>) -> Vec<Move> {
        let mut word: Vec<Port> = start.collect();
        let mut moves = Vec::new();
        while !self.placed.is_empty() {
            let position = |piece: &Placed| {
                let sources = &self.wires[piece.inputs.clone()];
                word.windows(sources.len()).position(|window| window == sources)
            };
            let ready =
                self.placed.iter().enumerate().filter_map(|(i, piece)| Some((position(piece)?, i)));
            let (at, index) =
                ready.min().expect("a diagram whose faces have two turns has no cycle");
            let piece = self.placed.swap_remove(index);
            word.splice(at..at + piece.inputs.len(), piece.outputs);
            moves.push(Move { rule: piece.rule, at });
        }
        moves
    }
}

/// Retraces a filling of the frame with `steps` pieces, which must exist, labelling every edge.
pub(super) fn derivation(
    instance: &Instance,
    filler: &mut Filler,
    steps: u8,
    budget: &mut Budget,
) -> Result<Vec<Move>, Stop> {
    let mut diagram = Diagram { placed: Vec::new(), wires: Vec::new() };
    let (start, target) =
        (diagram.new_ports(instance.start.len()), diagram.new_ports(instance.target.len()));
    let frame = hole::frame(&instance.start, &instance.target);
    let mut holes: Vec<(Vec<Edge>, Vec<Port>, u8)> =
        vec![(frame, start.clone().chain(target.rev()).collect(), steps)];
    'holes: while let Some((hole, ports, steps)) = holes.pop() {
        let Some(choice) = filler.choose(&hole, steps, budget)? else {
            unreachable!("it can be filled")
        };
        let ports_between = |from, to| {
            let mut kept = Vec::new();
            hole::between(&ports, from, to, &mut kept);
            kept
        };
        let mut parts = [Vec::new(), Vec::new()];
        for partner in choice.partners.iter().map(|&at| usize::from(at)) {
            let arcs = [(choice.edge, partner), (partner, choice.edge)];
            arcs.iter()
                .zip(&mut parts)
                .for_each(|(&(from, to), part)| hole::close_off(&hole, from, to, part));
            if let Some(shares) = filler.share(&parts, steps, budget)? {
                diagram.connect(ports[choice.edge], ports[partner]);
                let rest = parts
                    .into_iter()
                    .zip(arcs)
                    .zip(shares)
                    .filter(|((part, _), _)| !part.is_empty());
                holes.extend(
                    rest.map(|((part, (from, to)), share)| (part, ports_between(from, to), share)),
                );
                continue 'holes;
            }
        }
        let [mut rest, _] = parts;
        for piece in filler.attachable(&hole, &choice) {
            piece.attach(&hole, choice.edge, &mut rest);
            if filler.fill(&rest, steps - 1, budget)? {
                let rule = &instance.rules[piece.rule];
                let (inputs, outputs) =
                    (diagram.new_ports(rule.left.len()), diagram.new_ports(rule.right.len()));
                let (held, other): (Vec<Port>, Vec<Port>) = if piece.by_right {
                    (outputs.clone().rev().collect(), inputs.clone().rev().collect())
                } else {
                    (inputs.clone().collect(), outputs.clone().collect())
                };
                let (before, after) = held.split_at(piece.letters_before);
                diagram.connect(ports[choice.edge], after[0]);
                diagram.placed.push(Placed { rule: piece.rule, inputs, outputs });
                let mut ports = ports_between(choice.edge, choice.edge);
                ports.extend(before.iter().rev().chain(&other).chain(after[1..].iter().rev()));
                holes.push((rest, ports, steps - 1));
                continue 'holes;
            }
        }
        unreachable!("a hole that can be filled has a choice that fills it");
    }
    Ok(diagram.moves(start))
}
