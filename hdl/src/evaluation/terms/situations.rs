use cellchess_protocol::geometry::INNER_RANKS;
use rust_hdl::prelude::*;

use super::pawn_king_features::PawnKingFeatures;
use crate::array::{Planes, SquareSet};
use crate::parts::Fixed;

/// Tells each leaf which bonus it earns, from the pawns and kings, and from who attacks its square.
///
/// [`cellchess_rules::Situation`] defines the four situations, and [`Leaf`](super::leaf::Leaf)
/// their code.
#[derive(LogicBlock, Default)]
pub(super) struct Situations {
    pub planes: Signal<In, Planes>,
    pub features: Signal<In, PawnKingFeatures>,
    pub black_to_move: Signal<In, Bit>,
    pub by_mover: Signal<In, SquareSet>,
    pub by_other: Signal<In, SquareSet>,
    pub first: Signal<Out, SquareSet>,
    pub second: Signal<Out, SquareSet>,
    pub third: Signal<Out, SquareSet>,

    others: Signal<Local, SquareSet>,
    friend: Signal<Local, SquareSet>,
    foe: Signal<Local, SquareSet>,
    besieged: Signal<Local, SquareSet>,
    lone_foe: Signal<Local, SquareSet>,
    open: Signal<Local, SquareSet>,
    defended: Signal<Local, SquareSet>,
    inner_ranks: Fixed<64, INNER_RANKS>,
}

impl Logic for Situations {
    #[hdl_gen]
    fn update(&mut self) {
        self.others.next = self.planes.val().black;
        if self.black_to_move.val() {
            self.others.next = !self.planes.val().black;
        }
        self.friend.next =
            (self.by_mover.val() & !self.others.val()) | (self.by_other.val() & self.others.val());
        self.foe.next =
            (self.by_other.val() & !self.others.val()) | (self.by_mover.val() & self.others.val());

        self.besieged.next = self.foe.val() & self.features.val().near_home;
        self.lone_foe.next = self.foe.val() & !self.friend.val();
        self.open.next = self.features.val().promising
            & (self.friend.val() | (self.planes.val().solid & !self.foe.val()));
        self.defended.next = !self.foe.val()
            & !self.features.val().promising
            & (self.features.val().linked
                | (self.friend.val() & !(self.planes.val().pawns & self.inner_ranks.val())));

        self.first.next = self.besieged.val() | self.defended.val();
        self.second.next = self.besieged.val() | self.lone_foe.val();
        self.third.next = self.besieged.val() | self.open.val();
    }
}
