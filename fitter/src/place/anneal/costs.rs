//! What a layout costs, in tiles of wire, as bonds between pairs of cells.

use crate::chip::{Point, Site};
use crate::delay;
use crate::netlist::CellId;
use crate::place::congestion::{Map, TILES_TO_CONNECT};
use crate::place::layout::Layout;
use crate::place::pulls::Pulls;
use crate::place::wires;

/// The tiles of wire in a tile at which each costs double. The chip has 168, but not all where wanted.
const TIGHT: f32 = 80.0;
/// So much of each of its wires moves with a cell.
const NEAR: f32 = 6.0;

/// A wire or a pull, as one of its two cells sees it.
#[derive(Clone, Copy, Default)]
struct Bond {
    other: CellId,
    per_tile: f32,
    per_nanosecond: f32,
    /// It goes from a LUT to a flip-flop, which is free within a slot.
    feeds: bool,
}

pub struct Costs {
    /// All cells' bonds, and where each cell's begin.
    bonds: Vec<Bond>,
    starts: Vec<u32>,
    /// The surcharge on a tile of wire, which rises steeply with the demand.
    tolls: Map,
    /// The tiles of wire that each cell brings to its neighbourhood.
    loads: Vec<f32>,
    /// Tiles of wire and nanoseconds, by distance.
    spans: [(f32, f32); 256],
}

impl Costs {
    pub fn new(layout: &Layout) -> Self {
        let span = |tiles: usize| match tiles as f32 {
            0.0 => (0.0, delay::wire(0.0)),
            tiles => (tiles + TILES_TO_CONNECT, delay::wire(tiles)),
        };
        Self {
            bonds: Vec::new(),
            starts: Vec::new(),
            tolls: Map::new(layout.region),
            loads: Vec::new(),
            spans: std::array::from_fn(span),
        }
    }

    /// Guesses the routes and times the paths again.
    pub fn revise(&mut self, layout: &Layout, pulls: &mut Pulls) {
        let (netlist, points) = (layout.netlist, layout.points());
        let wires = wires::guess(netlist, &points);
        let demand = Map::of_demand(layout.region, &wires, &points);
        for (toll, demand) in self.tolls.values.iter_mut().zip(demand.values) {
            let crowding = (demand / TIGHT).min(1.5);
            let squared = crowding * crowding;
            *toll += 0.1 * (squared * squared * squared - *toll);
        }

        self.loads = vec![0.0; points.len()];
        let mut pairs = Vec::with_capacity(2 * wires.len());
        for wire in wires {
            let [a, b]: [Point; 2] = wire.map(|cell| points[cell as usize]);
            let toll = (self.tolls.at(a) + self.tolls.at(b)) / 2.0;
            pairs.push((wire, 1.0 + toll, 0.0));
            let (tiles, _) = self.spans[wires::length(wire, &points) as usize];
            wire.iter()
                .for_each(|&cell| self.loads[cell as usize] += tiles.min(NEAR) / 2.0);
        }
        pairs.extend(
            pulls
                .at(&points)
                .into_iter()
                .map(|pull| (pull.cells, 0.0, pull.weight)),
        );

        self.starts = vec![0; points.len() + 1];
        pairs
            .iter()
            .flat_map(|pair| pair.0)
            .for_each(|cell| self.starts[cell as usize] += 1);
        for cell in 0..points.len() {
            self.starts[cell + 1] += self.starts[cell];
        }
        self.bonds.resize(2 * pairs.len(), Bond::default());
        for ([from, to], per_tile, per_nanosecond) in pairs {
            let feeds = netlist.cell(to).feeder == Some(from);
            for (cell, other) in [(from, to), (to, from)] {
                self.starts[cell as usize] -= 1;
                self.bonds[self.starts[cell as usize] as usize] = Bond {
                    other,
                    per_tile,
                    per_nanosecond,
                    feeds,
                };
            }
        }
    }

    /// The part of the cost that depends on these cells.
    #[inline]
    pub fn of(&self, layout: &Layout, moves: &[(CellId, Site)]) -> f32 {
        let mut cost = 0.0;
        for &(cell, _) in moves {
            let (site, index) = (layout.site(cell), cell as usize);
            cost += self.loads[index] * self.tolls.at(site.point());
            for bond in &self.bonds[self.starts[index] as usize..self.starts[index + 1] as usize] {
                let other = layout.site(bond.other);
                let apart = site
                    .x
                    .abs_diff(other.x)
                    .saturating_add(site.y.abs_diff(other.y));
                let (mut tiles, mut nanoseconds) = self.spans[usize::from(apart)];
                if bond.feeds && site == other {
                    (tiles, nanoseconds) = (-1.0, 0.0);
                }
                cost += bond.per_tile * tiles + bond.per_nanosecond * nanoseconds;
            }
        }
        cost
    }
}
