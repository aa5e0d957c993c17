//! `cellchess flash`: builds if need be, loads the board, and tests it.

mod boot;
mod identify;
mod port;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use cellchess::device::{Device, DeviceChoice, DeviceError, FrontPanel};
use cellchess_boards::{Board, Configuration, Ecp5};
use cellchess_toolchain::loader::{Destination, Loader};

use super::build::BuildOptions;
use super::exit::bad_input;
use super::global::Global;
use super::selftest::{self, WrongAnswers};
use crate::terminal;
use boot::Boot;
use port::Port;

#[derive(clap::Args)]
#[command(
    after_help = "With no --board, it takes the ULX3S that is plugged in, and asks the chip its size."
)]
pub struct Args {
    #[command(flatten)]
    options: BuildOptions,

    /// Write the board's flash memory, so that it keeps the design without power
    #[arg(long)]
    permanent: bool,

    /// Write that memory from its start, even over a write-protected bootloader
    #[arg(long, requires = "permanent")]
    overwrite_bootloader: bool,

    /// Load this file, and build nothing
    #[arg(long, value_name = "FILE")]
    bitstream: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    if let Some(path) = args.bitstream.as_ref().filter(|path| !path.is_file()) {
        return Err(bad_input(format!("there is no file {}", path.display())));
    }
    let board = match &args.options.board {
        Some(board) => board,
        None => identify::plugged_in_board(&global.device)?,
    };
    match board.ecp5() {
        Some(chip) => flash_ecp5(board, chip, &args, global),
        None => flash_xem6010(board, &args, global),
    }
}

impl Args {
    /// Gives `load` the bitstream, which no other build can change meanwhile.
    fn with_bitstream<T>(
        &self,
        board: &Board,
        fabric: Configuration,
        load: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        if let Some(path) = &self.bitstream {
            return load(path);
        }
        let build = self.options.write_sources(board, fabric)?;
        load(&self.options.bitstream(board, &build)?.0)
    }

    fn fabric(&self, board: &Board, global: &Global) -> Result<Configuration> {
        match self.bitstream {
            Some(_) => Ok(board.builds[0].fabric),
            None => self.options.fabric(board, global),
        }
    }
}

fn flash_xem6010(board: &Board, args: &Args, global: &Global) -> Result<()> {
    if args.permanent {
        return Err(bad_input(
            "cellchess cannot write an XEM6010's flash memory, so drop --permanent",
        ));
    }
    FrontPanel::library()?;
    args.with_bitstream(board, args.fabric(board, global)?, |bitstream| {
        notice!("loading {}", bitstream.display());
        Ok(FrontPanel::configure(bitstream)?)
    })?;
    let device = Device::open(&DeviceChoice::Xem6010, 1)?;
    notice!("device: {}", device.description());
    selftest::check(device, board, global)
}

fn flash_ecp5(board: &Board, chip: &Ecp5, args: &Args, global: &Global) -> Result<()> {
    // A build takes long, so what would stop the loading is looked for first.
    let (loader, mut fabric) = (Loader::find(&chip.loading)?, args.fabric(board, global)?);
    let port = Port::find(board, &global.device)?;
    let was_identified = identify::check_chip(board, chip, &loader, &port)?;
    if !was_identified && port.is_unknown() {
        notice!("no {} is plugged in yet", board.name);
    }
    let mut destination = match (args.permanent, args.overwrite_bootloader) {
        (false, _) => Destination::Chip,
        (true, false) => Destination::Flash {
            address: chip.loading.bootloader_bytes,
            unprotect: chip.loading.may_unprotect,
        },
        (true, true) => boot::OVER_BOOTLOADER,
    };
    loop {
        let started = args.with_bitstream(board, fabric, |bitstream| {
            identify::check_bitstream(board, chip, bitstream)?;
            let port = Port::find(board, &global.device)?;
            if !was_identified && !identify::check_chip(board, chip, &loader, &port)? {
                notice!(
                    "the loader reads no IDCODE, so the chip is taken for an {}",
                    chip.part
                );
            }
            let boot = Boot {
                board,
                loader: &loader,
                port: &port,
                bitstream,
            };
            boot.start(&mut destination)
        });
        let Err(error) = started.and_then(|(device, port)| test(device, &port, board, global))
        else {
            return Ok(());
        };
        let cause = error.downcast_ref::<DeviceError>();
        if error.is::<WrongAnswers>() || cause.is_some_and(hints_at_timing) {
            let slower = board
                .slower_clock(fabric.clock_hz)
                .filter(|_| args.bitstream.is_none());
            fabric.clock_hz = offer_slower_clock(error, slower)?;
        } else {
            return Err(cause.and_then(|it| boot::advice(it, chip)).unwrap_or(error));
        }
    }
}

fn test(device: Device, port: &str, board: &Board, global: &Global) -> Result<()> {
    notice!("device: {}", device.description());
    let is_found_unasked = device.facts().board.is_some();
    selftest::check(device, board, global)?;
    if !is_found_unasked {
        notice!("Its USB strings do not name it, so play with `cellchess --device {port}`.");
    }
    Ok(())
}

fn hints_at_timing(error: &DeviceError) -> bool {
    use DeviceError::{Faulty, Noisy, Restarted, Silent};
    matches!(error, Faulty { .. } | Noisy(_) | Restarted(_) | Silent(_))
}

/// The clock to build for next, if the user wants it.
fn offer_slower_clock(error: anyhow::Error, slower_hz: Option<u32>) -> Result<u32> {
    let Some(clock_hz) = slower_hz else {
        return Err(error);
    };
    let megahertz = f64::from(clock_hz) / 1e6;
    if terminal::agrees(
        &format!("{error:#}\nBuild and load it again at {megahertz} MHz?"),
        true,
    )? {
        return Ok(clock_hz);
    }
    Err(anyhow!(
        "{error:#}\nThis chip may be slower than the tools' model: flash again with --clock-mhz {megahertz}"
    ))
}
