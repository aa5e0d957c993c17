//! The devices that need no board: the hardware design on a simulator, and the twin.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cellchess_evaluation::Network;
use cellchess_hdl::second::Size;
use cellchess_protocol::second::layout::SEARCHES;
use cellchess_protocol::wire::MAX_CORES;
use cellchess_protocol::{Evaluator, Generation};
use cellchess_sim::twin::TwinFabric;
use cellchess_sim::verilator::Verilator;
use cellchess_sim::{Activity, RtlFabric, SimulatedFabric};

use super::{Design, DeviceError, Purpose, Transport, environment};

/// A fabric in software, with a name that says just what runs it.
#[non_exhaustive]
pub struct Simulation {
    /// The fabric.
    pub fabric: Box<dyn SimulatedFabric>,
    /// Such as "twin, the fabric's software model".
    pub name: &'static str,
    /// The network whose neurons it powers up with.
    pub preloaded: Option<Arc<Network>>,
    /// That of the line that it stands for.
    baud: u32,
}

impl Simulation {
    /// The hardware design: under Verilator where that is installed, and else on rust-hdl's own
    /// simulator. `CELLCHESS_SIMULATOR` can insist on either. Notices go to standard error.
    pub fn rtl(design: &Design) -> Result<Self, DeviceError> {
        let (cores, evaluator) = (checked(design.cores)?, design.evaluator);
        let second = second_core(design)?;
        let baud = environment::timing(design.generation, evaluator)?.baud;
        let wish = std::env::var("CELLCHESS_SIMULATOR").unwrap_or_default();
        match (wish.trim(), Verilator::find()) {
            ("" | "verilator", Some(verilator)) => {
                let mut progress = |step: &str| tell(&format!("first run only: {step}"));
                let fabric = match second {
                    Some(size) => RtlFabric::second_on_verilator(&verilator, size, &mut progress),
                    None => RtlFabric::on_verilator(&verilator, cores, evaluator, &mut progress),
                };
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
                let preloaded = design.network.clone().filter(|_| second.is_none());
                let fabric = match second {
                    Some(size) => RtlFabric::second_on_rust_hdl(size),
                    None => RtlFabric::on_rust_hdl(cores, evaluator, preloaded.as_deref()),
                };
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
        let timing = environment::timing(design.generation, design.evaluator)?;
        if design.generation == Generation::First && matches!(design.evaluator, Evaluator::Wide(_))
        {
            return Err(DeviceError::NoSecondCore);
        }
        let fabric = Box::new(TwinFabric::new(
            design.generation,
            checked(design.cores)?,
            design.evaluator,
            timing,
        ));
        Ok(Self {
            fabric,
            name: match design.generation {
                Generation::First => "twin, the fabric's software model",
                Generation::Second => "twin, the software model of the second core",
            },
            preloaded: None,
            baud: timing.baud,
        })
    }
}

/// The size of the second core's RTL that serves `design`, unless that is of the first.
fn second_core(design: &Design) -> Result<Option<Size>, DeviceError> {
    let neurons = match (design.generation, design.purpose, design.evaluator) {
        (Generation::First, _, Evaluator::Wide(_)) => return Err(DeviceError::NoSecondCore),
        (Generation::First, ..) => return Ok(None),
        (_, Purpose::Moves, _) => 0,
        (_, _, Evaluator::Wide(neurons)) => neurons,
        _ => return Err(DeviceError::NoTerms),
    };
    Ok(Some(Size::new(design.cores.min(SEARCHES), neurons.into())))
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

    fn baud(&self) -> u32 {
        self.baud
    }
}
