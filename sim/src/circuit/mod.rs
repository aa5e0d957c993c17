//! A design on either simulator, seen only through its ports.

pub(crate) mod design;
pub(crate) mod port;
pub(crate) mod stream;

use crate::SimError;
use stream::{Pumped, StreamPorts};

/// A running design. Ports are numbered by their place in [`Circuit::ports`].
pub(crate) trait Circuit: Send {
    fn ports(&self) -> &[PortInfo];

    fn set(&mut self, port: usize, value: u128) -> Result<(), SimError>;

    /// Lets the logic follow the inputs that were set.
    fn settle(&mut self) -> Result<(), SimError>;

    /// The port's value, once the logic has settled.
    fn get(&mut self, port: usize) -> Result<u128, SimError>;

    /// Runs `cycles` cycles, each ending just after a rising edge of `clock`.
    fn tick(&mut self, clock: usize, cycles: u64) -> Result<(), SimError>;

    /// Runs until `port` shows `value`, and gives the cycles that took, if at most `limit`.
    fn tick_until(
        &mut self,
        clock: usize,
        (port, value): (usize, u128),
        limit: u64,
    ) -> Result<Option<u64>, SimError> {
        for cycles in 0..limit {
            if self.get(port)? == value {
                return Ok(Some(cycles));
            }
            self.tick(clock, 1)?;
        }
        Ok((self.get(port)? == value).then_some(limit))
    }

    /// Runs a fabric for at most `limit` cycles: see [`stream::pump`].
    fn pump(
        &mut self,
        ports: &StreamPorts,
        input: &[u8],
        output: &mut Vec<u8>,
        limit: u64,
        quiet_cycles: u64,
    ) -> Result<Pumped, SimError> {
        stream::pump(self, ports, input, output, limit, quiet_cycles)
    }

    fn port(&self, name: &str) -> Result<usize, SimError> {
        let found = self.ports().iter().position(|port| port.name == name);
        found.ok_or_else(|| SimError::NoSuchPort(name.to_owned()))
    }
}

/// A port of the top module, named as in the Verilog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PortInfo {
    pub name: String,
    pub bits: usize,
    pub is_input: bool,
}
