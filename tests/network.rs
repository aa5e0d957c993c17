//! Choosing an evaluator, network files, and `cellchess train`.

use std::path::Path;

use serde_json::Value;

use crate::binary::{Run, cellchess, run};

const NARROW: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../crates/evaluation/networks/chess-32.cellnet"
);
const RELEASED: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../tests/released/d9a4816/chess-32.cellnet"
);
const MIDDLEGAME: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn eval(options: &[&str]) -> Value {
    let answer = run(&[&["eval", "--json"], options].concat(), "")
        .exits(0)
        .json()
        .remove(0);
    let sum = |values: Vec<&Value>| values.iter().map(|it| it.as_i64().unwrap()).sum::<i64>();
    for field in ["leaves", "cells"] {
        let values = Vec::from_iter(answer[field].as_array().unwrap());
        assert_eq!(values.len(), 64);
        assert_eq!(answer["score"], sum(values), "{field}");
    }
    let terms = answer["terms"].as_object().unwrap();
    assert_eq!(terms.len(), 8);
    assert_eq!(answer["score"], sum(terms.values().collect()));
    answer
}

#[test]
fn chess_has_a_network_unless_terms_are_asked_for() {
    let with = |options: &[&str]| eval(&[&["--fen", MIDDLEGAME], options].concat());
    let (network, terms) = (with(&[]), with(&["--evaluation", "terms"]));
    assert_eq!(network, with(&["--evaluation", "network"]));
    assert_eq!(terms["leaves"], terms["cells"]);
    assert_ne!(network["leaves"], network["cells"]);
    assert!(terms["terms"]["range"] != 0 && network["terms"]["range"] == 0);
    // A narrow network scores the same on wide cores.
    let narrow = with(&["--neurons", "32"]);
    assert_eq!(narrow["cells"], with(&["--network", NARROW])["cells"]);
    assert_ne!(narrow["cells"], network["cells"]);
}

#[test]
fn a_network_of_version_1_plays_and_is_refused_by_a_fabric_that_is_too_narrow() {
    let fen = "q3k3/8/8/3N4/8/8/4P2P/4K3 w";
    let search = [
        "search",
        "--json",
        "--depth",
        "6",
        "--fen",
        fen,
        "--network",
        RELEASED,
    ];
    assert_eq!(run(&search, "").exits(0).json()[0]["best"], "d5c7");
    let refused = run(&["eval", "--network", RELEASED, "--neurons", "64"], "").exits(2);
    assert!(refused.stderr.contains("256"), "{refused:?}");
}

#[test]
fn a_game_with_no_network_has_terms_or_the_linear_term() {
    let gambit = ["--game", "simplified", "--fen", "4k3/8/8/8/8/8/3PP3/R3K3 w"];
    let terms = eval(&gambit);
    let linear = eval(&[&gambit[..], &["--evaluation", "network"]].concat());
    assert_eq!(terms["leaves"], terms["cells"]);
    assert_eq!(linear["leaves"][0], linear["score"]);
    for term in ["material", "placement"] {
        assert_eq!(linear["terms"][term], terms["terms"][term]);
    }
}

#[test]
fn a_board_full_of_queens_adds_up_too() {
    let fen = "7k/6pp/QQQQQQ1B/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/KQQQQQQQ b";
    for evaluation in ["terms", "network"] {
        let answer = eval(&["--fen", fen, "--evaluation", evaluation]);
        assert!(answer["score"].as_i64() > Some(if evaluation == "terms" { 32_767 } else { 5000 }));
    }
}

#[test]
fn being_in_check_counts_among_the_terms() {
    for (fen, sign) in [
        ("r3k3/pp6/8/8/8/8/PP6/K3R3 b", 1),
        ("k3r3/pp6/8/8/8/8/PP6/R3K3 w", -1),
    ] {
        let check = &eval(&["--fen", fen, "--evaluation", "terms"])["terms"]["check"];
        assert!(sign * check.as_i64().unwrap() >= 20, "{check}");
    }
}

#[test]
fn a_queen_or_a_rook_mates_a_lone_king() {
    for fen in [
        "8/8/8/4k3/8/8/8/1Q2K3 w",
        "8/8/8/4k3/8/8/8/R3K3 w",
        "r3k3/8/8/8/4K3/8/8/8 b",
    ] {
        let mut moves = String::new();
        let mut gui = crate::uci::gui::Gui::start();
        let mated = (0..100).any(|_| {
            let heard = gui.ask(
                &format!("position fen {fen} moves {moves}\ngo nodes 60000"),
                "bestmove",
            );
            moves += &format!(" {}", heard.last().unwrap().split(' ').nth(1).unwrap());
            heard.iter().any(|line| line.contains("score mate 1 "))
        });
        assert!(mated, "{fen}: {moves}");
    }
}

#[test]
fn a_file_that_is_cut_damaged_or_foreign_is_refused_by_name() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), std::fs::read(NARROW).unwrap());
    let mut damaged = whole.clone();
    damaged[5000] ^= 1;
    for (name, bytes, game, cause) in [
        ("cut", &whole[..9000], "chess", "cut short"),
        ("damaged", &damaged, "chess", "damaged"),
        ("notes", b"1. e4 e5", "chess", "not a cellchess network"),
        ("foreign", &whole, "gambit", "trained for"),
    ] {
        let path = folder.path().join(name).display().to_string();
        std::fs::write(&path, bytes).unwrap();
        let refused = run(&["eval", "--game", game, "--network", &path], "").exits(2);
        assert!(
            refused.stderr.contains(&path) && refused.stderr.contains(cause),
            "{refused:?}"
        );
        let said = run(
            &["uci", "--game", game],
            format!("setoption name EvalFile value {path}\n"),
        );
        assert!(
            said.stdout.contains(&path) && said.stdout.contains(cause),
            "{said:?}"
        );
    }
    let wide = NARROW.replace("32.", "64.");
    let refused = run(&["eval", "--neurons", "32", "--network", &wide], "").exits(2);
    assert!(refused.stderr.contains("64 neurons"));
    run(&["eval", "--evaluation", "terms", "--network", NARROW], "").exits(2);
}

#[test]
fn a_gui_chooses_the_evaluation_as_the_command_line_does() {
    let nodes = |arguments: &[&str], option: &str| {
        let input = format!("uci\n{option}\nposition fen {MIDDLEGAME}\ngo depth 5\n");
        let said = run(&[&["uci"], arguments].concat(), input).exits(0).stdout;
        assert!(said.contains("option name Evaluation type combo"));
        said.lines()
            .find(|it| it.contains("fabric_nodes"))
            .unwrap()
            .to_owned()
    };
    let terms = nodes(&[], "setoption name Evaluation value terms");
    let narrow = nodes(&[], &format!("setoption name EvalFile value {NARROW}"));
    let usual = nodes(&[], "setoption name EvalFile value <empty>");
    assert_eq!(terms, nodes(&["--evaluation", "terms"], ""));
    assert_eq!(narrow, nodes(&["--network", NARROW], ""));
    assert!(usual != terms && usual != narrow);
}

/// In a home of its own, since a trained network is kept there.
fn run_in(home: &Path, arguments: &[&str], input: &str) -> Run {
    let mut command = cellchess(arguments);
    command
        .current_dir(home)
        .env("HOME", home)
        .env_remove("XDG_DATA_HOME");
    Run::from(command.write_stdin(input).output().unwrap())
}

#[test]
#[cfg(unix)]
fn a_game_is_played_with_the_network_that_was_trained_for_it() {
    let home = tempfile::tempdir().unwrap();
    let on_gambit = |seed, arguments: &[&str], input| {
        let arguments = [&["--game", "gambit", "--seed", seed], arguments].concat();
        run_in(home.path(), &arguments, input).exits(0)
    };
    let before = on_gambit("3", &["eval", "--json"], "").json();
    let trained = on_gambit(
        "3",
        &["train", "--out", "net", "--minutes", "0.02", "--json"],
        "",
    );
    let result = trained.json().remove(0);
    assert!(result["positions"].as_u64() > Some(100) && result["loss"].as_f64() > Some(0.0));
    assert!((0.0..=1.0).contains(&result["score"].as_f64().unwrap()));
    assert!(trained.stderr.contains("%, ") && !home.path().join("net.training").exists());

    let after = on_gambit("3", &["eval", "--json"], "").json();
    assert_ne!(after, before);
    assert_eq!(
        after,
        on_gambit("3", &["eval", "--json", "--network", "net"], "").json()
    );
    assert_eq!(
        before,
        on_gambit("3", &["eval", "--json", "--evaluation", "terms"], "").json()
    );
    assert!(
        on_gambit("3", &["play"], "quit\n")
            .stderr
            .contains("trained for")
    );
    assert!(
        !on_gambit("4", &["play"], "quit\n")
            .stderr
            .contains("trained for")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_network_that_has_beaten_the_kept_one_replaces_it() {
    use cellchess_evaluation::Network;
    use cellchess_rules::Game;

    const RULES: &str = "name = 'Race'\nsize = 6\nstart = 'pppppp/6/6/6/6/PPPPPP'\n\
                         win = 'far-rank'\n[pieces]\np = { moves = 'fmWfF' }";
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("race.toml"), RULES).unwrap();
    let train = |options: &str| {
        let line = format!("train --game race.toml --positions 1000 --epochs 1 {options}");
        run_in(home.path(), &Vec::from_iter(line.split(' ')), "")
    };
    let read = |file: &Path| std::fs::read(home.path().join(file)).unwrap();
    train("--out good").exits(0);
    let folder = home.path().join(".local/share/cellchess/networks");
    let game = Game::from_rule_file(RULES).unwrap();
    let (kept, good) = (
        folder.join(Network::file_name(&game)),
        read("good".as_ref()),
    );
    assert!(read(&kept) == good);

    // It gives its pieces away.
    let mut wide = Network::from_bytes(&good).unwrap().parameters().clone();
    wide.weights.linear.iter_mut().for_each(|it| *it = -*it);
    let weak = Network::trained(game, wide).to_bytes();
    std::fs::write(home.path().join("weak"), &weak).unwrap();
    for options in ["--evaluation terms", "--network weak"] {
        let lost = train(&format!("--out new {options}")).exits(0);
        assert!(lost.stderr.contains("against the kept network"), "{lost:?}");
        assert!(lost.stderr.contains("add --network new") && read(&kept) == good);
    }
    train(&format!("--out {}", kept.display())).exits(2);

    std::fs::write(&kept, weak).unwrap();
    train("--out new --evaluation terms").exits(0);
    assert!(read(&kept) == read("new".as_ref()));
}

#[test]
#[cfg(unix)]
fn a_training_that_cannot_work_is_refused_at_once() {
    let home = tempfile::tempdir().unwrap();
    for (options, cause) in [
        (&["--out", "no/such/folder"][..], "cannot write"),
        (&["--out", "net", "--minutes", "nan"], "above 0"),
        (
            &["--out", "net", "--teacher", "no-such-engine"],
            "no-such-engine",
        ),
        (&["--out", "net", "--teacher", "true"], "has ended"),
        (
            &["--out", "net", "--teacher", "true", "--game", "gambit"],
            "only chess",
        ),
    ] {
        let refused = run_in(home.path(), &[&["train"], options].concat(), "").exits(2);
        assert!(refused.stderr.contains(cause), "{refused:?}");
    }
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
#[ignore = "needs Stockfish"]
fn stockfish_teaches_chess_and_is_credited() {
    let home = tempfile::tempdir().unwrap();
    let arguments = [
        "train",
        "--out",
        "net",
        "--minutes",
        "0.05",
        "--teacher",
        "stockfish",
    ];
    let trained = run_in(home.path(), &arguments, "").exits(0);
    assert!(trained.stdout.contains("by Stockfish"), "{trained:?}");
    let file = home.path().join("net").display().to_string();
    let score = &eval(&[
        "--network",
        &file,
        "--fen",
        "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w",
    ])["score"];
    assert!(score.as_i64() > Some(300), "{score}");
}
