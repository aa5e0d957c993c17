//! The cells as charged particles.

use fastrand::Rng;

use super::field::Field;
use super::rams;
use super::tension::Strain;
use crate::chip::{Point, Region, SLOTS};
use crate::netlist::{CellId, Kind, Netlist, WRITE_PORT_SLOT};
use crate::place::congestion::Map;
use crate::place::wires;

const MOMENTUM: f32 = 0.92;
/// The share of the way to its rest that a cell is pushed in one step.
const PACE: f32 = 0.5;
/// How much of its excess crowding a cell takes on in size at a time.
const GROWTH: f32 = 0.15;
/// The other rows hold block RAM and multipliers.
const LOGIC_SHARE: f32 = 0.92;
const MOORING: f32 = 10.0;

/// Cells that move as one, each so many tiles east of the first.
struct Body {
    cells: Vec<(CellId, f32)>,
    at: Point,
    speed: Point,
}

pub struct Cloud<'a> {
    netlist: &'a Netlist,
    region: &'a Region,
    bodies: Vec<Body>,
    pub points: Vec<Point>,
    /// The LUT slots that each cell claims.
    sizes: Vec<f32>,
    field: Field,
    rams: Vec<CellId>,
    ram_sites: Vec<Point>,
}

fn least_size(kind: Kind) -> f32 {
    match kind {
        Kind::Lut => 1.0,
        // It shares a slot with a LUT, but needs wires of its own.
        Kind::FlipFlop => 0.3,
        _ => 0.0,
    }
}

impl<'a> Cloud<'a> {
    pub fn new(netlist: &'a Netlist, region: &'a Region, dice: &mut Rng) -> Self {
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
            .filter(|(_, cell)| cell.chain.is_none());
        let cores = netlist
            .cells
            .iter()
            .filter_map(|cell| cell.core)
            .max()
            .map_or(0, |last| last + 1);
        let body = |cells: Vec<(CellId, f32)>| {
            let core = cells.iter().find_map(|&(cell, _)| netlist.cell(cell).core);
            let share = core.map_or([0.5; 2], |core| home(core, cores));
            let at = [0, 1].map(|axis| {
                region.first()[axis] + share[axis] * region.size()[axis] as f32 + dice.f32() - 0.5
            });
            Body {
                cells,
                at,
                speed: [0.0; 2],
            }
        };
        let bodies = chains
            .chain(loose.map(|(id, _)| vec![(id, 0.0)]))
            .map(body)
            .collect();
        Self {
            netlist,
            region,
            bodies,
            points: vec![[0.0; 2]; netlist.cells.len()],
            sizes: netlist
                .cells
                .iter()
                .map(|cell| least_size(cell.kind))
                .collect(),
            field: Field::new(region),
            rams: netlist.of_kind(Kind::BlockRam).collect(),
            ram_sites: Vec::new(),
        }
    }

    /// Where the cells are, with each block RAM on its site.
    pub fn settle(mut self) -> Vec<Point> {
        for (&ram, &site) in self.rams.iter().zip(&self.ram_sites) {
            self.points[ram as usize] = site;
        }
        self.points
    }

    /// The sizes, scaled to fill the region.
    fn charges(&self) -> Vec<f32> {
        let [width, height] = self.region.size();
        let scale = (width * height) as f32 / self.sizes.iter().sum::<f32>();
        self.sizes.iter().map(|size| size * scale).collect()
    }

    /// Brings the cells and the field up to date with the bodies, and gives the overflow.
    pub fn charge(&mut self) -> f32 {
        for body in &self.bodies {
            for &(cell, east) in &body.cells {
                self.points[cell as usize] = [body.at[0] + east, body.at[1]];
            }
        }
        self.field.charge(&self.points, &self.charges());
        self.field.overflow()
    }

    /// Grows the cells where more wires cross than their density explains, and shrinks the others.
    pub fn make_room(&mut self) {
        let wires = wires::guess(self.netlist, &self.points);
        let demand = Map::of_demand(self.region, &wires, &self.points);
        let crowding = Vec::from_iter(self.points.iter().map(|&point| demand.at(point)));
        let usual = crowding.iter().sum::<f32>() / crowding.len() as f32;
        let [width, height] = self.region.size();
        let slots = (width * height * SLOTS) as f32 * LOGIC_SHARE;
        let scale = slots / self.sizes.iter().sum::<f32>();
        for ((size, crowding), cell) in self.sizes.iter_mut().zip(crowding).zip(&self.netlist.cells)
        {
            let least = least_size(cell.kind);
            *size = (*size * scale * (1.0 + GROWTH * (crowding / usual - 1.0)))
                .clamp(0.97 * least, 3.0 * least);
        }
    }

    /// Draws each block RAM towards a site, the harder as the cells settle.
    pub fn moor_rams(&mut self, choose_again: bool, repulsion: f32, strains: &mut [Strain]) {
        if choose_again {
            let wish = |&ram: &CellId| {
                let (Strain { force, stiffness }, at) =
                    (strains[ram as usize], self.points[ram as usize]);
                let stiffness = stiffness.max(1.0);
                (
                    [0, 1].map(|axis| at[axis] + force[axis] / stiffness),
                    f32::from(self.netlist.cell(ram).inputs),
                )
            };
            let sites = rams::allot(
                &self.region.rams,
                &Vec::from_iter(self.rams.iter().map(wish)),
            );
            self.ram_sites = sites.into_iter().map(|site| site.point()).collect();
        }
        let rate = MOORING * repulsion * repulsion.min(1.0);
        for (&ram, site) in self.rams.iter().zip(&self.ram_sites) {
            let (strain, at) = (&mut strains[ram as usize], self.points[ram as usize]);
            strain.force = [0, 1].map(|axis| strain.force[axis] + rate * (site[axis] - at[axis]));
            strain.stiffness += rate;
        }
    }

    pub fn step(&mut self, repulsion: f32, strains: &[Strain]) {
        let (first, size, charges) = (self.region.first(), self.region.size(), self.charges());
        for body in &mut self.bodies {
            let (mut force, mut stiffness, mut length) = ([0.0; 2], 0.01, [0.0_f32; 2]);
            for &(cell, east) in &body.cells {
                let cell = cell as usize;
                let (push, density) = self.field.at(self.points[cell]);
                let charge = repulsion * charges[cell];
                force = [0, 1]
                    .map(|axis| force[axis] + strains[cell].force[axis] + charge * push[axis]);
                stiffness += strains[cell].stiffness + charge * density.max(1.0);
                length[0] = length[0].max(east);
            }
            for axis in 0..2 {
                let speed = MOMENTUM * body.speed[axis] + PACE * force[axis] / stiffness;
                let last = first[axis] + (size[axis] - 1) as f32 - length[axis];
                let at = (body.at[axis] + speed.clamp(-1.0, 1.0))
                    .min(last)
                    .max(first[axis]);
                (body.speed[axis], body.at[axis]) = (at - body.at[axis], at);
            }
        }
    }
}

/// Where a core starts, as shares of the region's width and height.
fn home(core: u8, cores: u8) -> Point {
    let rows = cores.isqrt();
    let columns = cores.div_ceil(rows);
    [(core % columns, columns), (core / columns, rows)]
        .map(|(place, count)| (f32::from(place) + 0.5) / f32::from(count))
}
