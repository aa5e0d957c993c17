//! Tries small changes at random. It keeps those that help, and while it is hot some that do not.

mod costs;
mod moves;

use fastrand::Rng;

use super::pulls::Pulls;
use crate::Progress;
use crate::decay::decay;
use crate::netlist::{CellId, Kind};
use crate::place::layout::Layout;
use costs::Costs;
use moves::Moves;

const ROUNDS: u16 = 100;
/// For each cell in each round.
const TRIES: u32 = 10;
/// In tiles of wire: enough to reorder a neighbourhood, and too little to melt the floor plan.
const HOTTEST: f32 = 3.0;

pub fn anneal(layout: &mut Layout, pulls: &mut Pulls, dice: &mut Rng, progress: Progress) {
    let mut costs = Costs::new(layout);
    let mut moves = Moves::new();
    for round in 0..ROUNDS {
        costs.revise(layout, pulls);
        progress(&format!(
            "annealing, round {round} of {ROUNDS}: about {:.0} MHz",
            pulls.timing.megahertz()
        ));
        let heat = HOTTEST * f32::from(ROUNDS - round) / f32::from(ROUNDS);
        // All of a cell's tries come together, while its neighbours are in the cache.
        for cell in 0..layout.netlist.cells.len() as CellId {
            for attempt in 0..TRIES {
                moves.clear();
                let reach = if attempt % 4 == 0 { 3 } else { 1 };
                moves::propose(layout, cell, reach, dice, &mut moves);
                if !moves.is_empty() {
                    try_moves(layout, &costs, &mut moves, heat, dice);
                }
            }
        }
    }
}

fn try_moves(layout: &mut Layout, costs: &Costs, moves: &mut Moves, heat: f32, dice: &mut Rng) {
    let before = costs.of(layout, moves);
    layout.shift(moves);
    let rise = costs.of(layout, moves) - before;
    let is_legal = |&(cell, _): &(CellId, _)| {
        let kind = layout.netlist.cell(cell).kind;
        !matches!(kind, Kind::FlipFlop | Kind::WritePort) || layout.is_legal(layout.site(cell))
    };
    let is_kept = (rise <= 0.0 || dice.f32() < decay(rise / heat)) && moves.iter().all(is_legal);
    if !is_kept {
        layout.shift(moves);
    }
}
