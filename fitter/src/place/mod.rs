//! Gives each cell a site.
//!
//! | Step | Does |
//! |---|---|
//! | `spread` | lets the cells repel like charges while their wires pull, which finds the floor plan |
//! | `layout` | moves each cell to the nearest site that will have it |
//! | `anneal` | swaps cells to shorten wires, most of all where they are slow or crowded |

mod anneal;
mod congestion;
mod layout;
mod pulls;
mod spread;
mod wires;

use fastrand::Rng;

use crate::chip::Region;
use crate::netlist::Netlist;
use crate::{FitError, Progress};
pub use layout::Layout;
use pulls::Pulls;

pub fn place<'a>(
    netlist: &'a Netlist,
    region: &'a Region,
    dice: &mut Rng,
    progress: Progress,
) -> Result<Layout<'a>, FitError> {
    let mut pulls = Pulls::new(netlist)?;
    let points = spread::spread(netlist, region, &mut pulls, dice, progress);
    let mut layout = Layout::nearest(netlist, region, &points)?;
    anneal::anneal(&mut layout, &mut pulls, dice, progress);
    Ok(layout)
}
