//! Places and routes a netlist that nextpnr has packed for an ECP5. nextpnr then checks the result,
//! times it and writes the chip's configuration.
//!
//! nextpnr's own placers pack cells as close as they go. A cell array packed so needs more wires
//! than its tiles have, and never routes. So `place` gives crowded logic more room, and `route`
//! gives the fastest wires to the slowest paths.
//!
//! It uses only arithmetic that IEEE 754 fixes, and coarsely rounded cosines, so a seed gives one
//! result on every machine.
//!
//! This crate serves `cellchess build`, and its interface may change in any release.

mod back_annotation;
mod chip;
mod database;
mod decay;
mod delay;
mod error;
mod json;
mod netlist;
mod output_registers;
mod place;
mod progress;
mod route;
mod site;
mod timing;

use fastrand::Rng;

pub use chip::Chip;
pub use database::Database;
pub use error::FitError;
use json::Design;
use netlist::Netlist;
use progress::Progress;

/// Gives the `packed` netlist back with a site for each cell, for `nextpnr-ecp5 --no-pack`. With
/// the `database`, its nets have routes too, but for those of the clock and the pins.
pub fn fit(
    packed: &str,
    chip: &Chip,
    database: Option<&Database>,
    seed: u64,
    progress: Progress,
) -> Result<String, FitError> {
    let mut design: Design = serde_json::from_str(packed)?;
    output_registers::pack(&mut design);
    let netlist = Netlist::new(&design)?;
    let region = chip.region_for(&netlist)?;
    let placement = place::place(&netlist, &region, &mut Rng::with_seed(seed), progress)?;
    back_annotation::write_sites(&mut design, &placement);
    if let Some(database) = database {
        design.set_routes(route::route(database, &placement, progress)?);
    }
    Ok(serde_json::to_string(&design)?)
}
