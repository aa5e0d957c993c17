use std::sync::Arc;

use cellchess_rules::{Game, Position};

use crate::{START, chess, chess960};

#[test]
fn a_refused_fen_gets_its_reason() {
    let game = Arc::new(Game::chess());
    for (fen, reason) in [
        (" ", "it is empty"),
        ("8/8/8 w", "has 3"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/7/4K3 w", "rank 2 has 7 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X' on rank 1 is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move, w or b, is missing"),
        ("4k3/8/8/8/8/8/8/4K3 white", "not w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "'Z' is not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "not a square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"),
        (
            "4k3/8/8/8/8/8/8/4K3 w - - 0 1 more",
            "follows the six fields",
        ),
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "White has 2 kings"),
        ("8/8/8/8/8/8/4k3/4K3 w", "next to each other"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a pawn cannot stand on a8"),
        ("4k3/8/8/8/8/8/8/P3K3 w", "a pawn cannot stand on a1"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "White has 9 pawns"),
        ("4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w", "White has 17 pieces"),
        (
            "4k3/8/8/8/8/8/4R3/4K3 w",
            "Black is in check, but it is White's move",
        ),
        ("4k3/8/3N1N2/8/8/8/4R3/4K3 b", "3 pieces at once"),
        (
            "4k3/8/8/8/8/8/8/4K3 w - e6",
            "no pawn of Black's has just passed",
        ),
        (
            "4k3/8/8/8/4P3/8/8/4K3 w - e3",
            "no pawn of Black's has just passed",
        ),
        ("4k3/8/8/8/8/8/8/1R2K3 w B", "belongs to Chess960"),
    ] {
        let error = Position::from_fen(&game, fen).expect_err(fen).to_string();
        assert!(error.contains(reason), "{fen}: {error}");
    }
}

#[test]
fn what_cannot_be_used_is_dropped() {
    for (loose, clean) in [
        (
            "4k3/8/8/8/8/8/8/4K3 w KQkq -",
            "4k3/8/8/8/8/8/8/4K3 w - - 0 1",
        ),
        (
            "r3k3/8/8/8/8/8/8/R4K1R  b\tKQkq - 3 0 ",
            "r3k3/8/8/8/8/8/8/R4K1R b q - 3 1",
        ),
        (
            "4k3/8/8/8/4P3/8/8/4K3 b - e3",
            "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1",
        ),
        (
            "8/8/8/8/k2pP2R/8/8/4K3 b - e3",
            "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1",
        ),
        (
            "8/8/8/8/k2pP3/8/8/4K3 b - e3",
            "8/8/8/8/k2pP3/8/8/4K3 b - e3 0 1",
        ),
        (
            "r3k2r/8/8/8/8/8/8/R3K2R w HAha",
            "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1",
        ),
    ] {
        assert_eq!(chess(loose).fen(), clean);
        assert_eq!(chess(loose).key(), chess(clean).key());
    }
}

#[test]
fn an_inner_castling_rook_is_named_by_its_file() {
    let fen = "rr2k3/8/8/8/8/8/8/4K1RR w Gq - 0 1";
    assert_eq!(chess960(fen).fen(), fen);
}

#[test]
fn the_key_tells_turn_rights_and_en_passant_apart() {
    let states = ["b - -", "w - -", "b K -", "b - e3"];
    let mut keys = states.map(|state| chess(&format!("4k3/8/8/8/3pP3/8/8/4K2R {state}")).key());
    keys.sort();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_damaged_fen_is_refused_or_playable() {
    let game = Arc::new(Game::chess960(0));
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut letters: Vec<char> = START.chars().collect();
        for _ in 0..random.usize(1..4) {
            letters[random.usize(..START.len())] = random
                .choice("KkRrPpq1890/ -bHe3é\0".chars().collect::<Vec<_>>())
                .unwrap();
        }
        let Ok(position) = Position::from_fen(&game, &String::from_iter(letters)) else {
            continue;
        };
        for mv in position.legal_moves() {
            assert!(
                Position::from_fen(&game, &position.after(mv).fen()).is_ok(),
                "{position:?}"
            );
        }
        accepted += 1;
    }
    assert!(accepted > 500);
}
