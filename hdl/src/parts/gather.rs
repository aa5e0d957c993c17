use rust_hdl::prelude::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::prelude::*;

use super::Row;

/// 64 wires as one vector.
///
/// A kernel could do this with `replace_bit`, but that is three 64-bit operations for each wire,
/// and yosys takes minutes to see through them.
#[derive(LogicBlock, Default)]
pub(crate) struct Gather {
    pub wires: Row<Signal<In, Bit>, 64>,
    pub set: Signal<Out, Bits<64>>,
}

impl Logic for Gather {
    fn update(&mut self) {
        self.set.next = Bits::Long(self.wires.each_ref().map(|wire| wire.val()).into());
    }

    fn connect(&mut self) {
        self.set.connect();
    }

    fn hdl(&self) -> Verilog {
        let wire = |place: usize| VerilogStatement::SliceAssignment {
            base: VerilogExpression::Signal("set".to_owned()),
            width: 1,
            offset: VerilogExpression::Literal(place.into()),
            replacement: VerilogExpression::Signal(format!("wires${place}")),
        };
        Verilog::Combinatorial((0..64).map(wire).collect())
    }
}
