//! Options, limits and `info` lines.

use std::time::Instant;

use super::gui::{Gui, word_after};
use crate::binary::run;

fn number_after(key: &str, lines: &[String]) -> u64 {
    word_after(key, lines).parse().unwrap()
}

#[test]
fn with_no_arguments_it_speaks_uci_and_names_its_options() {
    let output = run(&[], "uci\nisready\n").exits(0).stdout;
    for option in [
        "Device",
        "Hash",
        "MultiPV",
        "Ponder",
        "UCI_Chess960",
        "Move Overhead",
    ] {
        assert!(
            output.contains(&format!("option name {option} type")),
            "{output}"
        );
    }
    assert!(
        output.contains("twin") && output.ends_with("readyok\n"),
        "{output}"
    );
}

#[test]
fn a_search_tells_its_progress_and_who_did_the_work() {
    let heard = Gui::start().ask("setoption name hash value 2\ngo depth 9", "bestmove");
    let [.., info, work, _] = heard.as_slice() else {
        panic!("{heard:?}")
    };
    assert!(
        info.starts_with("info depth 9 seldepth ") && info.contains(" multipv 1 score cp "),
        "{info}"
    );
    assert!(
        info.split(" pv ").nth(1).unwrap().split(' ').count() >= 6,
        "{info}"
    );
    assert!(work.starts_with("info string fabric_nodes "), "{work}");
    let [nodes, fabric, host, jobs, nps] =
        ["nodes", "fabric_nodes", "host_nodes", "jobs", "nps"].map(|key| number_after(key, &heard));
    assert_eq!(nodes, fabric + host);
    assert!(jobs > 0 && nps > 0);
    assert_eq!(word_after("pv", &heard), word_after("bestmove", &heard));
}

#[test]
fn each_limit_ends_a_search() {
    let mut gui = Gui::start();
    let heard = gui.ask("go nodes 20000", "bestmove");
    assert!((19_000..=20_000).contains(&number_after("nodes", &heard)));
    let heard = gui.ask("go cycles 200000", "bestmove");
    assert!((900..1_700).contains(&number_after("nodes", &heard)));
    let started = Instant::now();
    gui.best_move("go movetime 200");
    assert!(started.elapsed().as_millis() >= 190);
    gui.best_move("go wtime 2000 btime 900000000 winc 10 binc 900000000");
    gui.best_move("position startpos moves e2e4\ngo wtime 900000000 btime 2000 movestogo 20");
}

#[test]
fn move_overhead_comes_off_the_clock() {
    let commands = "setoption name Move Overhead value 5000\ngo wtime 5000 btime 5000 movestogo 1";
    let heard = Gui::start().ask(commands, "bestmove");
    assert!(number_after("nodes", &heard) < 50_000, "{heard:?}");
}

#[test]
fn go_mate_is_exact() {
    let mut gui = Gui::start();
    let heard = gui.ask(
        "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo mate 2",
        "bestmove",
    );
    assert_eq!(
        [word_after("mate", &heard), word_after("bestmove", &heard)],
        ["2", "a1a6"]
    );
    let heard = gui.ask("go mate 1", "bestmove");
    assert!(heard.contains(&"info string found no mate within 1".into()));
    assert_ne!(word_after("bestmove", &heard), "0000");
    gui.send("position startpos\ngo mate 9");
    gui.hears_no_move();
    let heard = gui.ask("stop", "bestmove");
    assert!(heard.iter().any(|line| line.contains("stopped before")));
    assert_ne!(word_after("bestmove", &heard), "0000");
}

#[test]
fn go_mate_obeys_the_fifty_move_rule_and_the_mate_command_does_not() {
    let fen = "7k/8/5K2/8/8/8/8/R7 w - - 99 90";
    let heard = Gui::start().ask(&format!("position fen {fen}\ngo mate 2"), "bestmove");
    assert!(heard.contains(&"info string found no mate within 2".into()));
    assert!(!heard.concat().contains("score mate"), "{heard:?}");
    let solved = run(&["mate", "--within", "2", "--json", "--fen", fen], "");
    assert_eq!(solved.exits(0).json()[0]["mate"], 2);
}

#[test]
fn a_mate_whose_line_a_limit_cut_short_is_marked_as_a_bound() {
    let mut gui = Gui::start();
    let mut bounds = 0;
    for nodes in (10..1500).step_by(20) {
        let position = "position fen r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w - -";
        let commands = format!("ucinewgame\n{position}\ngo nodes {nodes}");
        for line in gui.ask(&commands, "bestmove") {
            let is_bound = line.contains("score mate 2 lowerbound");
            let is_whole = line.ends_with("pv c2c8 a8c8 c1c8");
            assert_eq!(line.contains("score mate"), is_bound != is_whole, "{line}");
            bounds += usize::from(is_bound);
        }
    }
    assert!(bounds > 0);
}

#[test]
fn pondering_ignores_the_clock_until_the_move_is_played() {
    let mut gui = Gui::start();
    for ending in ["ponderhit", "stop"] {
        gui.send("position startpos moves e2e4 e7e5\ngo ponder wtime 200 btime 200");
        gui.hears_no_move();
        assert_ne!(gui.best_move(ending), "0000");
    }
}

#[test]
fn chess960_castles_by_taking_the_rook() {
    let mut gui = Gui::start();
    let search = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K -\ngo depth 1 searchmoves O-O";
    assert_eq!(gui.best_move(search), "e1g1");
    gui.send("setoption name UCI_Chess960 value true");
    assert_eq!(gui.best_move(search), "e1h1");
    let castled = "position fen 2rkr3/2p1p3/8/8/8/8/8/RK6 b A - moves e8f8 b1a1";
    assert_eq!(
        gui.best_move(&format!("{castled} d8e8\ngo depth 1 searchmoves d1d8")),
        "d1d8"
    );
}

#[test]
fn a_feature_can_be_switched_off_and_on() {
    let mut gui = Gui::start();
    let [on, off, on_again] = [true, false, true].map(|on| {
        let commands =
            format!("setoption name Feature reductions value {on}\nucinewgame\ngo depth 9");
        number_after("nodes", &gui.ask(&commands, "bestmove"))
    });
    assert!(on < off && on == on_again, "{on} {off} {on_again}");
}

#[test]
fn a_missing_device_is_reported_and_another_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let missing = format!(
        "setoption name Device value {}/port\ngo depth 1\n",
        folder.path().display()
    );
    let output = run(&["uci"], &missing).exits(1).stdout;
    assert!(
        output.contains("info string error") && output.ends_with("bestmove 0000\n"),
        "{output}"
    );
    let output = run(
        &["uci"],
        missing + "setoption name Device value twin\ngo depth 1\n",
    )
    .exits(0)
    .stdout;
    assert!(!output.ends_with("bestmove 0000\n"), "{output}");
}

#[test]
#[ignore = "needs Verilator"]
fn the_rtl_answers_as_the_twin_does() {
    let [twin, rtl] = ["twin", "rtl"].map(|device| {
        let mut gui = Gui::start();
        let commands =
            format!("setoption name Device value {device}\nposition startpos moves e2e4");
        // The first use of the RTL may compile it, which takes longer than a GUI's patience.
        run(&["uci"], format!("{commands}\nisready\n")).exits(0);
        let heard = gui.ask(&format!("{commands}\ngo nodes 1000"), "bestmove");
        gui.ask("go infinite", "info depth");
        assert_ne!(gui.best_move("stop"), "0000");
        assert!(number_after("jobs", &heard) > 1, "{heard:?}");
        let words = ["depth", "cp", "nodes", "jobs", "bestmove", "ponder"];
        words.map(|key| word_after(key, &heard).to_owned())
    });
    assert_eq!(twin, rtl);
}

#[test]
fn an_infinite_search_says_what_it_is_at_between_its_depths() {
    let mut gui = Gui::start();
    let mut heard = gui.ask("setoption name Hash value 1\ngo infinite", "info depth");
    while !heard.iter().any(|line| line.contains("currmove")) {
        heard = gui.ask("", "info depth");
    }
    let (mv, place) = (
        word_after("currmove", &heard),
        number_after("currmovenumber", &heard),
    );
    assert!(
        mv.contains(['1', '2']) && (1..=20).contains(&place),
        "{heard:?}"
    );
    assert!(number_after("seldepth", &heard) >= number_after("depth", &heard));
    assert!((1..=1000).contains(&number_after("hashfull", &heard)));
    gui.best_move("stop");
    let heard = gui.ask("ucinewgame\ngo depth 1", "bestmove");
    assert_eq!(number_after("hashfull", &heard), 0);
}
