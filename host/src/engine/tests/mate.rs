use cellchess_rules::{Move, Position};

use super::{is_mated, play_out, position, twin};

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
