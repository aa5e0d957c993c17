//! The devices that need no board: the hardware design on a simulator, and the twin.

use std::io::Write;
use std::time::{Duration, Instant};

use cellchess_protocol::wire::MAX_CORES;
use cellchess_sim::twin::TwinFabric;
use cellchess_sim::verilator::Verilator;
use cellchess_sim::{Activity, RtlFabric, SimulatedFabric};

use super::{DeviceError, Transport};

/// A fabric in software, with a name that says just what runs it.
#[non_exhaustive]
pub struct Simulation {
    /// The fabric.
    pub fabric: Box<dyn SimulatedFabric>,
    /// Such as "twin, the fabric's software model".
    pub name: &'static str,
}

impl Simulation {
    /// The hardware design: under Verilator where that is installed, and else on rust-hdl's own
    /// simulator. `CELLCHESS_SIMULATOR` can insist on either. Notices go to standard error.
    pub fn rtl(cores: usize) -> Result<Self, DeviceError> {
        let cores = checked(cores)?;
        let wish = std::env::var("CELLCHESS_SIMULATOR").unwrap_or_default();
        match (wish.trim(), Verilator::find()) {
            ("" | "verilator", Some(verilator)) => {
                let mut progress = |step: &str| tell(&format!("first run only: {step}"));
                Ok(Self {
                    fabric: Box::new(RtlFabric::on_verilator(&verilator, cores, &mut progress)?),
                    name: "rtl, the hardware design under Verilator",
                })
            }
            ("" | "rust-hdl", _) => {
                if wish.trim().is_empty() {
                    tell(
                        "this simulator is slow: install Verilator for the same hardware 100 times faster, or use --device twin",
                    );
                }
                Ok(Self {
                    fabric: Box::new(RtlFabric::on_rust_hdl(cores)?),
                    name: "rtl, the hardware design on rust-hdl's simulator",
                })
            }
            _ => Err(DeviceError::NoSuchSimulator(wish)),
        }
    }

    /// The twin.
    pub fn twin(cores: usize) -> Result<Self, DeviceError> {
        let fabric = Box::new(TwinFabric::new(checked(cores)?));
        Ok(Self {
            fabric,
            name: "twin, the fabric's software model",
        })
    }
}

pub(super) fn tell(notice: &str) {
    // With standard error gone there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{notice}");
}

fn checked(cores: usize) -> Result<usize, DeviceError> {
    let fits = (1..=MAX_CORES).contains(&cores);
    fits.then_some(cores).ok_or(DeviceError::Cores(cores))
}

impl Transport for Simulation {
    fn send(&mut self, bytes: &[u8]) -> Result<(), DeviceError> {
        self.fabric.send(bytes);
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> Result<(), DeviceError> {
        let (started, before) = (Instant::now(), bytes.len());
        loop {
            let activity = self.fabric.advance(bytes)?;
            let left = timeout.saturating_sub(started.elapsed());
            if bytes.len() > before || left.is_zero() {
                return Ok(());
            }
            if activity == Activity::Idle {
                std::thread::sleep(left);
                return Ok(());
            }
        }
    }

    fn patience(&self) -> Option<Duration> {
        None
    }
}
