//! Starting a design on the board, and what to tell the user if it does not answer.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use cellchess::device::{Device, DeviceError};
use cellchess_boards::{BUILT_IN, Board, Ecp5};
use cellchess_hdl::board::LIGHTS;
use cellchess_toolchain::Progress;
use cellchess_toolchain::loader::{Destination, Loader};

use super::port::Port;
use crate::terminal;

/// An ECP5 reads its flash memory a bit at a time, at 2.4 MHz unless the bitstream says otherwise.
/// Its oscillator may be a fifth slow.
const SLOWEST_BOOT_BYTES_PER_SECOND: f64 = 0.8 * 2.4e6 / 8.0;

pub const OVER_BOOTLOADER: Destination = Destination::Flash {
    address: 0,
    unprotect: true,
};

/// A bitstream, and the way to its board.
pub struct Boot<'a> {
    pub board: &'a Board,
    pub loader: &'a Loader<'a>,
    pub port: &'a Port,
    pub bitstream: &'a Path,
}

impl Boot<'_> {
    /// Loads the board, and gives it with the name of its port. `destination` changes if the user
    /// gives up the place of a bootloader.
    pub fn start(&self, destination: &mut Destination) -> Result<(Device, String)> {
        let is_behind_bootloader = matches!(destination, Destination::Flash { address: 1.., .. });
        match self.load(*destination) {
            Err(error)
                if is_behind_bootloader && error.downcast_ref().is_some_and(is_another_design) =>
            {
                // A design that cannot answer at all says nothing about the bootloader.
                notice!("the design did not start from the flash memory, so it is tried without");
                self.load(Destination::Chip)?;
                offer_the_start_of_flash()?;
                *destination = OVER_BOOTLOADER;
                self.load(OVER_BOOTLOADER)
            }
            started => started,
        }
    }

    fn load(&self, destination: Destination) -> Result<(Device, String)> {
        let (port, bitstream) = (self.port, self.bitstream);
        let file = bitstream.metadata();
        let file = file.with_context(|| format!("cannot read {}", bitstream.display()))?;
        notice!("loading {}", bitstream.display());
        let (bridge, progress) = (port.bridge(), Progress::start());
        self.loader
            .load(bridge.as_ref(), bitstream, destination, &progress)?;
        drop(progress);
        port.reopen(self.board, longest_boot(destination, file.len()))
    }
}

/// The chip reads a bootloader first, and neither that nor a user's bitstream need raise the clock.
fn longest_boot(destination: Destination, bitstream_bytes: u64) -> Duration {
    let Destination::Flash { address, .. } = destination else {
        return Duration::ZERO;
    };
    let bytes = u64::from(address) + bitstream_bytes;
    Duration::from_secs_f64(bytes as f64 / SLOWEST_BOOT_BYTES_PER_SECOND)
}

fn is_another_design(error: &DeviceError) -> bool {
    use DeviceError::{Echo, Esp32, Garbage, NoAnswer, OtherDesign, OtherVersion};
    matches!(
        error,
        NoAnswer(_) | Echo(_) | Garbage(_) | Esp32(_) | OtherDesign { .. } | OtherVersion { .. }
    )
}

fn offer_the_start_of_flash() -> Result<()> {
    let finding = "the design works, but the board does not start it from behind the place of a \
                   DFU bootloader, so it may have no bootloader";
    let question = format!("{finding}. Write from address 0, which erases any that is there?");
    match terminal::agrees(&question, false).context("cannot read the answer")? {
        true => Ok(()),
        false => Err(anyhow!(
            "{finding}. If it has none, flash again with --permanent --overwrite-bootloader"
        )),
    }
}

/// The usual advice is to flash, which has just been done.
pub fn advice(error: &DeviceError, chip: &Ecp5) -> Option<Error> {
    let finding = match error {
        DeviceError::NoAnswer(port) => {
            let revisions = other_revisions(chip).into_iter();
            let revisions =
                revisions.map(|it| format!(". Another revision of the board takes {it}"));
            format!(
                "{port} is silent. With no blinking the oscillator's pin or the PLL is wrong; with \
                 no bytes arriving, the port or the rx pin; and else the tx pin{}",
                String::from_iter(revisions)
            )
        }
        DeviceError::Echo(port) => format!(
            "{port} echoes our own bytes. Remove any jumper between its wires, and check that it \
             is this board's port"
        ),
        DeviceError::Garbage(port) => format!(
            "{port} answers with garbage. Check that the oscillator is of {} MHz, and that the USB \
             bridge can do {} baud",
            f64::from(chip.surroundings.oscillator_hz) / 1e6,
            chip.surroundings.baud
        ),
        DeviceError::Esp32(port) => format!(
            "an ESP32's prompt answers on {port}. The ESP32 has replaced the design: stop the \
             program that it runs at start-up"
        ),
        _ => return None,
    };
    let lights = LIGHTS.iter().take(chip.surroundings.leds).enumerate();
    let lights = String::from_iter(lights.map(|(led, shows)| format!("\n  LED {led} {shows}")));
    Some(anyhow!("the bitstream is loaded, but {finding}.{lights}"))
}

/// The built-in boards that differ from `chip`'s in the oscillator's pin, as `--board` options.
fn other_revisions(chip: &Ecp5) -> Vec<String> {
    let looks = |it: &Ecp5| (it.part, it.package, it.usb_id);
    let oscillator = |it: &Ecp5| {
        let pin = it.pins.iter().find(|pin| pin.port == "oscillator");
        pin.map(|pin| pin.site.clone())
    };
    let is_revision = |it: &Ecp5| looks(it) == looks(chip) && oscillator(it) != oscillator(chip);
    let boards = BUILT_IN.iter();
    let boards = boards.filter(|it| it.ecp5().is_some_and(is_revision));
    boards.map(|it| format!("--board {}", it.name)).collect()
}
