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
        (
            "4k3/8/8/8/8/8/4R3/4K3 w",
            "Black is in check, but it is White's move",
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
        ("4k3/8/8/8/8/8/8/4K3 w – —", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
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
fn what_the_board_contradicts_is_dropped_with_a_notice() {
    let (usual, shuffled) = (Arc::new(Game::chess()), Arc::new(Game::chess960(0)));
    let small = crate::example(0);
    for (game, board, given, kept, notice) in [
        (
            &usual,
            "4k3/8/8/8/1P6/8/r7/6K1 b",
            "- b6",
            "- -",
            "square b6",
        ),
        (
            &usual,
            "4k3/8/8/8/3pP3/8/8/4K3 w",
            "- e3",
            "- -",
            "square e3",
        ),
        (
            &usual,
            "4k3/8/8/8/3pP3/8/4N3/4K3 b",
            "- e3",
            "- -",
            "square e3",
        ),
        (
            &usual,
            "4k3/8/8/8/3pN3/8/8/4K3 b",
            "- e3",
            "- -",
            "square e3",
        ),
        (
            &usual,
            "4k3/8/8/8/8/8/8/R3K3 w",
            "KQ -",
            "Q -",
            "right K is",
        ),
        (
            &usual,
            "r3k3/8/8/8/8/8/8/R2K3R w",
            "KQq -",
            "q -",
            "rights KQ are",
        ),
        (
            &shuffled,
            "4k3/8/8/8/8/8/8/4K1RR w",
            "GH -",
            "G -",
            "right H is",
        ),
        (&small, "k5/6/6/6/6/K4R w", "K -", "- -", "no castling"),
        (&small, "k5/6/6/6/6/K4R w", "- h6", "- -", "square h6"),
    ] {
        let fen = format!("{board} {given}");
        let (position, notices) = Position::from_fen_with_notices(game, &fen).expect(&fen);
        assert_eq!(position.fen(), format!("{board} {kept} 0 1"));
        assert!(
            matches!(&notices[..], [only] if only.contains(notice)),
            "{fen}: {notices:?}"
        );
    }
    // The standard names the square after every double step, whether or not a pawn can take there.
    for fen in [START, "4k3/8/8/8/4P3/8/8/4K3 b - e3"] {
        let (_, notices) = Position::from_fen_with_notices(&usual, fen).unwrap();
        assert!(notices.is_empty(), "{notices:?}");
    }
}

#[test]
fn a_position_that_no_game_reaches_is_played() {
    for (fen, moves) in [
        ("4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w", 10),
        ("4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w", 19),
        ("4k3/8/3N1N2/8/8/8/4R3/4K3 b", 2),
    ] {
        assert_eq!(chess(fen).legal_moves().len(), moves, "{fen}");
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
