//! The gradient of the wirelength, as a force on each cell.

use crate::decay::decay;
use crate::delay;
use crate::netlist::Netlist;
use crate::place::timing_weights::Connection;
use crate::site::Point;

/// The force on a cell, and how fast it grows as the cell moves, which limits a stable step.
#[derive(Clone, Copy, Default)]
pub struct Gradient {
    pub force: Point,
    pub curvature: f32,
}

impl Gradient {
    /// Pulls a cell from where it is `at` to a fixed point.
    pub fn add_spring(&mut self, stiffness: f32, at: Point, to: Point) {
        self.force = [0, 1].map(|axis| self.force[axis] + stiffness * (to[axis] - at[axis]));
        self.curvature += stiffness;
    }
}

/// The half-perimeter of each net's bounding box, smoothed by log-sum-exp: the cells within about
/// `gamma` tiles of an edge share its force.
pub fn of_nets(netlist: &Netlist, points: &[Point], gamma: f32, gradients: &mut [Gradient]) {
    let mut nearness: Vec<[f32; 4]> = Vec::new();
    let per_gamma = 1.0 / gamma;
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
                decay((edge - at) * per_gamma)
            })
        };
        nearness.clear();
        nearness.extend(net.cells.iter().map(near));
        let sums = nearness
            .iter()
            .fold([0.0; 4], |sums, &near| each(sums, near, |a, b| a + b));
        // A tree through many cells is longer than the half-perimeter.
        let weight = (0.41 * (net.cells.len() as f32).sqrt()).max(1.0);
        let shares = sums.map(|sum| weight / sum);
        for (&cell, &near) in net.cells.iter().zip(&nearness) {
            let [east, south, west, north] = each(near, shares, |a, b| a * b);
            let gradient = &mut gradients[cell as usize];
            gradient.force[0] += west - east;
            gradient.force[1] += north - south;
            gradient.curvature += larger(east + west, north + south) * per_gamma;
        }
    }
}

/// The length of each critical connection, smoothed near zero.
pub fn of_timing(
    connections: &[Connection],
    points: &[Point],
    gamma: f32,
    gradients: &mut [Gradient],
) {
    for connection in connections {
        let [a, b] = connection.cells.map(|cell| cell as usize);
        let weight = connection.weight * delay::NEARBY_PER_TILE;
        for (axis, (to, from)) in points[b].into_iter().zip(points[a]).enumerate() {
            let gap = to - from;
            let rate = weight / (gap * gap + 4.0 * gamma * gamma).sqrt();
            gradients[a].force[axis] += rate * gap;
            gradients[b].force[axis] -= rate * gap;
            gradients[a].curvature += rate;
            gradients[b].curvature += rate;
        }
    }
}

#[inline]
fn each(a: [f32; 4], b: [f32; 4], join: impl Fn(f32, f32) -> f32) -> [f32; 4] {
    std::array::from_fn(|side| join(a[side], b[side]))
}

/// Quicker than `f32::max`, which handles NaNs.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
