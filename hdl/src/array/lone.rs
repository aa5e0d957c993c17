use rust_hdl::prelude::*;

use super::cell::Order;
use super::mesh::Mesh;
use super::signals::{Pass, Piece, SquareSet, Ways};
use super::turn::Turn;
use crate::parts::{Gather, Row};

/// Keeps the piece on one square, and tells its cell what to do in a pass.
#[derive(LogicBlock, Default)]
struct Keeper {
    clock: Signal<In, Clock>,
    piece: Signal<In, Piece>,
    lands: Signal<In, Bit>,
    is_lifted: Signal<In, Bit>,
    pass: Signal<In, Pass>,
    is_beacon: Signal<In, Bit>,
    order: Signal<Out, Order>,

    kept: DFF<Piece>,
    turn: Turn,
    ways: Signal<Local, Ways>,
}

impl Logic for Keeper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, kept);
        if self.lands.val() {
            self.kept.d.next = self.piece.val();
        }
        if self.is_lifted.val() {
            self.kept.d.next.white = false;
            self.kept.d.next.black = false;
            self.kept.d.next.solid = false;
        }

        self.ways.next = 0.into();
        if self.kept.q.val().white && self.pass.val().white_moves
            || self.kept.q.val().black && self.pass.val().black_moves
        {
            self.ways.next = self.kept.q.val().moves;
        }
        if self.kept.q.val().white && self.pass.val().white_captures
            || self.kept.q.val().black && self.pass.val().black_captures
        {
            self.ways.next = self.ways.val() | self.kept.q.val().captures;
        }
        self.turn.ways.next = self.ways.val();
        self.order.next.is_empty = !self.kept.q.val().solid;
        self.order.next.hears_all = !self.pass.val().backward;
        self.order.next.talks = !self.pass.val().backward || self.is_beacon.val();
        if !self.pass.val().backward {
            self.order.next.ways = self.ways.val();
        } else if self.is_beacon.val() {
            self.order.next.ways = 0x3fff.into();
        } else {
            self.order.next.ways = self.turn.turned.val();
        }
    }
}

/// The 64 cells with a board of their own. They answer within the cycle.
#[derive(LogicBlock, Default)]
pub struct CellArray {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// What lands.
    pub piece: Signal<In, Piece>,
    /// The squares on which it does at the clock's edge.
    pub land: Signal<In, SquareSet>,
    /// Those that are emptied then.
    pub lift: Signal<In, SquareSet>,
    /// The question.
    pub pass: Signal<In, Pass>,
    /// The squares that talk in a backward pass.
    pub beacon: Signal<In, SquareSet>,
    /// In a forward pass: the squares that the pieces reach.
    pub reached: Signal<Out, SquareSet>,
    /// In a backward one: the pieces, other than on a beacon, that reach a beacon.
    pub reaching: Signal<Out, SquareSet>,

    keepers: Row<Keeper, 64>,
    mesh: Mesh,
    heard: Gather,
}

impl Logic for CellArray {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..64 {
            self.keepers[i].clock.next = self.clock.val();
            self.keepers[i].piece.next = self.piece.val();
            self.keepers[i].lands.next = self.land.val().get_bit(i);
            self.keepers[i].is_lifted.next = self.lift.val().get_bit(i);
            self.keepers[i].pass.next = self.pass.val();
            self.keepers[i].is_beacon.next = self.beacon.val().get_bit(i);
            self.mesh.orders[i].next = self.keepers[i].order.val();
            self.heard.wires[i].next = self.mesh.hits[i].val().any();
        }
        self.reached.next = self.heard.set.val();
        self.reaching.next = self.heard.set.val() & !self.beacon.val();
    }
}
