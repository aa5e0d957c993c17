//! The hardware design itself, cycle by cycle.

use std::time::{Duration, Instant};

use cellchess_hdl::simulated::{FabricWithSdram, Fault};
use cellchess_protocol::Size;
use cellchess_protocol::network::Weights;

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
    /// The Rust design on rust-hdl's own simulator, which needs no other program. It powers up with
    /// the block RAMs of `weights`, which would take this simulator minutes to load.
    ///
    /// # Panics
    /// Unless there are from 1 to 8 searches.
    pub fn on_rust_hdl(size: Size, weights: Option<&Weights>) -> Result<Self, SimError> {
        Self::of(Box::new(ports_of(size, weights)))
    }

    /// Its Verilog under Verilator, which is hundreds of times faster. The first use builds it,
    /// and tells `progress` each step.
    ///
    /// # Panics
    /// As for [`on_rust_hdl`](Self::on_rust_hdl).
    pub fn on_verilator(
        verilator: &Verilator,
        size: Size,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Self, SimError> {
        let verilog = || ports_of(size, None).verilog();
        let model = verilator.build_generated(("fabric", size), verilog, progress)?;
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

fn ports_of(size: Size, weights: Option<&Weights>) -> Design<FabricWithSdram> {
    design!(FabricWithSdram::new(size, weights); clock, reset, rx_byte, rx_valid, tx_byte, tx_valid,
        tx_ready, searching, sdram_fault)
}

impl SimulatedFabric for RtlFabric {
    fn send(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
    }

    fn advance(&mut self, replies: &mut Vec<u8>) -> Result<Activity, SimError> {
        if !self.input.is_empty() {
            self.quiet_cycles = 0;
        }
        if self.quiet_cycles >= QUIET_CYCLES {
            return Ok(Activity::Idle);
        }
        let started = Instant::now();
        let sent = self.input.len().min(self.stride as usize);
        let pumped = self.circuit.pump(
            &self.ports,
            &self.input[..sent],
            replies,
            self.stride,
            self.quiet_cycles,
        )?;
        if let Some(fault) = Fault::with_number(self.circuit.get(self.sdram_fault)?) {
            return Err(SimError::Sdram(format!("{fault:?}")));
        }
        self.input.drain(..sent);
        self.quiet_cycles = pumped.quiet_cycles;
        if pumped.cycles == self.stride {
            self.stride = match started.elapsed() < MOMENT {
                true => self.stride * 2,
                false => self.stride - self.stride / 4,
            };
        }
        Ok(Activity::Busy)
    }
}

#[cfg(test)]
mod tests {
    use cellchess_protocol::wire::{Command, Request};
    use cellchess_protocol::{Evaluator, Tables};

    use super::*;

    /// A few idle cycles more are enough to change the course of shared searches.
    #[test]
    #[ignore = "needs Verilator"]
    fn it_rests_at_the_same_cycle_however_fast_the_computer_is() {
        let size = Size {
            searches: 1,
            evaluator: Evaluator::Network(32),
            tables: Tables::Small,
        };
        let verilator = Verilator::find().expect("Verilator is not installed");
        for stride in [1, 5, 7, 23, 1000] {
            let mut fabric = RtlFabric::on_verilator(&verilator, size, &mut |_| {}).unwrap();
            let command = Command::Hello { session: 1 };
            Request { stamp: 0, command }.encode(&mut fabric.input);
            fabric.stride = stride;
            while fabric.advance(&mut Vec::new()).unwrap() == Activity::Busy {
                fabric.stride = stride;
            }
            assert_eq!(fabric.quiet_cycles, QUIET_CYCLES, "{stride}");
        }
    }
}
