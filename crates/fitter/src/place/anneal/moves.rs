//! The changes that annealing tries.

use fastrand::Rng;

use crate::netlist::{CellId, Chain, Kind, WRITE_PORT_SLOT};
use crate::place::placement::Placement;
use crate::site::{SLOTS, Site};

pub type Moves = Vec<(CellId, Site)>;

/// Fills `moves` with a way to bring `cell` up to `reach` tiles from where it is, if it finds one.
pub fn propose(placement: &Placement, cell: CellId, reach: u8, rng: &mut Rng, moves: &mut Moves) {
    let (from, about) = (placement.site(cell), placement.netlist.cell(cell));
    let roll = rng.u64(..).to_le_bytes();
    let stray = |at: u8, roll: u8| {
        let steps = (u16::from(roll) * (2 * u16::from(reach) + 1)) >> 8;
        at.wrapping_add(steps as u8).wrapping_sub(reach)
    };
    let mut to = Site {
        x: stray(from.x, roll[0]),
        y: stray(from.y, roll[1]),
        slot: roll[2] % SLOTS as u8,
    };
    let is_rare = roll[3] < 48;

    match (about.kind, about.chain) {
        (kind @ (Kind::BlockRam | Kind::Multiplier), _) => {
            let sites = placement.region.blocks(kind);
            swap(
                placement,
                kind,
                from,
                sites[rng.usize(..sites.len())],
                moves,
            );
        }
        _ if !placement.region.has_logic(to.x, to.y) => {}
        (Kind::Lut, Some(chain)) => {
            let chain = &placement.netlist.chains[chain as usize];
            if chain.luts[0] == cell {
                slide(placement, chain, Site { slot: 0, ..to }, moves);
            }
        }
        (Kind::Lut, None) if !is_chained(placement, to) => {
            swap(placement, Kind::Lut, from, to, moves);
            if has_pair(placement, from) || has_pair(placement, to) {
                swap(placement, Kind::FlipFlop, from, to, moves);
            }
        }
        (Kind::FlipFlop, _) => {
            if is_rare && let Some(feeder) = about.feeder {
                to = placement.site(feeder);
            }
            swap(placement, Kind::FlipFlop, from, to, moves);
            // Flip-flops with different enables can only change places by whole slices.
            let other = |site: Site| Site {
                slot: site.slot ^ 1,
                ..site
            };
            if roll[4] < 100 && to != other(from) {
                swap(placement, Kind::FlipFlop, other(from), other(to), moves);
            }
        }
        _ => {}
    }
}

fn swap(placement: &Placement, kind: Kind, a: Site, b: Site, moves: &mut Moves) {
    if a != b {
        moves.extend(placement.occupant(kind, a).map(|cell| (cell, b)));
        moves.extend(placement.occupant(kind, b).map(|cell| (cell, a)));
    }
}

/// Moves a chain, with the flip-flops in its slots. What is in its way gets the slots that it leaves.
fn slide(placement: &Placement, chain: &Chain, start: Site, moves: &mut Moves) {
    let run = |start: Site| (0..chain.luts.len()).map(move |slot| start.along(slot));
    let old = placement.site(chain.luts[0]);
    let taken = || run(start).filter(|&site| !run(old).any(|it| it == site));
    let left = run(old).filter(|&site| !run(start).any(|it| it == site));
    if start == old
        || taken()
            .any(|site| !placement.region.has_logic(site.x, site.y) || is_chained(placement, site))
    {
        return;
    }
    for (from, to) in run(old).zip(run(start)).chain(taken().zip(left)) {
        for kind in [Kind::Lut, Kind::FlipFlop] {
            moves.extend(placement.occupant(kind, from).map(|cell| (cell, to)));
        }
    }
    moves.extend(
        chain
            .write_port
            .map(|port| (port, start.along(WRITE_PORT_SLOT))),
    );
}

fn is_chained(placement: &Placement, site: Site) -> bool {
    let lut = placement.occupant(Kind::Lut, site);
    lut.is_some_and(|lut| placement.netlist.cell(lut).chain.is_some())
}

/// Whether a slot's LUT feeds its flip-flop.
fn has_pair(placement: &Placement, site: Site) -> bool {
    let flip_flop = placement.occupant(Kind::FlipFlop, site);
    flip_flop.is_some_and(|it| placement.is_fed_directly(it))
}
