//! Small boards, holes, the four ways to win, the sandwich rule and yellow squares.

use std::sync::Arc;

use cellchess_rules::{Game, History, Position, Score, Situation, Square, naive};

use crate::{EXAMPLES, example};

/// A game of 6x6 with a hole on f3, and pieces whose letters are also files or marks.
fn small(win: &str, sandwich: bool) -> Arc<Game> {
    let text = format!(
        r#"name = "Small"
        size = 6
        start = "rxbkcr/pppppp/6/5*/PPPPPP/RXBKCR"
        win = "{win}"
        sandwich = {sandwich}
        [pieces]
        k = {{ moves = "K", royal = true }}
        r = {{ moves = "R" }}
        x = {{ moves = "N" }}
        b = {{ moves = "mBcW" }}
        c = {{ moves = "fsW", promotes = "rx" }}
        p = {{ moves = "fmWfcF", promotes = "xbc" }}"#
    );
    Arc::new(Game::from_rule_file(&text).unwrap())
}

fn played(game: &Arc<Game>, fen: &str, moves: &str) -> History {
    let mut history = History::new(Position::from_fen(game, fen).expect(fen));
    for text in moves.split_whitespace() {
        history.play(history.position().parse_move(text).expect(text));
    }
    history
}

#[test]
fn random_games_agree_with_the_naive_scan() {
    let wins = ["checkmate", "crown", "far-rank", "capture-all"];
    let games = (wins.into_iter())
        .flat_map(|win| [small(win, false), small(win, true)])
        .chain((0..EXAMPLES.len()).map(example))
        .chain((0..8).map(|seed| Arc::new(Game::gambit(seed))));
    let mut random = fastrand::Rng::with_seed(6);
    let (mut sandwiches, mut endings) = (0, 0);
    for game in games {
        for _ in 0..12 {
            let mut position = Position::start(&game);
            for _ in 0..150 {
                let mut moves = position.legal_moves();
                moves.sort();
                assert_eq!(moves, naive::legal_moves(&position), "{position:?}");
                assert_eq!(
                    Position::from_fen(&game, &position.fen()).as_ref(),
                    Ok(&position)
                );
                let Some(&mv) = random.choice(&moves) else {
                    endings += 1;
                    break;
                };
                for text in [position.san(mv), position.uci(mv)] {
                    assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position:?}");
                }
                let next = position.after(mv);
                let cells = Vec::from_iter(Square::all().map(|square| next.piece_at(square)));
                assert_eq!(
                    cells,
                    naive::cells_after(&position, mv),
                    "{position:?} {mv:?}"
                );
                let lost = position.occupied().count_ones() - next.occupied().count_ones();
                sandwiches += u32::from(lost > position.is_capture(mv).into());
                position = next;
            }
        }
    }
    assert!(sandwiches > 30 && endings > 100, "{sandwiches} {endings}");
}

#[test]
fn each_game_ends_in_its_own_way() {
    let shuffle = "Ra2 Kf5 Ra1 Kf6 Ra2 Kf5 Ra1 Kf6";
    for (win, fen, moves, ending) in [
        ("checkmate", "3k2/6/3K2/5*/6/R5 w", "Ra6", "1-0 (checkmate)"),
        (
            "checkmate",
            "k5/6/K5/5*/6/2R3 w",
            "Rb1",
            "1/2-1/2 (stalemate)",
        ),
        (
            "checkmate",
            "k5/6/6/5*/1r4/K5 w",
            "Kxb2",
            "1/2-1/2 (insufficient material)",
        ),
        ("crown", "k5/6/6/5*/6/R4K w", "Rxa6", "1-0 (crown taken)"),
        ("crown", "k5/1K4/6/5*/6/6 w", "", ""),
        (
            "crown",
            "5k/6/6/5*/6/R4K w",
            shuffle,
            "1/2-1/2 (threefold repetition)",
        ),
        (
            "far-rank",
            "6/r5/6/5*/5P/6 b",
            "Ra1",
            "0-1 (far rank reached)",
        ),
        ("far-rank", "6/r5/6/5*/6/R5 w", "Rxa5", "1-0 (all captured)"),
        (
            "capture-all",
            "6/r5/6/5*/5P/6 b",
            "Ra1",
            "0-1 (no legal move)",
        ),
        (
            "capture-all",
            "6/r5/6/5*/6/1R4 w - - 99 70",
            "Rc1",
            "1/2-1/2 (fifty-move rule)",
        ),
    ] {
        let outcome = played(&small(win, false), fen, moves).outcome();
        assert_eq!(
            outcome.map_or(String::new(), |it| it.to_string()),
            ending,
            "{fen}"
        );
    }
}

#[test]
fn a_sandwich_lifts_along_ranks_and_files_only() {
    let fen = "2X2k/P1p3/Pp1rP1/1p3*/P5/2R2K w - - 9 1";
    let history = played(&small("crown", true), fen, "Rc4");
    assert_eq!(
        history.position().fen(),
        "2X2k/P5/P1R1P1/1p3*/P5/5K b - - 0 1"
    );
    // Walking in between two enemies is safe.
    let history = played(&small("crown", true), "5k/6/r1r3/5*/6/1R3K w", "Rb4");
    assert_eq!(history.position().occupied().count_ones(), 5);
}

#[test]
fn where_there_is_check_a_sandwich_counts_before_it_and_spares_the_king() {
    let game = small("checkmate", true);
    let is_legal = |fen, text| played(&game, fen, "").position().parse_move(text).is_ok();
    assert!(
        is_legal("5k/6/Xr4/5*/6/1KR3 w", "Rc4"),
        "it lifts the checker"
    );
    assert!(
        !is_legal("1r3k/6/Xp4/5*/6/1KR3 w", "Rc4"),
        "it lifts the king's shield"
    );
    let history = played(&game, "6/6/Xk4/5*/6/2R2K w", "Rc4");
    assert!(history.position().in_check());
}

#[test]
fn a_piece_that_lands_on_yellow_captures_and_dies() {
    let start = played(&small("crown", false), "r4k/6/6/5*/6/R4K w - - 5 1", "");
    let yellow = ["a6", "e1"].map(|name| Square::from_name(name).unwrap().bit());
    let position = start.position().clone().with_yellow(yellow[0] | yellow[1]);
    let after = |text| position.after(position.parse_move(text).unwrap());
    assert_eq!(after("Rxa6").fen(), "5k/6/6/5*/6/5K b - - 0 1");
    assert_eq!(after("Ke1").legal_moves(), []);
    assert_eq!(after("Ke1").score_without_moves(), Score::MATE);
}

#[test]
fn what_a_board_lacks_is_named() {
    let game = small("far-rank", false);
    for (text, cause) in [("f3", "f3 is a hole"), ("Rg1", "g1 is off the board")] {
        let error = Position::start(&game).parse_move(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/8 w", "6 ranks"),
        ("r5/6/6/5R/6/6 w", "f3 is a hole"),
        ("r5/6/6/*5/6/R5 w", "no hole on a3"),
        ("rR4/6/6/6/6/6 w", "already on its far rank"),
        ("6/6/6/6/6/R5 w", "Black has no piece"),
    ] {
        let error = Position::from_fen(&game, fen).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_weights_of_any_game_favour_neither_side() {
    let games = (0..EXAMPLES.len()).map(example);
    for game in games.chain([Arc::new(Game::simplified(3))]) {
        let score = |position: &Position| -> i16 {
            let (weights, situations) = (position.blend(), Situation::of_every_square(position));
            let leaf = |square: Square| {
                let (piece, situation) = (position.piece_at(square), situations[square.index()]);
                piece.map_or(0, |piece| weights.worth(piece, square))
                    + situation.map_or(0, |found| weights.bonus(piece, square.rank(), found))
            };
            Square::each(game.squares()).map(leaf).sum()
        };
        let mut random = fastrand::Rng::with_seed(2);
        let mut position = Position::start(&game);
        assert_eq!(score(&position), 0);
        for _ in 0..60 {
            assert_eq!(
                score(&position),
                -score(&position.mirrored()),
                "{position:?}"
            );
            if let Some(&mv) = random.choice(&position.legal_moves()) {
                position = position.after(mv);
            }
        }
    }
}
