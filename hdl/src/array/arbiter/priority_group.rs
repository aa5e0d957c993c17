use rust_hdl::prelude::*;

use crate::array::Kind;
use crate::parts::Fixed;

/// A bid in thermometer code: the lowest bit for bidding at all, and one for each level above that.
pub(super) type Levels = Bits<7>;

/// The kind that a bid stands for.
#[derive(LogicBlock, Default)]
pub(super) struct KindOf<const CHEAPEST: u64> {
    pub levels: Signal<In, Levels>,
    pub kind: Signal<Out, Kind>,
    height: Signal<Local, Kind>,
    cheapest: Fixed<1, CHEAPEST>,
}

impl<const CHEAPEST: u64> Logic for KindOf<CHEAPEST> {
    #[hdl_gen]
    fn update(&mut self) {
        // Only the top of the run of ones counts, which makes each bit a small function.
        self.height.next = 0.into();
        if self.levels.val().get_bit(4) {
            self.height.next = 4.into();
        }
        if self.levels.val().get_bit(2) && !self.levels.val().get_bit(4)
            || self.levels.val().get_bit(6)
        {
            self.height.next = self.height.val() | 2;
        }
        for half in 0..3 {
            if self.levels.val().get_bit(2 * half + 1) && !self.levels.val().get_bit(2 * half + 2) {
                self.height.next = self.height.val() | 1;
            }
        }
        self.kind.next = self.height.val();
        if self.cheapest.val().any() {
            self.kind.next = !self.height.val();
        }
    }
}

/// The best bid among eight squares, and which of them make it.
#[derive(LogicBlock, Default)]
pub(super) struct PriorityGroup<const CHEAPEST: u64> {
    pub bidders: Signal<In, Bits<8>>,
    pub bit_0: Signal<In, Bits<8>>,
    pub bit_1: Signal<In, Bits<8>>,
    /// The squares that hold this kind or a higher one.
    pub from_1: Signal<In, Bits<8>>,
    pub from_2: Signal<In, Bits<8>>,
    pub from_3: Signal<In, Bits<8>>,
    pub from_4: Signal<In, Bits<8>>,
    pub from_5: Signal<In, Bits<8>>,
    pub from_6: Signal<In, Bits<8>>,
    pub levels: Signal<Out, Levels>,
    /// A bit for each square that makes the best bid.
    pub best_bidders: Signal<Out, Bits<8>>,

    best: KindOf<CHEAPEST>,
    from_kind: [Signal<Local, Bits<8>>; 6],
    high_enough: Signal<Local, Bits<8>>,
    kind_bits: [Signal<Local, Bits<8>>; 3],
    cheapest: Fixed<1, CHEAPEST>,
}

impl<const CHEAPEST: u64> Logic for PriorityGroup<CHEAPEST> {
    #[hdl_gen]
    fn update(&mut self) {
        self.from_kind[0].next = self.from_1.val();
        self.from_kind[1].next = self.from_2.val();
        self.from_kind[2].next = self.from_3.val();
        self.from_kind[3].next = self.from_4.val();
        self.from_kind[4].next = self.from_5.val();
        self.from_kind[5].next = self.from_6.val();
        self.levels.next = 0.into();
        if self.bidders.val().any() {
            self.levels.next = 1.into();
        }
        if self.cheapest.val().any() {
            // An aggressor is never an empty square, so the first level is as good as reached.
            self.levels.next = self.levels.val() | (self.levels.val() << 1);
            for level in 2..7 {
                self.high_enough.next = !self.from_kind[7 - level].val();
                self.levels.next = self
                    .levels
                    .val()
                    .replace_bit(level, (self.bidders.val() & self.high_enough.val()).any());
            }
        } else {
            for level in 1..7 {
                self.high_enough.next = self.from_kind[level - 1].val();
                self.levels.next = self
                    .levels
                    .val()
                    .replace_bit(level, (self.bidders.val() & self.high_enough.val()).any());
            }
        }

        self.best.levels.next = self.levels.val();
        self.kind_bits[0].next = self.bit_0.val();
        self.kind_bits[1].next = self.bit_1.val();
        self.kind_bits[2].next = self.from_4.val();
        self.best_bidders.next = self.bidders.val();
        for bit in 0..3 {
            if self.best.kind.val().get_bit(bit) {
                self.best_bidders.next = self.best_bidders.val() & self.kind_bits[bit].val();
            } else {
                self.best_bidders.next = self.best_bidders.val() & !self.kind_bits[bit].val();
            }
        }
    }
}
