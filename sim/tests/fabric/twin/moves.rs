//! Its moves, against published counts and a naive scan, and its wins against a plain minimax.

use cellchess_protocol::job::{Features, Job};
use cellchess_rules::{Game, Position, Score, naive};

use super::Core;
use crate::positions::{
    KIWIPETE, changed_chess, chess, count, other_games, positions, random_game, sorted,
};

#[test]
fn perft_gives_the_published_counts() {
    for (fen, depth, count) in [
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            4,
            422_333,
        ),
        ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -", 4, 182_838),
    ] {
        let position = chess(fen);
        let report = Core::with_terms(&position).run(&Job::perft(&position, depth));
        assert_eq!(report.leaves, count, "{fen}");
    }
}

/// Positions of every sort of game. Those that are won by taking the crown may have yellow squares.
fn each_position(mut check: impl FnMut(&mut Core, &Position, usize)) {
    let mut random = fastrand::Rng::with_seed(2);
    let games = (0..8).flat_map(|seed| [Game::gambit(seed), Game::chess960(97 * seed)]);
    for game in other_games().into_iter().chain(games) {
        let has_yellow = game.win() == cellchess_rules::Win::Crown;
        let history = random_game(game, 140, &mut random);
        let mut core = Core::with_terms(history.start());
        for (ply, position) in positions(&history).enumerate() {
            let yellow = random.u64(..) & random.u64(..) & position.game().squares();
            match has_yellow && ply % 3 == 0 {
                true => check(&mut core, &position.clone().with_yellow(yellow), ply),
                false => check(&mut core, position, ply),
            }
        }
    }
}

#[test]
fn every_game_has_the_moves_of_the_naive_scan() {
    each_position(|core, position, ply| {
        let mut moves = Vec::new();
        loop {
            let report = core.run(&Job::moves(position, moves.len() as u16));
            moves.extend(report.moves());
            if moves.len() == report.leaves as usize {
                break;
            }
        }
        assert_eq!(
            sorted(moves),
            sorted(naive::legal_moves(position)),
            "{position:?}"
        );
        if ply % 4 == 0 {
            assert_eq!(
                core.run(&Job::perft(position, 2)).leaves,
                count(position, 2),
                "{position:?}"
            );
        }
    });
}

#[test]
fn changed_chess_keeps_its_special_moves() {
    for position in changed_chess() {
        let report = Core::with_terms(&position).run(&Job::perft(&position, 3));
        assert_eq!(report.leaves, count(&position, 3), "{:?}", position.game());
    }
}

/// The score of the mover's quickest win within so many plies, or of its slowest loss, or else 0.
fn minimax(position: &Position, ply: u8, plies: u8) -> Score {
    match position.outcome().map(|it| it.winner()) {
        Some(Some(winner)) if winner == position.side_to_move() => -Score::mated_at(ply),
        Some(Some(_)) => Score::mated_at(ply),
        None if ply < plies => (position.legal_moves().into_iter())
            .map(|mv| -minimax(&position.after(mv), ply + 1, plies))
            .max()
            .unwrap(),
        _ => Score::DRAW,
    }
}

#[test]
fn with_no_pruning_it_sees_every_short_win_and_loss() {
    let mut decided = 0;
    each_position(|core, position, ply| {
        if ply % 5 != 0 || position.halfmove_clock() > 90 || position.outcome().is_some() {
            return;
        }
        // Quiescence does not see that a side has no move, so it takes a ply more.
        let job = Job::search(position, 4, -Score::INFINITE, Score::INFINITE);
        let found = core.run(&job.features(Features::NONE)).score;
        let truth = minimax(position, 0, 3);
        if truth.is_mate() || found.get().abs() >= -Score::mated_at(3).get() {
            assert_eq!(found, truth, "{position:?}");
            decided += 1;
        }
    });
    assert!(decided > 20, "{decided}");
}
