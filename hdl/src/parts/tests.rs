//! The queue and the walkers at their ports, on both simulators.

use std::collections::VecDeque;

use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{FIFO_DEPTH, Fifo, WideWalker};

on_both_simulators!(
    a_queue_holds_its_depth_and_keeps_the_order,
    a_walker_gives_every_member_and_the_end_of_each_run
);

fn a_queue_holds_its_depth_and_keeps_the_order(simulator: Simulator) {
    let fifo = Fifo::<Bits<16>>::default();
    let fifo = design!(fifo; clock, push, item, outlet.data, outlet.valid, outlet.ready, level);
    let (mut bench, mut random) = (Bench::new(simulator, fifo), fastrand::Rng::with_seed(1));
    let (mut held, mut most, mut popped) = (VecDeque::new(), 0, 0);
    for cycle in 0..2000 {
        let level = held.len();
        let pushes = level < FIFO_DEPTH && random.bool();
        // By turns the sink is slower than the source, and faster.
        let is_ready = random.u64(..4) < 1 + cycle / 200 % 2 * 3;
        if is_ready && bench.is_high("outlet.valid") {
            assert_eq!(held.pop_front(), Some(bench.get("outlet.data")));
            popped += 1;
        }
        held.extend(pushes.then_some(cycle));
        bench.set("push", pushes.into());
        bench.set("item", cycle);
        bench.set("outlet.ready", is_ready.into());
        bench.tick();
        assert_eq!(bench.get("level"), level as u64);
        most = most.max(level);
    }
    assert!(most == FIFO_DEPTH && popped > 700, "{most} {popped}");
}

fn a_walker_gives_every_member_and_the_end_of_each_run(simulator: Simulator) {
    let walker = design!(WideWalker::<Bits<8>>::default(); clock, inlet.data, inlet.valid, inlet.ready,
        set, closes, outlet.data, outlet.valid, outlet.ready, member, is_member, is_last);
    let (mut bench, mut random) = (Bench::new(simulator, walker), fastrand::Rng::with_seed(2));
    let (mut due, mut ends_alone) = (VecDeque::new(), 0);
    for cycle in 0..3000 {
        let set = (0..random.u8(1..9)).fold(!0, |set: u64, _| set & random.u64(..));
        let (item, offers, closes) = (cycle % 256, cycle < 2500 && random.bool(), random.bool());
        let is_ready = random.u8(..4) > 0;
        bench.set("inlet.data", item);
        bench.set("inlet.valid", offers.into());
        bench.set("set", set);
        bench.set("closes", closes.into());
        bench.set("outlet.ready", is_ready.into());
        if is_ready && bench.is_high("outlet.valid") {
            let member = bench.is_high("is_member").then(|| bench.get("member"));
            let given = (bench.get("outlet.data"), member, bench.is_high("is_last"));
            assert_eq!(Some(given), due.pop_front());
            ends_alone += u32::from(member.is_none());
        }
        if offers && bench.is_high("inlet.ready") {
            let members = (0..64).filter(|it| set >> it & 1 == 1);
            due.extend(members.map(|it| (item, Some(it), closes && set >> it == 1)));
            due.extend((closes && set == 0).then_some((item, None, true)));
        }
        bench.tick();
    }
    assert!(due.is_empty() && ends_alone > 10, "{ends_alone}");
}
