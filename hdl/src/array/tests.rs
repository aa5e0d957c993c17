//! The array at its ports, on both simulators, against plain loops over squares.

use cellchess_protocol::geometry::HOPS;
use cellchess_rules::Square;
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{CellArray, SquareSet};

on_both_simulators!(passes_follow_any_movement);

/// The array, with every struct taken apart into plain ports.
#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    land: Signal<In, SquareSet>,
    lift: Signal<In, SquareSet>,
    white: Signal<In, Bit>,
    black: Signal<In, Bit>,
    kind: Signal<In, Bits<3>>,
    moves: Signal<In, Bits<14>>,
    captures: Signal<In, Bits<14>>,
    capturing: Signal<In, Bit>,
    beacon: Signal<In, SquareSet>,
    reached: Signal<Out, SquareSet>,
    reaching: Signal<Out, SquareSet>,
    array: CellArray,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, array);
        self.array.land.next = self.land.val();
        self.array.lift.next = self.lift.val();
        self.array.piece.next.white = self.white.val();
        self.array.piece.next.black = self.black.val();
        self.array.piece.next.solid = self.kind.val().any();
        self.array.piece.next.moves = self.moves.val();
        self.array.piece.next.captures = self.captures.val();
        self.array.pass.next.backward = self.beacon.val().any();
        self.array.pass.next.white_moves = !self.capturing.val();
        self.array.pass.next.white_captures = self.capturing.val();
        self.array.pass.next.black_moves = false;
        self.array.pass.next.black_captures = false;
        self.array.beacon.next = self.beacon.val();
        self.reached.next = self.array.reached.val();
        self.reaching.next = self.array.reaching.val();
    }
}

/// Kind 0 is an empty square, and 7 a hole.
#[derive(Clone, Copy, Default)]
struct Occupant {
    kind: u64,
    black: bool,
    /// To move, and to capture.
    ways: [u64; 2],
}

/// A bench with a random board on it, from which a few pieces have been lifted again.
fn scattered(simulator: Simulator, random: &mut fastrand::Rng) -> (Bench, [Occupant; 64]) {
    let mut bench = Bench::new(
        simulator,
        design!(Rig::default(); clock, land, lift, white, black, kind, moves, captures, capturing,
            beacon, reached, reaching),
    );
    let mut board = [Occupant::default(); 64];
    for (square, occupant) in board.iter_mut().enumerate() {
        if random.u8(..5) < 2 {
            let sparse = [(); 2].map(|()| random.u64(..1 << 14) & random.u64(..));
            *occupant = Occupant {
                kind: random.u64(1..=7),
                black: random.bool(),
                ways: sparse,
            };
            bench.set("kind", occupant.kind);
            bench.set("white", (occupant.kind < 7 && !occupant.black).into());
            bench.set("black", (occupant.kind < 7 && occupant.black).into());
            bench.set("moves", sparse[0]);
            bench.set("captures", sparse[1]);
            bench.set("land", 1 << square);
            bench.tick();
        }
    }
    bench.set("land", 0);
    (bench, board)
}

fn reach(board: &[Occupant; 64], from: Square, black: bool, mode: usize) -> u64 {
    let piece = board[from.index()];
    let mut reached = 0;
    if piece.black != black || !(1..7).contains(&piece.kind) {
        return 0;
    }
    for (way, (files, ranks)) in HOPS.into_iter().enumerate() {
        let slides = piece.ways[mode] >> (9 + way) & 1 == 1;
        for files in [files, -files] {
            let mut at = from
                .offset(files, ranks)
                .filter(|_| slides || piece.ways[mode] >> way & 1 == 1);
            while let Some(square) = at {
                reached |= square.bit();
                at = square
                    .offset(files, ranks)
                    .filter(|_| slides && board[square.index()].kind == 0);
            }
        }
    }
    reached
}

fn passes_follow_any_movement(simulator: Simulator) {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut bench, mut board) = scattered(simulator, &mut random);
    for _ in 0..6 {
        let all =
            |black, mode| Square::all().fold(0, |all, from| all | reach(&board, from, black, mode));
        for mode in 0..2 {
            bench.set("capturing", mode as u64);
            bench.set("beacon", 0);
            assert_eq!(bench.get("reached"), all(false, mode));
            for target in Square::all() {
                bench.set("beacon", target.bit());
                let reaches = |&from: &Square| reach(&board, from, false, mode) & target.bit() != 0;
                let expected: u64 = Square::all().filter(reaches).map(Square::bit).sum();
                assert_eq!(bench.get("reaching"), expected, "{target}");
            }
        }
        let lifted = random.u64(..) & random.u64(..);
        Square::each(lifted).for_each(|square| board[square.index()].kind = 0);
        bench.set("lift", lifted);
        bench.tick();
    }
}
