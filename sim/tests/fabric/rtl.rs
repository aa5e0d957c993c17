//! The RTL's moves, counts and scores, with all its searches at work on different positions.

use std::sync::Arc;

use cellchess_evaluation::Scorer;
use cellchess_protocol::job::{Job, Report, Status};
use cellchess_rules::{Game, Move, Position, Win, naive};
use cellchess_sim::bench::Simulator;
use cellchess_sim::on_both_simulators;

use crate::networks::random_network;
use crate::positions::{
    KIWIPETE, changed_chess, chess, count, other_games, positions, random_game, scaled, sorted,
};
use crate::rig::{Rtl, SHARED, SMALLEST, WITH_TERMS, words_for};
use crate::twin::Core;

on_both_simulators!(
    perft_gives_the_published_counts,
    every_game_has_the_moves_of_the_naive_scan,
    a_job_that_is_cut_short_leaves_nothing_behind,
);

fn perft_gives_the_published_counts(simulator: Simulator) {
    let mut rtl = Rtl::new(simulator);
    if simulator == Simulator::RustHdl {
        let position = chess("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -");
        rtl.learn(&position);
        let reports = rtl.run([Job::perft(&position, 1), Job::perft(&chess(KIWIPETE), 1)]);
        return assert_eq!([reports[0].leaves, reports[1].leaves], [6, 48]);
    }
    for (fen, depth, count) in [
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 4, 43_238),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            3,
            9_467,
        ),
        ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -", 3, 9_483),
    ] {
        assert_eq!(rtl.perft(&chess(fen), depth), count, "{fen}");
    }
}

fn every_game_has_the_moves_of_the_naive_scan(simulator: Simulator) {
    let (mut rtl, mut random) = (Rtl::new(simulator), fastrand::Rng::with_seed(4));
    let games = (0..4).flat_map(|seed| [Game::gambit(seed), Game::chess960(97 * seed)]);
    let games = other_games().into_iter().chain(games);
    for game in games
        .skip(scaled(simulator, 3, 0))
        .take(scaled(simulator, 1, 16))
    {
        let history = random_game(game, scaled(simulator, 20, 160), &mut random);
        let mut with_yellow = |position: &Position| match position.game().win() {
            Win::Crown if random.bool() => {
                let yellow = random.u64(..) & random.u64(..) & position.game().squares();
                position.clone().with_yellow(yellow)
            }
            _ => position.clone(),
        };
        // From the end, so that a game that is over is among them.
        let all = Vec::from_iter(positions(&history));
        let some = all.into_iter().rev().step_by(scaled(simulator, 99, 12));
        let some = Vec::from_iter(some.map(&mut with_yellow));
        rtl.learn(history.start());

        let lists = rtl.run(some.iter().map(|it| Job::moves(it, 0)));
        for (position, first) in some.iter().zip(lists) {
            let mut moves = first.moves();
            if first.status == Status::OverBudget {
                moves.extend(rtl.run([Job::moves(position, moves.len() as u16)])[0].moves());
            }
            assert_eq!(
                sorted(moves),
                sorted(naive::legal_moves(position)),
                "{position:?}"
            );
        }

        let mut twin = Core::with_terms(history.start());
        let jobs = Vec::from_iter(
            some.iter()
                .map(|it| Job::perft(it, scaled(simulator, 1, 2))),
        );
        for ((position, job), found) in some.iter().zip(&jobs).zip(rtl.run(jobs.clone())) {
            let right = twin.run(job);
            assert_eq!(
                (found.nodes, found.leaves),
                (right.nodes, right.leaves),
                "{position:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs Verilator"]
fn special_moves_are_made_in_changed_chess_and_from_any_files() {
    let mut rtl = Rtl::new(Simulator::Verilator);
    let chess960 = Arc::new(Game::chess960(0));
    let castlings = [
        "rr2k2r/8/8/8/8/8/8/qR2K1R1 w GBhb -",
        "1rk3r1/8/8/8/8/8/8/R4KR1 b GAgb -",
        "5rkr/8/8/8/8/8/8/RKR5 w CAhf -",
    ];
    let castlings = castlings.map(|fen| Position::from_fen(&chess960, fen).unwrap());
    for position in changed_chess().into_iter().chain(castlings) {
        assert_eq!(rtl.perft(&position, 3), count(&position, 3), "{position:?}");
    }
}

#[test]
#[ignore = "needs Verilator"]
fn more_moves_than_a_report_holds_come_in_pages() {
    let mut rtl = Rtl::new(Simulator::Verilator);
    let position = chess("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -");
    rtl.learn(&position);
    let pages = rtl.run([0, 64, 128, 192].map(|skip| Job::moves(&position, skip)));
    let moves = Vec::from_iter(pages.iter().flat_map(Report::moves));
    assert_eq!((moves.len(), pages[3].status), (218, Status::Done));
    assert_eq!(sorted(moves), sorted(naive::legal_moves(&position)));

    // So many plies of such moves are more than a search's stack holds.
    let crowded = chess("qqqqqqkq/qq3ppp/8/8/8/8/PPP3QQ/QKQQQQQQ w - -");
    let report = rtl.run([Job::perft(&crowded, 60).budget(5000)]).remove(0);
    assert!(
        report.status == Status::OverBudget && report.nodes < 5000,
        "{report:?}"
    );
}

fn a_job_that_is_cut_short_leaves_nothing_behind(simulator: Simulator) {
    let (mut rtl, position) = (Rtl::new(simulator), chess("4k3/8/8/8/8/8/P7/K7 w - -"));
    rtl.learn(&position);
    let aborted = rtl.run_aborting(&Job::perft(&position, 9), 0);
    assert_eq!(aborted.status, Status::Aborted);

    let over = rtl.run([Job::perft(&position, 9).budget(3)]).remove(0);
    assert_eq!((over.status, over.nodes), (Status::OverBudget, 3));
    let next = rtl.run([Job::perft(&position, 1)]).remove(0);
    assert_eq!((next.status, next.leaves), (Status::Done, 4));
}

#[test]
#[ignore = "needs Verilator"]
fn its_leaves_are_those_computed_afresh() {
    let mut random = fastrand::Rng::with_seed(6);
    for size in [SHARED, SMALLEST, WITH_TERMS] {
        let mut rtl = Rtl::of(Simulator::Verilator, size);
        let games = other_games()
            .into_iter()
            .step_by(2)
            .chain([Game::gambit(1), Game::chess()]);
        // A narrow network is padded, and with none a table of worths serves.
        for (game, width) in games.zip([32, 0, 64].into_iter().cycle()) {
            let network = (width > 0).then(|| random_network(&game, width));
            let history = random_game(game, 100, &mut random);
            let scorer = Scorer::new(size.evaluator, network.as_ref(), history.start());
            rtl.load(&words_for(history.start(), &scorer));
            let some = Vec::from_iter(positions(&history).step_by(6));
            let reports = rtl.run(some.iter().map(|it| Job::evaluate(it)));
            for (position, report) in some.into_iter().zip(reports) {
                let afresh = scorer.break_down(position).leaves.map(|leaf| leaf as i16);
                assert_eq!(report.cells(), Some(afresh), "{size:?}: {position:?}");
            }
        }
    }
}

fn cozy_moves(position: &Position) -> Vec<String> {
    let fen = position.fen();
    let rights = fen.split(' ').nth(2).unwrap();
    let rooks = cellchess_rules::Colour::ALL.into_iter().flat_map(|colour| {
        let letter = move |rook: cellchess_rules::Square| {
            ([b'A', b'a'][colour.index()] + rook.file()) as char
        };
        cellchess_rules::Wing::ALL.map(|wing| position.castling_rook(colour, wing).map(letter))
    });
    let mut fields = Vec::from_iter(fen.split(' '));
    let shredder = String::from_iter(rooks.flatten());
    fields[2] = if rights == "-" { "-" } else { &shredder };
    fields[4] = "0";
    let mut moves = Vec::new();
    let board = cozy_chess::Board::from_fen(&fields.join(" "), true).unwrap();
    board.generate_moves(|some| {
        moves.extend(some.into_iter().map(|mv| mv.to_string()));
        false
    });
    sorted(moves)
}

fn as_cozy_writes(position: &Position, mv: Move) -> String {
    let promotion = mv
        .promotion()
        .map(|kind| position.game().piece(kind).letter());
    format!("{}{}{}", mv.from(), mv.to(), String::from_iter(promotion))
}

#[test]
#[ignore = "needs Verilator"]
fn random_games_have_the_moves_of_cozy_chess() {
    let (mut rtl, mut random) = (Rtl::new(Simulator::Verilator), fastrand::Rng::with_seed(1));
    for game in [Game::chess(), Game::chess960(3), Game::chess960(700)] {
        let history = random_game(game, 160, &mut random);
        rtl.learn(history.start());
        let all = Vec::from_iter(positions(&history).step_by(2));
        for (position, list) in all
            .iter()
            .zip(rtl.run(all.iter().map(|it| Job::moves(it, 0))))
        {
            let texts = list
                .moves()
                .into_iter()
                .map(|mv| as_cozy_writes(position, mv));
            assert_eq!(
                sorted(texts.collect()),
                cozy_moves(position),
                "{position:?}"
            );
        }
    }
}
