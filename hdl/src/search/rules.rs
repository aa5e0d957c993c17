//! The rules of the game, as the host loads them.

use cellchess_protocol::job::layout::{
    KING, PAWN, PIECE_TABLE, RULES_ADDRESS, piece_word, rules_word,
};
use rust_hdl::prelude::*;

use crate::array::{Kind, Ways};
use crate::parts::{Fixed, TableWrite};

/// See [`rules_word`] and [`piece_word`].
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Rules {
    pub checkmate: Bit,
    pub crown: Bit,
    pub race: Bit,
    pub sandwich: Bit,
    pub double_step: Bit,
    pub is_chess: Bit,
    pub has_royal: Bit,
    /// The first kind takes by a step aslant, and so can take en passant.
    pub takes_aslant: Bit,
    /// By kind number: those whose moves cannot be undone.
    pub pawns: Bits<8>,
    /// Those to which an open file matters.
    pub mind_open_files: Bits<8>,
    /// White's, as a set of ranks.
    pub far_rank: Bits<8>,
}

/// A word of White's movement on its way to the array. Black's is the same, upside down.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct PieceWrite {
    pub is_ways: Bit,
    /// Its low bits are the kinds that the piece promotes to.
    pub is_traits: Bit,
    pub kind: Kind,
    pub captures: Bit,
    pub word: Ways,
}

#[derive(LogicBlock, Default)]
pub(crate) struct RuleBook {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub rules: Signal<Out, Rules>,
    pub piece_write: Signal<Out, PieceWrite>,

    kept: DFF<Rules>,
    passed_on: DFF<PieceWrite>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    is_piece: Signal<Local, Bit>,
    kind: Signal<Local, Kind>,
    pawns: Signal<Local, Bits<8>>,
    minding: Signal<Local, Bits<8>>,
    place: Signal<Local, Bits<2>>,
    rules_address: Fixed<12, { RULES_ADDRESS as u64 }>,
    piece_table: Fixed<12, { PIECE_TABLE as u64 }>,
    moves: Fixed<2, { piece_word::MOVES as u64 }>,
    captures: Fixed<2, { piece_word::CAPTURES as u64 }>,
    traits: Fixed<2, { piece_word::TRAITS as u64 }>,
    checkmate: Fixed<16, { rules_word::CHECKMATE as u64 }>,
    crown: Fixed<16, { rules_word::CROWN as u64 }>,
    race: Fixed<16, { rules_word::FAR_RANK as u64 }>,
    sandwich: Fixed<16, { rules_word::SANDWICH as u64 }>,
    double_step: Fixed<16, { rules_word::DOUBLE_STEP as u64 }>,
    is_chess: Fixed<16, { rules_word::CHESS_ENDINGS as u64 }>,
    pawn: Fixed<16, { piece_word::PAWN as u64 }>,
    royal: Fixed<16, { piece_word::ROYAL as u64 }>,
    minds_open_file: Fixed<16, { piece_word::MINDS_OPEN_FILE as u64 }>,
    pawn_kind: Fixed<3, { PAWN as u64 }>,
    king_kind: Fixed<3, { KING as u64 }>,
    six_ranks: Fixed<16, { rules_word::SIX_RANKS as u64 }>,
    seven_ranks: Fixed<16, { rules_word::SEVEN_RANKS as u64 }>,
}

impl Logic for RuleBook {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, kept, passed_on);
        self.rules.next = self.kept.q.val();
        self.piece_write.next = self.passed_on.q.val();
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;

        if self.write.val().valid && self.address.val() == self.rules_address.val() {
            self.kept.d.next.checkmate = (self.word.val() & self.checkmate.val()).any();
            self.kept.d.next.crown = (self.word.val() & self.crown.val()).any();
            self.kept.d.next.race = (self.word.val() & self.race.val()).any();
            self.kept.d.next.sandwich = (self.word.val() & self.sandwich.val()).any();
            self.kept.d.next.double_step = (self.word.val() & self.double_step.val()).any();
            self.kept.d.next.is_chess = (self.word.val() & self.is_chess.val()).any();
            if (self.word.val() & self.six_ranks.val()).any() {
                self.kept.d.next.far_rank = 0b0010_0000.into();
            } else if (self.word.val() & self.seven_ranks.val()).any() {
                self.kept.d.next.far_rank = 0b0100_0000.into();
            } else {
                self.kept.d.next.far_rank = 0b1000_0000.into();
            }
        }

        // White's eight codes have four words each.
        self.is_piece.next =
            self.write.val().valid && (self.address.val() >> 5) == (self.piece_table.val() >> 5);
        self.place.next = self.address.val().get_bits::<2>(0);
        self.passed_on.d.next.is_ways = self.is_piece.val()
            && (self.place.val() == self.moves.val() || self.place.val() == self.captures.val());
        self.passed_on.d.next.is_traits =
            self.is_piece.val() && self.place.val() == self.traits.val();
        self.kind.next = self.address.val().get_bits::<3>(2);
        self.passed_on.d.next.kind = self.kind.val();
        self.passed_on.d.next.captures = self.place.val() == self.captures.val();
        self.passed_on.d.next.word = self.word.val().get_bits::<14>(0);
        // A cell that is shown no piece talks and listens in every way.
        if !self.kind.val().any() {
            self.passed_on.d.next.word = 0x3fff.into();
        }

        self.pawns.next = self.kept.q.val().pawns;
        self.minding.next = self.kept.q.val().mind_open_files;
        if self.is_piece.val() && self.place.val() == self.traits.val() {
            self.kept.d.next.pawns = self.pawns.val().replace_bit(
                self.kind.val().index(),
                (self.word.val() & self.pawn.val()).any(),
            );
            self.kept.d.next.mind_open_files = self.minding.val().replace_bit(
                self.kind.val().index(),
                (self.word.val() & self.minds_open_file.val()).any(),
            );
            if self.kind.val() == self.king_kind.val() {
                self.kept.d.next.has_royal = (self.word.val() & self.royal.val()).any();
            }
        }
        if self.is_piece.val()
            && self.place.val() == self.captures.val()
            && self.kind.val() == self.pawn_kind.val()
        {
            self.kept.d.next.takes_aslant = self.word.val().get_bit(1);
        }
    }
}
