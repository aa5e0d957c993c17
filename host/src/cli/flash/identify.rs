//! Makes sure that the board's file, its chip and the bitstream are all of one part.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use cellchess::device::{DeviceChoice, UsbPort};
use cellchess_boards::{BUILT_IN, Board, Ecp5, IdCode};
use cellchess_toolchain::loader::Loader;

use super::port::Port;
use crate::cli::exit::bad_input;

/// A bitstream's IDCODE follows a comment of a few lines.
const HEADER_BYTES: u64 = 4096;

/// The ULX3S that is plugged in, which is the one built-in board that USB can name.
pub fn plugged_in_board(device: &DeviceChoice) -> Result<&'static Board> {
    let kind = Board::standard();
    let unknown = |cause: &str| bad_input(format!("{cause}, so name the board with --board"));
    let port = Port::find(kind, device)?;
    let chip = kind.ecp5().filter(|_| !port.is_unknown());
    let chip = chip.ok_or_else(|| unknown("no ULX3S is plugged in"))?;
    let loader = Loader::find(&chip.loading)?;
    let code = loader.identify(port.bridge().as_ref())?;
    let code = code.ok_or_else(|| unknown("the loader reads no IDCODE from a ULX3S"))?;
    match candidates(code, &loader, port.usb.as_ref())[..] {
        [board] => {
            notice!("the chip is {code}, so this is the {}", board.name);
            Ok(board)
        }
        ref boards => Err(bad_input(format!("the chip is {code}. {}", remedy(boards)))),
    }
}

/// Refuses any other chip than the board's. `false` if the loader cannot tell.
pub fn check_chip(board: &Board, chip: &Ecp5, loader: &Loader, port: &Port) -> Result<bool> {
    let Some(code) = loader.identify(port.bridge().as_ref())? else {
        return Ok(false);
    };
    if code.fits(chip.part) {
        return Ok(true);
    }
    let remedy = remedy(&candidates(code, loader, port.usb.as_ref()));
    let (name, part) = (&board.name, chip.part);
    Err(bad_input(format!(
        "the chip is {code}, and the {name} has an {part}. {remedy}"
    )))
}

fn remedy(candidates: &[&Board]) -> String {
    let options = Vec::from_iter(candidates.iter().map(|it| format!("--board {}", it.name)));
    match options.join(" or ") {
        options if options.is_empty() => {
            "No built-in board has it on this cable, and a board file takes only an LFE5U".into()
        }
        options => format!("Use {options}"),
    }
}

/// Refuses a bitstream for another part. The loader judges a file that is in another format.
pub fn check_bitstream(board: &Board, chip: &Ecp5, path: &Path) -> Result<()> {
    let mut header = Vec::new();
    let read = File::open(path).and_then(|it| it.take(HEADER_BYTES).read_to_end(&mut header));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    match IdCode::of_bitstream(&header) {
        Some(code) if !code.fits(chip.part) => Err(bad_input(format!(
            "{} is for {code}, and the {} has an {}",
            path.display(),
            board.name,
            chip.part
        ))),
        _ => Ok(()),
    }
}

/// The built-in boards on which `loader` could have read `code`. An Icepi Zero loads as a ULX3S
/// does, so the USB product string decides if it names one of them.
fn candidates(code: IdCode, loader: &Loader, usb: Option<&UsbPort>) -> Vec<&'static Board> {
    let could_answer = |it: &Ecp5| loader.reaches(&it.loading) && code.fits(it.part);
    let boards = BUILT_IN.iter();
    let boards = Vec::from_iter(boards.filter(|it| it.ecp5().is_some_and(could_answer)));
    let named = boards
        .iter()
        .find(|it| usb.is_some_and(|usb| usb.names(it)));
    named.map_or(boards.clone(), |&board| vec![board])
}
