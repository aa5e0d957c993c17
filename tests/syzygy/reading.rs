//! The files themselves: what they hold, and bad ones.

use std::fs;
use std::path::Path;

use cellchess_rules::{Game, Position};
use cellchess_syzygy::Tables;

use super::{QUEEN_AGAINST_ROOK, copies, search};
use crate::binary::{python, shared_data};
use crate::uci::gui::{Gui, word_after};

fn position(fen: &str) -> Position {
    Position::from_fen(&Game::chess().into(), fen).unwrap()
}

#[test]
#[ignore = "needs python-chess and ../shared/data"]
fn shared_data_has_tables_that_read_as_python_chess_reads_them() {
    let folder = shared_data("syzygy");
    let tables = Tables::open(Path::new(&folder)).unwrap();
    let truth = python("tests/syzygy/truth.py", &[&folder]);
    assert!(truth.lines().count() > 4000);
    for line in truth.lines() {
        let position = position(line.split(';').next().unwrap());
        let wdl = tables.wdl(&position).unwrap();
        let plies = tables.dtz(&position, wdl).unwrap().plies as i32;
        let (fen, wdl) = (position.fen(), wdl as i32 - 2);
        assert_eq!(format!("{fen};{wdl};{}", plies * wdl.signum()), line);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_are_refused_under_another_name() {
    let queen = fs::read(shared_data("syzygy/KQvK.rtbw")).unwrap();
    let zeros = [&queen[..4], &[0; 6412]].concat();
    for (name, bytes) in [("KRvK.rtbw", queen), ("KQRvKQR.rtbw", zeros)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        let refused = search(folder.path().to_str().unwrap(), QUEEN_AGAINST_ROOK).exits(2);
        let cause = format!("{name}: the table is damaged: its men are not those of its name");
        assert!(refused.stderr.contains(&cause), "{refused:?}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_a_table_that_is_cut_short_in_a_game_which_goes_on() {
    let (mut gui, folder) = (Gui::start(), copies(|_| true));
    let path = folder.path().display();
    gui.best_move(&format!(
        "setoption name SyzygyPath value {path}\nposition fen {QUEEN_AGAINST_ROOK}\ngo depth 3"
    ));
    let table = fs::File::create(folder.path().join("KQvKR.rtbw")).unwrap();
    table.set_len(100).unwrap();
    let heard = gui.ask("go depth 3", "bestmove");
    let names_it = |line: &String| line.contains("KQvKR.rtbw: the table is damaged");
    assert!(heard.iter().any(names_it), "{heard:#?}");
    assert_eq!(word_after("depth", &heard), "3");
    let best = position(QUEEN_AGAINST_ROOK).parse_move(word_after("bestmove", &heard));
    assert!(best.is_ok(), "{heard:#?}");
}

/// Damage after opening gets past the checksum, as any does in a table of six men.
#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_in_which_no_damage_brings_a_panic() {
    let (mut random, mut faults) = (fastrand::Rng::with_seed(3), 0);
    let folder = copies(|name| name.starts_with("KPvK.") || name.starts_with("KRvK."));
    for (name, fen) in [
        ("KPvK.rtbw", "8/3k4/1P6/2K5/8/8/8/8 b"),
        ("KPvK.rtbz", "8/3k4/1P6/2K5/8/8/8/8 b"),
        ("KRvK.rtbz", "8/8/8/3k4/8/8/8/KR6 w"),
    ] {
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        for _ in 0..300 {
            let (tables, mut bytes) = (Tables::open(folder.path()).unwrap(), whole.clone());
            for _ in 0..random.usize(1..20) {
                let reach = whole.len() >> random.usize(..8);
                bytes[random.usize(..reach)] = random.u8(..);
            }
            fs::write(&path, bytes).unwrap();
            let position = position(fen);
            let dtz = tables.wdl(&position).map(|it| tables.dtz(&position, it));
            let named = tables.take_faults();
            assert_eq!(dtz.flatten().is_none(), !named.is_empty());
            faults += named.iter().filter(|it| it.path == path).count();
            fs::write(&path, &whole).unwrap();
        }
    }
    assert!(faults > 300, "{faults}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_has_tables_that_answer_beside_a_missing_folder() {
    let folders = std::env::join_paths(["no-such-folder", &shared_data("syzygy")]).unwrap();
    let found = search(folders.to_str().unwrap(), QUEEN_AGAINST_ROOK).exits(0);
    assert_eq!(found.json()[0]["source"], "tablebase");
    assert!(found.stderr.contains("no-such-folder"), "{found:?}");
}
