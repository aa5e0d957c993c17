use cellchess_rules::Score;

use crate::{START, chess, chess960};

const BUSY: &str = "r3k2r/1P6/8/3pP3/8/5N2/1p6/RN2KB1R w KQkq d6";

#[test]
fn moves_are_read_as_people_write_them() {
    for (fen, texts, san) in [
        (
            START,
            &["e4", "e2e4", "e2-e4", "E2E4", "E4", "Pe4", " e4!? "][..],
            "e4",
        ),
        (
            START,
            &["Nf3", "nf3", "NF3", "Ngf3", "Ng1-f3", "♘f3", "g1f3"],
            "Nf3",
        ),
        (START, &["b4", "B4", "B2B4"], "b4"),
        (
            BUSY,
            &["exd6", "ed6", "exd6 e.p.", "exd6ep", "e5:d6"],
            "exd6",
        ),
        (BUSY, &["bxa8=Q+", "bxa8Q", "b7a8q", "ba8(Q)"], "bxa8=Q+"),
        (BUSY, &["b8=B", "b7b8b"], "b8=B"),
        (BUSY, &["Bc4", "bc4"], "Bc4"),
        (BUSY, &["Nbd2", "N1d2", "b1d2"], "Nbd2"),
        (
            "4k3/8/8/8/8/8/8/R3K2R w KQ",
            &["O-O", "0-0", "o-o", "OO", "O–O", "e1g1", "e1h1"],
            "O-O",
        ),
        (
            "4k3/8/8/8/8/8/8/R3K2R w KQ",
            &["O-O-O", "0-0-0", "e1c1", "e1a1"],
            "O-O-O",
        ),
        ("4k3/8/8/8/8/2p5/1P1B4/4K3 w", &["bxc3"], "bxc3"),
        ("4k3/8/8/8/8/2p5/1P1B4/4K3 w", &["Bxc3"], "Bxc3"),
        ("6k1/8/8/8/8/Q7/8/Q1Q4K w", &["a1b2"], "Qa1b2"),
        ("4r1k1/8/8/8/8/8/4N3/1N2K3 w", &["Nc3"], "Nc3"),
    ] {
        let position = chess(fen);
        for text in texts {
            assert_eq!(
                position.san(position.parse_move(text).expect(text)),
                san,
                "{text}"
            );
        }
    }
}

#[test]
fn uci_castling_is_king_takes_rook_only_in_chess960() {
    let fen = "4k3/8/8/8/8/8/8/R3K2R w KQ";
    for (position, uci) in [(chess(fen), "e1g1"), (chess960(fen), "e1h1")] {
        assert_eq!(position.uci(position.parse_move("O-O").unwrap()), uci);
    }
}

#[test]
fn a_refused_move_gets_its_reason() {
    for (fen, text, reason) in [
        (START, "hello", "is not a move"),
        (START, "\u{1b}[2J", "\"\\u{1b}[2J\" is not a move"),
        (START, "e5", "the pawn on e2 cannot move to e5"),
        (START, "e3e4", "there is no piece on e3"),
        (
            START,
            "e7e5",
            "the pawn on e7 is Black's, and it is White's move",
        ),
        (START, "Bc4", "the pawn on e2 is in the way"),
        (START, "Nd2", "the pawn on d2 is White's own"),
        (START, "Nd4", "no knight of White's can move to d4"),
        (START, "exd3", "the pawn on e2 has nothing to capture on d3"),
        (START, "O-O", "the bishop on f1 is in the way"),
        (START, "e4=Q", "does not promote"),
        (BUSY, "Qd4", "White has no queen"),
        (BUSY, "Nd2", "write Nbd2 or Nfd2"),
        (BUSY, "b8", "write b8=Q+ or b8=R+ or b8=B or b8=N"),
        (BUSY, "b8=K", "no piece promotes to a king"),
        (
            "4k3/8/8/4p3/4P3/8/8/4K3 w",
            "e5",
            "the pawn on e4 is blocked",
        ),
        (
            "4r1k1/8/8/8/8/8/4N3/4K3 w",
            "Nc3",
            "puts the king in check from the rook on e8",
        ),
        (
            "4r1k1/8/8/8/8/8/P7/4K2R w K",
            "a3",
            "leaves the king in check from the rook on e8",
        ),
        (
            "4r1k1/8/8/8/8/8/8/4K2R w K",
            "O-O",
            "a king in check cannot castle",
        ),
        (
            "5rk1/8/8/8/8/8/8/4K2R w K",
            "e1g1",
            "the king's path is attacked on f1",
        ),
        (
            "6k1/8/8/8/8/8/8/4K2R w -",
            "O-O",
            "White has no right to castle",
        ),
    ] {
        let error = chess(fen).parse_move(text).expect_err(text).to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn any_text_is_a_legal_move_or_an_error() {
    let (position, mut random) = (chess(BUSY), fastrand::Rng::with_seed(1));
    let (legal, letters) = (
        position.legal_moves(),
        Vec::from_iter("abdeh12368NBKQO0-x=+é♘ ".chars()),
    );
    let mut accepted = 0;
    for _ in 0..100_000 {
        let text: String = (0..random.usize(..6))
            .flat_map(|_| random.choice(&letters))
            .collect();
        if let Ok(mv) = position.parse_move(&text) {
            assert!(legal.contains(&mv), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn scores_are_pawns_or_moves_to_mate() {
    let scores = [
        Score::new(35),
        Score::new(-120),
        -Score::mated_at(1),
        -Score::mated_at(5),
        Score::mated_at(4),
    ];
    assert_eq!(
        scores.map(|score| score.to_string()),
        ["+0.35", "-1.20", "#1", "#3", "#-2"]
    );
}
