use cellchess_protocol::geometry::{FILE_A, FILE_H, INNER_RANKS};
use rust_hdl::prelude::*;

use crate::array::{Planes, Square, SquareSet};
use crate::evaluation::signals::Royal;
use crate::parts::Fixed;

/// What the pawns and royals alone say about each square. An empty square counts as White's.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct PawnKingFeatures {
    /// Its own royal is on it or next to it. Empty: White's is, and Black's is not.
    pub near_home: SquareSet,
    /// A passed pawn, or a piece that minds its open file. Empty: it is next to Black's royal only.
    pub promising: SquareSet,
    /// It has a pawn of its own beside it or diagonally behind.
    pub linked: SquareSet,
}

/// Finds the [`PawnKingFeatures`] while the array finds the attacks, and keeps them for the next cycle.
#[derive(LogicBlock, Default)]
pub(super) struct PawnKingScanner {
    pub clock: Signal<In, Clock>,
    pub survey: Signal<In, Bit>,
    pub planes: Signal<In, Planes>,
    /// White's, then Black's.
    pub royals: [Signal<In, Royal>; 2],
    pub features: Signal<Out, PawnKingFeatures>,

    found: DFF<PawnKingFeatures>,

    black: Signal<Local, SquareSet>,
    pawns: [Signal<Local, SquareSet>; 2],
    /// By colour: the squares due south, and due north, of a pawn.
    south: [Signal<Local, SquareSet>; 2],
    north: [Signal<Local, SquareSet>; 2],
    stopped: [Signal<Local, SquareSet>; 2],
    linked: [Signal<Local, SquareSet>; 2],
    near: [Signal<Local, SquareSet>; 2],
    royal: Signal<Local, Royal>,
    square: Signal<Local, Square>,
    files: Signal<Local, Bits<8>>,
    ranks: Signal<Local, Bits<8>>,
    open_file: Signal<Local, SquareSet>,
    passed: Signal<Local, SquareSet>,
    inner_ranks: Fixed<64, INNER_RANKS>,
    has_west: Fixed<64, { !FILE_A }>,
    has_east: Fixed<64, { !FILE_H }>,
}

impl Logic for PawnKingScanner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, found);
        self.black.next = self.planes.val().black;
        self.pawns[0].next = self.planes.val().white_pawns & self.inner_ranks.val();
        self.pawns[1].next = self.planes.val().black_pawns & self.inner_ranks.val();

        for side in 0..2 {
            self.south[side].next = 0.into();
            self.north[side].next = 0.into();
            for _rank in 0..7 {
                self.south[side].next = (self.south[side].val() | self.pawns[side].val()) >> 8;
                self.north[side].next = (self.north[side].val() | self.pawns[side].val()) << 8;
            }

            // Three files cross three ranks around the royal.
            self.royal.next = self.royals[side].val();
            self.square.next = self.royal.val().square;
            self.files.next =
                bit_cast::<8, 10>((bits::<10>(7) << self.square.val().get_bits::<3>(0)) >> 1);
            self.ranks.next =
                bit_cast::<8, 10>((bits::<10>(7) << self.square.val().get_bits::<3>(3)) >> 1);
            self.near[side].next = 0.into();
            for rank in 0..8 {
                if self.royal.val().present && ((self.ranks.val() >> rank) & 1) == 1 {
                    self.near[side].next =
                        self.near[side].val() | (bit_cast::<64, 8>(self.files.val()) << (8 * rank));
                }
            }
        }

        self.stopped[0].next = self.south[1].val();
        self.stopped[1].next = self.north[0].val();
        self.linked[0].next = self.pawns[0].val() | (self.pawns[0].val() << 8);
        self.linked[1].next = self.pawns[1].val() | (self.pawns[1].val() >> 8);
        for side in 0..2 {
            self.stopped[side].next = self.stopped[side].val()
                | ((self.stopped[side].val() & self.has_west.val()) >> 1)
                | ((self.stopped[side].val() & self.has_east.val()) << 1);
            self.linked[side].next = ((self.linked[side].val() & self.has_west.val()) >> 1)
                | ((self.linked[side].val() & self.has_east.val()) << 1);
        }
        self.open_file.next =
            !((self.south[0].val() & !self.black.val()) | (self.north[1].val() & self.black.val()));
        self.passed.next = (self.pawns[0].val() & !self.stopped[0].val())
            | (self.pawns[1].val() & !self.stopped[1].val());

        if self.survey.val() {
            self.found.d.next.near_home = (self.near[1].val() & self.black.val())
                | (self.near[0].val()
                    & !self.black.val()
                    & (self.planes.val().solid | !self.near[1].val()));
            self.found.d.next.promising =
                (self.near[1].val() & !self.near[0].val() & !self.planes.val().solid)
                    | (self.open_file.val()
                        & (self.passed.val()
                            | (self.planes.val().mind_open_files & self.planes.val().solid)));
            self.found.d.next.linked = (self.pawns[0].val() & self.linked[0].val())
                | (self.pawns[1].val() & self.linked[1].val());
        }
        self.features.next = self.found.q.val();
    }
}
