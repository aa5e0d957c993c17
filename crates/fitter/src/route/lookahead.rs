//! The router's lookahead: a table of the least cost from a wire to a tile, which is A*'s heuristic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Class, Graph, Wire};
use crate::error::FitError;

/// The table reaches this many tiles each way.
const REACH: usize = 18;
const SIDE: usize = 2 * REACH + 1;
/// A logic tile with logic all round it, on every ECP5.
const MIDDLE: (u8, u8) = (28, 28);
/// For each tile past the table, on the longest wires.
const FURTHER: Estimate = Estimate {
    picoseconds: 50,
    base_cost: 3,
};

#[derive(Clone, Copy)]
pub struct Estimate {
    pub picoseconds: u16,
    pub base_cost: u16,
}

/// The cost of an uncongested wire of this length. Long ones cost more because they are few.
pub fn base_cost(length: u8) -> u16 {
    10 + 2 * u16::from(length)
}

pub struct Lookahead {
    /// By where the wire is from the tile, and by its class.
    estimates: Vec<Estimate>,
    classes: usize,
}

impl Lookahead {
    pub fn new(graph: &Graph) -> Result<Self, FitError> {
        let inputs =
            (0..8).flat_map(|slot| ["A", "B", "C", "D"].map(|input| format!("{input}{slot}")));
        let inputs: Option<Vec<Wire>> = inputs
            .map(|name| graph.find(MIDDLE.0, MIDDLE.1, &name))
            .collect();
        let inputs = inputs.ok_or(FitError::Database)?;
        let picoseconds = distances(graph, &inputs, |_, delay| delay);
        let base_costs = distances(graph, &inputs, |wire, _| {
            base_cost(graph.lengths[usize::from(graph.class(wire))])
        });
        let estimates = picoseconds
            .into_iter()
            .zip(base_costs)
            .map(|(picoseconds, base_cost)| Estimate {
                picoseconds,
                base_cost,
            });
        Ok(Self {
            estimates: estimates.collect(),
            classes: graph.lengths.len(),
        })
    }

    #[inline]
    pub fn estimate(&self, wire: Wire, class: Class, target: Wire) -> Estimate {
        let reach = REACH as i32;
        let [east, south] = [
            i32::from(wire.x) - i32::from(target.x),
            i32::from(wire.y) - i32::from(target.y),
        ];
        let [near_east, near_south] = [east, south].map(|it| it.clamp(-reach, reach));
        let further = ((east - near_east).abs() + (south - near_south).abs()) as u16;
        let tile = (near_south + reach) as usize * SIDE + (near_east + reach) as usize;
        let estimate = self.estimates[tile * self.classes + usize::from(class)];
        Estimate {
            picoseconds: estimate.picoseconds + further * FURTHER.picoseconds,
            base_cost: estimate.base_cost + further * FURTHER.base_cost,
        }
    }
}

/// Dijkstra's method, backwards from `inputs`. `step` is the cost of entering a wire by a switch.
fn distances(graph: &Graph, inputs: &[Wire], step: impl Fn(Wire, u16) -> u16) -> Vec<u16> {
    const UNKNOWN: u16 = u16::MAX / 2;
    let classes = graph.lengths.len();
    let mut table = vec![UNKNOWN; SIDE * SIDE * classes];
    let mut is_settled = vec![false; graph.count];
    let mut queue = BinaryHeap::from_iter(inputs.iter().map(|&wire| Reverse((0, wire))));
    while let Some(Reverse((distance, wire))) = queue.pop() {
        let [east, south] = [wire.x.abs_diff(MIDDLE.0), wire.y.abs_diff(MIDDLE.1)].map(usize::from);
        if east.max(south) > REACH + 6
            || std::mem::replace(&mut is_settled[graph.number(wire)], true)
        {
            continue;
        }
        if east.max(south) <= REACH {
            let tile = (usize::from(wire.y) + REACH - usize::from(MIDDLE.1)) * SIDE
                + usize::from(wire.x)
                + REACH
                - usize::from(MIDDLE.0);
            table[tile * classes + usize::from(graph.class(wire))] = distance;
        }
        for (driver, switch) in graph
            .drivers(wire)
            .filter(|&(driver, _)| graph.class(driver) != 0)
        {
            queue.push(Reverse((
                distance + step(wire, switch.delay + switch.delay_per_load),
                driver,
            )));
        }
    }
    // A class that the search did not reach in a tile, such as a cell's own wires, gets the tile's best.
    for tile in table.chunks_mut(classes) {
        let best = tile.iter().copied().min().unwrap_or(0);
        tile.iter_mut()
            .filter(|it| **it == UNKNOWN)
            .for_each(|it| *it = best);
    }
    table
}
