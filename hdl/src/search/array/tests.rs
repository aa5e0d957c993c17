//! The array at its ports, with a pass in every cycle, against the rules crate.

use cellchess_protocol::{Evaluator, Size};
use std::sync::Arc;

use cellchess_protocol::job::TableImage;
use cellchess_rules::{Colour, Game, Position, Square};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{Array, Change, LATENCY, Pass, Question, Status, YellowWrite};
use crate::array::SquareSet;
use crate::parts::{OfSize, TableWrite};
use crate::search::rules::RuleBook;
use crate::testing::{codes, drive, load, read};

on_both_simulators!(passes_of_several_searches_follow_each_other);

#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    yellow_write: Signal<In, YellowWrite>,
    root: Signal<In, Status>,
    pass: Signal<In, Pass>,
    answered: Signal<Out, Pass>,
    set: Signal<Out, SquareSet>,
    rule_book: RuleBook,
    array: Array,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rule_book, array);
        self.rule_book.write.next = self.table_write.val();
        self.array.rules.next = self.rule_book.rules.val();
        self.array.piece_write.next = self.rule_book.piece_write.val();
        self.array.yellow_write.next = self.yellow_write.val();
        self.array.root.next = self.root.val();
        self.array.pass.next = self.pass.val();
        self.answered.next = self.array.answer.val().pass;
        self.set.next = self.array.answer.val().set;
    }
}

fn pass(search: u64, ply: u64, question: Question, square: usize) -> Pass {
    Pass {
        valid: true,
        search: bits(search),
        ply: bits(ply),
        question,
        square: square.to_bits(),
        ..Pass::default()
    }
}

/// Sends them back to back, and gives their sets.
fn ask(bench: &mut Bench, passes: &[Pass]) -> Vec<u64> {
    let mut sets = Vec::new();
    for cycle in 0..passes.len() + LATENCY {
        let answered: Pass = read(bench, "answered");
        assert_eq!(answered.valid, cycle >= LATENCY);
        sets.extend(answered.valid.then(|| bench.get_wide("set") as u64));
        drive(
            bench,
            "pass",
            passes.get(cycle).copied().unwrap_or_default(),
        );
        bench.tick();
    }
    sets
}

/// Checks where each of the mover's men can capture, and which of them can capture at all.
fn check_captures(bench: &mut Bench, boards: &[(u64, u64, &Position)]) {
    let (mut passes, mut sets) = (Vec::new(), Vec::new());
    for &(search, ply, position) in boards {
        let (mover, mut capturers) = (position.side_to_move(), 0);
        for from in Square::each(position.occupied_by(mover)) {
            let piece = position.piece_at(from).unwrap();
            let attacks = position.game().attacks(piece, from, position.occupied());
            let victims = attacks & position.occupied_by(!mover);
            capturers |= u64::from(victims != 0) << from.index();
            passes.push(pass(search, ply, Question::Captures, from.index()));
            sets.push(victims);
        }
        assert_ne!(capturers, 0);
        passes.push(pass(search, ply, Question::Capturers, 0));
        sets.push(capturers);
    }
    assert_eq!(ask(bench, &passes), sets);
}

fn passes_of_several_searches_follow_each_other(simulator: Simulator) {
    let rig = Rig {
        array: Array::of(Size::new(8, Evaluator::Terms)),
        ..Rig::default()
    };
    let rig = design!(rig; clock, table_write, yellow_write, root, pass, answered, set);
    let mut bench = Bench::new(simulator, rig);
    // No piece is the same forwards and backwards, or captures as it moves.
    let game = "name = 'Test'\nsize = 8\nstart = 'rnbqkbnr/8/8/3*4/8/8/8/RNBQKBNR'\nwin = 'crown'\n\
                [pieces]\nk = { moves = 'mWcfFcbW', royal = true }\nq = { moves = 'mRcfBcsR' }\n\
                r = { moves = 'mFcfRcbB' }\nb = { moves = 'mRcfhN' }\nn = { moves = 'mWcbNcsW' }\n";
    let game = Arc::new(Game::from_rule_file(game).unwrap());
    load(&mut bench, TableImage::rules(&game).words());
    let at = |fen| Position::from_fen(&game, fen).unwrap();
    let first = at("r3k3/1q4b1/2nN1R2/3*r3/1B2Q1nN/q1R5/4b3/R3K3 w - -");
    let second = at("1r2k2q/R2b4/2N2Q2/3*1n1R/2r2B2/3qN3/1n6/Q3K3 b - -");
    for (search, position) in [(0, &first), (7, &second)] {
        let black_to_move = position.side_to_move() == Colour::Black;
        drive(
            &mut bench,
            "root",
            Status {
                black_to_move,
                ..Status::default()
            },
        );
        for (square, code) in codes(position).enumerate() {
            let (change, code) = (Change::SetUp, bits(code.into()));
            ask(
                &mut bench,
                &[Pass {
                    change,
                    code,
                    ..pass(search, 0, Question::Loaded, square)
                }],
            );
        }
    }

    // Each search makes a move, and the second's lands on a yellow square.
    let moves = [&first, &second].map(|it| it.legal_moves()[0]);
    let (yellow, valid, search) = (moves[1].to(), true, bits(7));
    let (rank, files) = (bits(yellow.rank().into()), bits(1 << yellow.file()));
    drive(
        &mut bench,
        "yellow_write",
        YellowWrite {
            valid,
            search,
            rank,
            files,
        },
    );
    bench.tick();
    let making = |search, position: &Position, mv: cellchess_rules::Move| Pass {
        change: Change::Move,
        descends: true,
        from: mv.from().index().to_bits(),
        code: bits(position.piece_at(mv.from()).unwrap().kind.number().into()),
        ..pass(search, 0, Question::Men, mv.to().index())
    };
    let men = ask(
        &mut bench,
        &[making(0, &first, moves[0]), making(7, &second, moves[1])],
    );
    let after_first = first.after(moves[0]);
    let after_second = second
        .clone()
        .with_yellow(1 << yellow.index())
        .after(moves[1]);
    assert_eq!(
        men,
        [&after_first, &after_second].map(|it| it.occupied_by(it.side_to_move()))
    );
    check_captures(
        &mut bench,
        &[
            (0, 0, &first),
            (7, 1, &after_second),
            (0, 1, &after_first),
            (7, 0, &second),
        ],
    );
}
