//! Any ECP5 board with an oscillator and a serial port.

mod pll;
mod sdram_pads;
mod top;

use super::{Configuration, ConfigurationError, verilog_of};
pub use pll::{check_clock, clock_at_most};
use top::{PlainTop, TopWithSdram};

/// What the design must know of the board around the chip. The pins' places are for nextpnr.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    /// At the port `oscillator`.
    pub oscillator_hz: u32,
    /// At `rx` and `tx`, with eight data bits and one stop bit.
    pub baud: u32,
    /// So many of the [`LIGHTS`](super::LIGHTS) are at `leds$0` and on.
    pub leds: usize,
    /// Whether a low pin lights its LED.
    pub leds_active_low: bool,
    /// So many pins from `high$0` on never change.
    pub held_high: usize,
    /// The same from `low$0` on.
    pub held_low: usize,
    /// Whether there are the ports `sdram_*`.
    pub has_sdram: bool,
}

/// The design, as the module `top`. Generating it takes seconds.
pub fn verilog(fabric: Configuration, board: Surroundings) -> Result<String, ConfigurationError> {
    let fabric = fabric.checked()?;
    Ok(match board.has_sdram {
        true => verilog_of(&mut TopWithSdram::new(fabric, board)?, "top"),
        false => verilog_of(&mut PlainTop::new(fabric, board)?, "top"),
    })
}
