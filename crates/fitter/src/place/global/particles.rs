//! The cells as charged particles, moved by gradient descent with momentum.

use fastrand::Rng;

use super::density_field::DensityField;
use super::hard_blocks;
use super::wirelength_gradient::Gradient;
use crate::chip::Region;
use crate::netlist::{CellId, Kind, Netlist, WRITE_PORT_SLOT};
use crate::place::congestion::TileMap;
use crate::place::spanning_tree;
use crate::site::{Point, SLOTS};

const MOMENTUM: f32 = 0.92;
/// The share of the way to its equilibrium that a cell is pushed in one step.
const STEP_SIZE: f32 = 0.5;
/// The share by which a cell grows in one round, where congestion is twice the mean.
const INFLATION_RATE: f32 = 0.15;
/// The share of rows that hold logic. The others hold block RAM and multipliers.
const LOGIC_SHARE: f32 = 0.92;
const ANCHOR_WEIGHT: f32 = 10.0;

/// Cells that move as one, each so many tiles east of the first.
struct Cluster {
    cells: Vec<(CellId, f32)>,
    at: Point,
    velocity: Point,
}

pub struct Particles<'a> {
    netlist: &'a Netlist,
    region: &'a Region,
    clusters: Vec<Cluster>,
    pub points: Vec<Point>,
    /// The LUT slots that each cell claims.
    sizes: Vec<f32>,
    field: DensityField,
    /// Each hard block, with the site that it is drawn to.
    anchors: Vec<(CellId, Point)>,
}

fn least_size(kind: Kind) -> f32 {
    match kind {
        Kind::Lut => 1.0,
        // It shares a slot with a LUT, but needs wires of its own.
        Kind::FlipFlop => 0.3,
        _ => 0.0,
    }
}

impl<'a> Particles<'a> {
    pub fn new(netlist: &'a Netlist, region: &'a Region, rng: &mut Rng) -> Self {
        let east = |slot: usize| (slot / SLOTS) as f32;
        let chains = netlist.chains.iter().map(|chain| {
            let luts = chain
                .luts
                .iter()
                .enumerate()
                .map(|(slot, &lut)| (lut, east(slot)));
            Vec::from_iter(luts.chain(chain.write_port.map(|port| (port, east(WRITE_PORT_SLOT)))))
        });
        let loose = (0..)
            .zip(&netlist.cells)
            .filter(|(_, cell)| cell.chain.is_none() && !matches!(cell.kind, Kind::IoRegister(_)));
        let cluster = |cells: Vec<(CellId, f32)>| {
            let middle = |axis: usize| region.first()[axis] + region.size()[axis] as f32 / 2.0;
            let at = [0, 1].map(|axis| middle(axis) + rng.f32() - 0.5);
            Cluster {
                cells,
                at,
                velocity: [0.0; 2],
            }
        };
        let clusters = chains
            .chain(loose.map(|(id, _)| vec![(id, 0.0)]))
            .map(cluster)
            .collect();
        let mut points = vec![[0.0; 2]; netlist.cells.len()];
        for (cell, site) in netlist.io_registers() {
            points[cell as usize] = region.nearest(site).point();
        }
        Self {
            netlist,
            region,
            clusters,
            points,
            sizes: netlist
                .cells
                .iter()
                .map(|cell| least_size(cell.kind))
                .collect(),
            field: DensityField::new(region),
            anchors: Vec::new(),
        }
    }

    /// Where the cells are, with each hard block on its site.
    pub fn into_points(mut self) -> Vec<Point> {
        for &(block, site) in &self.anchors {
            self.points[block as usize] = site;
        }
        self.points
    }

    /// The sizes, scaled to fill the region.
    fn charges(&self) -> Vec<f32> {
        let [width, height] = self.region.size();
        let scale = (width * height) as f32 / self.sizes.iter().sum::<f32>();
        self.sizes.iter().map(|size| size * scale).collect()
    }

    /// Brings the cells and the field up to date with the clusters, and gives the overflow.
    pub fn charge(&mut self) -> f32 {
        for cluster in &self.clusters {
            for &(cell, east) in &cluster.cells {
                self.points[cell as usize] = [cluster.at[0] + east, cluster.at[1]];
            }
        }
        self.field.charge(&self.points, &self.charges());
        self.field.overflow()
    }

    /// Grows the cells where congestion is above the mean, and shrinks the others.
    pub fn inflate(&mut self) {
        let wires = spanning_tree::estimate(self.netlist, &self.points);
        let demand = TileMap::of_demand(self.region, &wires, &self.points);
        let crowding = Vec::from_iter(self.points.iter().map(|&point| demand.at(point)));
        let usual = crowding.iter().sum::<f32>() / crowding.len() as f32;
        let [width, height] = self.region.size();
        let slots = (width * height * SLOTS) as f32 * LOGIC_SHARE;
        let scale = slots / self.sizes.iter().sum::<f32>();
        for ((size, crowding), cell) in self.sizes.iter_mut().zip(crowding).zip(&self.netlist.cells)
        {
            let least = least_size(cell.kind);
            *size = (*size * scale * (1.0 + INFLATION_RATE * (crowding / usual - 1.0)))
                .clamp(0.97 * least, 3.0 * least);
        }
    }

    /// Draws each hard block towards a site, the harder as the density weight grows.
    pub fn anchor_blocks(
        &mut self,
        choose_again: bool,
        density_weight: f32,
        gradients: &mut [Gradient],
    ) {
        if choose_again {
            let target = |&block: &CellId| {
                let (Gradient { force, curvature }, at) =
                    (gradients[block as usize], self.points[block as usize]);
                let curvature = curvature.max(1.0);
                (
                    [0, 1].map(|axis| at[axis] + force[axis] / curvature),
                    f32::from(self.netlist.cell(block).inputs),
                )
            };
            self.anchors.clear();
            for (kind, _) in Kind::BLOCKS {
                let blocks = Vec::from_iter(self.netlist.of_kind(kind));
                let targets = Vec::from_iter(blocks.iter().map(target));
                let sites = hard_blocks::assign(self.region.blocks(kind), &targets);
                let points = sites.into_iter().map(|site| site.point());
                self.anchors.extend(blocks.into_iter().zip(points));
            }
        }
        let rate = ANCHOR_WEIGHT * density_weight * density_weight.min(1.0);
        for &(block, site) in &self.anchors {
            gradients[block as usize].add_spring(rate, self.points[block as usize], site);
        }
    }

    pub fn step(&mut self, density_weight: f32, gradients: &[Gradient]) {
        let (first, size, charges) = (self.region.first(), self.region.size(), self.charges());
        for cluster in &mut self.clusters {
            let (mut force, mut curvature, mut length) = ([0.0; 2], 0.01, [0.0_f32; 2]);
            for &(cell, east) in &cluster.cells {
                let cell = cell as usize;
                let (push, density) = self.field.at(self.points[cell]);
                let charge = density_weight * charges[cell];
                force = [0, 1]
                    .map(|axis| force[axis] + gradients[cell].force[axis] + charge * push[axis]);
                curvature += gradients[cell].curvature + charge * density.max(1.0);
                length[0] = length[0].max(east);
            }
            for axis in 0..2 {
                let velocity =
                    MOMENTUM * cluster.velocity[axis] + STEP_SIZE * force[axis] / curvature;
                let last = first[axis] + (size[axis] - 1) as f32 - length[axis];
                let at = (cluster.at[axis] + velocity.clamp(-1.0, 1.0))
                    .min(last)
                    .max(first[axis]);
                (cluster.velocity[axis], cluster.at[axis]) = (at - cluster.at[axis], at);
            }
        }
    }
}
