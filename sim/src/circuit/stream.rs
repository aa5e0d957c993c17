//! Feeding a fabric bytes and collecting its answers, many cycles at a time.

use super::Circuit;
use crate::SimError;

/// A fabric that has shown no sign of life for this many cycles has nothing in
/// its pipelines either. Those take about a dozen from the last byte in.
pub(crate) const QUIET_CYCLES: u64 = 24;

/// The numbers of a fabric's ports.
pub(crate) struct StreamPorts {
    pub clock: usize,
    pub rx_byte: usize,
    pub rx_valid: usize,
    pub tx_byte: usize,
    pub tx_valid: usize,
    pub searching: usize,
}

impl StreamPorts {
    /// Finds the ports, and tells the fabric that its bytes are always welcome.
    pub fn connect(circuit: &mut dyn Circuit) -> Result<Self, SimError> {
        circuit.set(circuit.port("tx_ready")?, 1)?;
        Ok(Self {
            clock: circuit.port("clock")?,
            rx_byte: circuit.port("rx_byte")?,
            rx_valid: circuit.port("rx_valid")?,
            tx_byte: circuit.port("tx_byte")?,
            tx_valid: circuit.port("tx_valid")?,
            searching: circuit.port("searching")?,
        })
    }
}

/// What a run of cycles came to.
pub(crate) struct Pumped {
    pub cycles: u64,
    /// The cycles since the last sign of life, in this run or an earlier one.
    pub quiet_cycles: u64,
}

/// Gives the fabric one byte of `input` a cycle, and appends what it sends to
/// `output`. Stops after `limit` cycles, or [`QUIET_CYCLES`] quiet ones. Those count on from
/// `quiet_cycles`, so that the fabric rests at the same cycle however its run is divided.
///
/// `harness.cpp` does the same inside Verilator's process.
pub(crate) fn pump<C: Circuit + ?Sized>(
    circuit: &mut C,
    ports: &StreamPorts,
    input: &[u8],
    output: &mut Vec<u8>,
    limit: u64,
    mut quiet_cycles: u64,
) -> Result<Pumped, SimError> {
    let mut input = input.iter();
    let mut cycles = 0;
    while cycles < limit && quiet_cycles < QUIET_CYCLES {
        // The outputs come from registers, so they can be read before the inputs change.
        let sending = circuit.get(ports.tx_valid)? == 1;
        if sending {
            output.push(circuit.get(ports.tx_byte)? as u8);
        }
        let searching = circuit.get(ports.searching)? == 1;
        let byte = input.next();
        circuit.set(ports.rx_byte, byte.map_or(0, |&byte| byte.into()))?;
        circuit.set(ports.rx_valid, byte.is_some().into())?;
        circuit.tick(ports.clock, 1)?;
        cycles += 1;
        quiet_cycles = if sending || searching || byte.is_some() {
            0
        } else {
            quiet_cycles + 1
        };
    }
    Ok(Pumped {
        cycles,
        quiet_cycles,
    })
}
