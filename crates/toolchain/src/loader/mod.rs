//! Asking an ECP5 what it is, and loading it, with openFPGALoader or fujprog.

mod d2xx;
mod fujprog;
mod openfpgaloader;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cellchess_boards::{IdCode, Loading};
use cellchess_platform::process;

use crate::logged;
use crate::progress::Progress;
use crate::tool::Tool;
pub use fujprog::FUJPROG;
pub use openfpgaloader::OPENFPGALOADER;

/// Where a bitstream goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// Into the FPGA, until the power goes.
    Chip,
    /// Into the board's flash memory.
    Flash {
        /// Where it starts.
        address: u32,
        /// Whether write protection may be lifted while it is written.
        unprotect: bool,
    },
}

/// The USB chip behind a board's serial port, which on most boards is its JTAG cable too.
pub struct Bridge<'a> {
    /// Its USB vendor and product.
    pub id: (u16, u16),
    /// Its USB serial number.
    pub serial: Option<&'a str>,
    /// Whether no other chip with that id is plugged in.
    pub is_alone: bool,
}

impl Bridge<'_> {
    /// The options for a loader that cannot be told which chip to take: none, if it has no choice.
    fn unselected(&self, loader: &Tool) -> Result<Vec<String>> {
        let (name, (vendor, product)) = (loader.name, self.id);
        ensure!(
            self.is_alone,
            "{name} cannot choose between the devices with the USB id {vendor:04x}:{product:04x}, \
             so unplug all but the board to load"
        );
        Ok(Vec::new())
    }
}

/// An installed loader, for one kind of board.
pub struct Loader<'a> {
    loading: &'a Loading,
    is_fujprog: bool,
}

impl<'a> Loader<'a> {
    /// fujprog if the board allows it, and this is Windows or its variable alone is set.
    pub fn find(loading: &'a Loading) -> Result<Self> {
        let is_preferred = cfg!(windows) || FUJPROG.chosen().is_some();
        let is_fujprog = loading.fujprog && is_preferred && OPENFPGALOADER.chosen().is_none();
        let loader = Self {
            loading,
            is_fujprog,
        };
        loader.tool().require().map(|_| loader)
    }

    /// Whether the chip that answers could as well be on a board that loads like `other`.
    pub fn reaches(&self, other: &Loading) -> bool {
        other.target == self.loading.target && (other.fujprog || !self.is_fujprog)
    }

    /// What the chip says it is. `None` if there is no answer, or only that of a floating wire,
    /// which both loaders can give for a healthy board.
    pub fn identify(&self, bridge: Option<&Bridge>) -> Result<Option<IdCode>> {
        let command = self.command(bridge)?;
        match self.is_fujprog {
            true => Ok(fujprog::identify(command)),
            false => openfpgaloader::identify(command, self.loading),
        }
    }

    /// Without `bridge`, the loader takes the first cable of the board's kind that it sees.
    pub fn load(
        &self,
        bridge: Option<&Bridge>,
        bitstream: &Path,
        destination: Destination,
        progress: &Progress,
    ) -> Result<()> {
        let mut command = self.command(bridge)?;
        command.args(match self.is_fujprog {
            true => fujprog::writing(bitstream, destination),
            false => openfpgaloader::writing(destination),
        });
        command.arg(std::path::absolute(bitstream)?);

        // The bitstream may be in a folder that is not ours to write to.
        let log = tempfile::Builder::new()
            .prefix("cellchess-loader-")
            .suffix(".log")
            .tempfile();
        let mut log = log.context("cannot make a log for the loader")?;
        let ran = logged::run(self.tool().name, command, None, log.path(), progress);
        let said = fs::read(log.path()).unwrap_or_default();
        let said = String::from_utf8_lossy(&said);
        let (loaded, protection) = match self.is_fujprog {
            true => (
                ran.and_then(|()| fujprog::verdict(&said, log.path())),
                fujprog::protection_advice(&said, destination),
            ),
            false => (ran, openfpgaloader::protection_advice(&said)),
        };
        log.disable_cleanup(loaded.is_err());
        loaded.context(protection.unwrap_or(
            "cannot load the board. Check that it is plugged in, that no other program has it open, \
             and on Linux that the rule from `cellchess devices --udev-rule` is installed",
        ))
    }

    fn tool(&self) -> Tool {
        if self.is_fujprog {
            FUJPROG
        } else {
            OPENFPGALOADER
        }
    }

    /// The loader, aimed at the board.
    fn command(&self, bridge: Option<&Bridge>) -> Result<Command> {
        let program = self.tool().require()?;
        let mut command = Command::new(&program);
        if !self.is_fujprog {
            command.args(&self.loading.target);
        }
        if let Some(bridge) = bridge {
            command.args(match self.is_fujprog {
                true => fujprog::selection(bridge)?,
                false => openfpgaloader::selection(&program, self.loading, bridge)?,
            });
        }
        Ok(command)
    }
}

/// A loader that fails here is quoted when it fails to load.
fn printed_by(command: Command) -> String {
    let mut printed = Vec::new();
    let _ = process::run(command, None, &mut printed, |_| {});
    String::from_utf8_lossy(&printed).into_owned()
}

/// The first IDCODE that follows the word `label`, and is not that of a floating wire.
fn idcode_after(label: &str, printed: &str) -> Option<IdCode> {
    let words = Vec::from_iter(printed.split_whitespace());
    let labelled = words.windows(2).filter(|it| it[0] == label);
    let mut codes =
        labelled.filter_map(|it| u32::from_str_radix(it[1].trim_start_matches("0x"), 16).ok());
    codes.find(|&it| !matches!(it, 0 | u32::MAX)).map(IdCode)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_idcode_is_read_unless_the_wire_floats() {
        for (printed, code) in [
            ("FPGA IDCODE: 21111043\r\n", Some(0x2111_1043)),
            ("FPGA IDCODE: FFFFFFFF\n", None),
            ("FPGA IDCODE: 00000000\n", None),
            ("Cannot find JTAG cable.", None),
        ] {
            assert_eq!(idcode_after("IDCODE:", printed), code.map(IdCode));
        }
    }
}
