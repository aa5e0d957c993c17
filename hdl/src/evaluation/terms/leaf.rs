use cellchess_protocol::job::layout::BONUS_BIAS;
use rust_hdl::prelude::*;

use crate::parts::Fixed;

/// What a piece is worth on one square, and its bonus in each situation.
///
/// The bonuses have their bias bit flipped, so that zero is no bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Values {
    pub worth: Bits<11>,
    pub defended: Bits<6>,
    pub hanging: Bits<6>,
    pub open: Bits<6>,
    pub besieged: Bits<6>,
}

/// One square's share of the score: its worth plus the bonus for the situation that it is in.
///
/// | `first` | `second` | `third` | Bonus |
/// |---|---|---|---|
/// | 0 | 0 | 0 | none |
/// | 1 | 0 | 0 | defended |
/// | 0 | 1 | 0 | hanging |
/// | 0 | 0 | 1 | open |
/// | 1 | 1 | 1 | besieged |
///
/// With that code, a choice of five takes two 4-input look-up tables a bit instead of three.
#[derive(LogicBlock, Default)]
pub(super) struct Leaf {
    pub clock: Signal<In, Clock>,
    pub values: Signal<In, Values>,
    /// Take the `values` that all leaves are shown.
    pub land: Signal<In, Bit>,
    pub first: Signal<In, Bit>,
    pub second: Signal<In, Bit>,
    pub third: Signal<In, Bit>,
    pub value: Signal<Out, Bits<11>>,

    held: DFF<Values>,
    bonus: Signal<Local, Bits<6>>,
    bias: Fixed<6, { BONUS_BIAS as u64 }>,
}

impl Logic for Leaf {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held);
        if self.land.val() {
            self.held.d.next = self.values.val();
        }

        if self.first.val() && self.second.val() {
            self.bonus.next = 63.into();
        } else if self.first.val() {
            self.bonus.next = self.held.q.val().defended;
        } else if self.second.val() {
            self.bonus.next = self.held.q.val().hanging;
        } else {
            self.bonus.next = 0.into();
        }
        if self.third.val() {
            self.bonus.next = (self.bonus.val() & self.held.q.val().besieged)
                | (!self.bonus.val() & self.held.q.val().open);
        }
        self.bonus.next = self.bonus.val() ^ self.bias.val();
        self.value.next = self.held.q.val().worth + bit_cast::<11, 6>(self.bonus.val());
    }
}
