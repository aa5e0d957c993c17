//! What a placement costs, in tiles of wire, as a sum over linked pairs of cells.

use crate::delay;
use crate::netlist::CellId;
use crate::place::congestion::{TILES_TO_CONNECT, TileMap};
use crate::place::placement::Placement;
use crate::place::spanning_tree;
use crate::place::timing_weights::TimingWeights;
use crate::site::{Point, Site};

/// The demand in a tile at which a wire costs double. A tile has 168 tracks, but routing cannot use
/// them all.
const CAPACITY: f32 = 80.0;
/// Up to this many tiles of each wire count as congestion at the wire's ends.
const LOCAL_TILES: f32 = 6.0;

/// An estimated wire or a critical connection, as one of its two cells sees it.
#[derive(Clone, Copy, Default)]
struct Link {
    other: CellId,
    per_tile: f32,
    per_nanosecond: f32,
    /// It goes from a LUT to a flip-flop, which is free within a slot.
    feeds: bool,
}

pub struct Costs {
    /// All cells' links, and where each cell's begin.
    links: Vec<Link>,
    starts: Vec<u32>,
    /// The surcharge on a tile of wire, which rises steeply with the demand.
    congestion_costs: TileMap,
    /// The tiles of wire that each cell brings to its neighbourhood.
    loads: Vec<f32>,
    /// Tiles of wire and nanoseconds, by distance.
    spans: [(f32, f32); 256],
}

impl Costs {
    pub fn new(placement: &Placement) -> Self {
        let span = |tiles: usize| match tiles as f32 {
            0.0 => (0.0, delay::wire(0.0)),
            tiles => (tiles + TILES_TO_CONNECT, delay::wire(tiles)),
        };
        Self {
            links: Vec::new(),
            starts: Vec::new(),
            congestion_costs: TileMap::new(placement.region),
            loads: Vec::new(),
            spans: std::array::from_fn(span),
        }
    }

    /// Estimates the routes and times the paths again.
    pub fn update(&mut self, placement: &Placement, weights: &mut TimingWeights) {
        let (netlist, points) = (placement.netlist, placement.points());
        let wires = spanning_tree::estimate(netlist, &points);
        let demand = TileMap::of_demand(placement.region, &wires, &points);
        for (congestion_cost, demand) in self.congestion_costs.values.iter_mut().zip(demand.values)
        {
            let crowding = (demand / CAPACITY).min(1.5);
            let squared = crowding * crowding;
            *congestion_cost += 0.1 * (squared * squared * squared - *congestion_cost);
        }

        self.loads = vec![0.0; points.len()];
        let mut pairs = Vec::with_capacity(2 * wires.len());
        for wire in wires {
            let [a, b]: [Point; 2] = wire.map(|cell| points[cell as usize]);
            let congestion_cost = (self.congestion_costs.at(a) + self.congestion_costs.at(b)) / 2.0;
            pairs.push((wire, 1.0 + congestion_cost, 0.0));
            let (tiles, _) = self.spans[spanning_tree::length(wire, &points) as usize];
            wire.iter()
                .for_each(|&cell| self.loads[cell as usize] += tiles.min(LOCAL_TILES) / 2.0);
        }
        pairs.extend(
            weights
                .update(&points)
                .into_iter()
                .map(|connection| (connection.cells, 0.0, connection.weight)),
        );

        self.starts = vec![0; points.len() + 1];
        pairs
            .iter()
            .flat_map(|pair| pair.0)
            .for_each(|cell| self.starts[cell as usize] += 1);
        for cell in 0..points.len() {
            self.starts[cell + 1] += self.starts[cell];
        }
        self.links.resize(2 * pairs.len(), Link::default());
        for ([from, to], per_tile, per_nanosecond) in pairs {
            let feeds = netlist.cell(to).feeder == Some(from);
            for (cell, other) in [(from, to), (to, from)] {
                self.starts[cell as usize] -= 1;
                self.links[self.starts[cell as usize] as usize] = Link {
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
    pub fn of(&self, placement: &Placement, moves: &[(CellId, Site)]) -> f32 {
        let mut cost = 0.0;
        for &(cell, _) in moves {
            let (site, index) = (placement.site(cell), cell as usize);
            cost += self.loads[index] * self.congestion_costs.at(site.point());
            for link in &self.links[self.starts[index] as usize..self.starts[index + 1] as usize] {
                let other = placement.site(link.other);
                let apart = site
                    .x
                    .abs_diff(other.x)
                    .saturating_add(site.y.abs_diff(other.y));
                let (mut tiles, mut nanoseconds) = self.spans[usize::from(apart)];
                if link.feeds && site == other {
                    (tiles, nanoseconds) = (-1.0, 0.0);
                }
                cost += link.per_tile * tiles + link.per_nanosecond * nanoseconds;
            }
        }
        cost
    }
}
