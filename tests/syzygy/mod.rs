//! `--syzygy`.

mod playing;
mod reading;

use std::fs;

use serde_json::Value;

use crate::binary::{PATH, Run, python, run, shared_data};
use crate::play::play;
use crate::uci::gui::{Gui, word_after};

const QUEEN_AGAINST_ROOK: &str = "8/8/3rk3/8/8/8/8/2Q1K3 w";

fn search(tables: &str, fen: &str) -> Run {
    run(
        &[
            "search", "--json", "--depth", "5", "--syzygy", tables, "--fen", fen,
        ],
        "",
    )
}

/// A folder with some of the public tables, which a test may damage.
fn copies(is_wanted: impl Fn(&str) -> bool) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(shared_data("syzygy")).unwrap().flatten() {
        if is_wanted(entry.file_name().to_str().unwrap()) {
            let bytes = fs::read(entry.path()).unwrap();
            fs::write(folder.path().join(entry.file_name()), bytes).unwrap();
        }
    }
    folder
}

fn answer(fen: &str) -> Value {
    search(&shared_data("syzygy"), fen)
        .exits(0)
        .json()
        .remove(0)
}

#[test]
fn a_folder_without_sound_tables_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || {
        search(folder.path().to_str().unwrap(), QUEEN_AGAINST_ROOK)
            .exits(2)
            .stderr
    };
    assert!(refusal().contains("holds no Syzygy table"));
    fs::write(folder.path().join("KQvK.rtbw"), [0; 80]).unwrap();
    assert!(
        refusal().contains("KQvK.rtbw: the table is damaged"),
        "{}",
        refusal()
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_a_table_in_which_any_damage_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(shared_data("syzygy/KQvKR.rtbz")).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
    for bytes in [
        whole[..whole.len() - 64].to_vec(),
        whole[..1000].to_vec(),
        flipped(9),
        flipped(whole.len() / 2),
    ] {
        fs::write(folder.path().join("KQvKR.rtbz"), bytes).unwrap();
        let refused = search(folder.path().to_str().unwrap(), QUEEN_AGAINST_ROOK).exits(2);
        assert!(refused.stderr.contains("damaged"), "{refused:?}");
    }
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_tables_that_beat_a_perfect_defence() {
    let tables = shared_data("syzygy");
    assert_eq!(
        python("tests/endings.py", &[PATH, "queen_against_rook", &tables]),
        "1-0\n"
    );
    assert_eq!(
        python("tests/endings.py", &[PATH, "with_tables", &tables]),
        "ok\n"
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_answer_at_the_root_and_in_the_tree_and_say_so() {
    assert_eq!(answer(QUEEN_AGAINST_ROOK)["source"], "tablebase");
    // Five men, and taking the knight leaves a queen against a rook.
    let above = answer("8/8/3rk3/8/8/8/2n5/2Q1K3 w");
    assert!(
        above["source"] == "tablebase" && above["table_hits"].as_u64() > Some(0),
        "{above}"
    );
    assert!(
        above["best"] == "c1c2" && above["score"].as_i64() > Some(19_000),
        "{above}"
    );
    let game = play(
        &[
            "--syzygy",
            &shared_data("syzygy"),
            "--colour",
            "black",
            "--fen",
            QUEEN_AGAINST_ROOK,
        ],
        "",
    );
    assert!(game.stdout.contains("by the endgame tables"), "{game:?}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_a_gui_can_drop_and_take_again() {
    let (mut gui, tables) = (Gui::start(), shared_data("syzygy"));
    for (path, is_used) in [
        (tables.as_str(), true),
        ("<empty>", false),
        (&tables, true),
        ("./none/", false),
    ] {
        gui.send(&format!(
            "setoption name SyzygyPath value {path}\nposition fen {QUEEN_AGAINST_ROOK}"
        ));
        let heard = gui.ask("go depth 3", "bestmove");
        assert_eq!(
            word_after("cp", &heard).parse::<i32>().unwrap() > 19_000,
            is_used,
            "{heard:#?}"
        );
        assert_eq!(
            heard.iter().any(|line| line.contains(" tbhits ")),
            is_used,
            "{heard:#?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_among_which_a_gap_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (added, missing) in [("KRvK.rtbw", "KRvK.rtbz"), ("KQvKR.rtbw", "KQvK.rtbw")] {
        fs::copy(
            shared_data(&format!("syzygy/{added}")),
            folder.path().join(added),
        )
        .unwrap();
        let warned = search(folder.path().to_str().unwrap(), QUEEN_AGAINST_ROOK).exits(0);
        assert!(
            warned.stderr.contains(&format!("lack {missing}")),
            "{warned:?}"
        );
    }
    assert!(
        !search(&shared_data("syzygy"), QUEEN_AGAINST_ROOK)
            .stderr
            .contains("warning")
    );
}
