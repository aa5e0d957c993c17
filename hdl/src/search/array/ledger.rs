use cellchess_protocol::job::key::PIECE_KEYS;
use cellchess_protocol::search::CORRECTION_BITS;
use rust_hdl::prelude::*;

use super::census::CensusTaker;
use super::signals::{Change, Ledger, Pass, Put};
use crate::array::Code;
use crate::parts::{BlockRam, Delay, Setting, Zero, of_size};
use crate::search::rules::Rules;
use crate::search::signals::{Key, Ply};

/// The Zobrist key of each code on each square.
#[derive(LogicBlock)]
struct PieceKeys {
    clock: Signal<In, Clock>,
    put: Signal<In, Put>,
    /// Two cycles later.
    key: Signal<Out, Key>,
    keys: BlockRam<Key, 10>,
}

impl Default for PieceKeys {
    fn default() -> Self {
        Self {
            clock: Default::default(),
            put: Default::default(),
            key: Default::default(),
            keys: BlockRam::holding((0..1024).map(bits).zip(PIECE_KEYS.map(bits)).collect()),
        }
    }
}

impl Logic for PieceKeys {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, keys);
        self.keys.write_enable.next = false;
        self.keys.write_address.next = 0.into();
        self.keys.write_data.next = 0.into();
        self.keys.read_address.next = (bit_cast::<10, 4>(self.put.val().code) << 6)
            | bit_cast::<10, 6>(self.put.val().square);
        self.key.next = self.keys.read_data.val();
    }
}

/// A [`Ledger`] for each search and ply. A pass books one man, so a move takes two or three in a row.
#[derive(LogicBlock, Default)]
pub(super) struct Ledgers {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub pass: Signal<In, Pass>,
    pub old_ply: Signal<In, Ply>,
    pub stores: Signal<In, Bit>,
    pub put: Signal<In, Put>,
    /// Three cycles later.
    pub ledger: Signal<Out, Ledger>,

    ledgers: BlockRam<Ledger, 9>,
    piece_keys: PieceKeys,
    late_put: Delay<Put, 2>,
    continues: Delay<Bit, 2>,
    starts_afresh: Delay<Bit, 2>,
    late_pass: Delay<Pass, 3>,
    late_store: Delay<Bit, 3>,
    white: CensusTaker,
    black: CensusTaker,
    booked: DFF<Ledger>,

    earlier: Signal<Local, Ledger>,
    code: Signal<Local, Code>,
    pawns: Signal<Local, Bits<8>>,
    short_key: Signal<Local, Bits<CORRECTION_BITS>>,
    empty: Zero<Ledger>,
    has_corrections: Setting<Bit>,
}

of_size!(Ledgers, |size| has_corrections: size.has_every_history().into());

impl Logic for Ledgers {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            ledgers,
            piece_keys,
            late_put,
            continues,
            starts_afresh
        );
        clock!(self, clock, late_pass, late_store, booked);
        self.ledgers.read_address.next =
            (bit_cast::<9, 3>(self.pass.val().search) << 6) | bit_cast::<9, 6>(self.old_ply.val());
        self.piece_keys.put.next = self.put.val();
        self.late_put.inlet.next = self.put.val();
        self.continues.inlet.next = self.pass.val().continues;
        self.starts_afresh.inlet.next =
            self.pass.val().change == Change::SetUp && !self.pass.val().square.any();
        self.late_pass.inlet.next = self.pass.val();
        self.late_store.inlet.next = self.stores.val();

        if self.continues.outlet.val() {
            self.earlier.next = self.booked.q.val();
        } else if self.starts_afresh.outlet.val() {
            self.earlier.next = self.empty.val();
        } else {
            self.earlier.next = self.ledgers.read_data.val();
        }
        self.booked.d.next = self.earlier.val();
        self.booked.d.next.key = self.earlier.val().key ^ self.piece_keys.key.val();
        self.code.next = self.late_put.outlet.val().code;
        self.pawns.next = self.rules.val().pawns;
        self.short_key.next = self.piece_keys.key.val().get_bits::<CORRECTION_BITS>(0);
        if !self
            .pawns
            .val()
            .get_bit(self.code.val().get_bits::<3>(0).index())
        {
            if self.code.val().get_bit(3) {
                self.booked.d.next.black_key = self.earlier.val().black_key ^ self.short_key.val();
            } else {
                self.booked.d.next.white_key = self.earlier.val().white_key ^ self.short_key.val();
            }
        }
        if !self.has_corrections.val() {
            self.booked.d.next.white_key = 0.into();
            self.booked.d.next.black_key = 0.into();
        }
        self.white.is_black.next = false;
        self.white.put.next = self.late_put.outlet.val();
        self.white.earlier.next = self.earlier.val().white;
        self.booked.d.next.white = self.white.later.val();
        self.black.is_black.next = true;
        self.black.put.next = self.late_put.outlet.val();
        self.black.earlier.next = self.earlier.val().black;
        self.booked.d.next.black = self.black.later.val();

        self.ledgers.write_enable.next = self.late_store.outlet.val();
        self.ledgers.write_address.next = (bit_cast::<9, 3>(self.late_pass.outlet.val().search)
            << 6)
            | bit_cast::<9, 6>(self.late_pass.outlet.val().ply);
        self.ledgers.write_data.next = self.booked.q.val();
        self.ledger.next = self.booked.q.val();
    }
}
