//! Estimates each net's route as the minimum spanning tree of its cells.

use crate::netlist::{CellId, Netlist};
use crate::site::{Point, distance};

pub type Wire = [CellId; 2];

pub fn estimate(netlist: &Netlist, points: &[Point]) -> Vec<Wire> {
    let mut wires = Vec::new();
    // Prim's method: each cell not yet joined, with its nearest among those that are.
    let mut outside: Vec<(CellId, Point, f32, CellId)> = Vec::new();
    for net in &netlist.nets {
        let waiting = |&cell: &CellId| (cell, points[cell as usize], f32::MAX, cell);
        outside.extend(net.cells[1..].iter().map(waiting));
        let mut newest = net.driver;
        while !outside.is_empty() {
            let (from, mut next, mut shortest) = (points[newest as usize], 0, f32::MAX);
            for (index, (_, point, gap, nearest)) in outside.iter_mut().enumerate() {
                let length = distance(from, *point);
                if length < *gap {
                    (*gap, *nearest) = (length, newest);
                }
                if *gap < shortest {
                    (shortest, next) = (*gap, index);
                }
            }
            let (cell, _, _, nearest) = outside.swap_remove(next);
            wires.push([nearest, cell]);
            newest = cell;
        }
    }
    wires
}

pub fn length(wire: Wire, points: &[Point]) -> f32 {
    distance(points[wire[0] as usize], points[wire[1] as usize])
}
