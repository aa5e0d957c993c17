//! The pull of the wires on each cell.

use crate::chip::Point;
use crate::decay::decay;
use crate::delay;
use crate::netlist::Netlist;
use crate::place::pulls::Pull;

/// The force on a cell, and how fast it grows as the cell moves, which limits a stable step.
#[derive(Clone, Copy, Default)]
pub struct Strain {
    pub force: Point,
    pub stiffness: f32,
}

/// Each net pulls in the cells at its edges. Cells within about `softness` tiles share the pull.
pub fn of_nets(netlist: &Netlist, points: &[Point], softness: f32, strains: &mut [Strain]) {
    let mut nearness: Vec<[f32; 4]> = Vec::new();
    let sharpness = 1.0 / softness;
    for net in netlist.nets.iter().filter(|net| net.cells.len() > 1) {
        // How far a cell is to the east, south, west and north.
        let reach = |cell: u32| {
            let [x, y] = points[cell as usize];
            [x, y, -x, -y]
        };
        let edges = net.cells.iter().fold([f32::MIN; 4], |edges, &cell| {
            each(edges, reach(cell), larger)
        });
        let near = |&cell: &u32| {
            each(edges, reach(cell), |edge, at| {
                decay((edge - at) * sharpness)
            })
        };
        nearness.clear();
        nearness.extend(net.cells.iter().map(near));
        let sums = nearness
            .iter()
            .fold([0.0; 4], |sums, &near| each(sums, near, |a, b| a + b));
        // A tree through many cells is longer than the way round them.
        let weight = (0.41 * (net.cells.len() as f32).sqrt()).max(1.0);
        let shares = sums.map(|sum| weight / sum);
        for (&cell, &near) in net.cells.iter().zip(&nearness) {
            let [east, south, west, north] = each(near, shares, |a, b| a * b);
            let strain = &mut strains[cell as usize];
            strain.force[0] += west - east;
            strain.force[1] += north - south;
            strain.stiffness += larger(east + west, north + south) * sharpness;
        }
    }
}

pub fn of_timing(pulls: &[Pull], points: &[Point], softness: f32, strains: &mut [Strain]) {
    for pull in pulls {
        let [a, b] = pull.cells.map(|cell| cell as usize);
        let weight = pull.weight * delay::NEARBY_PER_TILE;
        for (axis, (to, from)) in points[b].into_iter().zip(points[a]).enumerate() {
            let gap = to - from;
            let rate = weight / (gap * gap + 4.0 * softness * softness).sqrt();
            strains[a].force[axis] += rate * gap;
            strains[b].force[axis] -= rate * gap;
            strains[a].stiffness += rate;
            strains[b].stiffness += rate;
        }
    }
}

#[inline]
fn each(a: [f32; 4], b: [f32; 4], join: impl Fn(f32, f32) -> f32) -> [f32; 4] {
    std::array::from_fn(|side| join(a[side], b[side]))
}

/// Quicker than `f32::max`, which minds NaNs.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
