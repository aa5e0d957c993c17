use rust_hdl::prelude::*;

use crate::array::Square;
use crate::search::array::Census;

/// The endings of chess in which one side looks ahead by material, and can seldom win.
#[derive(LogicBlock, Default)]
pub(super) struct Drawish {
    pub own: Signal<In, Census>,
    pub enemy_king: Signal<In, Square>,
    pub enemy_is_bare: Signal<In, Bit>,
    pub cannot_win: Signal<Out, Bit>,
    /// It has only its king, and it has only that and one minor piece.
    pub is_bare: Signal<Out, Bit>,
    pub has_one_minor: Signal<Out, Bit>,

    has_pawns: Signal<Local, Bit>,
    has_bishops: Signal<Local, Bit>,
    has_one_pawn: Signal<Local, Bit>,
    on_file_a: Signal<Local, Bit>,
    on_file_h: Signal<Local, Bit>,
    lone: Signal<Local, Square>,
    king: Signal<Local, Square>,
    pawn: Signal<Local, Square>,
    files_apart: Signal<Local, Bits<4>>,
    key_rank: Signal<Local, Bits<4>>,
    is_by_the_corner: Signal<Local, Bit>,
    is_on_key_square: Signal<Local, Bit>,
}

impl Logic for Drawish {
    #[hdl_gen]
    fn update(&mut self) {
        self.has_pawns.next = (self.own.val().a_pawns | self.own.val().h_pawns).any()
            || self.own.val().inner_pawns.any();
        self.has_bishops.next = (self.own.val().light_bishops | self.own.val().dark_bishops).any();
        self.is_bare.next = !self.has_pawns.val()
            && !self.has_bishops.val()
            && !(self.own.val().knights | self.own.val().majors).any();
        self.has_one_minor.next = !self.has_pawns.val()
            && !self.own.val().majors.any()
            && (self.own.val().knights == 1 && !self.has_bishops.val()
                || self.own.val().light_bishops == 1
                    && !(self.own.val().knights | self.own.val().dark_bishops).any()
                || self.own.val().dark_bishops == 1
                    && !(self.own.val().knights | self.own.val().light_bishops).any());
        self.on_file_a.next = !self.own.val().h_pawns.any() && !self.own.val().inner_pawns.any();
        self.on_file_h.next = !self.own.val().a_pawns.any() && !self.own.val().inner_pawns.any();
        self.has_one_pawn.next = self.own.val().a_pawns == 1 && self.on_file_a.val()
            || self.own.val().h_pawns == 1 && self.on_file_h.val()
            || self.own.val().inner_pawns == 1
                && !(self.own.val().a_pawns | self.own.val().h_pawns).any();

        // Each census sees the board from its own end.
        self.lone.next = self.enemy_king.val() ^ 56;
        self.king.next = self.own.val().king;
        self.pawn.next = self.own.val().pawn;
        self.is_by_the_corner.next = self.lone.val().get_bits::<2>(4).all()
            && (self.on_file_a.val()
                && !self.lone.val().get_bits::<2>(1).any()
                && !self.own.val().light_bishops.any()
                || self.on_file_h.val()
                    && self.lone.val().get_bits::<2>(1).all()
                    && !self.own.val().dark_bishops.any());
        self.files_apart.next = bit_cast::<4, 3>(self.king.val().get_bits::<3>(0))
            - bit_cast::<4, 3>(self.pawn.val().get_bits::<3>(0));
        self.key_rank.next = bit_cast::<4, 3>(self.pawn.val().get_bits::<3>(3)) + 2;
        if self.pawn.val().get_bit(5) {
            self.key_rank.next = bit_cast::<4, 3>(self.pawn.val().get_bits::<3>(3)) + 1;
        }
        self.is_on_key_square.next = (self.files_apart.val() <= 1 || self.files_apart.val().all())
            && bit_cast::<4, 3>(self.king.val().get_bits::<3>(3)) >= self.key_rank.val()
            && self.own.val().inner_pawns.any();

        if self.own.val().majors.any() {
            self.cannot_win.next = false;
        } else if !self.has_pawns.val() {
            self.cannot_win.next = self.is_bare.val()
                || self.has_one_minor.val()
                || !self.has_bishops.val() && self.own.val().knights == 2;
        } else {
            self.cannot_win.next = !self.own.val().knights.any()
                && self.enemy_is_bare.val()
                && (self.is_by_the_corner.val()
                    || self.has_one_pawn.val()
                        && !self.has_bishops.val()
                        && !self.is_on_key_square.val()
                        && self.lone.val().get_bits::<3>(3) >= self.pawn.val().get_bits::<3>(3));
        }
    }
}
