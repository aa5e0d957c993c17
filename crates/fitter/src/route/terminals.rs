//! The wires on which nets start and end.

use super::graph::{Graph, Wire};
use crate::error::FitError;
use crate::netlist::{CellId, Kind, Pin};
use crate::place::Placement;

/// Where a pin is, and the wires between it and the general ones.
pub struct Sink {
    pub wire: Wire,
    pub input_wires: Vec<Wire>,
}

impl Sink {
    pub fn new(graph: &Graph, placement: &Placement, pin: &Pin) -> Result<Self, FitError> {
        let wire = wire_of(graph, placement, pin.cell, &pin.port)?;
        let chain = placement
            .netlist
            .cell(pin.cell)
            .chain
            .map(|chain| &placement.netlist.chains[chain as usize]);
        // nextpnr rewrites a LUT's table to suit, but the carry logic sees only A and B, and a LUT
        // RAM's addresses must match those of its write port.
        let may_exchange = |[a, b]: [u8; 2]| {
            chain.is_none_or(|chain| chain.write_port.is_none() && a / 2 == b / 2)
        };
        let mut input_wires = vec![wire];
        let mut next = 0;
        while let Some(&wire) = input_wires.get(next) {
            for (driver, switch) in graph.drivers(wire) {
                let is_clock_tree = graph.name(driver).starts_with("G_");
                if graph.class(driver) == 0
                    && !is_clock_tree
                    && switch.exchanges.is_none_or(may_exchange)
                    && !input_wires.contains(&driver)
                {
                    input_wires.push(driver);
                }
            }
            next += 1;
        }
        Ok(Self { wire, input_wires })
    }
}

pub fn wire_of(
    graph: &Graph,
    placement: &Placement,
    cell: CellId,
    port: &str,
) -> Result<Wire, FitError> {
    let site = placement.site(cell);
    let name = match (placement.netlist.cell(cell).kind, port) {
        (Kind::BlockRam, _) => format!("J{port}_EBR"),
        (Kind::Multiplier, _) => format!("J{port}_MULT18"),
        (Kind::IoRegister(_), _) => {
            // The top and bottom edges have the simpler kind.
            let stem = format!("J{port}{}", char::from(b'A' + site.slot));
            let find = |kind| graph.find(site.x, site.y, &format!("{stem}_{kind}"));
            return find("IOLOGIC")
                .or(find("SIOLOGIC"))
                .ok_or(FitError::Database);
        }
        (Kind::WritePort, _) => {
            let (input, half) = port.split_at(1);
            format!("{input}{}_SLICE", site.slot + u8::from(half == "1"))
        }
        (_, "CE" | "LSR" | "WRE") => format!("{port}{}_SLICE", site.slot / 2),
        (Kind::FlipFlop, "DI" | "M") if placement.is_fed_directly(cell) => {
            format!("DI{}_SLICE", site.slot)
        }
        (Kind::FlipFlop, "DI") => format!("M{}_SLICE", site.slot),
        _ => format!("{port}{}_SLICE", site.slot),
    };
    graph.find(site.x, site.y, &name).ok_or(FitError::Database)
}
