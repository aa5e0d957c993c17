//! The wires between the cells.
//!
//! A kernel cannot take an index from a table, so this one block is written out twice from
//! [`Neighbours`]: as Rust for the simulator, and as a syntax tree for the Verilog.

use std::sync::LazyLock;

use cellchess_protocol::geometry::{HOPS, RAYS, neighbour};
use rust_hdl::prelude::ast::{VerilogExpression, VerilogOp, VerilogStatement};
use rust_hdl::prelude::*;

use super::cell::{Cell, Face, Order};
use super::signals::{Pass, Piece};
use crate::parts::Row;

/// The cells that one cell hears. At the edge of the board there are fewer.
struct Neighbours {
    /// By ray: the cell that it comes from.
    behind: [Option<usize>; 8],
    /// By hop: the one or two cells from which it lands here.
    hopping_here: [Vec<usize>; 9],
    /// By hop: the cells on which it lands from here.
    hopped_to: [Vec<usize>; 9],
}

static NEIGHBOURS: LazyLock<[Neighbours; 64]> = LazyLock::new(|| {
    std::array::from_fn(|cell| {
        let mirrored = |files: i8, ranks| {
            let sides = [files, -files].into_iter();
            let mut cells = Vec::from_iter(sides.filter_map(|it| neighbour(cell, (it, ranks))));
            cells.dedup();
            cells
        };
        Neighbours {
            behind: RAYS.map(|(files, ranks)| neighbour(cell, (-files, -ranks))),
            hopping_here: HOPS.map(|(files, ranks)| mirrored(files, -ranks)),
            hopped_to: HOPS.map(|(files, ranks)| mirrored(files, ranks)),
        }
    })
});

/// 64 cells, each wired to its neighbours.
#[derive(LogicBlock, Default)]
pub(super) struct Mesh {
    pub clock: Signal<In, Clock>,
    pub piece: Signal<In, Piece>,
    pub pass: Signal<In, Pass>,
    pub orders: Row<Signal<In, Order>, 64>,
    pub faces: Row<Signal<Out, Face>, 64>,

    cells: Row<Cell, 64>,
}

impl Logic for Mesh {
    fn update(&mut self) {
        let hops = self.cells.each_ref().map(|it| it.hops_out.val().to_u64());
        let threats = (self.cells.each_ref()).map(|it| it.threat_hops_out.val().to_u64());
        let beacons = (self.cells.each_ref()).map(|it| if it.beacon_out.val() { !0 } else { 0 });
        let heard = |from: &[Vec<usize>; 9], sent: &[u64; 64]| {
            let ways = from.iter().enumerate();
            let wires =
                ways.flat_map(|(way, cells)| cells.iter().map(move |&it| sent[it] & 1 << way));
            bits(wires.fold(0, |all, wire| all | wire))
        };
        for (index, neighbours) in NEIGHBOURS.iter().enumerate() {
            for (ray, behind) in neighbours.behind.into_iter().enumerate() {
                let Some(behind) = behind else { continue };
                self.cells[index].rays_in[ray].next = self.cells[behind].rays_out[ray].val();
                self.cells[index].threat_rays_in[ray].next =
                    self.cells[behind].threat_rays_out[ray].val();
            }
            let cell = &mut self.cells[index];
            cell.hops_in.next = heard(&neighbours.hopping_here, &hops);
            cell.threat_hops_in.next = heard(&neighbours.hopping_here, &threats);
            cell.beacons_in.next = heard(&neighbours.hopped_to, &beacons);
            cell.clock.next = self.clock.val();
            cell.piece.next = self.piece.val();
            cell.pass.next = self.pass.val();
            cell.order.next = self.orders[index].val();
            self.faces[index].next = cell.face.val();
        }
    }

    fn connect(&mut self) {
        for (cell, face) in self.cells.iter_mut().zip(self.faces.iter_mut()) {
            let rays = cell.rays_in.iter_mut().chain(&mut cell.threat_rays_in);
            rays.for_each(Signal::connect);
            cell.hops_in.connect();
            cell.threat_hops_in.connect();
            cell.beacons_in.connect();
            cell.clock.connect();
            cell.piece.connect();
            cell.pass.connect();
            cell.order.connect();
            face.connect();
        }
    }

    fn hdl(&self) -> Verilog {
        let mut wires = Vec::new();
        for (index, neighbours) in NEIGHBOURS.iter().enumerate() {
            let mut drive = |name: &str, from| {
                wires.push(VerilogStatement::Assignment(port(index, name), from));
            };
            for name in ["clock", "piece", "pass"] {
                drive(name, VerilogExpression::Signal(name.to_owned()));
            }
            drive(
                "order",
                VerilogExpression::Signal(format!("orders${index}")),
            );
            for (ray, behind) in neighbours.behind.into_iter().enumerate() {
                for rays in ["rays", "threat_rays"] {
                    let sent = behind.map(|behind| port(behind, &format!("{rays}_out${ray}")));
                    drive(&format!("{rays}_in${ray}"), any(sent));
                }
            }
            for way in 0..HOPS.len() {
                let mut hear = |name, sent: Vec<VerilogExpression>| {
                    wires.push(VerilogStatement::SliceAssignment {
                        base: port(index, name),
                        width: 1,
                        offset: VerilogExpression::Literal(way.into()),
                        replacement: any(sent),
                    });
                };
                let sent = |name| {
                    let place = Box::new(VerilogExpression::Literal(way.into()));
                    let bit = |&it: &usize| {
                        VerilogExpression::Index(port(it, name).into(), place.clone())
                    };
                    neighbours.hopping_here[way].iter().map(bit).collect()
                };
                hear("hops_in", sent("hops_out"));
                hear("threat_hops_in", sent("threat_hops_out"));
                let beacons = neighbours.hopped_to[way].iter();
                hear(
                    "beacons_in",
                    beacons.map(|&it| port(it, "beacon_out")).collect(),
                );
            }
            let face = VerilogExpression::Signal(format!("faces${index}"));
            wires.push(VerilogStatement::Assignment(face, port(index, "face")));
        }
        Verilog::Combinatorial(wires)
    }
}

fn port(cell: usize, name: &str) -> VerilogExpression {
    VerilogExpression::Signal(format!("cells${cell}${name}"))
}

fn any(wires: impl IntoIterator<Item = VerilogExpression>) -> VerilogExpression {
    let or = |a, b| VerilogExpression::Binary(Box::new(a), VerilogOp::BitOr, Box::new(b));
    let any = wires.into_iter().reduce(or);
    any.unwrap_or(VerilogExpression::Literal(false.into()))
}
