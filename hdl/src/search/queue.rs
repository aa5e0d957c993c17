use cellchess_protocol::Size;
use rust_hdl::prelude::*;

use crate::parts::{Fifo, OfSize, Source, some};

/// A queue in which each search has one item at most. If it is empty, an item comes out in the
/// cycle after it is pushed.
#[derive(LogicBlock, Default)]
pub(crate) struct Queue<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub push: Signal<In, Bit>,
    pub item: Signal<In, T>,
    pub outlet: Source<T>,

    front: DFF<T>,
    has_front: DFF<Bit>,
    /// None for a lone search.
    behind: Vec<Fifo<T>>,

    is_free: Signal<Local, Bit>,
    advances: Signal<Local, Bit>,
    successor: Signal<Local, T>,
}

impl<T: Synth> OfSize for Queue<T> {
    fn of(size: Size) -> Self {
        Self {
            behind: some(size.searches > 1),
            ..Self::default()
        }
    }
}

impl<T: Synth> Logic for Queue<T> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, front, has_front);
        self.is_free.next = !self.has_front.q.val() || self.outlet.ready.val();
        self.advances.next = self.push.val();
        self.successor.next = self.item.val();
        for i in 0..self.behind.len() {
            self.behind[i].clock.next = self.clock.val();
            self.behind[i].item.next = self.item.val();
            self.behind[i].push.next =
                self.push.val() && !(self.is_free.val() && self.behind[i].is_empty.val());
            self.behind[i].outlet.ready.next = self.is_free.val();
            if self.behind[i].is_empty.val() {
                self.advances.next = self.is_free.val() && self.push.val();
            } else {
                self.advances.next = self.is_free.val() && self.behind[i].outlet.valid.val();
                self.successor.next = self.behind[i].outlet.data.val();
            }
        }
        if self.advances.val() {
            self.front.d.next = self.successor.val();
        }
        self.has_front.d.next = self.advances.val() || !self.is_free.val();
        self.outlet.valid.next = self.has_front.q.val();
        self.outlet.data.next = self.front.q.val();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use cellchess_protocol::Evaluator;
    use cellchess_sim::bench::{Bench, Simulator};
    use cellchess_sim::{design, on_both_simulators};

    use super::*;

    on_both_simulators!(items_keep_their_order_and_one_that_is_alone_takes_a_cycle);

    fn items_keep_their_order_and_one_that_is_alone_takes_a_cycle(simulator: Simulator) {
        let queue = Queue::<Bits<16>>::of(Size::new(8, Evaluator::Terms));
        let queue = design!(queue; clock, push, item, outlet.data, outlet.valid, outlet.ready);
        let (mut bench, mut random) = (Bench::new(simulator, queue), fastrand::Rng::with_seed(1));
        let (mut held, mut most, mut alone) = (VecDeque::new(), 0, 0);
        for cycle in 0..2000 {
            let pushes = held.len() < 8 && random.bool();
            // By turns the sink is slower than the source, and faster.
            let is_ready = random.u64(..4) < 1 + cycle / 200 % 2 * 3;
            if is_ready && bench.is_high("outlet.valid") {
                assert_eq!(held.pop_front(), Some(bench.get("outlet.data")));
            }
            held.extend(pushes.then_some(cycle));
            bench.set("push", pushes.into());
            bench.set("item", cycle);
            bench.set("outlet.ready", is_ready.into());
            bench.tick();
            if pushes && held.len() == 1 {
                assert!(bench.is_high("outlet.valid"), "cycle {cycle}");
                alone += 1;
            }
            most = most.max(held.len());
        }
        assert!(most == 8 && alone > 100, "{most} {alone}");
    }
}
