use cellchess_rules::{Colour, Game, History, Outcome, Position};

use crate::{START, chess};

/// The outcome after the last of `moves`. The game must not end before it.
fn outcome(fen: &str, moves: &str) -> Option<Outcome> {
    let mut history = History::new(chess(fen));
    for text in moves.split_whitespace() {
        assert_eq!(history.outcome(), None, "before {text}");
        history.play(history.position().parse_move(text).unwrap());
    }
    history.outcome()
}

#[test]
fn stalemate() {
    assert_eq!(
        outcome("7k/8/4Q1K1/8/8/8/8/8 w", "Qf7"),
        Some(Outcome::Stalemate)
    );
}

#[test]
fn the_third_occurrence_draws() {
    assert_eq!(
        outcome(START, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2)),
        Some(Outcome::Repetition)
    );
}

#[test]
fn only_a_usable_en_passant_square_makes_a_position_different() {
    let moves = format!("e4 {}", "Kd8 Kd1 Ke8 Ke1 ".repeat(2));
    assert_eq!(
        outcome("4k3/8/8/8/8/8/4P3/4K3 w", &moves),
        Some(Outcome::Repetition)
    );
    assert_eq!(outcome("4k3/8/8/8/3p4/8/4P3/4K3 w", &moves), None);
}

#[test]
fn a_lost_castling_right_makes_a_position_different() {
    assert_eq!(
        outcome("4k3/8/8/8/8/8/8/4K2R w K", &"Rh2 Kd8 Rh1 Ke8 ".repeat(2)),
        None
    );
}

#[test]
fn the_hundredth_quiet_ply_draws_unless_it_mates() {
    let fen = "7k/8/6K1/8/8/8/1P6/R7 w - - 99 80";
    assert_eq!(outcome(fen, "Ra2"), Some(Outcome::FiftyMoves));
    assert_eq!(
        outcome(fen, "Ra8"),
        Some(Outcome::Checkmate {
            winner: Colour::White
        })
    );
    assert_eq!(outcome(fen, "b3"), None);
}

#[test]
fn material_is_insufficient_only_when_no_mate_is_possible() {
    for (rank, drawn) in [
        ("8", true),
        ("N7", true),
        ("b7", true),
        ("B1b1B3", true),
        ("Bb6", false),
        ("BB6", false),
        ("NN6", false),
        ("Nn6", false),
        ("Nb6", false),
        ("P7", false),
        ("R7", false),
    ] {
        let expected = drawn.then_some(Outcome::InsufficientMaterial);
        assert_eq!(
            outcome(&format!("4k3/8/8/8/8/{rank}/8/4K3 w"), ""),
            expected,
            "{rank}"
        );
    }
}

#[test]
fn bare_royals_draw_unless_one_can_force_a_win() {
    for (moves, fen, drawn) in [
        ("K", "k5/6/6/6/6/5K w", true),
        ("K", "k5/1K4/6/6/6/6 w", false),
        // Black must step next to the other.
        ("W", "k5/1K4/6/6/6/6 b", false),
        // They stand on squares of different colours.
        ("F", "k5/6/6/6/6/4K1 w", true),
        // Neither can take, but White runs out of moves first.
        ("fmW", "k5/5K/6/6/6/6 w", false),
    ] {
        let rules = format!(
            "name = 'Duel'\nsize = 6\nstart = 'k5/6/6/6/6/5K'\nwin = 'crown'\n\
             [pieces]\nk = {{ moves = '{moves}', royal = true }}"
        );
        let game = Game::from_rule_file(&rules).unwrap().into();
        let outcome = History::new(Position::from_fen(&game, fen).unwrap()).outcome();
        let expected = drawn.then_some(Outcome::InsufficientMaterial);
        assert_eq!(outcome, expected, "{moves} {fen}");
    }
}

#[test]
fn undo_restores_the_position() {
    let mut history = History::new(chess(START));
    let mv = history.position().parse_move("e4").unwrap();
    history.play(mv);
    assert_eq!(history.earlier(), [chess(START)]);
    assert_eq!((history.undo(), history.undo()), (Some(mv), None));
    assert_eq!(history.position(), &chess(START));
}
