use cellchess_protocol::network::beats;
use rust_hdl::prelude::*;

use super::signals::{Change, LaneCall, RowAddress, RowUpdate, Shape, Ticket};
use crate::array::{Code, Square};
use crate::parts::{Setting, Sink, of_size};

/// Turns each man into its row of White's view, and then of Black's.
///
/// Reading an accumulator, adding and writing it take two cycles, which taking turns hides.
#[derive(LogicBlock, Default)]
pub(super) struct Rows {
    pub clock: Signal<In, Clock>,
    pub shape: Signal<In, Shape>,
    pub inlet: Sink<Change>,

    /// Cycle 0.
    pub row: Signal<Out, RowAddress>,
    pub call: Signal<Out, LaneCall>,
    /// Cycle 2.
    pub counts_man: Signal<Out, Bit>,
    /// Cycle 0 of an evaluation's last row.
    pub ends: Signal<Out, Bit>,
    pub ticket: Signal<Out, Ticket>,

    /// The man that has gone is taken away first, and then struck out of it.
    change: DFF<Change>,
    is_held: DFF<Bit>,
    is_blacks_view: DFF<Bit>,
    /// A man of this evaluation has gone before.
    has_begun: DFF<Bit>,
    /// The cycles until the multipliers have read the last evaluation's lanes.
    beats_left: DFF<Bits<4>>,
    cycle_0: DFF<RowUpdate>,
    cycle_1: DFF<RowUpdate>,
    cycle_2: DFF<RowUpdate>,
    ending: DFF<Bit>,
    held_ticket: DFF<Ticket>,

    code: Signal<Local, Code>,
    goes: Signal<Local, Bit>,
    owner: Signal<Local, Ticket>,
    at: Signal<Local, Square>,
    file: Signal<Local, Bits<3>>,
    rank: Signal<Local, Bits<3>>,
    flips: Signal<Local, Bits<2>>,
    fresh: Signal<Local, RowUpdate>,
    gone: Signal<Local, Code>,
    come: Signal<Local, Code>,
    subtracts: Signal<Local, Bit>,
    has_another: Signal<Local, Bit>,
    is_last: Signal<Local, Bit>,
    last_beat: Setting<Bits<4>>,
}

of_size!(Rows, |size| last_beat: (beats(size.evaluator.neurons()) - 1).to_bits().into());

impl Logic for Rows {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            change,
            is_held,
            is_blacks_view,
            has_begun,
            beats_left,
            ending,
            held_ticket
        );

        // Choose the man.
        self.gone.next = self.change.q.val().gone;
        self.come.next = self.change.q.val().come;
        self.subtracts.next = self.gone.val().any();
        self.has_another.next = self.subtracts.val() && self.come.val().any();
        self.is_last.next = self.change.q.val().is_last && !self.has_another.val();
        self.code.next = self.come.val();
        if self.subtracts.val() {
            self.code.next = self.gone.val();
        }
        self.inlet.ready.next =
            !self.is_held.q.val() || self.is_blacks_view.q.val() && !self.has_another.val();
        if self.inlet.ready.val() {
            self.is_held.d.next = self.inlet.valid.val();
            self.change.d.next = self.inlet.data.val();
        } else if self.is_blacks_view.q.val() {
            self.change.d.next.gone = 0.into();
        }

        // The last man's sums replace those that the multipliers read, so it may have to wait.
        self.goes.next = self.is_held.q.val()
            && (self.is_blacks_view.q.val()
                || !self.is_last.val()
                || !self.beats_left.q.val().any());
        self.is_blacks_view.d.next = self.goes.val() && !self.is_blacks_view.q.val();
        self.ending.d.next = self.is_blacks_view.q.val() && self.is_last.val();
        if self.is_blacks_view.q.val() {
            self.has_begun.d.next = !self.is_last.val();
        }
        if self.is_blacks_view.q.val() && self.is_last.val() {
            self.beats_left.d.next = self.last_beat.val();
        } else if self.beats_left.q.val().any() {
            self.beats_left.d.next = self.beats_left.q.val() - 1;
        }
        self.owner.next = self.change.q.val().ticket;
        self.held_ticket.d.next = self.owner.val();
        self.ends.next = self.ending.q.val();
        self.ticket.next = self.held_ticket.q.val();

        // See it from one side.
        self.at.next = self.change.q.val().square;
        self.flips.next = self.change.q.val().flips_files;
        self.file.next = self.at.val().get_bits::<3>(0);
        self.rank.next = self.at.val().get_bits::<3>(3);
        if self.is_blacks_view.q.val() {
            self.rank.next = self.shape.val().last_line - self.rank.val();
            self.code.next = self.code.val() ^ 8;
            self.flips.next = self.flips.val() >> 1;
        }
        if self.flips.val().get_bit(0) {
            self.file.next = self.shape.val().last_line - self.file.val();
        }
        self.fresh.next.valid = self.goes.val();
        self.fresh.next.row = (bit_cast::<10, 4>(self.code.val()) << 6)
            | (bit_cast::<10, 3>(self.rank.val()) << 3)
            | bit_cast::<10, 3>(self.file.val());
        self.fresh.next.slot = (bit_cast::<4, 3>(self.owner.val().search) << 1)
            | bits::<4>(0).replace_bit(0, self.is_blacks_view.q.val());
        self.fresh.next.is_man =
            self.code.val().get_bits::<3>(0).any() && !self.code.val().get_bits::<3>(0).all();
        self.fresh.next.subtracts = self.subtracts.val();
        self.fresh.next.starts_afresh = self.change.q.val().refreshes && !self.has_begun.q.val();
        self.fresh.next.ends_movers = self.goes.val()
            && self.is_last.val()
            && self.is_blacks_view.q.val() == self.owner.val().black_to_move;
        self.fresh.next.ends_others = self.goes.val()
            && self.is_last.val()
            && self.is_blacks_view.q.val() != self.owner.val().black_to_move;

        clock!(self, clock, cycle_0, cycle_1, cycle_2);
        self.cycle_0.d.next = self.fresh.val();
        self.cycle_1.d.next = self.cycle_0.q.val();
        self.cycle_2.d.next = self.cycle_1.q.val();
        self.row.next = self.cycle_0.q.val().row;
        self.counts_man.next = self.cycle_2.q.val().is_man;
        // Those who hear the call keep it in a register of their own, so it goes a cycle early.
        self.call.next.read_slot = self.cycle_0.q.val().slot;
        self.call.next.adds = self.cycle_1.q.val().valid;
        self.call.next.write_slot = self.cycle_1.q.val().slot;
        self.call.next.subtracts = self.cycle_1.q.val().subtracts;
        self.call.next.starts_afresh = self.cycle_1.q.val().starts_afresh;
        self.call.next.ends_movers = self.cycle_2.q.val().ends_movers;
        self.call.next.ends_others = self.cycle_2.q.val().ends_others;
    }
}
