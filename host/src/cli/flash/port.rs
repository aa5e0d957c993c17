//! The serial port of the board that is being flashed.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cellchess::device::{Device, DeviceChoice, DeviceError, UsbPort};
use cellchess_boards::Board;
use cellchess_toolchain::loader::Bridge;

/// The loader borrows the USB chip from the serial driver, and the port is gone meanwhile.
const RETURNS_WITHIN: Duration = Duration::from_secs(10);

pub struct Port {
    /// As `--device` gave it.
    name: Option<String>,
    pub usb: Option<UsbPort>,
}

impl Port {
    /// The one that `device` names, or else the one that looks like `board`'s.
    pub fn find(board: &Board, device: &DeviceChoice) -> Result<Self> {
        let DeviceChoice::Port(name) = device else {
            let usb = likely_port(board)?;
            return Ok(Self { name: None, usb });
        };
        // Else the loader would take any board that it found.
        if !UsbPort::exists(name) {
            bail!(DeviceError::NoSuchPort(name.clone()));
        }
        Ok(Self {
            name: Some(name.clone()),
            usb: UsbPort::named(name),
        })
    }

    pub fn is_unknown(&self) -> bool {
        self.name.is_none() && self.usb.is_none()
    }

    /// Its USB chip, by which a loader tells the board from others.
    pub fn bridge(&self) -> Option<Bridge<'_>> {
        let usb = self.usb.as_ref()?;
        let is_rival = |other: &UsbPort| other.id == usb.id && other.serial != usb.serial;
        Some(Bridge {
            id: usb.id,
            serial: usb.chip_serial(),
            is_alone: !UsbPort::list().iter().any(is_rival),
        })
    }

    /// Waits for it to come back after loading, perhaps under another name, and gives that too.
    /// For `boot_time`, whatever else answers or fails to may yet give way to the design.
    pub fn reopen(&self, board: &Board, boot_time: Duration) -> Result<(Device, String)> {
        let loaded = Instant::now();
        loop {
            let may_be_booting = loaded.elapsed() < boot_time;
            let name = self.present_name(board)?;
            let opened = name.map(|name| {
                Device::open(&DeviceChoice::Port(name.clone()), 1).map(|it| (it, name))
            });
            // For a moment the new port is root's, or held by whatever probes new ports.
            let is_early = matches!(
                opened,
                None | Some(Err(DeviceError::NoSuchPort(_)
                    | DeviceError::NoPermission(_)
                    | DeviceError::Busy(_)))
            );
            let is_early = is_early && loaded.elapsed() < RETURNS_WITHIN;
            let has_failed = !matches!(opened, Some(Ok(_)));
            if !(is_early || (has_failed && may_be_booting)) {
                let opened = opened.context(
                    "the bitstream is loaded, but the board's serial port did not come back. Name it \
                     with --device; or flash with --permanent, plug the board in again, and run \
                     `cellchess selftest`",
                )?;
                return opened.context("the bitstream is loaded, but the board cannot be tested");
            }
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    fn present_name(&self, board: &Board) -> Result<Option<String>> {
        Ok(match self.usb.as_ref().filter(|usb| usb.serial.is_some()) {
            Some(usb) => {
                // A bridge of several channels gives them all one serial number.
                let mut ports = UsbPort::list();
                ports.retain(|port| port.serial == usb.serial);
                let same = ports.iter().find(|port| port.name == usb.name);
                same.or(ports.last()).map(|port| port.name.clone())
            }
            None if self.name.is_some() => self.name.clone(),
            None => likely_port(board)?.map(|port| port.name),
        })
    }
}

/// The first whose product string names the board, or else the only one with its USB id.
fn likely_port(board: &Board) -> Result<Option<UsbPort>> {
    let mut ports = UsbPort::list();
    let sized = ports.iter().find(|port| port.names_size_of(board));
    if let Some(port) = sized.or(ports.iter().find(|port| port.names(board))) {
        return Ok(Some(port.clone()));
    }
    let id = board.ecp5().and_then(|chip| chip.usb_id);
    ports.retain(|port| Some(port.id) == id && port.board().is_none());
    if let [first, second, ..] = &ports[..] {
        let (first, second, name) = (&first.name, &second.name, &board.name);
        bail!("both {first} and {second} could be the {name}, so name its port with --device");
    }
    Ok(ports.pop())
}
