//! The wires between the cells.
//!
//! A kernel cannot take an index from a table, so this one block is written out twice from
//! [`NEIGHBOURS`]: as Rust for the simulator, and as a syntax tree for the Verilog.

use cellchess_protocol::geometry::HOPS;
use rust_hdl::prelude::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::prelude::*;

use super::cell::{Cell, Face, Order};
use super::neighbours::{NEIGHBOURS, any_of, cell_port};
use super::signals::{Pass, Piece};
use crate::parts::Row;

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
                wires.push(VerilogStatement::Assignment(cell_port(index, name), from));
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
                    let sent = behind.map(|behind| cell_port(behind, &format!("{rays}_out${ray}")));
                    drive(&format!("{rays}_in${ray}"), any_of(sent));
                }
            }
            for way in 0..HOPS.len() {
                let mut hear = |name, sent: Vec<VerilogExpression>| {
                    wires.push(VerilogStatement::SliceAssignment {
                        base: cell_port(index, name),
                        width: 1,
                        offset: VerilogExpression::Literal(way.into()),
                        replacement: any_of(sent),
                    });
                };
                let sent = |name| {
                    let place = Box::new(VerilogExpression::Literal(way.into()));
                    let bit = |&it: &usize| {
                        VerilogExpression::Index(cell_port(it, name).into(), place.clone())
                    };
                    neighbours.hopping_here[way].iter().map(bit).collect()
                };
                hear("hops_in", sent("hops_out"));
                hear("threat_hops_in", sent("threat_hops_out"));
                let beacons = neighbours.hopped_to[way].iter();
                hear(
                    "beacons_in",
                    beacons.map(|&it| cell_port(it, "beacon_out")).collect(),
                );
            }
            let face = VerilogExpression::Signal(format!("faces${index}"));
            wires.push(VerilogStatement::Assignment(face, cell_port(index, "face")));
        }
        Verilog::Combinatorial(wires)
    }
}
