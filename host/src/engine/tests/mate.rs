use std::sync::atomic::AtomicBool;

use cellchess_rules::{Game, History, Move, Position, Score};

use super::{is_mated, play_out, position, search, twin};
use crate::engine::{Analysis, Level, Limits};

/// The moves that force mate within `moves`, by trying everything.
fn keys_by_brute_force(position: &Position, moves: u8) -> Vec<Move> {
    let mut keys = position.legal_moves();
    keys.retain(|&key| {
        let next = position.after(key);
        let loses = |reply: &Move| !keys_by_brute_force(&next.after(*reply), moves - 1).is_empty();
        let replies = next.legal_moves();
        is_mated(&next) || (moves > 1 && !replies.is_empty() && replies.iter().all(loses))
    });
    keys.sort();
    keys
}

/// Checks the solver against brute force, and gives the length of the mate.
#[track_caller]
fn solve(engine: &mut super::Engine, position: &Position, within: u8) -> Option<u8> {
    let expected = (1..=within)
        .map(|moves| (moves, keys_by_brute_force(position, moves)))
        .find(|(_, keys)| !keys.is_empty());
    let found = engine.mate(position, within).unwrap().map(|mut mate| {
        assert_eq!(mate.pv.len(), usize::from(2 * mate.moves - 1));
        assert!(is_mated(&play_out(position, &mate.pv)));
        mate.keys.sort();
        (mate.moves, mate.keys)
    });
    assert_eq!(found, expected, "{}", position.fen());
    found.map(|(moves, _)| moves)
}

#[test]
fn mates_that_pruning_would_hide_or_invent() {
    let mut engine = twin(1);
    for (fen, within, moves) in [
        // Two keys.
        ("6k1/8/6K1/8/8/8/8/RR6 w - -", 3, Some(1)),
        // Zugzwang after a sacrifice.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 2, Some(2)),
        // A queen would stalemate.
        ("8/5P1k/5K2/8/8/8/8/8 w - -", 2, Some(2)),
        // A mate in two by captures, which quiescence sees from one.
        ("2r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -", 1, Some(1)),
        ("r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -", 1, None),
        ("r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -", 2, Some(2)),
        // The fifty-move rule does not spoil a problem.
        ("7k/8/5K2/8/8/8/8/R7 w - - 99 90", 3, Some(2)),
        ("7k/8/8/5K2/8/8/8/1R6 w - -", 3, Some(2)),
        ("7k/8/8/4K3/8/8/8/1R6 w - -", 3, Some(3)),
        // Mated, and stalemated.
        ("R5k1/8/6K1/8/8/8/8/8 b - -", 2, None),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", 2, None),
    ] {
        assert_eq!(solve(&mut engine, &position(fen), within), moves, "{fen}");
    }
}

#[test]
fn random_endings_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut engine = twin(1);
    let mut mates = 0;
    for _ in 0..150 {
        let mut position = position("6k1/5ppp/8/8/2n5/8/1Q3PB1/3R2K1 w - -");
        for _ in 0..2 * random.usize(..8) {
            if let Some(mv) = random.choice(position.legal_moves()) {
                position = position.after(mv);
            }
        }
        mates += usize::from(solve(&mut engine, &position, 2) == Some(2));
    }
    assert!(
        mates >= 5,
        "only {mates} of the positions test a mate in two"
    );
}

fn solve_in_game(history: &History, within: u8) -> Analysis {
    let (limits, stop) = (Limits::default(), AtomicBool::new(false));
    let solved = twin(1).search_for_mate(history, within, &limits, &stop);
    solved.unwrap()
}

#[test]
fn in_a_game_a_draw_by_rule_spoils_a_mate() {
    let twice = "Kf7 Kh7 Kf6 Kh8 Kf7 Kh7 Kf6 Kh8";
    for (fen, played, moves) in [
        ("7k/8/5K2/8/8/8/8/R7 w - - 97 90", "", Some(2)),
        ("7k/8/5K2/8/8/8/8/R7 w - - 98 90", "", None),
        ("7k/8/5K2/8/8/8/8/R7 w - - 99 90", "", None),
        // The hundredth ply is a check, and the only answer to it a capture.
        ("5r1k/6pp/7N/8/2Q5/8/8/6K1 w - - 98 90", "", Some(2)),
        ("5r1k/6pp/7N/8/2Q5/8/8/6K1 w - - 99 90", "", None),
        ("5rk1/5Npp/8/8/2Q5/8/8/6K1 w - - 96 90", "", Some(3)),
        ("5rk1/5Npp/8/8/2Q5/8/8/6K1 w - - 97 90", "", None),
        // Kf7 would stand for the third time, and Kg6 is left.
        ("7k/8/5K2/8/8/8/8/R7 w - -", twice, Some(2)),
    ] {
        let mut history = History::new(position(fen));
        for text in played.split_whitespace() {
            history.play(history.position().parse_move(text).unwrap());
        }
        let solved = solve_in_game(&history, 3);
        assert_eq!(
            solved.score().and_then(Score::mate_in_moves),
            moves,
            "{fen}"
        );
        for &mv in solved.pv() {
            history.play(mv);
            assert_eq!(history.outcome().is_some(), is_mated(history.position()));
        }
    }
}

#[test]
fn the_solver_makes_fewer_nodes_than_the_perft_of_its_depth() {
    let rules = r#"
        name = "Queens"
        size = 6
        start = "qqqqqk/qqqqqq/qqqqqQ/QQQQQ1/QQ1QQ*/KQQQQQ"
        win = "checkmate"
        [pieces]
        k = { moves = "mbhKsK", royal = true }
        q = { moves = "Q" }
    "#;
    let start = Position::start(&Game::from_rule_file(rules).unwrap().into());
    let perft = twin(1).perft(&start, 4).unwrap().nodes;
    let (limits, stop) = (Limits::default().nodes(perft), AtomicBool::new(false));
    let solved = twin(1).search_for_mate(&History::new(start), 2, &limits, &stop);
    assert_ne!(solved.unwrap().depth, 0, "it needs over {perft} nodes");
}

#[test]
fn every_line_shown_with_a_mate_score_ends_in_that_mate() {
    for (fen, depth) in [
        ("5N1k/5bp1/4K3/4R3/8/8/8/8 w - -", 8),
        ("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -", 16),
        ("8/8/8/8/8/2k5/5r2/1K6 w - -", 9),
        ("8/8/8/8/1Q6/4K3/8/6k1 b - -", 9),
    ] {
        let position = position(fen);
        for (cores, lines) in [(1, 1), (3, 2)] {
            let mut mates = 0;
            let mut check = |analysis: &Analysis| {
                for line in analysis.lines.iter().filter(|line| line.score.is_mate()) {
                    assert!(is_mated(&play_out(&position, &line.pv)), "{fen}: {line:?}");
                    let plies = Score::MATE.get() - line.score.get().abs();
                    assert_eq!(line.pv.len(), plies as usize, "{fen}: {line:?}");
                    mates += 1;
                }
            };
            let (limits, stop) = (Limits::default().depth(depth), AtomicBool::new(false));
            let last = twin(cores).search(&position, &[], &limits.lines(lines), &stop, &mut check);
            check(&last.unwrap());
            assert!(mates > 0, "{fen}");
        }
    }
}

#[test]
fn the_beam_and_the_search_with_buildings_show_whole_mates_too() {
    let crown = Game::simplified(1).into();
    let crown = Position::from_fen(&crown, "7k/R7/1R6/8/8/8/8/K7 w 0/0").unwrap();
    let captures = position("r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -");
    for (start, level) in [(crown, Level::Sharp), (captures, Level::Beam)] {
        let (history, stop) = (History::new(start.clone()), AtomicBool::new(false));
        let mut mates = 0;
        let check = |analysis: &Analysis| {
            for line in analysis.lines.iter().filter(|line| line.score.is_mate()) {
                assert!(line.ends_in_mate(&start), "{line:?}");
                mates += 1;
            }
        };
        twin(1).choose(level, &history, None, &stop, check).unwrap();
        assert!(mates > 0, "{level}");
    }
}

#[test]
fn depths_after_a_short_mate_cost_almost_nothing() {
    for fen in [
        "8/4Q3/p7/k2K4/8/8/2R5/8 w - -",
        "r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -",
        "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -",
        "8/8/p7/k1QK4/8/8/2R5/8 b - -",
    ] {
        let limits = Limits::default().nodes(100_000);
        let mut engine = twin(1);
        let found = search(&mut engine, &position(fen), &[], limits);
        assert_eq!(found.depth, crate::engine::MAX_DEPTH, "{fen}");
        assert!(found.score().unwrap().is_mate(), "{fen}");
    }
}

#[test]
fn a_search_cut_short_never_says_that_a_sound_position_is_lost() {
    // The capture comes first in the order, and is mated.
    let position = position("4r1k1/5ppp/8/3p4/8/8/5PPP/3R2K1 w - -");
    let mut engine = twin(1);
    for nodes in 1..60 {
        let limits = Limits::default().nodes(nodes);
        let some = ["Rxd5", "h3", "g3"].map(|text| position.parse_move(text).unwrap());
        let found = search(&mut engine, &position, &[], limits.among(some.into()));
        assert!(!found.score().is_some_and(Score::is_mate), "{found:?}");
    }
}
