//! Unpacks a finished bitstream, and checks that its switches, LUTs and modes are the routed design's.
//!
//! The expected ones are worked out here from the netlist, and not taken from the configuration
//! that nextpnr wrote. So a fault of nextpnr's writer shows as well as one of ecppack's.

mod expected;
mod modes;
mod settings;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::ROUTED;
use super::tools::ECPUNPACK;
use crate::folder::Folder;
use crate::progress::Progress;
use modes::Modes;
use settings::Settings;

const UNPACKED: &str = "unpacked.config";
const DIFFERENCES_SHOWN: usize = 5;

/// Checks the file `bitstream` in the folder of a finished build, as that build checked its own.
pub fn check_bitstream(folder: &Path, bitstream: &str, progress: &Progress) -> Result<()> {
    let folder = Folder::take(folder)?.context("a build is using the folder")?;
    check(&folder, bitstream, progress)
}

pub(super) fn check(folder: &Folder, bitstream: &str, progress: &Progress) -> Result<()> {
    progress.step("unpacking it, and comparing it with the routed design");
    folder.remove(UNPACKED)?;
    folder.run(&ECPUNPACK, [bitstream, UNPACKED], "ecpunpack.log", progress)?;
    let (expected, cells) =
        expected::of(&folder.read(ROUTED)?).context("cannot read the routed design")?;
    let unpacked = folder.read(UNPACKED)?;
    let (found, modes) = (Settings::parse(&unpacked), Modes::parse(&unpacked));
    let of_cells = Vec::from_iter(cells.iter().filter_map(|it| modes.differences_from(it)));
    let differences = [found.differences_from(&expected), of_cells.concat()].concat();
    ensure!(
        differences.is_empty(),
        "the bitstream is not the routed design, so it is thrown away. Please report this. The \
         differences number {}, and begin:\n  {}",
        differences.len(),
        differences[..differences.len().min(DIFFERENCES_SHOWN)].join("\n  ")
    );
    let (switches, luts) = (
        expected.switches.intersection(&found.switches).count(),
        expected.luts.len(),
    );
    progress.step(&format!(
        "all {switches} switches, {luts} LUTs and {} flip-flops, block RAMs and multipliers agree",
        of_cells.len()
    ));
    Ok(())
}
