use rust_hdl::prelude::*;

use super::signals::Leaf;
use crate::parts::Row;

pub(super) const LEVELS: usize = 6;

/// 63 adders in six levels, with a register after each, so the root follows the leaves by six cycles.
///
/// They lie as in a heap: adder `i` sums `2i + 1` and `2i + 2`, and the last 32 sum the leaves.
#[derive(LogicBlock, Default)]
pub(crate) struct Tree {
    pub clock: Signal<In, Clock>,
    pub leaves: Row<Signal<In, Leaf>, 64>,
    pub root: Signal<Out, Leaf>,

    sums: Row<DFF<Leaf>, 63>,
}

impl Logic for Tree {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..32 {
            self.sums[31 + i].clock.next = self.clock.val();
            self.sums[31 + i].d.next = self.leaves[2 * i].val() + self.leaves[2 * i + 1].val();
        }
        for i in 0..31 {
            self.sums[i].clock.next = self.clock.val();
            self.sums[i].d.next = self.sums[2 * i + 1].q.val() + self.sums[2 * i + 2].q.val();
        }
        self.root.next = self.sums[0].q.val();
    }
}
