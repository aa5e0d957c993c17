use rust_hdl::prelude::*;

use crate::parts::Row;

/// One adder.
#[derive(LogicBlock, Default)]
struct Adder<const IN: usize, const OUT: usize> {
    a: Signal<In, Bits<IN>>,
    b: Signal<In, Bits<IN>>,
    sum: Signal<Out, Bits<OUT>>,
}

impl<const IN: usize, const OUT: usize> Logic for Adder<IN, OUT> {
    #[hdl_gen]
    fn update(&mut self) {
        self.sum.next = bit_cast::<OUT, IN>(self.a.val()) + bit_cast::<OUT, IN>(self.b.val());
    }
}

/// 63 adders in 6 levels. Each level joins neighbours, across and then up, so wires stay short.
///
/// ```text
/// 64 leaves ─► 32 pairs ─► 16 blocks of 2x2 ─► 8 of 4x2 ─► register
///                                              ─► 4 quarters ─► 2 halves ─► root
/// ```
///
/// The root follows the leaves a cycle later. Each level is a bit wider than the last, so no sum wraps.
#[derive(LogicBlock)]
pub struct AdderTree {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// From a1 to h8. They have no sign: add a bias to each.
    pub leaves: Vec<Signal<In, Bits<11>>>,
    /// Their sum.
    pub root: Signal<Out, Bits<17>>,

    pairs: Row<Adder<11, 12>, 32>,
    blocks: Row<Adder<12, 13>, 16>,
    eighths: Row<Adder<13, 14>, 8>,
    midway: Row<DFF<Bits<14>>, 8>,
    quarters: Row<Adder<14, 15>, 4>,
    halves: Row<Adder<15, 16>, 2>,
    whole: Adder<16, 17>,
}

impl Default for AdderTree {
    fn default() -> Self {
        Self {
            clock: Default::default(),
            leaves: (0..64).map(|_| Signal::default()).collect(),
            root: Default::default(),
            pairs: Default::default(),
            blocks: Default::default(),
            eighths: Default::default(),
            midway: Default::default(),
            quarters: Default::default(),
            halves: Default::default(),
            whole: Default::default(),
        }
    }
}

impl Logic for AdderTree {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..32 {
            self.pairs[i].a.next = self.leaves[2 * i].val();
            self.pairs[i].b.next = self.leaves[2 * i + 1].val();
        }
        for i in 0..16 {
            self.blocks[i].a.next = self.pairs[i / 4 * 8 + i % 4].sum.val();
            self.blocks[i].b.next = self.pairs[i / 4 * 8 + i % 4 + 4].sum.val();
        }
        for i in 0..8 {
            self.eighths[i].a.next = self.blocks[2 * i].sum.val();
            self.eighths[i].b.next = self.blocks[2 * i + 1].sum.val();
            self.midway[i].clock.next = self.clock.val();
            self.midway[i].d.next = self.eighths[i].sum.val();
        }
        for i in 0..4 {
            self.quarters[i].a.next = self.midway[i / 2 * 4 + i % 2].q.val();
            self.quarters[i].b.next = self.midway[i / 2 * 4 + i % 2 + 2].q.val();
        }
        for i in 0..2 {
            self.halves[i].a.next = self.quarters[2 * i].sum.val();
            self.halves[i].b.next = self.quarters[2 * i + 1].sum.val();
        }
        self.whole.a.next = self.halves[0].sum.val();
        self.whole.b.next = self.halves[1].sum.val();
        self.root.next = self.whole.sum.val();
    }
}
