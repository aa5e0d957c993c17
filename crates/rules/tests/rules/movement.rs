use cellchess_rules::{Game, Position, naive};

use crate::{START, chess, chess960};

fn perft(position: &Position, depth: u8) -> usize {
    let moves = position.legal_moves();
    match depth {
        1 => moves.len(),
        _ => moves
            .iter()
            .map(|&mv| perft(&position.after(mv), depth - 1))
            .sum(),
    }
}

#[test]
fn well_known_perft_counts() {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_eq!(perft(&chess(START), 5), 4_865_609);
    assert_eq!(perft(&chess(kiwipete), 4), 4_085_603);
    assert_eq!(
        perft(&chess("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"), 5),
        674_624
    );
    assert_eq!(
        perft(
            &chess("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -"),
            1
        ),
        218
    );
}

#[test]
fn a_rook_that_shields_its_king_cannot_castle() {
    for (fen, castles) in [
        ("4k3/8/8/8/8/8/8/rRK5 w B -", false),
        ("4k3/8/8/8/8/8/8/nRK5 w B -", true),
    ] {
        let position = chess960(fen);
        for moves in [position.legal_moves(), naive::legal_moves(&position)] {
            assert_eq!(moves.iter().any(|mv| mv.is_castling()), castles, "{fen}");
        }
    }
}

/// The bits with which a piece of this movement moves and captures.
pub fn movement(betza: &str) -> Result<[u16; 2], String> {
    let game = Game::from_rule_file(&format!(
        "name = 'x'\nsize = 6\nstart = 'k5/6/6/6/6/K5'\nwin = 'capture-all'\n\
         pieces.k.moves = 'K'\npieces.a.moves = '{betza}'"
    ))
    .map_err(|error| error.to_string())?;
    let piece = game
        .kinds()
        .map(|kind| game.piece(kind))
        .find(|piece| piece.letter() == 'a')
        .unwrap();
    Ok([piece.moves().bits(), piece.captures().bits()])
}

#[test]
fn betza_sets_the_documented_bits() {
    for (betza, moves, captures) in [
        ("fmWfcF", 0b1, 0b10),
        ("K", 0b11111, 0b11111),
        ("mRcB", 0b10101 << 5, 0b01010 << 5),
        ("mfRcsW", 1 << 5, 0b100),
        ("mfNcfhN", 0b0001 << 10, 0b0011 << 10),
        ("msNcvN", 0b0110 << 10, 0b1001 << 10),
        ("mbsNcbhN", 0b0100 << 10, 0b1100 << 10),
        ("mfsWcbK", 0b00101, 0b11000),
    ] {
        assert_eq!(movement(betza), Ok([moves, captures]), "{betza}");
    }
}

#[test]
fn what_the_fabric_cannot_do_is_refused_by_name() {
    for (betza, cause) in [
        ("pR", "'p'"),
        ("A", "'A'"),
        ("R4", "'4'"),
        ("Rf", "end"),
        ("", "end"),
        ("hN", "\"h\""),
    ] {
        let error = movement(betza).unwrap_err();
        assert!(error.contains(cause), "{betza}: {error}");
    }
}
