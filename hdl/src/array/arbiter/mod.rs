mod heat;
mod seating;

use rust_hdl::prelude::*;

use super::signals::{KindPlanes, Square, SquareSet};
use crate::parts::Row;
use heat::{Heat, KindOf, Levels};
use seating::{Seating, Seats};

/// Picks one of up to 64 bidding squares within the cycle: by kind, and then nearest the centre.
///
/// The lowest kind wins if `CHEAPEST` is 1, as among aggressors. If it is 0 the highest wins, as
/// among victims, and an empty square only where no piece bids.
///
/// ```text
/// 8 heats of 8 squares ─► 4 quarter-finals ─► 2 semi-finals ─► the final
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

    seats: Seats,
    seated_bidders: Seating,
    bit_0: Seating,
    bit_1: Seating,
    from_1: Seating,
    from_2: Seating,
    from_3: Seating,
    from_4: Seating,
    from_5: Seating,
    from_6: Seating,
    heats: Row<Heat<CHEAPEST>, 8>,
    best: KindOf<CHEAPEST>,

    /// A knock-out, by seat: places 0 to 63 are the seats, and each later one is the better of a pair.
    in_play: Row<Signal<Local, Bit>, 120>,
    player: Row<Signal<Local, Square>, 127>,
    /// The bids of the last 15 places, from the heats' winners on.
    levels: Row<Signal<Local, Levels>, 15>,
}

impl<const CHEAPEST: u64> Logic for Arbiter<CHEAPEST> {
    #[hdl_gen]
    fn update(&mut self) {
        self.seated_bidders.by_square.next = self.bidders.val();
        self.bit_0.by_square.next = self.kinds.val().bit_0;
        self.bit_1.by_square.next = self.kinds.val().bit_1;
        self.from_1.by_square.next = self.kinds.val().from_1;
        self.from_2.by_square.next = self.kinds.val().from_2;
        self.from_3.by_square.next = self.kinds.val().from_3;
        self.from_4.by_square.next = self.kinds.val().from_4;
        self.from_5.by_square.next = self.kinds.val().from_5;
        self.from_6.by_square.next = self.kinds.val().from_6;
        for heat in 0..8 {
            self.heats[heat].bidders.next =
                self.seated_bidders.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].bit_0.next = self.bit_0.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].bit_1.next = self.bit_1.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_1.next = self.from_1.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_2.next = self.from_2.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_3.next = self.from_3.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_4.next = self.from_4.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_5.next = self.from_5.by_seat.val().get_bits::<8>(8 * heat);
            self.heats[heat].from_6.next = self.from_6.by_seat.val().get_bits::<8>(8 * heat);
            self.levels[heat].next = self.heats[heat].levels.val();
            for seat in 0..8 {
                self.in_play[8 * heat + seat].next = self.heats[heat].finalists.val().get_bit(seat);
            }
        }

        // Within a heat, the first finalist wins.
        for seat in 0..64 {
            self.player[seat].next = self.seats.squares[seat].val();
        }
        for pair in 0..56 {
            self.in_play[64 + pair].next =
                self.in_play[2 * pair].val() || self.in_play[2 * pair + 1].val();
            if self.in_play[2 * pair].val() {
                self.player[64 + pair].next = self.player[2 * pair].val();
            } else {
                self.player[64 + pair].next = self.player[2 * pair + 1].val();
            }
        }

        // Between heats, the later one must bid higher.
        for pair in 0..7 {
            self.levels[8 + pair].next =
                self.levels[2 * pair].val() | self.levels[2 * pair + 1].val();
            if (self.levels[2 * pair + 1].val() & !self.levels[2 * pair].val()).any() {
                self.player[120 + pair].next = self.player[113 + 2 * pair].val();
            } else {
                self.player[120 + pair].next = self.player[112 + 2 * pair].val();
            }
        }
        self.best.levels.next = self.levels[14].val();
        self.found.next = self.levels[14].val().get_bit(0);
        self.square.next = self.player[126].val();
        self.kind.next = self.best.kind.val();
    }
}
