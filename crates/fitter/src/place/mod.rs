//! Gives each cell a site.
//!
//! | Step | Does |
//! |---|---|
//! | global placement, `global` | finds a position for each cell, with no regard for sites |
//! | legalisation, `placement` | moves each cell to the nearest site that can take it |
//! | detailed placement, `anneal` | swaps cells to shorten wires, most of all critical or congested ones |

mod anneal;
mod congestion;
mod global;
mod placement;
mod spanning_tree;
mod timing_weights;

use fastrand::Rng;

use crate::chip::Region;
use crate::error::FitError;
use crate::netlist::Netlist;
use crate::progress::Progress;
pub use placement::Placement;
use timing_weights::TimingWeights;

pub fn place<'a>(
    netlist: &'a Netlist,
    region: &'a Region,
    rng: &mut Rng,
    progress: Progress,
) -> Result<Placement<'a>, FitError> {
    let mut weights = TimingWeights::new(netlist)?;
    let points = global::place(netlist, region, &mut weights, rng, progress);
    let mut placement = Placement::legalise(netlist, region, &points)?;
    anneal::anneal(&mut placement, &mut weights, rng, progress);
    Ok(placement)
}
