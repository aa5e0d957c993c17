//! Loading an ECP5 with openFPGALoader.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use cellchess_hdl::board::Ecp5;

use crate::logged;
use crate::progress::Progress;
use crate::tool::Tool;

/// What loads an ECP5.
pub const LOADER: Tool = Tool {
    name: "openFPGALoader",
    variable: "OPENFPGALOADER",
    remedy: "Install it with `apt install openfpgaloader` or `brew install openfpgaloader`",
    yowasp_package: None,
};

/// Loads `bitstream`. Without `usb_serial`, the loader takes the first USB chip of the board's kind that it sees.
pub fn load(
    chip: &Ecp5,
    usb_serial: Option<&str>,
    bitstream: &Path,
    permanent: bool,
    progress: &Progress,
) -> Result<()> {
    let mut command = Command::new(LOADER.require()?);
    command.args(["--board", chip.loader_name]);
    command.args(usb_serial.map(|serial| format!("--ftdi-serial={serial}")));
    command.args(permanent.then_some("--write-flash"));
    command.arg(std::path::absolute(bitstream)?);

    // The bitstream may be in a folder that is not ours to write to.
    let log = tempfile::Builder::new()
        .prefix("cellchess-loader-")
        .suffix(".log")
        .tempfile();
    let mut log = log.context("cannot make a log for the loader")?;
    let loaded = logged::run(LOADER.name, command, None, log.path(), progress);
    log.disable_cleanup(loaded.is_err());
    loaded.context(
        "cannot load the board. Check that it is plugged in, that no other program has it open, \
         and that the rule from `cellchess devices --udev-rule` is installed",
    )
}
