//! What a fabric says that it is.

use super::frame::CRC;
use crate::network::LANES;
use crate::{Evaluator, Size, Tables};

/// Fixed when a fabric is built, and repeated in every status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The [`design_id`] of its link and cores. The twin has none, and gives 0.
    pub design: u32,
    /// Its clock, or 0 if it is simulated or does not know. It has 24 bits.
    pub clock_khz: u32,
    /// Its tables in the top two bits, and below them its network's width in lanes, or 0 for terms.
    pub make_up: u8,
}

impl Identity {
    pub const BYTES: usize = 8;

    /// That of a fabric of this `size`, with no design and no clock.
    pub fn of(size: Size) -> Self {
        Self {
            make_up: (size.tables as u8) << 6 | (size.evaluator.neurons() / LANES) as u8,
            ..Self::default()
        }
    }

    /// The size of a fabric that says this, unless there is none such.
    pub fn size(self, searches: usize) -> Option<Size> {
        Some(Size {
            searches,
            evaluator: Evaluator::with_neurons(usize::from(self.make_up & 63) * LANES)?,
            tables: Tables::NAMED.get(usize::from(self.make_up >> 6))?.1,
        })
    }

    /// As a status has it, low byte first.
    pub fn encode(self) -> u64 {
        u64::from(self.design)
            | u64::from(self.clock_khz & 0xff_ffff) << 32
            | u64::from(self.make_up) << 56
    }

    pub fn decode(bits: u64) -> Self {
        Self {
            design: bits as u32,
            clock_khz: (bits >> 32) as u32 & 0xff_ffff,
            make_up: (bits >> 56) as u8,
        }
    }
}

/// A hash of a design's Verilog, which is the same on every machine and Rust release.
pub fn design_id(verilog: &str) -> u32 {
    CRC.checksum(verilog.as_bytes())
}
