mod priority_group;
mod square_order;

use rust_hdl::prelude::*;

use super::signals::{KindPlanes, Square, SquareSet};
use crate::parts::Row;
use priority_group::{KindOf, Levels, PriorityGroup};
use square_order::{InOrder, SquareOrder};

/// Picks one of up to 64 bidding squares within the cycle: by kind, and then nearest the centre.
///
/// The lowest kind wins if `CHEAPEST` is 1, as among aggressors. If it is 0 the highest wins, as
/// among victims, and an empty square only where no piece bids.
///
/// ```text
/// 8 groups of 8 squares ─► 4 ─► 2 ─► the winner
/// ```
///
/// The best of several thermometers is their OR. So no round waits for another to know what it
/// compares, and no wire has to run back from the winning kind to all 64 squares.
#[derive(LogicBlock, Default)]
pub struct Arbiter<const CHEAPEST: u64> {
    /// The squares to choose from.
    pub bidders: Signal<In, SquareSet>,
    /// What stands on them.
    pub kinds: Signal<In, KindPlanes>,
    /// Whether any square bids. If not, the other outputs mean nothing.
    pub found: Signal<Out, Bit>,
    /// The winner.
    pub square: Signal<Out, Bits<6>>,
    /// The winner's kind.
    pub kind: Signal<Out, Bits<3>>,

    order: SquareOrder,
    ordered_bidders: InOrder,
    bit_0: InOrder,
    bit_1: InOrder,
    from_1: InOrder,
    from_2: InOrder,
    from_3: InOrder,
    from_4: InOrder,
    from_5: InOrder,
    from_6: InOrder,
    groups: Row<PriorityGroup<CHEAPEST>, 8>,
    best: KindOf<CHEAPEST>,

    /// A tournament tree: 0 to 63 are the squares in order, and each later entry is the better of a pair.
    has_best: Row<Signal<Local, Bit>, 120>,
    winner: Row<Signal<Local, Square>, 127>,
    /// The bids of the last 15 entries, from the groups' winners on.
    levels: Row<Signal<Local, Levels>, 15>,
}

impl<const CHEAPEST: u64> Logic for Arbiter<CHEAPEST> {
    #[hdl_gen]
    fn update(&mut self) {
        self.ordered_bidders.by_square.next = self.bidders.val();
        self.bit_0.by_square.next = self.kinds.val().bit_0;
        self.bit_1.by_square.next = self.kinds.val().bit_1;
        self.from_1.by_square.next = self.kinds.val().from_1;
        self.from_2.by_square.next = self.kinds.val().from_2;
        self.from_3.by_square.next = self.kinds.val().from_3;
        self.from_4.by_square.next = self.kinds.val().from_4;
        self.from_5.by_square.next = self.kinds.val().from_5;
        self.from_6.by_square.next = self.kinds.val().from_6;
        for group in 0..8 {
            self.groups[group].bidders.next =
                self.ordered_bidders.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].bit_0.next = self.bit_0.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].bit_1.next = self.bit_1.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_1.next = self.from_1.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_2.next = self.from_2.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_3.next = self.from_3.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_4.next = self.from_4.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_5.next = self.from_5.by_place.val().get_bits::<8>(8 * group);
            self.groups[group].from_6.next = self.from_6.by_place.val().get_bits::<8>(8 * group);
            self.levels[group].next = self.groups[group].levels.val();
            for place in 0..8 {
                self.has_best[8 * group + place].next =
                    self.groups[group].best_bidders.val().get_bit(place);
            }
        }

        // Within a group, the first of the best bidders wins.
        for place in 0..64 {
            self.winner[place].next = self.order.squares[place].val();
        }
        for pair in 0..56 {
            self.has_best[64 + pair].next =
                self.has_best[2 * pair].val() || self.has_best[2 * pair + 1].val();
            if self.has_best[2 * pair].val() {
                self.winner[64 + pair].next = self.winner[2 * pair].val();
            } else {
                self.winner[64 + pair].next = self.winner[2 * pair + 1].val();
            }
        }

        // Between groups, the later one must bid higher.
        for pair in 0..7 {
            self.levels[8 + pair].next =
                self.levels[2 * pair].val() | self.levels[2 * pair + 1].val();
            if (self.levels[2 * pair + 1].val() & !self.levels[2 * pair].val()).any() {
                self.winner[120 + pair].next = self.winner[113 + 2 * pair].val();
            } else {
                self.winner[120 + pair].next = self.winner[112 + 2 * pair].val();
            }
        }
        self.best.levels.next = self.levels[14].val();
        self.found.next = self.levels[14].val().get_bit(0);
        self.square.next = self.winner[126].val();
        self.kind.next = self.best.kind.val();
    }
}
