//! The boards that the fabric runs on.

mod ulx3s;

pub use ulx3s::ULX3S_85F;

/// Bits a second on every board's serial line, with eight data bits and one stop bit.
pub const BAUD: u32 = 3_000_000;

/// A board, and how the fabric is set up on it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Board {
    /// As `--board` spells it.
    pub name: &'static str,
    /// The fabric's clock.
    pub clock_hz: u32,
    /// The search cores that fit.
    pub cores: usize,
}
