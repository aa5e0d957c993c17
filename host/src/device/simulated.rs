//! The devices that need no board: the hardware design on a simulator, and the twin.

use std::time::{Duration, Instant};

use cellchess_hdl::link::wire::MAX_CORES;
use cellchess_sim::twin::TwinFabric;
use cellchess_sim::{Activity, SimulatedFabric};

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
    /// The twin.
    pub fn twin(cores: usize) -> Result<Self, DeviceError> {
        let fabric = Box::new(TwinFabric::new(checked(cores)?));
        Ok(Self {
            fabric,
            name: "twin, the fabric's software model",
        })
    }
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
