//! A test bench that drives any block by port name, on either simulator.
//!
//! rust-hdl's simulation and its Verilog can silently differ, so each block is
//! tested on both. [`on_both_simulators!`](crate::on_both_simulators) turns one
//! function into those two tests.
//!
//! ```
//! use cellchess_sim::{bench::{Bench, Simulator}, design};
//! use rust_hdl::prelude::*;
//!
//! let register = design!(DFF::<Bits<8>>::default(); clock, d, q);
//! let mut bench = Bench::new(Simulator::RustHdl, register);
//! bench.set("d", 42);
//! assert_eq!(bench.get("q"), 0);
//! bench.tick();
//! assert_eq!(bench.get("q"), 42);
//! ```

use rust_hdl::prelude::Block;

pub use crate::circuit::design::{Design, Field};
pub use crate::circuit::port::{FromBits, Port};
use crate::verilator::{Model, Verilator};
use crate::{SimError, circuit::Circuit};

/// What runs a design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simulator {
    /// The Rust design itself.
    RustHdl,
    /// The Verilog that it emits.
    Verilator,
}

/// Makes the tests `NAME::rust_hdl` and `NAME::verilator` from each `fn NAME(Simulator)`.
#[macro_export]
macro_rules! on_both_simulators {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn rust_hdl() {
                super::$test($crate::bench::Simulator::RustHdl);
            }

            #[test]
            #[ignore = "needs Verilator"]
            fn verilator() {
                super::$test($crate::bench::Simulator::Verilator);
            }
        }
    )+};
}

/// A running design. Element 3 of an array port `cells` is `"cells[3]"`, and a
/// port of an interface is `"bus.ready"`.
///
/// As befits a test, every method panics on a wrong name or a failed simulator.
pub struct Bench {
    circuit: Box<dyn Circuit>,
    clock: String,
}

impl Bench {
    /// Starts `design`. Verilator gets its Verilog just as it is emitted, and builds
    /// it the quickest way; for long runs, see [`Bench::from_model`].
    #[track_caller]
    pub fn new<B: Block + Send + 'static>(simulator: Simulator, design: Design<B>) -> Self {
        match simulator {
            Simulator::RustHdl => Self::of(Box::new(design)),
            Simulator::Verilator => {
                let verilator = Verilator::find().expect("Verilator is not installed");
                let verilator = verilator.flatten(false).optimise(false);
                Self::from_model(&checked(verilator.build(
                    &design.verilog(),
                    "top",
                    &mut |_| {},
                )))
            }
        }
    }

    /// Starts whatever Verilog was built into `model`.
    #[track_caller]
    pub fn from_model(model: &Model) -> Self {
        Self::of(Box::new(checked(model.start())))
    }

    fn of(circuit: Box<dyn Circuit>) -> Self {
        Self {
            circuit,
            clock: "clock".to_owned(),
        }
    }

    /// Names the port that [`tick`](Self::tick) drives, if that is not `clock`.
    pub fn clocked_by(mut self, port: &str) -> Self {
        port.clone_into(&mut self.clock);
        self
    }

    /// Sets an input, which keeps its value until it is set again.
    #[track_caller]
    pub fn set(&mut self, port: &str, value: u64) {
        self.set_wide(port, value.into());
    }

    /// Sets an input of up to 128 bits.
    #[track_caller]
    pub fn set_wide(&mut self, port: &str, value: u128) {
        let number = self.number(port);
        let info = &self.circuit.ports()[number];
        assert!(info.is_input, "{port} is not an input");
        assert!(
            128 - value.leading_zeros() as usize <= info.bits,
            "{value} does not fit {port}"
        );
        checked(self.circuit.set(number, value));
    }

    /// Sets a signed input.
    #[track_caller]
    pub fn set_signed(&mut self, port: &str, value: i64) {
        let spare = self.spare_bits(port);
        let value = i128::from(value);
        assert!(
            value << spare >> spare == value,
            "{value} does not fit {port}"
        );
        self.set_wide(port, (value << spare) as u128 >> spare);
    }

    /// Reads a port, once the logic has followed the inputs.
    #[track_caller]
    pub fn get(&mut self, port: &str) -> u64 {
        self.get_wide(port)
            .try_into()
            .expect("the value needs get_wide")
    }

    /// Reads a port of up to 128 bits.
    #[track_caller]
    pub fn get_wide(&mut self, port: &str) -> u128 {
        let number = self.number(port);
        checked(self.circuit.get(number))
    }

    /// Reads a signed port.
    #[track_caller]
    pub fn get_signed(&mut self, port: &str) -> i64 {
        let spare = self.spare_bits(port);
        let value = (self.get_wide(port) << spare) as i128 >> spare;
        value.try_into().expect("the value needs get_wide")
    }

    /// Whether a one-bit port is high.
    #[track_caller]
    pub fn is_high(&mut self, port: &str) -> bool {
        self.get(port) == 1
    }

    /// Lets the logic follow the inputs. Only a test that drives clocks by hand needs this.
    #[track_caller]
    pub fn settle(&mut self) {
        checked(self.circuit.settle());
    }

    /// Runs to just after the next rising edge.
    #[track_caller]
    pub fn tick(&mut self) {
        self.ticks(1);
    }

    /// Runs many cycles. Under Verilator only reading waits for its process, so this is fast.
    #[track_caller]
    pub fn ticks(&mut self, cycles: u64) {
        let clock = self.number(&self.clock);
        checked(self.circuit.tick(clock, cycles));
    }

    /// Runs until `port` shows `value`, and gives the cycles that took, or `None` after `limit`.
    #[track_caller]
    pub fn tick_until(&mut self, port: &str, value: u64, limit: u64) -> Option<u64> {
        let (clock, port) = (self.number(&self.clock), self.number(port));
        checked(self.circuit.tick_until(clock, (port, value.into()), limit))
    }

    #[track_caller]
    fn number(&self, port: &str) -> usize {
        let number = checked(
            self.circuit
                .port(&port.replace(['[', '.'], "$").replace(']', "")),
        );
        assert!(
            self.circuit.ports()[number].bits <= 128,
            "{port} is wider than 128 bits"
        );
        number
    }

    #[track_caller]
    fn spare_bits(&self, port: &str) -> usize {
        128 - self.circuit.ports()[self.number(port)].bits
    }
}

#[track_caller]
fn checked<T>(result: Result<T, SimError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
