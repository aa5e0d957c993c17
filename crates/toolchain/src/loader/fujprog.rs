//! fujprog's options, and what it prints.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cellchess_boards::IdCode;

use super::{Bridge, Destination, d2xx, idcode_after, printed_by};
use crate::tool::Tool;

/// What loads a ULX3S on Windows, where openFPGALoader needs a driver that hides the COM port.
pub const FUJPROG: Tool = Tool {
    name: "fujprog",
    variable: "FUJPROG",
    remedy: "Get it from https://github.com/kost/fujprog/releases, and put it on PATH",
    yowasp_package: None,
};

/// The options that pick `bridge`.
pub fn selection(bridge: &Bridge) -> Result<Vec<String>> {
    match bridge.serial {
        Some(_) if cfg!(windows) => by_index(bridge, d2xx::serial_numbers(d2xx::LIBRARY.as_ref())),
        Some(serial) => Ok(vec!["-S".to_owned(), serial.to_owned()]),
        None => bridge.unselected(&FUJPROG),
    }
}

/// On Windows it ignores `-S`, and opens a device by its place in the list of FTDI's driver.
fn by_index(bridge: &Bridge, devices: Option<Vec<String>>) -> Result<Vec<String>> {
    let Some((devices, serial)) = devices.zip(bridge.serial) else {
        return bridge.unselected(&FUJPROG);
    };
    // Windows gives a port's serial number in capitals.
    let index = devices
        .iter()
        .position(|it| it.eq_ignore_ascii_case(serial));
    let index = index.with_context(|| {
        format!("FTDI's driver has no free device {serial}. Close the program that has its port")
    })?;
    Ok(vec!["-p".to_owned(), index.to_string()])
}

pub fn identify(mut command: Command) -> Option<IdCode> {
    command.arg("-i");
    idcode_after("IDCODE:", &printed_by(command))
}

pub fn writing(bitstream: &Path, destination: Destination) -> Vec<String> {
    // Left to guess, it writes a file of an unknown extension over the start of the flash memory.
    let is_svf = (bitstream.extension()).is_some_and(|it| it.eq_ignore_ascii_case("svf"));
    let mut options = vec!["-T", if is_svf { "svf" } else { "bit" }];
    let start;
    if let Destination::Flash { address, .. } = destination {
        start = address.to_string();
        options.extend(["-j", "flash", "-f", &start]);
    }
    options.into_iter().map(str::to_owned).collect()
}

/// Once it has found the cable, it exits with 0 whatever happens.
pub fn verdict(said: &str, log: &Path) -> Result<()> {
    ensure!(
        !said.lines().any(|line| line.trim() == "Failed."),
        "fujprog failed. All that it said is in {}",
        log.display()
    );
    Ok(())
}

/// It does not report protection, but fails or crashes once it has begun on a protected sector.
pub fn protection_advice(said: &str, destination: Destination) -> Option<&'static str> {
    (destination != Destination::Chip && said.contains("Programming:")).then_some(
        "cannot write the flash memory. It may be write-protected, which fujprog cannot lift: set \
         OPENFPGALOADER to use that loader",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_the_board_is_picked_by_its_place_among_ftdis_devices() {
        let select = |serial, is_alone, devices: Option<[&str; 3]>| {
            let bridge = Bridge {
                id: (0x0403, 0x6015),
                serial: Some(serial),
                is_alone,
            };
            let devices = devices.map(|it| it.map(str::to_owned).to_vec());
            by_index(&bridge, devices).map_err(|error| error.to_string())
        };
        let devices = Some(["K00041", "", "k00042"]);
        assert_eq!(select("K00042", false, devices).unwrap(), ["-p", "2"]);
        let busy = select("K00043", true, devices).unwrap_err();
        assert!(busy.contains("no free device K00043"), "{busy}");

        assert_eq!(select("K00042", true, None).unwrap(), [""; 0]);
        let unlisted = select("K00042", false, None).unwrap_err();
        assert!(unlisted.contains("unplug all but"), "{unlisted}");
    }
}
