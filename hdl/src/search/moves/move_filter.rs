use cellchess_protocol::job::layout::{GAIN_TABLE, PRICELESS};
use rust_hdl::prelude::*;

use crate::array::{Code, Kind};
use crate::parts::Fixed;
use crate::parts::TableWrite;
use crate::search::signals::moves::{Play, Strike, Victim};
use crate::search::signals::node::{DEFICIT_BITS, Deficit, Node};
use crate::search::step::Step;

/// Looks at the array's offer: whether it is worth making, and what the piece becomes.
///
/// The arbiter takes nearly all of `choose`, so what depends on its answer waits for `make`, which
/// is called off in time if the move is to be skipped.
#[derive(LogicBlock, Default)]
pub(crate) struct MoveFilter {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub write: Signal<In, TableWrite>,
    pub node: Signal<In, Node>,
    pub victim: Signal<In, Victim>,
    pub next_victim_kind: Signal<In, Kind>,
    /// In `choose`: even with the victim, the score would stay far below alpha.
    pub capture_is_futile: Signal<Out, Bit>,

    /// In `make`.
    pub play: Signal<In, Play>,
    pub offered: Signal<In, Bit>,
    pub promotes: Signal<In, Bits<6>>,
    pub skips_hopeless: Signal<In, Bit>,
    pub repeated: Signal<In, Bit>,
    pub skip: Signal<Out, Bit>,
    pub strike: Signal<Out, Strike>,
    pub promotion: Signal<Out, Kind>,
    /// Stacked with the move, and back with it in `unmake`.
    pub promotions_made: Signal<Out, Bits<6>>,
    pub arrival: Signal<In, Play>,

    /// By the victim's kind: what it is worth, and above that the kinds that are dearer.
    gains: RAM<Bits<14>, 3>,
    /// The promotions that the present piece has made.
    promoted: DFF<Bits<6>>,

    address: Signal<Local, Bits<12>>,
    word: Signal<Local, Bits<16>>,
    gain: Signal<Local, Deficit>,
    makes_offer: Signal<Local, Bit>,
    mover: Signal<Local, Code>,
    dearer: Signal<Local, Bits<8>>,
    choices: Signal<Local, Bits<6>>,
    best: Signal<Local, Bits<6>>,
    more: Signal<Local, Bit>,
    priceless: Fixed<DEFICIT_BITS, { PRICELESS as u64 }>,
    gain_table: Fixed<12, { GAIN_TABLE as u64 }>,
}

impl Logic for MoveFilter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, promoted);
        self.promotions_made.next = self.promoted.q.val();
        self.address.next = self.write.val().address;
        self.word.next = self.write.val().word;
        self.gains.write_clock.next = self.clock.val();
        self.gains.write_enable.next =
            self.write.val().valid && (self.address.val() >> 3) == (self.gain_table.val() >> 3);
        self.gains.write_address.next = self.address.val().get_bits::<3>(0);
        self.gains.write_data.next = self.word.val().get_bits::<14>(0);
        self.gains.read_clock.next = self.clock.val();
        self.gains.read_address.next = self.next_victim_kind.val();
        self.gain.next = bit_cast::<DEFICIT_BITS, 8>(self.gains.read_data.val().get_bits::<8>(0));
        self.capture_is_futile.next = self.node.val().futile
            && !self.victim.val().stored
            && self.gain.val() != self.priceless.val()
            && self.gain.val() < self.node.val().deficit;

        // A capture is hopeless if a dearer piece takes a guarded one. Those after it are dearer yet.
        self.makes_offer.next = self.step.val().make && self.offered.val();
        self.mover.next = self.play.val().mover;
        self.dearer.next = bit_cast::<8, 6>(self.gains.read_data.val().get_bits::<6>(8)) << 1;
        self.strike.next.all = self.makes_offer.val()
            && self.skips_hopeless.val()
            && self.node.val().quiescent
            && self.victim.val().guarded
            && self
                .dearer
                .val()
                .get_bit(self.mover.val().get_bits::<3>(0).index());
        self.skip.next = self.strike.val().all || self.repeated.val();

        // A piece stays among the sources until it has made each promotion, the best first.
        self.choices.next = 0.into();
        if self.makes_offer.val() && self.victim.val().on_far_rank {
            self.choices.next = self.promotes.val() & !self.promoted.q.val();
        }
        self.promotion.next = 0.into();
        self.best.next = 0.into();
        for slot in 0..6 {
            if self.choices.val().get_bit(slot) {
                self.promotion.next = (slot + 1).to_bits();
                self.best.next = (1_usize << slot).to_bits();
            }
        }
        self.more.next = self.choices.val() != self.best.val() && !self.node.val().quiescent;
        self.strike.next.one = self.makes_offer.val() && !self.more.val();

        if self.step.val().unmake {
            self.promoted.d.next = self.arrival.val().promotions_made;
        } else if self.more.val() {
            self.promoted.d.next = self.promoted.q.val() | self.best.val();
        } else if self.makes_offer.val() || self.step.val().weigh {
            self.promoted.d.next = 0.into();
        }
    }
}
