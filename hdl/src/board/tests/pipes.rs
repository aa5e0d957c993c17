use std::collections::VecDeque;

use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};

use crate::board::pipes::ReplyBuffer;

on_both_simulators!(replies_keep_their_order_when_full_and_when_empty);

fn replies_keep_their_order_when_full_and_when_empty(simulator: Simulator) {
    let block = design!(ReplyBuffer::default(); clock, data, valid, ready, read, word, waiting);
    let mut bench = Bench::new(simulator, block);
    let (mut random, mut held) = (fastrand::Rng::with_seed(1), VecDeque::new());
    let (mut was_full, mut was_empty) = (false, false);
    for cycle in 0..7000 {
        let (often, seldom) = (random.u8(..10) != 0, random.u8(..10) == 0);
        let (valid, read) = if cycle < 3500 {
            (often, seldom)
        } else {
            (seldom, often)
        };
        let (byte, ready) = (random.u64(..256), bench.is_high("ready"));
        assert_eq!(bench.get("waiting"), held.len() as u64);
        bench.set("data", byte);
        bench.set("valid", valid.into());
        bench.set("read", read.into());
        bench.tick();
        if read && let Some(oldest) = held.pop_front() {
            assert_eq!(bench.get("word"), oldest);
        }
        held.extend((valid && ready).then_some(byte));
        was_full |= !ready;
        was_empty |= was_full && held.is_empty();
    }
    assert!(was_full && was_empty);
}
