//! Castling, the double step and en passant, in games that change chess.

use std::sync::Arc;

use cellchess_rules::{Game, Position, naive};

fn changed(edits: &[Edit]) -> Result<Arc<Game>, String> {
    let edit = |rules: String, &(old, new): &Edit| {
        assert!(rules.contains(old), "{old}");
        rules.replace(old, new)
    };
    let rules = edits.iter().fold(Game::chess().rule_file(), edit);
    Game::from_rule_file(&rules)
        .map(Arc::new)
        .map_err(|error| error.to_string())
}

/// A text of the rule file, and what replaces it.
type Edit = (&'static str, &'static str);

const ARCHBISHOP: Edit = ("\"N\", value = 320", "\"BN\", value = 850");
const BEROLINA: Edit = ("fmWfcF", "fmFfcW");
const SANDWICH: Edit = ("sandwich = false", "sandwich = true");

/// Each change, and whether castling and the double step are left.
const CHANGES: [(Edit, (bool, bool)); 11] = [
    (ARCHBISHOP, (true, true)),
    (("\"N\"", "\"fhN\""), (true, true)),
    (("\"R\", value = 500", "\"RN\", value = 1200"), (true, true)),
    (("\"R\", value = 500", "\"W\", value = 50"), (true, true)),
    (("\"K\"", "\"KN\""), (true, true)),
    (("\"K\"", "\"Q\""), (true, true)),
    (("checkmate", "crown"), (true, true)),
    (
        (
            "/8/8/8/8/PPPPPPPP/RNBQKBNR",
            "/8/3*4/*7/1*6/PPPPPPPP/R*BQK2R",
        ),
        (true, true),
    ),
    (BEROLINA, (true, false)),
    (SANDWICH, (false, true)),
    (("checkmate", "capture-all"), (false, true)),
];

#[test]
fn each_is_kept_where_it_can_be_and_agrees_with_the_naive_scan() {
    for (edit, kept) in CHANGES {
        let game = changed(&[edit]).unwrap();
        assert_eq!(
            (game.has_castling(), game.has_double_step()),
            kept,
            "{edit:?}"
        );
        assert!(!game.is_chess());
        assert_eq!(game.warning().is_some(), kept != (true, true));
        assert_eq!(Game::from_rule_file(&game.rule_file()).unwrap(), *game);
        let (mut random, mut seen) = (fastrand::Rng::with_seed(1), (false, false));
        for _ in 0..60 {
            let mut position = Position::start(&game);
            for _ in 0..70 {
                let mut moves = position.legal_moves();
                moves.sort();
                assert_eq!(moves, naive::legal_moves(&position), "{position:?}");
                assert_eq!(
                    Position::from_fen(&game, &position.fen()).unwrap(),
                    position
                );
                let castling = moves.iter().copied().find(|mv| mv.is_castling());
                seen = (
                    seen.0 || castling.is_some(),
                    seen.1 || position.en_passant().is_some(),
                );
                let Some(mv) = castling.or(random.choice(moves)) else {
                    break;
                };
                for text in [position.san(mv), position.uci(mv)] {
                    assert_eq!(position.parse_move(&text), Ok(mv), "{position:?}");
                }
                position = position.after(mv);
            }
        }
        assert_eq!(seen, kept, "{edit:?}");
    }
}

#[test]
fn a_rook_that_is_no_longer_the_fourth_dearest_still_castles() {
    let game = changed(&[ARCHBISHOP]).unwrap();
    let position = Position::from_fen(&game, "4k3/8/8/8/8/8/8/N3K2R w KQ").unwrap();
    let after = position.after(position.parse_move("O-O").unwrap());
    assert_eq!(after.fen(), "4k3/8/8/8/8/8/8/N4RK1 b - - 1 1");
    assert!(position.parse_move("O-O-O").is_err());
}

#[test]
fn the_rules_say_what_is_left_and_a_game_with_none_is_refused() {
    let explained = changed(&[BEROLINA]).unwrap().explanation();
    assert!(explained.contains("Castling is allowed. There is no double step"));
    assert!(
        changed(&[BEROLINA, SANDWICH])
            .unwrap_err()
            .starts_with("line 6: castling needs")
    );
}

#[test]
fn a_list_gets_just_the_moves_that_it_names_or_is_refused() {
    const BOTH: &str = r#"["double-step", "en-passant"]"#;
    for (list, edit, wanted) in [
        (r#"["castling"]"#, ARCHBISHOP, Ok((true, false))),
        (r#"["castling"]"#, BEROLINA, Ok((true, false))),
        (BOTH, SANDWICH, Ok((false, true))),
        ("[]", SANDWICH, Ok((false, false))),
        (
            BOTH,
            BEROLINA,
            Err("line 6: the double step and en passant need"),
        ),
        (r#"["castling"]"#, SANDWICH, Err("line 6: castling needs")),
        (
            r#"["double-step"]"#,
            ARCHBISHOP,
            Err("line 6: the fabric cannot"),
        ),
        (r#"["drops"]"#, ARCHBISHOP, Err("line 6: special_moves has")),
        ("true", ARCHBISHOP, Err("line 6: special_moves is")),
    ] {
        match (changed(&[("\"chess\"", list), edit]), wanted) {
            (Ok(game), Ok(kept)) => {
                assert_eq!((game.has_castling(), game.has_double_step()), kept);
                assert_eq!(game.warning(), None);
                assert_eq!(Game::from_rule_file(&game.rule_file()).unwrap(), *game);
            }
            (Err(cause), Err(start)) => assert!(cause.starts_with(start), "{cause}"),
            other => panic!("{list}: {other:?}"),
        }
    }
    assert!(!changed(&[("\"chess\"", BOTH)]).unwrap().is_chess());
}
