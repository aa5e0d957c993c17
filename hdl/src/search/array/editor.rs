use cellchess_protocol::job::layout::{KING, PAWN};
use rust_hdl::prelude::*;

use super::occupancy::CodeAt;
use super::signals::{Board, Booking, Change, Pass, Position, Put, Question, Status};
use super::status::StatusEditor;
use crate::array::{Code, Decoder, Kind, Square, SquareSet};
use crate::parts::Fixed;
use crate::search::rules::Rules;

/// Makes a pass's [`Change`]: it lifts up to two men, and lands one.
#[derive(LogicBlock, Default)]
pub(super) struct Editor {
    pub rules: Signal<In, Rules>,
    pub root: Signal<In, Status>,
    pub pass: Signal<In, Pass>,
    pub earlier: Signal<In, Position>,
    pub is_yellow: Signal<In, Bit>,
    pub edited_pass: Signal<Out, Pass>,
    pub later: Signal<Out, Position>,
    pub put: Signal<Out, Put>,
    /// That of the man who is then on `square`, unless the pass books one that is lifted.
    pub kind: Signal<Out, Kind>,

    lifted: Decoder,
    taken_in_passing: Decoder,
    landing: Decoder,
    status_editor: StatusEditor,
    leaving: CodeAt,

    board: Signal<Local, Board>,
    status: Signal<Local, Status>,
    moves: Signal<Local, Bit>,
    lands: Signal<Local, Bit>,
    dies: Signal<Local, Bit>,
    takes_in_passing: Signal<Local, Bit>,
    home_files: Signal<Local, Bits<18>>,
    home_rank: Signal<Local, Square>,
    passed: Signal<Local, Square>,
    booked: Signal<Local, Square>,
    code: Signal<Local, Code>,
    kept: Signal<Local, SquareSet>,
    castles: Signal<Local, Bit>,
    pawn: Fixed<4, { PAWN as u64 }>,
    king: Fixed<3, { KING as u64 }>,
}

impl Logic for Editor {
    #[hdl_gen]
    fn update(&mut self) {
        self.board.next = self.earlier.val().board;
        self.status.next = self.earlier.val().status;
        self.moves.next = self.pass.val().change == Change::Move;
        self.edited_pass.next = self.pass.val();
        if self.pass.val().descends {
            self.edited_pass.next.ply = self.pass.val().ply + 1;
        }
        self.code.next = self.pass.val().code;
        self.dies.next = self.moves.val() && self.is_yellow.val() && self.code.val().any();
        // A castling lands nothing at first, and an empty square has no colour.
        if self.dies.val() || !self.code.val().any() {
            self.code.next = 0.into();
        } else if self.moves.val() && self.status.val().black_to_move
            || self.pass.val().change == Change::Pose && !self.status.val().black_to_move
        {
            self.code.next = self.code.val() | 8;
        }

        self.home_files.next = self.status.val().home_files;
        self.home_rank.next = 0.into();
        self.passed.next = bit_cast::<6, 3>(self.status.val().en_passant_file) | 40;
        if self.status.val().black_to_move {
            self.home_files.next = self.home_files.val() >> 9;
            self.home_rank.next = 56.into();
            self.passed.next = bit_cast::<6, 3>(self.status.val().en_passant_file) | 16;
        }

        // A castling is tried with its rook off the board, since that will no longer shield the king.
        self.lifted.enable.next = self.moves.val() || self.pass.val().change == Change::Lift;
        self.castles.next = self.pass.val().question == Question::ShortCastling
            || self.pass.val().question == Question::LongCastling;
        if self.castles.val() {
            self.lifted.enable.next = true;
            self.edited_pass.next.square =
                self.home_rank.val() | bit_cast::<6, 3>(self.home_files.val().get_bits::<3>(0));
            self.edited_pass.next.from =
                self.home_rank.val() | bit_cast::<6, 3>(self.home_files.val().get_bits::<3>(3));
            if self.pass.val().question == Question::LongCastling {
                self.edited_pass.next.from =
                    self.home_rank.val() | bit_cast::<6, 3>(self.home_files.val().get_bits::<3>(6));
            }
        }
        self.lifted.square.next = self.edited_pass.val().from;

        self.takes_in_passing.next = self.moves.val()
            && self.pass.val().is_pawn
            && self.status.val().en_passant
            && self.pass.val().square == self.passed.val();
        self.taken_in_passing.enable.next = self.takes_in_passing.val();
        // The pawn stands a rank nearer to the middle than the square that it passed.
        self.taken_in_passing.square.next = self.passed.val() ^ 8;

        self.lands.next = self.moves.val()
            || self.pass.val().change == Change::Pose
            || self.pass.val().change == Change::Put
            || self.pass.val().change == Change::SetUp;
        self.landing.enable.next = self.lands.val();
        self.landing.square.next = self.pass.val().square;

        // To look a man up takes most of the cycle, so its square must not wait for the status.
        // Where the status gives the square, the man is known: a pawn that has passed, or the king.
        self.leaving.board.next = self.board.val();
        self.booked.next = self.pass.val().square;
        if self.pass.val().booking == Booking::Lifted {
            self.booked.next = self.pass.val().from;
        }
        self.leaving.square.next = self.booked.val();
        self.put.next.square = self.booked.val();
        self.put.next.goes = self.pass.val().booking != Booking::Landed;
        match self.pass.val().booking {
            Booking::Nothing => self.put.next.code = 0.into(),
            Booking::Landed => self.put.next.code = self.code.val(),
            _ => self.put.next.code = self.leaving.code.val(),
        }
        if self.pass.val().booking == Booking::Replaced && self.takes_in_passing.val() {
            self.put.next.square = self.passed.val() ^ 8;
            self.put.next.code = self
                .pawn
                .val()
                .replace_bit(3, !self.status.val().black_to_move);
        }

        self.kind.next = self.leaving.code.val().get_bits::<3>(0);
        if self.lands.val() {
            self.kind.next = self.code.val().get_bits::<3>(0);
        } else if self.castles.val() {
            self.kind.next = self.king.val();
        }

        self.kept.next =
            !(self.lifted.set.val() | self.taken_in_passing.set.val() | self.landing.set.val());
        self.board.next.kind_0 = self.board.val().kind_0 & self.kept.val();
        self.board.next.kind_1 = self.board.val().kind_1 & self.kept.val();
        self.board.next.kind_2 = self.board.val().kind_2 & self.kept.val();
        self.board.next.black = self.board.val().black & self.kept.val();
        if self.code.val().get_bit(0) {
            self.board.next.kind_0 = self.board.val().kind_0 | self.landing.set.val();
        }
        if self.code.val().get_bit(1) {
            self.board.next.kind_1 = self.board.val().kind_1 | self.landing.set.val();
        }
        if self.code.val().get_bit(2) {
            self.board.next.kind_2 = self.board.val().kind_2 | self.landing.set.val();
        }
        if self.code.val().get_bit(3) {
            self.board.next.black = self.board.val().black | self.landing.set.val();
        }
        self.later.next.board = self.board.val();

        self.status_editor.rules.next = self.rules.val();
        self.status_editor.root.next = self.root.val();
        self.status_editor.pass.next = self.pass.val();
        self.status_editor.dies.next = self.dies.val();
        self.status_editor.board.next = self.earlier.val().board;
        self.status_editor.earlier.next = self.status.val();
        self.later.next.status = self.status_editor.later.val();
    }
}
