//! Detailed placement, by simulated annealing at a low temperature.

mod costs;
mod moves;

use fastrand::Rng;

use super::timing_weights::TimingWeights;
use crate::decay::decay;
use crate::netlist::{CellId, Kind};
use crate::place::placement::Placement;
use crate::progress::Progress;
use costs::Costs;
use moves::Moves;

const ROUNDS: u16 = 200;
/// For each cell in each round.
const TRIES: u32 = 10;
/// In tiles of wire: enough to reorder a neighbourhood, and too little to undo the global placement.
const FIRST_TEMPERATURE: f32 = 3.0;

pub fn anneal(
    placement: &mut Placement,
    weights: &mut TimingWeights,
    rng: &mut Rng,
    progress: Progress,
) {
    let mut costs = Costs::new(placement);
    let mut moves = Moves::new();
    for round in 0..ROUNDS {
        costs.update(placement, weights);
        progress(&format!(
            "annealing, round {round} of {ROUNDS}: about {:.0} MHz",
            weights.timing.megahertz()
        ));
        let temperature = FIRST_TEMPERATURE * f32::from(ROUNDS - round) / f32::from(ROUNDS);
        // All of a cell's tries come together, while its neighbours are in the cache.
        for cell in 0..placement.netlist.cells.len() as CellId {
            for attempt in 0..TRIES {
                moves.clear();
                let reach = if attempt % 4 == 0 { 3 } else { 1 };
                moves::propose(placement, cell, reach, rng, &mut moves);
                if !moves.is_empty() {
                    try_moves(placement, &costs, &mut moves, temperature, rng);
                }
            }
        }
    }
}

fn try_moves(
    placement: &mut Placement,
    costs: &Costs,
    moves: &mut Moves,
    temperature: f32,
    rng: &mut Rng,
) {
    let before = costs.of(placement, moves);
    placement.shift(moves);
    let delta = costs.of(placement, moves) - before;
    let is_legal = |&(cell, _): &(CellId, _)| {
        let kind = placement.netlist.cell(cell).kind;
        !matches!(kind, Kind::FlipFlop | Kind::WritePort)
            || placement.is_legal(placement.site(cell))
    };
    let is_kept =
        (delta <= 0.0 || rng.f32() < decay(delta / temperature)) && moves.iter().all(is_legal);
    if !is_kept {
        placement.shift(moves);
    }
}
