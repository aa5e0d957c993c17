//! Three ways to sum the board, as Verilog for `make three-sums` to route: `chain`, `tree` or `total`.
//!
//! Each has the same ports: one leaf is written a cycle, and the sum comes from a register.

use cellchess_hdl::evaluation::AdderTree;
use cellchess_sim::design;
use rust_hdl::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
enum Way {
    Chain,
    Tree,
    #[default]
    Total,
}

#[derive(LogicBlock, Default)]
struct Link {
    so_far: Signal<In, Bits<17>>,
    leaf: Signal<In, Bits<11>>,
    sum: Signal<Out, Bits<17>>,
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        self.sum.next = self.so_far.val() + bit_cast::<17, 11>(self.leaf.val());
    }
}

/// All three side by side. Synthesis drops the two that do not reach `sum`.
#[derive(LogicBlock)]
struct Sums {
    clock: Signal<In, Clock>,
    square: Signal<In, Bits<6>>,
    value: Signal<In, Bits<11>>,
    /// What the leaf held, which a search knows from the move.
    old_value: Signal<In, Bits<11>>,
    sum: Signal<Out, Bits<17>>,

    leaves: Vec<DFF<Bits<11>>>,
    chain: Vec<Link>,
    tree: AdderTree,
    coming: DFF<Bits<11>>,
    going: DFF<Bits<11>>,
    result: DFF<Bits<17>>,
    by_chain: Constant<Bit>,
    by_tree: Constant<Bit>,
}

impl Sums {
    fn new(way: Way) -> Self {
        Self {
            clock: Default::default(),
            square: Default::default(),
            value: Default::default(),
            old_value: Default::default(),
            sum: Default::default(),
            leaves: (0..64).map(|_| DFF::default()).collect(),
            chain: (0..64).map(|_| Link::default()).collect(),
            tree: Default::default(),
            coming: Default::default(),
            going: Default::default(),
            result: Default::default(),
            by_chain: Constant::new(way == Way::Chain),
            by_tree: Constant::new(way == Way::Tree),
        }
    }
}

impl Logic for Sums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tree, coming, going, result);
        self.coming.d.next = self.value.val();
        self.going.d.next = self.old_value.val();
        for i in 0..64 {
            self.leaves[i].clock.next = self.clock.val();
            self.leaves[i].d.next = self.leaves[i].q.val();
            if self.square.val().index() == i {
                self.leaves[i].d.next = self.value.val();
            }
            self.chain[i].leaf.next = self.leaves[i].q.val();
            self.tree.leaves[i].next = self.leaves[i].q.val();
        }
        self.chain[0].so_far.next = 0.into();
        for i in 1..64 {
            self.chain[i].so_far.next = self.chain[i - 1].sum.val();
        }

        if self.by_chain.val() {
            self.result.d.next = self.chain[63].sum.val();
        } else if self.by_tree.val() {
            self.result.d.next = self.tree.root.val();
        } else {
            self.result.d.next = self.result.q.val() + bit_cast::<17, 11>(self.coming.q.val())
                - bit_cast::<17, 11>(self.going.q.val());
        }
        self.sum.next = self.result.q.val();
    }
}

fn sums(way: Way) -> cellchess_sim::bench::Design<Sums> {
    design!(Sums::new(way); clock, square, value, old_value, sum)
}

fn main() -> Result<(), &'static str> {
    let way = match std::env::args().nth(1).as_deref() {
        Some("chain") => Way::Chain,
        Some("tree") => Way::Tree,
        Some("total") => Way::Total,
        _ => return Err("name a way: chain, tree or total"),
    };
    print!("{}", sums(way).verilog());
    Ok(())
}

#[test]
fn all_three_give_the_same_sum() {
    use cellchess_sim::bench::{Bench, Simulator};
    for way in [Way::Chain, Way::Tree, Way::Total] {
        let mut bench = Bench::new(Simulator::RustHdl, sums(way));
        for (square, value, old_value) in [(0, 2047, 0), (63, 900, 0), (0, 5, 2047), (9, 0, 0)] {
            bench.set("square", square);
            bench.set("value", value);
            bench.set("old_value", old_value);
            bench.tick();
        }
        bench.ticks(2);
        assert_eq!(bench.get("sum"), 905);
    }
}
