use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};

use crate::board::reset::ResetAfterLock;

on_both_simulators!(only_a_steady_lock_ends_the_reset);

fn only_a_steady_lock_ends_the_reset(simulator: Simulator) {
    let block = design!(ResetAfterLock::default(); clock, locked, reset);
    let mut bench = Bench::new(simulator, block);
    for locked in [0, 1, 0, 1, 0] {
        bench.set("locked", locked);
        assert_eq!(bench.tick_until("reset", 0, 60), None);
    }
    bench.set("locked", 1);
    assert_eq!(bench.tick_until("reset", 0, 100), Some(2 + 64));
    assert_eq!(bench.tick_until("reset", 1, 300), None);
    bench.set("locked", 0);
    assert_eq!(bench.tick_until("reset", 1, 100), Some(3));
}
