//! `cellchess flash`: builds if need be, loads the board, and tests it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cellchess::device::{Device, DeviceChoice, DeviceError, FrontPanel, UsbPort};
use cellchess_hdl::board::{Board, Ecp5, Family};
use cellchess_toolchain::{Progress, loader};

use super::build::BuildOptions;
use super::exit::bad_input;
use super::global::Global;
use super::selftest;

/// The loader borrows the USB chip from the serial driver, and the port is gone meanwhile.
const PORT_RETURNS_WITHIN: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: BuildOptions,

    /// Write the board's flash memory, so that it keeps the design without power
    #[arg(long)]
    permanent: bool,

    /// Load this file, and build nothing
    #[arg(long, value_name = "FILE")]
    bitstream: Option<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    if let Some(path) = args.bitstream.as_ref().filter(|path| !path.is_file()) {
        return Err(bad_input(format!("there is no file {}", path.display())));
    }
    // Kept to the end, so that no other build changes the bitstream while it is being loaded.
    let mut held_build = None;
    let mut bitstream = || match &args.bitstream {
        Some(path) => Ok(path.clone()),
        None => {
            let (_, _, build) = args.options.write_sources(global)?;
            let build = held_build.insert(build);
            args.options.bitstream(build).map(|(path, _)| path)
        }
    };
    // A build takes long, so what would stop the loading is looked for first.
    let board = args.options.board;
    let mut device = match board.family {
        Family::Ecp5(chip) => {
            loader::LOADER.require()?;
            let port = match &global.device {
                DeviceChoice::Port(port) => Some(port.as_str()),
                _ => None,
            };
            let plugged_in = board_port(&board, port)?;
            if port.is_none() && plugged_in.is_none() {
                notice!("no {} is plugged in yet", board.name);
            }
            flash_ecp5(&board, &chip, port, &bitstream()?, args.permanent)?
        }
        Family::OpalKelly if args.permanent => {
            return Err(bad_input(
                "cellchess cannot write an XEM6010's flash memory, so drop --permanent",
            ));
        }
        Family::OpalKelly => {
            FrontPanel::library()?;
            let bitstream = bitstream()?;
            notice!("loading {}", bitstream.display());
            FrontPanel::configure(&bitstream)?;
            Device::open(&DeviceChoice::Xem6010, board.cores)?
        }
    };
    notice!("device: {}", device.description());
    selftest::check(&mut device, global)
}

/// The port of this name, which may be a link to it, or else the first of this board's.
fn usb_port(board: &Board, name: Option<&str>) -> Option<UsbPort> {
    let real = |name: &str| std::fs::canonicalize(name).unwrap_or_else(|_| name.into());
    UsbPort::list().into_iter().find(|port| match name {
        Some(name) => real(&port.name) == real(name),
        None => port.board() == Some(board.name),
    })
}

/// The same, but a name must be some port's: else the loader would take any board that it found.
fn board_port(board: &Board, name: Option<&str>) -> Result<Option<UsbPort>, DeviceError> {
    match (usb_port(board, name), name) {
        (None, Some(name)) if !Path::new(name).exists() => {
            Err(DeviceError::NoSuchPort(name.into()))
        }
        (port, _) => Ok(port),
    }
}

fn flash_ecp5(
    board: &Board,
    chip: &Ecp5,
    named_port: Option<&str>,
    bitstream: &Path,
    permanent: bool,
) -> Result<Device> {
    let serial = board_port(board, named_port)?.and_then(|port| port.serial);
    notice!("loading {}", bitstream.display());
    loader::load(
        chip,
        serial.as_deref(),
        bitstream,
        permanent,
        &Progress::start(),
    )?;

    let deadline = Instant::now() + PORT_RETURNS_WITHIN;
    loop {
        // It may come back under another name.
        let mut ports = UsbPort::list().into_iter();
        let port = match &serial {
            Some(_) => ports
                .find(|port| port.serial == serial)
                .map(|port| port.name),
            None if named_port.is_some() => named_port.map(str::to_owned),
            None => usb_port(board, None).map(|port| port.name),
        };
        let opened = port.map(|port| Device::open(&DeviceChoice::Port(port), board.cores));
        // For a moment the new port is root's, or held by whatever probes new ports.
        let is_early = matches!(
            opened,
            None | Some(Err(DeviceError::NoSuchPort(_)
                | DeviceError::NoPermission(_)
                | DeviceError::Busy(_)))
        );
        if !is_early || Instant::now() >= deadline {
            let opened = opened.context(
                "the bitstream is loaded, but the board's serial port did not come back. Flash it \
                 with --permanent, plug it in again, and run `cellchess selftest`",
            )?;
            return opened.context("the bitstream is loaded, but the board cannot be tested");
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}
