//! The tree at its ports, on both simulators. The leaves are tested with the whole fabric.

use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};

use super::AdderTree;

on_both_simulators!(the_root_is_the_sum_a_cycle_later_and_never_wraps);

fn the_root_is_the_sum_a_cycle_later_and_never_wraps(simulator: Simulator) {
    let mut bench = Bench::new(
        simulator,
        design!(AdderTree::default(); clock, leaves, root),
    );
    let mut random = fastrand::Rng::with_seed(1);
    let mut leaves = [0; 64];
    let fill = (0..64).map(|square| (square, 2047));
    let stir = Vec::from_iter((0..300).map(|_| (random.usize(..64), random.u64(..2048))));
    for (square, value) in fill.chain(stir) {
        let before: u64 = leaves.iter().sum();
        leaves[square] = value;
        bench.set(&format!("leaves[{square}]"), value);
        assert_eq!(bench.get("root"), before);
        bench.tick();
        assert_eq!(bench.get("root"), leaves.iter().sum::<u64>());
    }
}
