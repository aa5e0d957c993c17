//! Global placement, by the electrostatic method of ePlace.
//!
//! The design starts as a point. Its cells repel like charges, more and more, while their nets pull
//! them together, until the region is evenly full. Cells in congested places are inflated, which
//! leaves more room for wires.

mod density_field;
mod hard_blocks;
mod particles;
mod wirelength_gradient;

use fastrand::Rng;

use super::timing_weights::TimingWeights;
use crate::chip::Region;
use crate::netlist::Netlist;
use crate::progress::Progress;
use crate::site::Point;
use particles::Particles;
use wirelength_gradient::Gradient;

/// The weight of density against wirelength grows with each step, some three thousandfold in all.
const STEPS: u32 = 1600;
const FIRST_DENSITY_WEIGHT: f32 = 0.01;
const DENSITY_WEIGHT_GROWTH: f32 = 1.005;
/// Cells are inflated once the overflow is below this. Before, congestion says little of the result.
const INFLATION_OVERFLOW: f32 = 0.6;

/// Where each cell belongs. Hard blocks are on sites.
pub fn place(
    netlist: &Netlist,
    region: &Region,
    weights: &mut TimingWeights,
    rng: &mut Rng,
    progress: Progress,
) -> Vec<Point> {
    let mut particles = Particles::new(netlist, region, rng);
    let (mut density_weight, mut gamma, mut connections) = (FIRST_DENSITY_WEIGHT, 10.0, Vec::new());
    for step in 0..STEPS {
        let (overflow, is_checkpoint) = (particles.charge(), step % 20 == 0);
        if step % 4 == 0 {
            connections = weights.update(&particles.points);
        }
        if is_checkpoint {
            progress(&format!("global placement, step {step} of {STEPS}"));
        }
        if is_checkpoint && overflow < INFLATION_OVERFLOW {
            particles.inflate();
        }
        // With a large gamma, nets pull like springs, which untangles them. It shrinks with the
        // overflow, and the smoothed wirelength then comes close to the true one.
        gamma += 0.1 * (0.4 + 6.0 * overflow * overflow - gamma);
        let mut gradients = vec![Gradient::default(); netlist.cells.len()];
        wirelength_gradient::of_nets(netlist, &particles.points, gamma, &mut gradients);
        wirelength_gradient::of_timing(&connections, &particles.points, gamma, &mut gradients);
        particles.anchor_blocks(is_checkpoint, density_weight, &mut gradients);
        particles.step(density_weight, &gradients);
        density_weight *= DENSITY_WEIGHT_GROWTH;
    }
    particles.into_points()
}
