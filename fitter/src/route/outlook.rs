//! The least that is still to pay from a wire to a tile, which steers the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Class, Graph, Wire};
use crate::FitError;

/// The table reaches this many tiles each way.
const REACH: usize = 18;
const SIDE: usize = 2 * REACH + 1;
/// A logic tile with logic all round it, on every ECP5.
const MIDDLE: (u8, u8) = (28, 28);
/// For each tile past the table, on the longest wires.
const FURTHER: Rest = Rest {
    picoseconds: 50,
    price: 3,
};

#[derive(Clone, Copy)]
pub struct Rest {
    pub picoseconds: u16,
    pub price: u16,
}

/// What an unwanted wire of this length costs. The long ones are few.
pub fn price(length: u8) -> u16 {
    10 + 2 * u16::from(length)
}

pub struct Outlook {
    /// By where the wire is from the tile, and by its class.
    rests: Vec<Rest>,
    classes: usize,
}

impl Outlook {
    pub fn new(graph: &Graph) -> Result<Self, FitError> {
        let inputs =
            (0..8).flat_map(|slot| ["A", "B", "C", "D"].map(|input| format!("{input}{slot}")));
        let inputs: Option<Vec<Wire>> = inputs
            .map(|name| graph.find(MIDDLE.0, MIDDLE.1, &name))
            .collect();
        let inputs = inputs.ok_or(FitError::Database)?;
        let picoseconds = distances(graph, &inputs, |_, delay| delay);
        let prices = distances(graph, &inputs, |wire, _| {
            price(graph.lengths[usize::from(graph.class(wire))])
        });
        let rests = picoseconds
            .into_iter()
            .zip(prices)
            .map(|(picoseconds, price)| Rest { picoseconds, price });
        Ok(Self {
            rests: rests.collect(),
            classes: graph.lengths.len(),
        })
    }

    #[inline]
    pub fn rest(&self, wire: Wire, class: Class, target: Wire) -> Rest {
        let reach = REACH as i32;
        let [east, south] = [
            i32::from(wire.x) - i32::from(target.x),
            i32::from(wire.y) - i32::from(target.y),
        ];
        let [near_east, near_south] = [east, south].map(|it| it.clamp(-reach, reach));
        let further = ((east - near_east).abs() + (south - near_south).abs()) as u16;
        let tile = (near_south + reach) as usize * SIDE + (near_east + reach) as usize;
        let rest = self.rests[tile * self.classes + usize::from(class)];
        Rest {
            picoseconds: rest.picoseconds + further * FURTHER.picoseconds,
            price: rest.price + further * FURTHER.price,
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
    // A cell's own wires, and those that the middle lacks, are taken to be as good as any there.
    for tile in table.chunks_mut(classes) {
        let best = tile.iter().copied().min().unwrap_or(0);
        tile.iter_mut()
            .filter(|it| **it == UNKNOWN)
            .for_each(|it| *it = best);
    }
    table
}
