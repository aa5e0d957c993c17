//! `--book`.

use crate::binary::{PATH, python, run, shared_data};
use crate::play::play;
use crate::uci::gui::Gui;

#[test]
fn a_book_that_cannot_be_read_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.bin").display().to_string();
    assert!(
        play(&["--book", &path], "")
            .exits(2)
            .stderr
            .contains("cut.bin")
    );
    std::fs::write(&path, [0xff; 40]).unwrap();
    let refused = run(&["search", "--book", &path], "").exits(2);
    assert!(
        refused.stderr.contains("cut.bin") && refused.stderr.contains("cut short"),
        "{refused:?}"
    );
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_a_book_that_reads_as_python_chess_reads_it() {
    let book = shared_data("books/performance.bin");
    assert_eq!(python("tests/book.py", &[PATH, &book]), "ok\n");
    let game = play(&["--book", &book], "e4\n").exits(0);
    assert!(game.stdout.contains("(from the book)"), "{game:?}");
}

/// Writes a book of these moves, each by python-chess's key of the position before it.
const WRITE_BOOK: &str = r#"
import chess, chess.polyglot, struct, sys
entries = []
for line in sys.argv[2:]:
    board = chess.Board()
    *before, last = line.split()
    for move in before:
        board.push_uci(move)
    move = chess.Move.from_uci(last)
    entries.append((chess.polyglot.zobrist_hash(board), move.from_square << 6 | move.to_square))
with open(sys.argv[1], "wb") as book:
    book.writelines(struct.pack(">QHHI", *entry, 1, 0) for entry in sorted(entries))
"#;

#[test]
#[ignore = "needs python-chess"]
fn a_book_is_followed_past_a_pinned_en_passant_and_left_before_a_repetition() {
    let pinned = "e2e4 e7e5 d2d4 e5d4 e4e5 d8e7 a2a3 d7d5";
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let written = std::process::Command::new("python3")
        .args([
            "-c",
            WRITE_BOOK,
            path,
            &format!("{pinned} h2h3"),
            shuffle,
            "g1f3",
        ])
        .status();
    assert!(written.unwrap().success());

    let mut gui = Gui::start();
    gui.send(&format!(
        "setoption name OwnBook value true\nsetoption name BookFile value {path}"
    ));
    let mut is_in_book = |moves: &str| {
        let heard = gui.ask(
            &format!("position startpos moves {moves}\ngo depth 2"),
            "bestmove",
        );
        heard.iter().any(|line| line.contains("from the book"))
    };
    assert!(is_in_book("") && is_in_book(pinned));
    assert!(!is_in_book(shuffle) && !is_in_book(&format!("{shuffle} g1f3 g8f6 f3g1")));
}
