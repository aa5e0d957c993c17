//! Moves the flip-flops at a block RAM's outputs into the block's own output register, which yosys
//! never infers. The data then come 1 ns after the clock, in place of 5.8 ns and a route.

use std::collections::BTreeMap;

use crate::json::{Cell, Design};

/// The name of the memory in the design's `BlockRam`, which asks for this.
const ASKING: &str = "block_ram.";

pub fn pack(design: &mut Design) {
    let mut readers = BTreeMap::<u32, Vec<(&str, &Cell)>>::new();
    for (name, cell) in design.cells() {
        for (_, net) in cell.wired("input") {
            readers.entry(net).or_default().push((name, cell));
        }
    }
    let is_asking = |(name, cell): &(&String, &Cell)| {
        cell.primitive == "DP16KD" && name.contains(ASKING) && is_free_to_register(cell)
    };
    let packable = |(name, ram): (&String, &Cell)| {
        let read = (ram.wired("output")).filter_map(|(port, net)| Some((port, readers.get(&net)?)));
        // One register serves all of a block's outputs, so each must go to a flip-flop alone.
        let registers = read.map(|(port, readers)| match readers[..] {
            [(name, cell)] if only_delays(cell, ram) => Some((port.to_owned(), name.to_owned())),
            _ => None,
        });
        Some((name.clone(), Option::<Vec<_>>::from_iter(registers)?))
    };
    let rams = Vec::from_iter(design.cells().iter().filter(is_asking).filter_map(packable));

    for (ram, registers) in rams {
        for (port, flip_flop) in registers {
            design.absorb((&ram, &port), &flip_flop);
        }
        // yosys ties the enable of an unused output register low, by inverting its open pin.
        for port in ["A", "B"] {
            design.set_parameter(&ram, &format!("REGMODE_{port}"), "OUTREG");
            design.set_parameter(&ram, &format!("OCE{port}MUX"), &format!("OCE{port}"));
        }
    }
}

/// Whether its output registers are unused, and would take a word at every rising edge.
fn is_free_to_register(ram: &Cell) -> bool {
    ["A", "B"].into_iter().all(|port| {
        ram.parameter(&format!("REGMODE_{port}")) != "OUTREG"
            && ram.parameter(&format!("CLK{port}MUX")) != "INV"
            && ram.net(&format!("OCE{port}")).is_none()
            && ram.net(&format!("RST{port}")).is_none()
    })
}

/// Whether it is a flip-flop on the RAM's clock, which starts low and has no enable or reset.
fn only_delays(cell: &Cell, ram: &Cell) -> bool {
    let clocks = ["CLKA", "CLKB"].map(|port| ram.net(port));
    cell.primitive == "TRELLIS_FF"
        && clocks
            .into_iter()
            .flatten()
            .all(|it| Some(it) == cell.net("CLK"))
        && cell.parameter("CLKMUX") != "INV"
        && cell.parameter("REGSET") != "SET"
        && cell.net("CE").is_none()
        && cell.net("LSR").is_none()
}
