//! A block on rust-hdl's own simulator.

use rust_hdl::prelude::*;

use super::port::Port;
use super::{Circuit, PortInfo};
use crate::SimError;

/// A signal moves through about one block a pass, so only a loop needs this many.
const MAX_PASSES: usize = 10_000;

/// Reaches one field of a block.
pub type Field<B> = fn(&mut B) -> &mut dyn Port;

/// A block whose ports can be reached by name. [`design!`](crate::design) makes one.
pub struct Design<B> {
    block: Box<B>,
    ports: Vec<PortInfo>,
    /// For each port, its field and its place in that field.
    signals: Vec<(Field<B>, usize)>,
    settled: bool,
}

/// Makes a [`Design`](crate::bench::Design) from a block and the fields that are its ports.
///
/// rust-hdl can look at a block's signals by name but cannot change them, which is
/// why they are listed. An input that is left out stays at zero.
#[macro_export]
macro_rules! design {
    ($block:expr; $($($port:ident).+),+ $(,)?) => {
        $crate::bench::Design::new($block)
            $(.with_port(&[$(stringify!($port)),+].join("$"), |block| &mut block.$($port).+))+
    };
}

impl<B: Block> Design<B> {
    /// The block, with no port named yet.
    pub fn new(block: B) -> Self {
        let mut block = Box::new(block);
        block.connect_all();
        Self {
            block,
            ports: Vec::new(),
            signals: Vec::new(),
            settled: false,
        }
    }

    /// Names a port.
    pub fn with_port(mut self, name: &str, field: Field<B>) -> Self {
        let mut listed = Vec::new();
        field(&mut self.block).list(name, &mut listed);
        for (place, (name, bits, is_input)) in listed.into_iter().enumerate() {
            self.ports.push(PortInfo {
                name,
                bits,
                is_input,
            });
            self.signals.push((field, place));
        }
        self
    }

    pub(crate) fn block(&self) -> &B {
        &self.block
    }

    /// The block's Verilog, whose top module is `top`.
    ///
    /// # Panics
    /// If rust-hdl finds an undriven signal or a logic loop.
    pub fn verilog(&self) -> String {
        generate_verilog(self.block.as_ref())
    }
}

impl<B: Block + Send> Circuit for Design<B> {
    fn ports(&self) -> &[PortInfo] {
        &self.ports
    }

    fn set(&mut self, port: usize, value: u128) -> Result<(), SimError> {
        let (field, place) = self.signals[port];
        let port = field(&mut self.block);
        self.settled &= port.read(place) == value;
        port.write(place, value);
        Ok(())
    }

    fn settle(&mut self) -> Result<(), SimError> {
        for _ in 0..MAX_PASSES {
            if self.settled {
                return Ok(());
            }
            self.block.update_all();
            self.settled = !self.block.has_changed();
        }
        Err(SimError::LogicLoop)
    }

    fn get(&mut self, port: usize) -> Result<u128, SimError> {
        self.settle()?;
        let (field, place) = self.signals[port];
        Ok(field(&mut self.block).read(place))
    }

    fn tick(&mut self, clock: usize, cycles: u64) -> Result<(), SimError> {
        for _ in 0..cycles {
            for level in [0, 1] {
                self.set(clock, level)?;
                self.settle()?;
            }
        }
        Ok(())
    }
}
