use rust_hdl::prelude::*;

use super::cell::{Face, Order, Presence};
use super::mesh::Mesh;
use super::signals::{KindPlanes, Pass, Piece, Planes, SquareSet};
use crate::parts::Gather;

/// The board: 64 cells, seen from outside as sets of squares.
///
/// Pieces land and are lifted at the clock's edge. A pass takes no clock: its sets follow `pass`
/// and `beacon` within the cycle.
#[derive(LogicBlock, Default)]
pub struct CellArray {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Shown to every cell.
    pub piece: Signal<In, Piece>,
    /// The cells that take `piece`.
    pub land: Signal<In, SquareSet>,
    /// The cells that become empty. Their kinds linger until something lands.
    pub lift: Signal<In, SquareSet>,
    /// Who stands where.
    pub planes: Signal<Out, Planes>,
    /// What stands where.
    pub kinds: Signal<Out, KindPlanes>,

    /// Who transmits, and how.
    pub pass: Signal<In, Pass>,
    /// The square that transmits in a backward pass. None in a forward pass.
    pub beacon: Signal<In, SquareSet>,
    /// After a forward pass: the squares that the chosen pieces reach, whatever stands on them.
    pub reached: Signal<Out, SquareSet>,
    /// After a backward pass: the chosen pieces that reach the beacon.
    pub reaching: Signal<Out, SquareSet>,
    /// Always: the squares that the side not to move attacks.
    pub threatened: Signal<Out, SquareSet>,

    mesh: Mesh,

    order: Signal<Local, Order>,
    face: Signal<Local, Face>,
    presence: Signal<Local, Presence>,
    kind: Signal<Local, Bits<3>>,
    stature: Signal<Local, Bits<6>>,
    white: Gather,
    black: Gather,
    solid: Gather,
    white_pawns: Gather,
    black_pawns: Gather,
    pawns: Gather,
    white_officers: Gather,
    black_officers: Gather,
    royals: Gather,
    mind_open_files: Gather,
    bit_0: Gather,
    bit_1: Gather,
    from_1: Gather,
    from_2: Gather,
    from_3: Gather,
    from_4: Gather,
    from_5: Gather,
    from_6: Gather,
    all_reached: Gather,
    all_reaching: Gather,
    all_threatened: Gather,
}

impl Logic for CellArray {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, mesh);
        self.mesh.piece.next = self.piece.val();
        self.mesh.pass.next = self.pass.val();
        for square in 0..64 {
            self.order.next.land = self.land.val().get_bit(square);
            self.order.next.lift = self.lift.val().get_bit(square);
            self.order.next.beacon = self.beacon.val().get_bit(square);
            self.mesh.orders[square].next = self.order.val();

            // Each cell's face gives one bit to every set.
            self.face.next = self.mesh.faces[square].val();
            self.presence.next = self.face.val().presence;
            self.kind.next = self.face.val().kind;
            self.stature.next = self.face.val().stature;
            self.white.wires[square].next = self.presence.val().white;
            self.black.wires[square].next = self.presence.val().black;
            self.solid.wires[square].next = self.presence.val().solid;
            self.white_pawns.wires[square].next = self.presence.val().white_pawn;
            self.black_pawns.wires[square].next = self.presence.val().black_pawn;
            self.pawns.wires[square].next = self.face.val().pawn;
            self.white_officers.wires[square].next = self.face.val().white_officer;
            self.black_officers.wires[square].next = self.face.val().black_officer;
            self.royals.wires[square].next = self.face.val().royal;
            self.mind_open_files.wires[square].next = self.face.val().minds_open_file;
            self.bit_0.wires[square].next = self.kind.val().get_bit(0);
            self.bit_1.wires[square].next = self.kind.val().get_bit(1);

            self.from_1.wires[square].next = self.stature.val().get_bit(0);
            self.from_2.wires[square].next = self.stature.val().get_bit(1);
            self.from_3.wires[square].next = self.stature.val().get_bit(2);
            self.from_4.wires[square].next = self.stature.val().get_bit(3);
            self.from_5.wires[square].next = self.stature.val().get_bit(4);
            self.from_6.wires[square].next = self.stature.val().get_bit(5);
            self.all_reached.wires[square].next = self.face.val().reached;
            self.all_reaching.wires[square].next = self.face.val().reaching;
            self.all_threatened.wires[square].next = self.face.val().threatened;
        }
        self.planes.next.white = self.white.set.val();
        self.planes.next.black = self.black.set.val();
        self.planes.next.solid = self.solid.set.val();
        self.planes.next.white_pawns = self.white_pawns.set.val();
        self.planes.next.black_pawns = self.black_pawns.set.val();
        self.planes.next.pawns = self.pawns.set.val();
        self.planes.next.white_officers = self.white_officers.set.val();
        self.planes.next.black_officers = self.black_officers.set.val();
        self.planes.next.royals = self.royals.set.val();
        self.planes.next.mind_open_files = self.mind_open_files.set.val();
        self.kinds.next.bit_0 = self.bit_0.set.val();
        self.kinds.next.bit_1 = self.bit_1.set.val();

        self.kinds.next.from_1 = self.from_1.set.val();
        self.kinds.next.from_2 = self.from_2.set.val();
        self.kinds.next.from_3 = self.from_3.set.val();
        self.kinds.next.from_4 = self.from_4.set.val();
        self.kinds.next.from_5 = self.from_5.set.val();
        self.kinds.next.from_6 = self.from_6.set.val();
        self.reached.next = self.all_reached.set.val();
        self.reaching.next = self.all_reaching.set.val();
        self.threatened.next = self.all_threatened.set.val();
    }
}
