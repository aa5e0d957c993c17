use rust_hdl::prelude::*;

use super::signals::{Pass, Piece};
use crate::parts::Zero;

/// The part of a piece that vanishes the moment it is lifted. The rest means nothing without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Presence {
    pub white: Bit,
    pub black: Bit,
    pub solid: Bit,
    pub white_pawn: Bit,
    pub black_pawn: Bit,
}

/// What one cell alone is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Order {
    /// Take the piece that all cells are shown.
    pub land: Bit,
    pub lift: Bit,
    /// Transmit in every direction, in a backward pass.
    pub beacon: Bit,
}

/// What a cell shows of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Face {
    pub presence: Presence,
    pub pawn: Bit,
    pub white_officer: Bit,
    pub black_officer: Bit,
    pub royal: Bit,
    pub minds_open_file: Bit,
    pub kind: Bits<3>,
    /// The kind as a thermometer.
    pub stature: Bits<6>,
    /// Forward: a chosen piece reaches this square.
    pub reached: Bit,
    /// Backward: the piece here reaches the beacon.
    pub reaching: Bit,
    /// The side that is not to move attacks this square.
    pub threatened: Bit,
}

/// One square. It holds its piece's movement, and talks only to its 8 neighbours and its 8 knight
/// squares.
///
/// ```text
///              ways = its moves or captures, if the pass chooses it
///                │
/// rays in ──► empty: pass on ──► rays out      forward:  reached  = anything comes in
///             piece: its slides                backward: reaching = something comes in
///             beacon: all eight                          from where one of its ways points
/// ```
///
/// Threats have wires of their own, so one cycle tells every cell which sides attack it.
#[derive(LogicBlock, Default)]
pub(super) struct Cell {
    pub clock: Signal<In, Clock>,
    pub piece: Signal<In, Piece>,
    pub pass: Signal<In, Pass>,
    pub order: Signal<In, Order>,
    pub face: Signal<Out, Face>,

    /// By direction of travel. One port for each, since a vector would look like a logic loop.
    pub rays_in: [Signal<In, Bit>; 8],
    pub rays_out: [Signal<Out, Bit>; 8],
    pub threat_rays_in: [Signal<In, Bit>; 8],
    pub threat_rays_out: [Signal<Out, Bit>; 8],
    /// By way: a step or leap arrives, or leaves.
    pub hops_in: Signal<In, Bits<9>>,
    pub hops_out: Signal<Out, Bits<9>>,
    pub threat_hops_in: Signal<In, Bits<9>>,
    pub threat_hops_out: Signal<Out, Bits<9>>,
    /// By way: the beacon is where that step or leap would land.
    pub beacons_in: Signal<In, Bits<9>>,
    pub beacon_out: Signal<Out, Bit>,

    presence: DFF<Presence>,
    held: DFF<Piece>,
    /// These follow from `held`, but a flip-flop is free where a look-up table in each cell is not.
    stature: DFF<Bits<6>>,
    white_officer: DFF<Bit>,
    black_officer: DFF<Bit>,

    height: Signal<Local, Bits<6>>,
    chosen: Signal<Local, Bit>,
    ways: Signal<Local, Bits<14>>,
    threats: Signal<Local, Bits<14>>,
    sends: Signal<Local, Bit>,
    relays: Signal<Local, Bit>,
    slides: [Signal<Local, Bit>; 8],
    threat_slides: [Signal<Local, Bit>; 8],
    shields: Signal<Local, Bit>,
    nobody: Zero<Presence>,
}

impl Logic for Cell {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, presence, held, stature);
        dff_setup!(self, clock, white_officer, black_officer);
        self.height.next = 0.into();
        for level in 0..6 {
            self.height.next = self
                .height
                .val()
                .replace_bit(level, self.piece.val().kind.index() > level);
        }
        if self.order.val().land {
            self.held.d.next = self.piece.val();
            self.stature.d.next = self.height.val();
            self.white_officer.d.next =
                self.piece.val().white && !self.piece.val().pawn && !self.piece.val().royal;
            self.black_officer.d.next =
                self.piece.val().black && !self.piece.val().pawn && !self.piece.val().royal;
            self.presence.d.next.white = self.piece.val().white;
            self.presence.d.next.black = self.piece.val().black;
            self.presence.d.next.solid = self.piece.val().solid;
            self.presence.d.next.white_pawn = self.piece.val().white && self.piece.val().pawn;
            self.presence.d.next.black_pawn = self.piece.val().black && self.piece.val().pawn;
        }
        if self.order.val().lift {
            self.presence.d.next = self.nobody.val();
        }

        // Which ways are live in this pass.
        self.chosen.next = self.held.q.val().royal || !self.pass.val().royal_only;
        self.ways.next = 0.into();
        if self.chosen.val()
            && (self.presence.q.val().white && self.pass.val().white_moves
                || self.presence.q.val().black && self.pass.val().black_moves)
        {
            self.ways.next = self.held.q.val().moves;
        }
        if self.chosen.val()
            && (self.presence.q.val().white && self.pass.val().white_captures
                || self.presence.q.val().black && self.pass.val().black_captures)
        {
            self.ways.next = self.ways.val() | self.held.q.val().captures;
        }
        self.threats.next = 0.into();
        if self.presence.q.val().white && self.pass.val().black_to_move
            || self.presence.q.val().black && !self.pass.val().black_to_move
        {
            self.threats.next = self.held.q.val().captures;
        }
        for ray in 0..5 {
            self.slides[ray].next = self.ways.val().get_bit(9 + ray);
            self.threat_slides[ray].next = self.threats.val().get_bit(9 + ray);
        }
        for ray in 5..8 {
            self.slides[ray].next = self.slides[8 - ray].val();
            self.threat_slides[ray].next = self.threat_slides[8 - ray].val();
        }

        // Transmit. A beacon both sends and relays, which keeps each ray to one look-up table.
        self.hops_out.next = self.ways.val().get_bits::<9>(0);
        self.threat_hops_out.next = self.threats.val().get_bits::<9>(0);
        self.beacon_out.next = self.order.val().beacon;
        self.sends.next =
            self.order.val().beacon || self.presence.q.val().solid && !self.pass.val().backward;
        self.relays.next = self.order.val().beacon || !self.presence.q.val().solid;
        for ray in 0..8 {
            self.rays_out[ray].next = self.sends.val() && self.relays.val()
                || self.sends.val() && self.slides[ray].val()
                || self.relays.val() && self.rays_in[ray].val();
            self.threat_rays_out[ray].next = self.threat_slides[ray].val()
                || !self.presence.q.val().solid && self.threat_rays_in[ray].val();
        }

        // Listen.
        self.face.next.reached = self.hops_in.val().any();
        self.face.next.threatened = self.threat_hops_in.val().any();
        self.face.next.reaching = (self.beacons_in.val() & self.hops_out.val()).any();
        self.shields.next = false;
        for ray in 0..8 {
            self.face.next.reached = self.face.val().reached || self.rays_in[ray].val();
            self.face.next.threatened =
                self.face.val().threatened || self.threat_rays_in[ray].val();
            self.face.next.reaching = self.face.val().reaching
                || self.rays_in[ray].val() && self.slides[(ray + 4) % 8].val();
            self.shields.next = self.shields.val()
                || self.rays_in[ray].val() && self.threat_rays_in[(ray + 4) % 8].val();
        }
        self.face.next.reaching = self.face.val().reaching
            || self.shields.val() && self.pass.val().shields && !self.presence.q.val().solid;

        self.face.next.presence = self.presence.q.val();
        self.face.next.pawn = self.held.q.val().pawn;
        self.face.next.white_officer = self.white_officer.q.val();
        self.face.next.black_officer = self.black_officer.q.val();
        self.face.next.royal = self.held.q.val().royal;
        self.face.next.minds_open_file = self.held.q.val().minds_open_file;
        self.face.next.kind = self.held.q.val().kind;
        self.face.next.stature = self.stature.q.val();
    }
}
