//! The blocks between the fabric's bytes and a board's pins, and the top levels that hold them.

pub mod ecp5;
pub mod embedded;
mod lights;
pub mod pipes;
mod reset;
mod serial_fabric;
#[cfg(test)]
mod tests;
mod uart;
pub mod xem6010;

use cellchess_protocol::Size;
use cellchess_protocol::search::SEARCHES;
use rust_hdl::prelude::*;

pub use lights::LIGHTS;

/// How a fabric is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// Its searches, evaluator and tables.
    pub size: Size,
    /// The PLL, the UART, the SDRAM's times and the timing check all follow it.
    pub clock_hz: u32,
}

impl Configuration {
    /// The clock.
    pub fn clock_mhz(self) -> f64 {
        f64::from(self.clock_hz) / 1e6
    }

    fn checked(self) -> Result<Self, ConfigurationError> {
        let is_possible = (1..=SEARCHES).contains(&self.size.searches);
        (is_possible.then_some(self)).ok_or(ConfigurationError::Cores(self.size.searches))
    }
}

/// What a bitstream is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    /// The whole design, whose top module is `top`. The vendor's primitives are left undeclared.
    pub verilog: String,
    /// Pins and clocks, in the format of the board's tools.
    pub constraints: String,
}

/// Why the fabric cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigurationError {
    /// Too few or too many cores.
    #[error("a fabric has 1 to {SEARCHES} cores, not {0}")]
    Cores(usize),
    /// The board cannot make this clock.
    #[error(
        "the board cannot make a clock of {} MHz; the nearest is {} MHz",
        f64::from(*.asked_hz) / 1e6,
        f64::from(*.nearest_hz) / 1e6
    )]
    Clock {
        /// The clock that was asked for.
        asked_hz: u32,
        /// One that it can make.
        nearest_hz: u32,
    },
    /// No setting of the PLL locks to the oscillator.
    #[error("the PLL cannot lock to this oscillator: it takes 10 to 400 MHz")]
    Oscillator,
    /// The board's support package was not compiled in.
    #[error(
        "this cellchess was compiled without the XEM6010's support package. Compile it again with \
         `--features xem6010`, and with the variables ISE_PATH and FP_PATH set (to anything)"
    )]
    NotCompiledIn,
}

/// The Verilog of `block` as the module `name`. Every module inside it starts with that name too.
fn verilog_of(block: &mut impl Block, name: &str) -> String {
    block.connect_all();
    // rust-hdl's other checks take seconds, and yosys makes them better.
    check_connected(block).expect("every signal is driven");
    let verilog = filter_blackbox_directives(&generate_verilog_unchecked(block));
    let verilog = verilog.replace("module top(", &format!("module {name}("));
    verilog.replace(" top$", &format!(" {name}$"))
}
