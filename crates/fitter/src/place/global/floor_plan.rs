//! Where each core and its parts belong, as shares of the region's width and height.
//!
//! Left alone, three or more cores fight over the block RAM, and the loser is torn in two. So each
//! gets a strip of the chip, with its parts in the order in which they talk:
//!
//! ```text
//! array │ array │ array       one row of block RAM
//! rest  │ rest  │ rest        one row
//! net   │ net   │ net         the two rows that are close together
//! ```

use super::wirelength_gradient::Gradient;
use crate::chip::Region;
use crate::netlist::{CellId, Kind, Netlist, Part};
use crate::site::Point;

/// As strong as so many nets.
const PULL: f32 = 20.0;

pub struct FloorPlan<'a> {
    netlist: &'a Netlist,
    region: &'a Region,
    cores: u8,
    has_strips: bool,
}

impl<'a> FloorPlan<'a> {
    pub fn new(netlist: &'a Netlist, region: &'a Region) -> Self {
        let last_core = netlist.cells.iter().filter_map(|cell| cell.core).max();
        let cores = last_core.map_or(0, |last| last + 1);
        Self {
            netlist,
            region,
            cores,
            has_strips: cores > 2,
        }
    }

    /// Where the cells of a core start, or those that are in none.
    pub fn home(&self, core: Option<u8>) -> Point {
        let rows = if self.has_strips {
            1
        } else {
            self.cores.isqrt()
        };
        self.point(core.map_or([0.5; 2], |core| {
            let columns = self.cores.div_ceil(rows);
            [(core % columns, columns), (core / columns, rows)]
                .map(|(place, count)| (f32::from(place) + 0.5) / f32::from(count))
        }))
    }

    /// Draws each block RAM to its part's place. Only they keep their names, and their logic follows.
    pub fn pull(&self, points: &[Point], gradients: &mut [Gradient]) {
        let place = |ram: CellId| {
            let cell = self.netlist.cell(ram);
            let down = match cell.part {
                Part::Array => 0.15,
                Part::Rest => 0.45,
                Part::Network => 0.81,
            };
            let core = cell.core.filter(|_| self.has_strips)?;
            Some((
                ram as usize,
                [self.home(Some(core))[0], self.point([0.0, down])[1]],
            ))
        };
        for (ram, place) in self.netlist.of_kind(Kind::BlockRam).filter_map(place) {
            gradients[ram].add_spring(PULL, points[ram], place);
        }
    }

    fn point(&self, shares: Point) -> Point {
        [0, 1]
            .map(|axis| self.region.first()[axis] + shares[axis] * self.region.size()[axis] as f32)
    }
}
