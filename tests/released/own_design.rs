//! The cell array in a design of one's own: it counts nothing and searches nothing, but shows where
//! a rider that slides north and leaps like a knight can go.
//!
//! `cargo run -p cellchess-hdl --example own_design` simulates it; add `-- verilog` for its Verilog.

use cellchess_hdl::array::{CellArray, SquareSet};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::design;
use rust_hdl::prelude::*;

#[derive(LogicBlock, Default)]
struct RiderMap {
    clock: Signal<In, Clock>,
    /// Riders land on these squares at the clock's edge.
    place: Signal<In, SquareSet>,
    reached: Signal<Out, SquareSet>,
    array: CellArray,
}

impl Logic for RiderMap {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, array);
        self.array.land.next = self.place.val();
        self.array.lift.next = 0.into();
        self.array.piece.next.white = true;
        self.array.piece.next.black = false;
        self.array.piece.next.solid = true;
        self.array.piece.next.pawn = false;
        self.array.piece.next.royal = false;
        self.array.piece.next.minds_open_file = false;
        self.array.piece.next.kind = 1.into();
        // From the top: five slides, four leaps and five steps, each from south to north.
        self.array.piece.next.moves = 0b00_0011_1110_0000.into();
        self.array.piece.next.captures = 0.into();

        self.array.pass.next.backward = false;
        self.array.pass.next.white_moves = true;
        self.array.pass.next.white_captures = false;
        self.array.pass.next.black_moves = false;
        self.array.pass.next.black_captures = false;
        self.array.pass.next.royal_only = false;
        self.array.pass.next.shields = false;
        self.array.pass.next.black_to_move = false;
        self.array.beacon.next = 0.into();
        self.reached.next = self.array.reached.val();
    }
}

fn main() {
    let design = design!(RiderMap::default(); clock, place, reached);
    if std::env::args()
        .nth(1)
        .is_some_and(|word| word == "verilog")
    {
        return print!("{}", design.verilog());
    }
    const D4: u64 = 1 << 27;
    let mut bench = Bench::new(Simulator::RustHdl, design);
    bench.set("place", D4);
    bench.tick();
    let reached = bench.get("reached");
    for rank in (0..8).rev() {
        let mark = |file: u64| {
            if reached >> (8 * rank + file) & 1 == 1 {
                "x "
            } else {
                ". "
            }
        };
        println!("{}", String::from_iter((0..8).map(mark)).trim_end());
    }
    assert_eq!(reached.count_ones(), 8 + 4, "eight leaps, and d5 to d8");
}

#[test]
fn the_example_runs() {
    main();
}
