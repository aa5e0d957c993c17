use std::sync::Arc;

use cellchess_rules::{Game, Move, Position, naive};
use cozy_chess::{Board, util::display_san_move};

/// Plays a seeded random game, checking what must hold in any game, and shows `visit` each move.
fn play(game: Game, seed: u64, mut visit: impl FnMut(&Position, &[Move], Move)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = Position::start(&Arc::new(game));
    // cozy-chess stops its clock at 100.
    while position.halfmove_clock() < 100 && position.move_number() <= 70 {
        let mut moves = position.legal_moves();
        moves.sort();
        assert_eq!(moves, naive::legal_moves(&position), "{position:?}");
        assert_eq!(
            position.mirrored().legal_moves().len(),
            moves.len(),
            "{position:?}"
        );
        // Equality covers the key, so this also compares the running key with a fresh one.
        assert_eq!(
            Position::from_fen(position.game(), &position.fen()).as_ref(),
            Ok(&position)
        );

        let castling = moves
            .iter()
            .copied()
            .find(|mv| mv.is_castling() && random.bool());
        let Some(mv) = castling.or(random.choice(&moves).copied()) else {
            return;
        };
        for text in [position.san(mv), position.uci(mv)] {
            assert_eq!(position.parse_move(&text), Ok(mv), "{text} in {position:?}");
        }
        visit(&position, &moves, mv);
        position = position.after(mv);
    }
}

fn cozy_move(mv: Move) -> cozy_chess::Move {
    cozy_chess::Move {
        from: cozy_chess::Square::index(mv.from().index()),
        to: cozy_chess::Square::index(mv.to().index()),
        promotion: mv
            .promotion()
            .map(|kind| cozy_chess::Piece::index(usize::from(kind.number()) - 1)),
    }
}

fn agree_with_cozy_chess(start: impl Fn(u64) -> (Game, Board)) {
    let (mut castlings, mut promotions, mut en_passants) = (0, 0, 0);
    for seed in 0..300 {
        let (game, mut board) = start(seed);
        play(game, seed, |position, moves, mv| {
            let mut theirs = Vec::new();
            board.generate_moves(|some| {
                theirs.extend(some);
                false
            });
            assert_eq!(moves.len(), theirs.len(), "{position:?}");
            assert!(
                moves.iter().all(|&mv| theirs.contains(&cozy_move(mv))),
                "{position:?}"
            );
            assert_eq!(position.in_check(), !board.checkers().is_empty());
            assert_eq!(position.halfmove_clock(), u16::from(board.halfmove_clock()));
            let their_fen = format!("{board:#}");
            assert_eq!(
                Position::from_fen(position.game(), &their_fen).as_ref(),
                Ok(position)
            );
            // cozy-chess leaves the x out of a capture en passant.
            if position.en_passant() != Some(mv.to()) {
                assert_eq!(
                    position.san(mv),
                    display_san_move(&board, cozy_move(mv)).to_string()
                );
            }
            castlings += u32::from(mv.is_castling());
            promotions += u32::from(mv.promotion().is_some());
            en_passants += u32::from(position.en_passant().is_some());
            board.play(cozy_move(mv));
        });
    }
    assert!(
        castlings.min(promotions).min(en_passants) >= 20,
        "the games miss a special move"
    );
}

#[test]
fn chess_agrees_with_cozy_chess() {
    agree_with_cozy_chess(|_| (Game::chess(), Board::default()));
}

#[test]
fn chess960_agrees_with_cozy_chess() {
    agree_with_cozy_chess(|seed| {
        (
            Game::chess960(seed * 3),
            Board::chess960_startpos(seed as u32 * 3),
        )
    });
}

#[test]
fn chess960_starts_have_their_standard_numbers() {
    for number in 0..960 {
        let game = Arc::new(Game::chess960(960 + u64::from(number)));
        assert_eq!(
            Position::start(&game).fen(),
            Board::chess960_startpos(number).to_string()
        );
    }
}

#[test]
fn other_movements_agree_with_the_naive_scan() {
    let movements = [
        "fRsW", "mNcB", "mRcN", "fhNbR", "KN", "QN", "vRbB", "fF", "fsNbN", "mQcK", "sRfW",
    ];
    let mut plies = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rules = Game::chess960(seed).rule_file();
        rules = rules.replace("special_moves = \"chess960\"", "");
        for _ in 0..3 {
            let old = random.choice(["fmWfcF", "N", "B", "R", "Q", "K"]).unwrap();
            let new = random.choice(movements).unwrap();
            rules = rules.replace(&format!("\"{old}\""), &format!("\"{new}\""));
        }
        let game = Game::from_rule_file(&rules).unwrap();
        play(game, seed, |_, _, _| plies += 1);
    }
    assert!(plies > 10_000);
}
