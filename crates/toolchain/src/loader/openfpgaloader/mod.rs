//! openFPGALoader's options, and what it prints.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use cellchess_boards::{IdCode, Loading};

use super::{Bridge, Destination, idcode_after, printed_by};
use crate::tool::Tool;

/// What loads any ECP5 board.
pub const OPENFPGALOADER: Tool = Tool {
    name: "openFPGALoader",
    variable: "OPENFPGALOADER",
    remedy: "Install it with `apt install openfpgaloader` or `brew install openfpgaloader`",
    yowasp_package: None,
};

const FTDI: u16 = 0x0403;
/// It has an FT2232's USB id, but the loader does not count it among FTDI's.
const IMITATION: &str = "ch552_jtag";

/// The options that pick `bridge`. The loader takes a serial number for FTDI's cables alone.
pub fn selection(program: &Path, loading: &Loading, bridge: &Bridge) -> Result<Vec<String>> {
    let ask = |option: &str| {
        let mut command = Command::new(program);
        command.arg(option);
        printed_by(command)
    };
    let cable = match &loading.target {
        [option, board] if option == "--board" => listed(&ask("--list-boards"), board),
        [_, cable] => Some(cable.clone()),
    };
    let cable_id = (cable.as_ref()).and_then(|it| usb_id(&listed(&ask("--list-cables"), it)?));
    let takes_serial = bridge.id.0 == FTDI && cable.as_deref() != Some(IMITATION);
    match (cable_id, bridge.serial) {
        // The serial port is another device, and says nothing about the cable.
        (Some(id), _) if id != bridge.id => Ok(Vec::new()),
        (Some(_), Some(serial)) if takes_serial => {
            Ok(vec![format!("{}={serial}", serial_option(&ask("--help")))])
        }
        _ => bridge.unselected(&OPENFPGALOADER),
    }
}

/// The second column of the row for `name`.
fn listed(table: &str, name: &str) -> Option<String> {
    table.lines().find_map(|row| {
        let mut columns = row.split_whitespace();
        (columns.next()? == name).then(|| columns.next().map(str::to_owned))?
    })
}

/// From such as `0x0403:6015`.
fn usb_id(text: &str) -> Option<(u16, u16)> {
    let number = |digits: &str| u16::from_str_radix(digits.trim_start_matches("0x"), 16).ok();
    let (vendor, product) = text.split_once(':')?;
    number(vendor).zip(number(product))
}

/// The old name is deprecated, but the versions in distributions know no other.
fn serial_option(help: &str) -> &'static str {
    const NEW: &str = "--usb-serial-num";
    if help.contains(NEW) {
        NEW
    } else {
        "--ftdi-serial"
    }
}

/// Some versions clear the top four bits of the IDCODE that they report, and those tell an LFE5U
/// from an LFE5UM and a 12F from a 25F. The debugging output has all 32, as `- 0 -> 0x41111043`.
pub fn identify(mut command: Command, loading: &Loading) -> Result<Option<IdCode>> {
    command.args(["--verbose-level=2", "--detect"]);
    let (printed, [option, name]) = (printed_by(command), &loading.target);
    let refusals = [
        format!("cannot find board '{name}'"),
        format!("error : {name} not found"),
    ];
    let kind = option.trim_start_matches('-');
    ensure!(
        !refusals.iter().any(|it| printed.contains(it)),
        "this openFPGALoader knows no {kind} {name}. Correct [loader] in the board file from \
         `openFPGALoader --list-{kind}s`, or install a later version"
    );
    let chain = printed.split_once("Raw IDCODE:");
    Ok(chain.and_then(|(_, chain)| idcode_after("->", chain)))
}

pub fn writing(destination: Destination) -> Vec<String> {
    let Destination::Flash { address, unprotect } = destination else {
        return Vec::new();
    };
    let mut options = vec!["--write-flash".to_owned()];
    // It lifts the protection only if that is in the way, and restores it afterwards.
    options.extend(unprotect.then(|| "--unprotect-flash".to_owned()));
    options.extend((address > 0).then(|| format!("--offset={address}")));
    options
}

pub fn protection_advice(said: &str) -> Option<&'static str> {
    said.contains("block protection is set").then_some(
        "the flash memory is write-protected, so it may hold a bootloader. Give its size, or 0, as \
         bootloader_bytes in the board file; or erase it with --overwrite-bootloader",
    )
}
