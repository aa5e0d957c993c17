//! What a report of a test says of the device.

use super::{Device, UsbPort};

/// A device's design and link.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Facts {
    /// As its USB strings name it.
    pub board: Option<String>,
    /// In hexadecimal. A simulation has none, and no clock.
    pub design_id: Option<String>,
    /// As the bitstream gives it.
    pub clock_mhz: Option<f64>,
    /// Its search cores.
    pub cores: usize,
    /// Of a side, or 0 for terms.
    pub neurons: usize,
    /// Whether it has an SDRAM that passed the test on connecting.
    pub sdram: bool,
    /// The rate that it answered at.
    pub baud: u32,
    /// The least time that a tiny job took. A simulation inside this program has no link to time.
    pub round_trip_ms: Option<f64>,
}

impl Device {
    /// What it says of itself, and what connecting to it measured.
    pub fn facts(&self) -> Facts {
        let identity = self.welcome.identity;
        let port = self
            .is_plugged_in
            .then(|| UsbPort::named(&self.session.port));
        Facts {
            board: port.flatten().and_then(|port| port.board()),
            design_id: (identity.design != 0).then(|| format!("{:08x}", identity.design)),
            clock_mhz: (identity.clock_khz != 0).then(|| f64::from(identity.clock_khz) / 1e3),
            cores: self.cores(),
            neurons: self.evaluator().neurons(),
            sdram: self.has_sdram,
            baud: self.session.baud(),
            round_trip_ms: self.round_trip.map(|it| it.as_micros() as f64 / 1e3),
        }
    }
}
