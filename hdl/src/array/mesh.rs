//! The wires between the cells. rust-hdl cannot index by a table, so one table of neighbours drives
//! both the simulation and a syntax tree for the Verilog.

use cellchess_protocol::geometry::HOPS;
use rust_hdl::prelude::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::prelude::*;

use super::cell::{Cell, Order};
use super::neighbours::{NEIGHBOURS, any_of, cell_port};
use super::signals::Ways;
use crate::parts::Row;

/// 64 cells, each wired to its neighbours.
#[derive(LogicBlock, Default)]
pub(crate) struct Mesh {
    pub orders: Row<Signal<In, Order>, 64>,
    pub hits: Row<Signal<Out, Ways>, 64>,

    cells: Row<Cell, 64>,
}

impl Logic for Mesh {
    fn update(&mut self) {
        let hops = self.cells.each_ref().map(|it| it.hops_out.val().to_u64());
        for (index, neighbours) in NEIGHBOURS.iter().enumerate() {
            for (ray, behind) in neighbours.behind.into_iter().enumerate() {
                let sent = behind.is_some_and(|it| self.cells[it].rays_out[ray].val());
                self.cells[index].rays_in[ray].next = sent;
            }
            let ways = neighbours.hopping_here.iter().enumerate();
            let wires =
                ways.flat_map(|(way, from)| from.iter().map(move |&it| hops[it] & 1 << way));
            let cell = &mut self.cells[index];
            cell.hops_in.next = bits(wires.fold(0, |all, wire| all | wire));
            cell.order.next = self.orders[index].val();
            self.hits[index].next = cell.hits.val();
        }
    }

    fn connect(&mut self) {
        for (cell, hits) in self.cells.iter_mut().zip(self.hits.iter_mut()) {
            cell.rays_in.iter_mut().for_each(Signal::connect);
            cell.hops_in.connect();
            cell.order.connect();
            hits.connect();
        }
    }

    fn hdl(&self) -> Verilog {
        use VerilogExpression::{Index, Literal, Signal};
        use VerilogStatement::{Assignment, SliceAssignment};
        let mut wires = Vec::new();
        for (index, neighbours) in NEIGHBOURS.iter().enumerate() {
            let port = |name: &str| cell_port(index, name);
            for (ray, behind) in neighbours.behind.into_iter().enumerate() {
                let sent = behind.map(|it| cell_port(it, &format!("rays_out${ray}")));
                wires.push(Assignment(port(&format!("rays_in${ray}")), any_of(sent)));
            }
            for way in 0..HOPS.len() {
                let place = || Literal(way.into());
                let sent = |&it: &usize| Index(cell_port(it, "hops_out").into(), place().into());
                wires.push(SliceAssignment {
                    base: port("hops_in"),
                    width: 1,
                    offset: place(),
                    replacement: any_of(neighbours.hopping_here[way].iter().map(sent)),
                });
            }
            wires.extend([
                Assignment(port("order"), Signal(format!("orders${index}"))),
                Assignment(Signal(format!("hits${index}")), port("hits")),
            ]);
        }
        Verilog::Combinatorial(wires)
    }
}
