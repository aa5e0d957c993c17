//! The devices that need no board: the hardware design on a simulator, and the twin.

use std::io::Write;
use std::time::{Duration, Instant};

use cellchess_protocol::Size;
use cellchess_protocol::network::Weights;
use cellchess_protocol::search::SEARCHES;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_sim::twin::TwinFabric;
use cellchess_sim::verilator::Verilator;
use cellchess_sim::{Activity, RtlFabric, SimulatedFabric};

use super::{Design, DeviceError, Transport, environment};

/// A fabric in software, with a name that says just what runs it.
#[non_exhaustive]
pub struct Simulation {
    /// The fabric.
    pub fabric: Box<dyn SimulatedFabric>,
    /// Such as "twin, the fabric's software model".
    pub name: &'static str,
    /// The network whose block RAMs it powers up with.
    pub(super) preloaded: Option<Weights>,
    /// That of the line that it stands for.
    baud: u32,
}

impl Simulation {
    /// The hardware design: under Verilator where that is installed, and else on rust-hdl's own
    /// simulator. `CELLCHESS_SIMULATOR` can insist on either. Notices go to standard error.
    pub fn rtl(design: &Design) -> Result<Self, DeviceError> {
        let mut size = size_of(design)?;
        size.searches = size.searches.min(SEARCHES);
        let baud = environment::timing(size.evaluator)?.baud;
        let wish = std::env::var("CELLCHESS_SIMULATOR").unwrap_or_default();
        match (wish.trim(), Verilator::find()) {
            ("" | "verilator", Some(verilator)) => {
                let mut progress = |step: &str| tell(&format!("first run only: {step}"));
                let fabric = RtlFabric::on_verilator(&verilator, size, &mut progress);
                Ok(Self {
                    fabric: Box::new(fabric?),
                    name: "rtl, the hardware design under Verilator",
                    preloaded: None,
                    baud,
                })
            }
            ("" | "rust-hdl", _) => {
                if wish.trim().is_empty() {
                    tell(
                        "this simulator is slow: install Verilator for the same hardware 100 times faster, or use --device twin",
                    );
                }
                let width = size.evaluator.neurons();
                let weights = design.network.as_ref().map(|it| &it.parameters().weights);
                let preloaded =
                    (weights.filter(|it| it.shape.width <= width)).map(|it| it.widened(width));
                let fabric = RtlFabric::on_rust_hdl(size, preloaded.as_ref());
                Ok(Self {
                    fabric: Box::new(fabric?),
                    name: "rtl, the hardware design on rust-hdl's simulator",
                    preloaded,
                    baud,
                })
            }
            _ => Err(DeviceError::NoSuchSimulator(wish)),
        }
    }

    /// The twin.
    pub fn twin(design: &Design) -> Result<Self, DeviceError> {
        Self::twin_of(size_of(design)?)
    }

    pub(super) fn twin_of(size: Size) -> Result<Self, DeviceError> {
        let timing = environment::timing(size.evaluator)?;
        Ok(Self {
            fabric: Box::new(TwinFabric::new(size, timing)),
            name: "twin, the fabric's software model",
            preloaded: None,
            baud: timing.baud,
        })
    }
}

fn size_of(design: &Design) -> Result<Size, DeviceError> {
    if !(1..=MAX_CORES).contains(&design.cores) {
        return Err(DeviceError::Cores(design.cores));
    }
    Ok(Size {
        tables: environment::tables()?,
        ..Size::new(design.cores, design.evaluator)
    })
}

pub(super) fn tell(notice: &str) {
    // With standard error gone there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "{notice}");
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

    fn baud(&self) -> u32 {
        self.baud
    }
}
