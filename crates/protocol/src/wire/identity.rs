//! What a fabric says that it is.

use super::frame::CRC;

/// Fixed when a fabric is built, and repeated in every status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The [`design_id`] of its link and cores. The twin has none, and gives 0.
    pub design: u32,
    /// Its clock, or 0 if it is simulated or does not know. It has 24 bits.
    pub clock_khz: u32,
    /// The neurons a side of each core's network, or 0 if the cores evaluate by terms.
    pub neurons: u8,
}

impl Identity {
    pub const BYTES: usize = 8;

    /// As a status has it, low byte first.
    pub fn encode(self) -> u64 {
        u64::from(self.design)
            | u64::from(self.clock_khz & 0xff_ffff) << 32
            | u64::from(self.neurons) << 56
    }

    pub fn decode(bits: u64) -> Self {
        Self {
            design: bits as u32,
            clock_khz: (bits >> 32) as u32 & 0xff_ffff,
            neurons: (bits >> 56) as u8,
        }
    }
}

/// A hash of a design's Verilog, which is the same on every machine and Rust release.
pub fn design_id(verilog: &str) -> u32 {
    CRC.checksum(verilog.as_bytes())
}
