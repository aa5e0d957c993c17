//! The wires on which nets start and end.

use super::graph::{Graph, Wire};
use crate::FitError;
use crate::netlist::{CellId, Kind, Pin};
use crate::place::Layout;

/// Where a pin is, and the wires between it and the general ones.
pub struct Sink {
    pub wire: Wire,
    pub funnel: Vec<Wire>,
}

impl Sink {
    pub fn new(graph: &Graph, layout: &Layout, pin: &Pin) -> Result<Self, FitError> {
        let wire = wire_of(graph, layout, pin.cell, &pin.port)?;
        let chain = layout
            .netlist
            .cell(pin.cell)
            .chain
            .map(|chain| &layout.netlist.chains[chain as usize]);
        // nextpnr rewrites a LUT's table to suit, but the carry logic sees only A and B, and a LUT
        // RAM's addresses must match those of its write port.
        let may_exchange = |[a, b]: [u8; 2]| {
            chain.is_none_or(|chain| chain.write_port.is_none() && a / 2 == b / 2)
        };
        let mut funnel = vec![wire];
        let mut next = 0;
        while let Some(&wire) = funnel.get(next) {
            for (driver, switch) in graph.drivers(wire) {
                let is_clock_tree = graph.name(driver).starts_with("G_");
                if graph.class(driver) == 0
                    && !is_clock_tree
                    && switch.exchanges.is_none_or(may_exchange)
                    && !funnel.contains(&driver)
                {
                    funnel.push(driver);
                }
            }
            next += 1;
        }
        Ok(Self { wire, funnel })
    }
}

pub fn wire_of(graph: &Graph, layout: &Layout, cell: CellId, port: &str) -> Result<Wire, FitError> {
    let site = layout.site(cell);
    let name = match (layout.netlist.cell(cell).kind, port) {
        (Kind::BlockRam, _) => format!("J{port}_EBR"),
        (Kind::WritePort, _) => {
            let (input, half) = port.split_at(1);
            format!("{input}{}_SLICE", site.slot + u8::from(half == "1"))
        }
        (_, "CE" | "LSR" | "WRE") => format!("{port}{}_SLICE", site.slot / 2),
        (Kind::FlipFlop, "DI" | "M") if layout.is_fed_directly(cell) => {
            format!("DI{}_SLICE", site.slot)
        }
        (Kind::FlipFlop, "DI") => format!("M{}_SLICE", site.slot),
        _ => format!("{port}{}_SLICE", site.slot),
    };
    graph.find(site.x, site.y, &name).ok_or(FitError::Database)
}
