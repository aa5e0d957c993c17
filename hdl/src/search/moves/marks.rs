use rust_hdl::prelude::*;

use crate::array::Square;
use crate::parts::Ply;
use crate::search::port::{JobHeader, MarkedRank};
use crate::search::step::Step;

/// Looks a move's square up among those that the job marks.
///
/// In a whole job they are yellow. In a share of the root's moves they belong to other jobs. Such a
/// move is made and then taken for illegal, which costs six cycles and keeps it off `make`'s long path.
#[derive(LogicBlock, Default)]
pub(crate) struct Marks {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub ply: Signal<In, Ply>,
    pub header: Signal<In, JobHeader>,
    pub rank: Signal<In, MarkedRank>,

    /// In `choose`, and then in `make`.
    pub victim: Signal<In, Square>,
    pub to: Signal<In, Square>,
    pub offered: Signal<In, Bit>,
    /// In `make`: the piece dies where it lands.
    pub perishes: Signal<Out, Bit>,
    /// From then on: the move is not this job's.
    pub left_out: Signal<Out, Bit>,
    /// This node has only some of its moves, so its score is not one to keep.
    pub is_partial: Signal<Out, Bit>,

    ranks: RAM<Bits<8>, 3>,
    is_left_out: DFF<Bit>,

    marked: Signal<Local, Bit>,
    is_share: Signal<Local, Bit>,
}

impl Logic for Marks {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_left_out);
        self.ranks.write_clock.next = self.clock.val();
        self.ranks.write_enable.next = self.rank.val().valid;
        self.ranks.write_address.next = self.rank.val().rank;
        self.ranks.write_data.next = self.rank.val().files;
        self.ranks.read_clock.next = self.clock.val();
        self.ranks.read_address.next = self.victim.val().get_bits::<3>(3);
        self.marked.next = self.header.val().marks
            && self
                .ranks
                .read_data
                .val()
                .get_bit(self.to.val().get_bits::<3>(0).index());

        self.is_share.next = self.header.val().tried.any();
        self.is_partial.next = self.is_share.val() && !self.ply.val().any();
        self.perishes.next = self.offered.val() && self.marked.val() && !self.is_share.val();
        if self.step.val().make {
            self.is_left_out.d.next =
                self.is_partial.val() && (self.marked.val() || !self.offered.val());
        }
        self.left_out.next = self.is_left_out.q.val();
    }
}
