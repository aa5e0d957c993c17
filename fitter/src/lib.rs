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

mod chip;
mod decay;
mod delay;
mod json;
mod netlist;
mod place;
mod route;
mod timing;

use fastrand::Rng;

pub use chip::Chip;
use json::Design;
use netlist::Netlist;
pub use route::Database;

/// Hears a few words now and then.
type Progress<'a> = &'a dyn Fn(&str);

/// Why a netlist cannot be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// It is not what `nextpnr-ecp5 --pack-only --write` writes.
    #[error("cannot read the packed netlist: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// It has something that the fitter does not know.
    #[error("cannot fit {0}")]
    Unsupported(String),
    /// The chip is too small.
    #[error("there is no room on the chip for all the {0}")]
    Full(&'static str),
    /// The database is damaged, or is of another chip or format.
    #[error("this is not nextpnr's database of the chip, in the format of the pinned version")]
    Database,
    /// The router gave up. Another seed may do.
    #[error("{0} wires are still wanted by more than one net")]
    Congested(usize),
}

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
    let netlist = Netlist::new(&design)?;
    let region = chip.region_for(&netlist)?;
    let layout = place::place(&netlist, &region, &mut Rng::with_seed(seed), progress)?;
    design.pin(&layout);
    if let Some(database) = database {
        design.wire(route::route(database, &layout, progress)?);
    }
    Ok(serde_json::to_string(&design)?)
}
