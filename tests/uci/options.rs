//! The options and commands that GUIs and bots take for granted.

use std::collections::HashSet;

use super::gui::{Gui, word_after};
use crate::binary::run;

fn set(gui: &mut Gui, name: &str, value: &str) -> String {
    gui.ask(
        &format!("setoption name {name} value {value}\nisready"),
        "readyok",
    )
    .join("\n")
}

#[test]
fn every_default_and_every_game_in_the_lists_is_accepted() {
    let mut gui = Gui::start();
    let announced = gui.ask("uci", "uciok");
    for line in &announced {
        let Some((name, rest)) = line
            .strip_prefix("option name ")
            .and_then(|it| it.split_once(" type "))
        else {
            continue;
        };
        let said = set(&mut gui, name, rest.split(' ').nth(2).unwrap_or_default());
        assert!(!said.contains("error"), "{line}: {said}");
    }
    let listed = |name: &str| {
        let line = announced
            .iter()
            .find(|it| it.starts_with(&format!("option name {name} type combo")));
        Vec::from_iter(line.unwrap().split(" var ").skip(1))
    };
    assert!(listed("Device").starts_with(&["auto", "twin", "rtl"]));
    assert!(listed("UCI_Variant").contains(&"los-alamos"));
    for game in listed("UCI_Variant") {
        set(&mut gui, "UCI_Variant", game);
        let best = gui.best_move("position startpos\ngo depth 2");
        let moves = run(
            &["moves", "--json", "--game", game, "--fen", &fen(&mut gui)],
            "",
        )
        .exits(0)
        .json();
        assert!(
            moves[0]["moves"].as_array().unwrap().contains(&best.into()),
            "{game}"
        );
    }
    assert!(set(&mut gui, "UCI_Variant", "atomic").contains("must be one of chess,"));
}

fn fen(gui: &mut Gui) -> String {
    let heard = gui.ask("d", "Checkers:");
    heard
        .iter()
        .find_map(|line| line.strip_prefix("Fen: "))
        .unwrap()
        .into()
}

#[test]
fn d_eval_perft_and_bench_answer_as_the_commands_do() {
    let mut gui = Gui::start();
    let shown = gui.ask("position startpos moves e2e4 f7f6 d1h5\nd", "Checkers:");
    assert!(
        shown.contains(&" 5  . . . . . . . Q".into()) && word_after("Checkers:", &shown) == "h5",
        "{shown:#?}"
    );
    let score = run(&["eval", "--json", "--fen", &fen(&mut gui)], "").json()[0]["score"]
        .as_f64()
        .unwrap();
    let said = gui.ask("eval", "Final").pop().unwrap();
    assert!(
        said.ends_with(&format!(" {:+.2} (white side)", score / 100.0)),
        "{said}"
    );

    let counted = gui.ask("position startpos\ngo perft 3", "Nodes searched");
    assert!(counted.contains(&"e2e4: 600".into()) && word_after("searched:", &counted) == "8902");
    let nodes = run(&["bench", "--json"], "").json()[0]["nodes"].to_string();
    assert_eq!(word_after(":", &gui.ask("bench", "Nodes searched")), nodes);
    gui.ask("go perft 30\nstop", "info string stopped");
}

#[test]
fn clear_hash_makes_a_search_repeat() {
    let mut gui = Gui::start();
    let mut nodes = |first: &str| {
        word_after(
            "nodes",
            &gui.ask(&format!("{first}\ngo depth 8"), "bestmove"),
        )
        .to_owned()
    };
    let fresh = nodes("position startpos");
    assert_ne!(nodes("position startpos"), fresh);
    assert_eq!(nodes("setoption name Clear Hash"), fresh);
}

#[test]
fn threads_sets_the_cores_of_a_simulation() {
    assert!(set(&mut Gui::start(), "Threads", "3").contains("3 cores"));
}

#[test]
fn the_chances_add_up_and_follow_the_score() {
    let mut gui = Gui::start();
    set(&mut gui, "UCI_ShowWDL", "true");
    let mut chances = |position: &str| {
        let heard = gui
            .ask(&format!("position {position}\ngo depth 4"), "bestmove")
            .join(" ");
        let words = heard.rsplit_once(" wdl ").unwrap().1.split(' ').take(3);
        let chances = Vec::from_iter(words.map(|word| word.parse::<u16>().unwrap()));
        assert_eq!(chances.iter().sum::<u16>(), 1000);
        chances
    };
    assert!(chances("startpos")[1] > 200);
    assert!(chances("fen 3qk3/7p/8/8/8/8/7P/4K3 w")[2] > 900);
    assert_eq!(chances("fen 6k1/8/6K1/8/8/8/8/R7 w"), [1000, 0, 0]);
}

/// The queen hangs to the bishop, wherever White's king and rook stand.
#[test]
fn a_beginner_overlooks_things_but_repeats_under_a_node_limit_and_a_master_does_not() {
    let mut gui = Gui::start();
    let replies = |gui: &mut Gui| {
        let reply = |king| {
            let fen = format!("6k1/pp3ppp/4p3/8/3q4/8/PB3PPP/{king} w");
            gui.best_move(&format!("ucinewgame\nposition fen {fen}\ngo nodes 1000000"))
        };
        [
            "R5K1", "1R4K1", "1R3K2", "4R1K1", "5RK1", "R6K", "1R5K", "4RK2", "4R2K", "5R1K",
            "6RK", "R4K2",
        ]
        .map(reply)
    };
    set(&mut gui, "Skill Level", "0");
    let beginner = replies(&mut gui);
    assert!(
        beginner.contains(&"b2d4".into()) && HashSet::<&String>::from_iter(&beginner).len() > 1,
        "{beginner:?}"
    );
    assert_eq!(replies(&mut gui), beginner);
    set(&mut gui, "UCI_LimitStrength", "true");
    set(&mut gui, "UCI_Elo", "2300");
    assert_eq!(replies(&mut gui), ["b2d4"; 12]);
}

/// Seeing the mate takes it to the last depth at once. Overlooking the mate must not ask for as much.
#[test]
fn a_beginner_who_overlooks_a_mate_still_moves_at_once() {
    let mut gui = Gui::start();
    set(&mut gui, "Skill Level", "0");
    for rank in ["2KR4", "1K1R4", "K2R4"] {
        let fen = format!("1Q2kb1r/p2n1ppp/4q3/4p1B1/4P3/8/PPP2PPP/{rank} b");
        let heard = gui.ask(&format!("position fen {fen}\ngo nodes 1000000"), "bestmove");
        let nodes: u64 = word_after("fabric_nodes", &heard).parse().unwrap();
        assert!(nodes < 50_000, "{heard:#?}");
    }
}

#[test]
fn each_number_of_the_policy_is_a_spin_that_only_a_tuner_is_told_of() {
    let announced = "option name reduction_base type spin default 78 min -128 max 255";
    for (arguments, is_told) in [(&["uci"][..], false), (&["uci", "--tunable"], true)] {
        let greeting = crate::binary::run(arguments, "uci\n").exits(0).stdout;
        assert_eq!(greeting.contains(announced), is_told);
    }
    let nodes_with = |option: &str| {
        let commands = format!("setoption name {option}\ngo depth 8");
        word_after("nodes", &Gui::start().ask(&commands, "bestmove")).to_owned()
    };
    let tuned = nodes_with("reduction_base value 30");
    assert_eq!(tuned, nodes_with("Policy value reduction_base=30"));
    assert_ne!(tuned, nodes_with("reduction_base value 300"));
}
