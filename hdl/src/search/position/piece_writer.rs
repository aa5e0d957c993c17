use cellchess_protocol::job::layout::{HOLE, PIECE_TABLE, piece_word};
use rust_hdl::prelude::*;

use crate::array::{Code, Decoder, Kind, Piece, Put, SquareSet};
use crate::evaluation::Royal;
use crate::parts::Fixed;
use crate::parts::TableWrite;

/// Puts pieces on the board, one a cycle, with their movement from the piece table.
///
/// A put is asked for in one cycle and lands in the next, if `lands` says so then. Asking does no
/// harm, so the search asks before it is sure.
#[derive(LogicBlock, Default)]
pub(crate) struct PieceWriter {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub request: Signal<In, Put>,
    pub lands: Signal<In, Bit>,

    /// What was asked for in the cycle before.
    pub landing: Signal<Out, Put>,
    pub piece: Signal<Out, Piece>,
    /// The kinds that this piece promotes to.
    pub promotes: Signal<Out, Bits<6>>,
    pub land: Signal<Out, SquareSet>,
    pub white_royal: Signal<Out, Royal>,
    pub black_royal: Signal<Out, Royal>,

    /// Moves, captures and traits, by code.
    table: [RAM<Bits<14>, 4>; 3],
    asked: DFF<Put>,
    royals: [DFF<Royal>; 2],
    decoder: Decoder,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    code: Signal<Local, Code>,
    kind: Signal<Local, Kind>,
    is_piece: Signal<Local, Bit>,
    followed: Signal<Local, Royal>,
    traits: Signal<Local, Bits<14>>,
    piece_table: Fixed<12, { PIECE_TABLE as u64 }>,
    hole: Fixed<3, { HOLE as u64 }>,
    pawn: Fixed<14, { piece_word::PAWN as u64 }>,
    royal: Fixed<14, { piece_word::ROYAL as u64 }>,
    minds_open_file: Fixed<14, { piece_word::MINDS_OPEN_FILE as u64 }>,
}

impl Logic for PieceWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, asked);
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;
        for part in 0..3 {
            self.table[part].write_clock.next = self.clock.val();
            self.table[part].write_enable.next = self.write.val().valid
                && (self.address.val() >> 6) == (self.piece_table.val() >> 6)
                && self.address.val().get_bits::<2>(0).index() == part;
            self.table[part].write_address.next = self.address.val().get_bits::<4>(2);
            self.table[part].write_data.next = self.word.val().get_bits::<14>(0);
            self.table[part].read_clock.next = self.clock.val();
            self.table[part].read_address.next = self.request.val().code;
        }
        self.asked.d.next = self.request.val();
        self.landing.next = self.asked.q.val();
        self.decoder.square.next = self.landing.val().square;
        self.decoder.enable.next = self.lands.val();
        self.land.next = self.decoder.set.val();

        self.code.next = self.landing.val().code;
        self.kind.next = self.code.val().get_bits::<3>(0);
        self.is_piece.next = self.kind.val().any() && self.kind.val() != self.hole.val();
        self.traits.next = self.table[2].read_data.val();
        self.piece.next.white = self.is_piece.val() && !self.code.val().get_bit(3);
        self.piece.next.black = self.is_piece.val() && self.code.val().get_bit(3);
        self.piece.next.solid = self.kind.val().any();
        self.piece.next.pawn = (self.traits.val() & self.pawn.val()).any();
        self.piece.next.royal = (self.traits.val() & self.royal.val()).any();
        self.piece.next.minds_open_file = (self.traits.val() & self.minds_open_file.val()).any();
        self.piece.next.kind = self.kind.val();
        self.piece.next.moves = self.table[0].read_data.val();
        self.piece.next.captures = self.table[1].read_data.val();
        self.promotes.next = self.traits.val().get_bits::<6>(0);

        // Following the royals as they land is far cheaper than searching the board for them.
        for side in 0..2 {
            self.royals[side].clock.next = self.clock.val();
            self.followed.next = self.royals[side].q.val();
            if self.lands.val() {
                if self.piece.val().royal && self.code.val().get_bits::<1>(3).index() == side {
                    self.followed.next.present = true;
                    self.followed.next.square = self.landing.val().square;
                } else if self.followed.val().square == self.landing.val().square {
                    self.followed.next.present = false;
                }
            }
            self.royals[side].d.next = self.followed.val();
        }
        self.white_royal.next = self.royals[0].q.val();
        self.black_royal.next = self.royals[1].q.val();
    }
}
