//! The hardware design itself, cycle by cycle.

use std::panic::resume_unwind;
use std::time::{Duration, Instant};

use cellchess_evaluation::Network;
use cellchess_hdl::second::{self, Size};
use cellchess_hdl::simulated::{FabricWithSdram, Fault};
use cellchess_protocol::Evaluator;

use crate::bench::Design;
use crate::circuit::Circuit;
use crate::circuit::stream::{QUIET_CYCLES, StreamPorts};
use crate::verilator::Verilator;
use crate::{Activity, SimError, SimulatedFabric, design};

/// How long one call of `advance` should take.
const MOMENT: Duration = Duration::from_millis(2);

/// The fabric's RTL on a simulator, with a model of the board's SDRAM at its pins. The host's bytes go in at one a cycle.
pub struct RtlFabric {
    circuit: Box<dyn Circuit>,
    ports: StreamPorts,
    sdram_fault: usize,
    input: Vec<u8>,
    /// The cycles that take about a [`MOMENT`].
    stride: u64,
    quiet_cycles: u64,
}

impl RtlFabric {
    /// The Rust design on rust-hdl's own simulator, which needs no other program. Its cores power
    /// up with the neurons of `network`, which would take this simulator minutes to load.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CORES`](cellchess_protocol::wire::MAX_CORES) cores.
    pub fn on_rust_hdl(
        cores: usize,
        evaluator: Evaluator,
        network: Option<&Network>,
    ) -> Result<Self, SimError> {
        let weights = network.and_then(Network::parameters).map(|it| &it.weights);
        Self::of(Box::new(ports_of(FabricWithSdram::new(
            cores, evaluator, weights,
        ))))
    }

    /// Its Verilog under Verilator, which is hundreds of times faster. The first use builds it,
    /// and tells `progress` each step.
    ///
    /// # Panics
    /// As for [`on_rust_hdl`](Self::on_rust_hdl).
    pub fn on_verilator(
        verilator: &Verilator,
        cores: usize,
        evaluator: Evaluator,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, SimError> {
        let verilog = || ports_of(FabricWithSdram::new(cores, evaluator, None)).verilog();
        let variant = format!("fabric, {cores} cores, {evaluator}");
        let model = verilator.build_generated(&variant, verilog, progress)?;
        Self::of(Box::new(model.start()?))
    }

    /// The second core on rust-hdl's own simulator.
    ///
    /// # Panics
    /// If the `size` is none that it can have.
    pub fn second_on_rust_hdl(size: Size) -> Result<Self, SimError> {
        Self::of(with_deep_stack(|| Box::new(ports_of_second(size))))
    }

    /// The same under Verilator.
    ///
    /// # Panics
    /// Likewise.
    pub fn second_on_verilator(
        verilator: &Verilator,
        size: Size,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, SimError> {
        let verilog = || with_deep_stack(|| ports_of_second(size).verilog());
        let model = verilator.build_generated(("second core", size), verilog, progress)?;
        Self::of(Box::new(model.start()?))
    }

    fn of(mut circuit: Box<dyn Circuit>) -> Result<Self, SimError> {
        Ok(Self {
            ports: StreamPorts::connect(circuit.as_mut())?,
            sdram_fault: circuit.port("sdram_fault")?,
            circuit,
            input: Vec::new(),
            stride: 1,
            quiet_cycles: 0,
        })
    }
}

fn ports_of(fabric: FabricWithSdram) -> Design<FabricWithSdram> {
    design!(fabric; clock, reset, rx_byte, rx_valid, tx_byte, tx_valid, tx_ready, searching, sdram_fault)
}

fn ports_of_second(size: Size) -> Design<second::FabricWithSdram> {
    design!(second::FabricWithSdram::new(size); clock, reset, rx_byte, rx_valid, tx_byte, tx_valid, tx_ready, searching, sdram_fault)
}

/// A block is built on the stack, and the second core takes megabytes.
fn with_deep_stack<T: Send>(build: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 << 20);
        let built = thread.spawn_scoped(scope, build).expect("a thread starts");
        built.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

impl SimulatedFabric for RtlFabric {
    fn send(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
    }

    fn advance(&mut self, replies: &mut Vec<u8>) -> Result<Activity, SimError> {
        if self.input.is_empty() && self.quiet_cycles >= QUIET_CYCLES {
            return Ok(Activity::Idle);
        }
        let started = Instant::now();
        let sent = self.input.len().min(self.stride as usize);
        let pumped = (self.circuit).pump(&self.ports, &self.input[..sent], replies, self.stride)?;
        if let Some(fault) = Fault::with_number(self.circuit.get(self.sdram_fault)?) {
            return Err(SimError::Sdram(format!("{fault:?}")));
        }
        self.input.drain(..sent);
        if pumped.quiet_cycles < pumped.cycles {
            self.quiet_cycles = 0;
        }
        self.quiet_cycles += pumped.quiet_cycles;
        if pumped.cycles == self.stride {
            self.stride = match started.elapsed() < MOMENT {
                true => self.stride * 2,
                false => self.stride - self.stride / 4,
            };
        }
        Ok(Activity::Busy)
    }
}
