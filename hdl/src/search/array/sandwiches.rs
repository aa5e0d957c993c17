use cellchess_protocol::geometry::{FILE_A, FILE_H};
use rust_hdl::prelude::*;

use super::signals::Sides;
use crate::array::SquareSet;
use crate::parts::Fixed;
use crate::search::rules::Rules;

/// Finds where a man would have an enemy beside it, and a friend beyond that.
#[derive(LogicBlock, Default)]
pub(super) struct Sandwiches {
    pub rules: Signal<In, Rules>,
    pub sides: Signal<In, Sides>,
    /// The squares on which the chosen man would close one.
    pub closing: Signal<Out, SquareSet>,
    /// The directions in which it closes one where it stands.
    pub closed: Signal<Out, Bits<4>>,

    friends: Signal<Local, SquareSet>,
    prey: Signal<Local, SquareSet>,
    inner_prey: Signal<Local, SquareSet>,
    towards: [Signal<Local, SquareSet>; 4],
    edge_files: Fixed<64, { FILE_A | FILE_H }>,
}

impl Logic for Sandwiches {
    #[hdl_gen]
    fn update(&mut self) {
        self.friends.next = self.sides.val().own & !self.sides.val().chosen;
        self.prey.next = self.sides.val().enemy;
        if self.rules.val().checkmate {
            self.prey.next = self.prey.val() & !self.sides.val().kings;
        }
        self.inner_prey.next = self.prey.val() & !self.edge_files.val();
        self.towards[0].next = (self.prey.val() & (self.friends.val() >> 8)) >> 8;
        self.towards[1].next = (self.prey.val() & (self.friends.val() << 8)) << 8;
        self.towards[2].next = (self.inner_prey.val() & (self.friends.val() >> 1)) >> 1;
        self.towards[3].next = (self.inner_prey.val() & (self.friends.val() << 1)) << 1;

        self.closing.next = 0.into();
        self.closed.next = 0.into();
        for way in 0..4 {
            self.closing.next = self.closing.val() | self.towards[way].val();
            self.closed.next = self.closed.val().replace_bit(
                way,
                (self.towards[way].val() & self.sides.val().chosen).any(),
            );
        }
    }
}
