//! Finds the floor plan, with no regard for sites.
//!
//! Each core starts as a point. Its cells repel like charges, more and more, while their wires pull
//! them together, so it unfolds until the region is evenly full. A cell where wires are crowded
//! gets a larger charge, and so more room.

mod cloud;
mod field;
mod rams;
mod tension;

use fastrand::Rng;

use super::pulls::Pulls;
use crate::Progress;
use crate::chip::{Point, Region};
use crate::netlist::Netlist;
use cloud::Cloud;
use tension::Strain;

/// The repulsion grows a little with each step, some three thousandfold in all.
const STEPS: u32 = 1600;
const FIRST_REPULSION: f32 = 0.01;
const STIFFENING: f32 = 1.005;
/// While more than this of the charge overflows, crowding says nothing of the final plan.
const UNFOLDED: f32 = 0.6;

/// Where each cell belongs. Block RAMs are on sites.
pub fn spread(
    netlist: &Netlist,
    region: &Region,
    clock: &mut Pulls,
    dice: &mut Rng,
    progress: Progress,
) -> Vec<Point> {
    let mut cloud = Cloud::new(netlist, region, dice);
    let (mut repulsion, mut softness, mut pulls) = (FIRST_REPULSION, 10.0, Vec::new());
    for step in 0..STEPS {
        let (overflow, takes_stock) = (cloud.charge(), step % 20 == 0);
        if step % 4 == 0 {
            pulls = clock.at(&cloud.points);
        }
        if takes_stock {
            progress(&format!("spreading, step {step} of {STEPS}"));
        }
        if takes_stock && overflow < UNFOLDED {
            cloud.make_room();
        }
        // Soft wires pull like springs, which untangles. Sharp ones pull as their length costs.
        softness += 0.1 * (0.4 + 6.0 * overflow * overflow - softness);
        let mut strains = vec![Strain::default(); netlist.cells.len()];
        tension::of_nets(netlist, &cloud.points, softness, &mut strains);
        tension::of_timing(&pulls, &cloud.points, softness, &mut strains);
        cloud.moor_rams(takes_stock, repulsion, &mut strains);
        cloud.step(repulsion, &strains);
        repulsion *= STIFFENING;
    }
    cloud.settle()
}
