//! The network at its ports, with several searches asking at once, against sums made afresh.

use cellchess_protocol::{Evaluator, Size};
use std::sync::Arc;

use cellchess_protocol::job::layout::{KING, NEURONS_ADDRESS};
use cellchess_protocol::network::{
    BIASES, LINEAR, OUTPUT_BIASES, OUTPUT_SHIFT, OUTPUTS, ROW_WEIGHTS, Shape, Weights, activation,
};
use cellchess_rules::{Game, Position};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use fastrand::Rng;
use rust_hdl::prelude::*;

use super::Network;
use crate::array::SquareSet;
use crate::parts::TableWrite;
use crate::search::array::Board;
use crate::search::signals::{EvaluateRequest, Evaluated};
use crate::testing::{codes, drive, load, read};

on_both_simulators!(accumulators_follow_the_boards_of_each_search);

/// A board is too wide for one port of a bench.
#[derive(LogicBlock)]
struct Rig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    planes: [Signal<In, SquareSet>; 4],
    black_to_move: Signal<In, Bit>,
    /// It also stores the board.
    request: Signal<In, EvaluateRequest>,
    evaluated: Signal<Out, Evaluated>,
    network: Network,
    board: Signal<Local, Board>,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, network);
        self.board.next.kind_0 = self.planes[0].val();
        self.board.next.kind_1 = self.planes[1].val();
        self.board.next.kind_2 = self.planes[2].val();
        self.board.next.black = self.planes[3].val();
        self.network.stored.next.valid = self.request.val().valid;
        self.network.stored.next.search = self.request.val().search;
        self.network.stored.next.board = self.board.val();
        self.network.stored.next.black_to_move = self.black_to_move.val();
        self.network.table_write.next = self.table_write.val();
        self.network.request.next = self.request.val();
        self.evaluated.next = self.network.evaluated.val();
    }
}

/// Each sort of weight takes its whole range.
fn random_weights(width: usize, random: &mut Rng) -> Weights {
    let mut it = Weights::zero(Shape {
        width,
        size: 8,
        mirrors: true,
        turns: false,
        men_a_bucket: 4,
    });
    it.rows.fill_with(|| random.i32(ROW_WEIGHTS) as i8);
    it.biases.fill_with(|| random.i16(-40..100));
    it.biases[..2].copy_from_slice(&[*BIASES.start() as i16, *BIASES.end() as i16]);
    it.linear.fill_with(|| random.i32(LINEAR) as i16);
    it.outputs.fill_with(|| random.i32(OUTPUTS) as i16);
    it.outputs
        .iter_mut()
        .skip(1)
        .step_by(96)
        .for_each(|it| *it = *OUTPUTS.start() as i16);
    it.output_biases.fill_with(|| random.i32(OUTPUT_BIASES));
    it
}

fn score(weights: &Weights, position: &Position) -> i32 {
    let men = Vec::from_iter(codes(position).zip(0..).filter(|it| it.0 != 0));
    let (bucket, mover) = (
        weights.shape.bucket(men.len() as u32),
        position.side_to_move().index(),
    );
    let mut total = weights.output_biases[bucket];
    for (place, sign) in [(0, 1), (1, -1)] {
        let side = mover ^ place;
        let king = men.iter().find(|it| it.0 == KING + 8 * side as u8).unwrap();
        let view = weights.shape.view(side, 1 << king.1);
        let rows = || men.iter().map(|&(code, square)| view.row(code, square));
        total += rows()
            .map(|row| sign * 32 * i32::from(weights.linear[row]))
            .sum::<i32>();
        for (neuron, &output) in weights.outputs(bucket, place).iter().enumerate() {
            let sum: i16 = rows().map(|row| i16::from(weights.row(row)[neuron])).sum();
            total += i32::from(activation(sum + weights.biases[neuron])) * i32::from(output);
        }
    }
    total >> OUTPUT_SHIFT
}

fn accumulators_follow_the_boards_of_each_search(simulator: Simulator) {
    // rust-hdl's simulator would take minutes to load the block RAMs, so there it powers up with them.
    let mut random = Rng::with_seed(1);
    let is_slow = simulator == Simulator::RustHdl;
    let weights = random_weights(if is_slow { 32 } else { 256 }, &mut random);
    let size = Size::new(3, Evaluator::Network(weights.shape.width as u16));
    let rig = Rig {
        clock: Default::default(),
        table_write: Default::default(),
        planes: Default::default(),
        black_to_move: Default::default(),
        request: Default::default(),
        evaluated: Default::default(),
        network: Network::new(size, is_slow.then_some(&weights)),
        board: Default::default(),
    };
    let rig = design!(rig; clock, table_write, planes, black_to_move, request, evaluated);
    let mut bench = Bench::new(simulator, rig);
    load(
        &mut bench,
        &if is_slow {
            weights.register_writes()
        } else {
            weights.writes()
        },
    );
    load(&mut bench, &[(NEURONS_ADDRESS, 1)]);

    let chess = Arc::new(Game::chess());
    let fens = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/2p5/3pk3/1P5r/1R3p2/3K4/4P1P1/8 w - -",
        "8/3k4/8/8/8/4K3/P7/8 b - -",
    ];
    let mut positions = fens.map(|fen| Position::from_fen(&chess, fen).unwrap());
    let (mut awaited, mut scored) = ([None; 3], 0);
    for cycle in 0..1500 {
        let answer: Evaluated = read(&mut bench, "evaluated");
        if answer.valid {
            let right: i32 = awaited[answer.search.index()].take().unwrap();
            assert_eq!(
                answer.score.to_u32(),
                right as u32 % (1 << 24),
                "after {scored}"
            );
            scored += 1;
        }
        let search = cycle % 3;
        let (position, valid) = (&mut positions[search], awaited[search].is_none());
        if valid {
            for _ in 0..random.u8(..3) {
                *position = random
                    .choice(position.legal_moves())
                    .map_or(position.clone(), |mv| position.after(mv));
            }
            for plane in 0..4 {
                let bits = codes(position)
                    .zip(0..)
                    .map(|(code, at)| u64::from(code >> plane & 1) << at);
                bench.set(&format!("planes[{plane}]"), bits.sum());
            }
            bench.set("black_to_move", position.side_to_move().index() as u64);
            awaited[search] = Some(score(&weights, position));
        }
        let request = EvaluateRequest {
            valid,
            search: search.to_bits(),
            ..Default::default()
        };
        drive(&mut bench, "request", request);
        bench.tick();
    }
    assert!(scored > 60, "{scored}");
}
