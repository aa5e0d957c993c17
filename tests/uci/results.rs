//! Answers that rest on the rules of draws, on tiny limits, and on a rating.

use super::gui::{Gui, word_after};

#[test]
fn a_position_from_before_the_root_draws_only_on_its_third_occurrence() {
    let (mut gui, start) = (Gui::start(), "position fen 8/3k4/1P6/2K5/8/8/8/8 b - - 0 1");
    // Several lines take the host's tree, and one takes the cores'.
    for lines in [1, 2] {
        gui.send(&format!("ucinewgame\nsetoption name MultiPV value {lines}"));
        let go = format!("{start} moves d7e8 c5d5 e8d7\ngo nodes 600000");
        assert_eq!(gui.best_move(&go), "d5c5");
    }
    let twice = format!("{start} moves d7e8 c5d5 e8d7 d5c5 d7e8 c5d5 e8d7");
    let heard = gui.ask(&format!("{twice}\ngo depth 8 searchmoves d5c5"), "bestmove");
    assert_eq!(word_after("cp", &heard), "0");
}

#[test]
fn a_draw_by_rule_is_certain() {
    let mut gui = Gui::start();
    gui.send("setoption name UCI_ShowWDL value true");
    for (position, is_certain) in [
        ("fen 4k3/8/8/8/8/8/8/4K3 w", true),
        ("fen 7k/5Q2/6K1/8/8/8/8/8 b", true),
        ("fen 7k/6Q1/8/8/8/8/8/K7 b", true),
        ("fen 7k/8/8/8/8/8/8/KR6 w - - 99 80", true),
        ("startpos", false),
    ] {
        let heard = gui.ask(&format!("position {position}\ngo depth 4"), "bestmove");
        let last = heard.iter().rfind(|it| it.contains(" wdl ")).unwrap();
        assert_eq!(last.contains(" wdl 0 1000 0"), is_certain, "{last}");
    }
}

#[test]
fn the_first_depth_finishes_within_any_limit() {
    let mut gui = Gui::start();
    for threads in [1, 2] {
        gui.send(&format!("setoption name Threads value {threads}"));
        for limit in [
            "nodes 1",
            "nodes 10",
            "cycles 1",
            "wtime 1",
            "infinite\nstop",
        ] {
            gui.send("ucinewgame\nposition fen 3k4/8/2p5/3p4/4Q2n/8/8/4K3 w");
            let heard = gui.ask(&format!("go {limit}"), "bestmove");
            assert_ne!(word_after("depth", &heard), "0");
            assert!(word_after("cp", &heard).parse::<i32>().unwrap() > 300);
        }
    }
    gui.send("position fen qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w");
    assert_eq!(
        word_after("depth", &gui.ask("go nodes 10", "bestmove")),
        "1"
    );
}

#[test]
fn a_rating_shows_as_many_lines_as_were_asked_for_and_plays_the_first() {
    let mut gui = Gui::start();
    gui.send("setoption name UCI_LimitStrength value true\nsetoption name MultiPV value 3");
    for elo in [800, 2300] {
        gui.send(&format!(
            "setoption name UCI_Elo value {elo}\nposition startpos"
        ));
        let heard = gui.ask("go depth 4", "bestmove");
        assert_eq!(word_after("multipv", &heard), "3");
        let first = heard.iter().rposition(|it| it.contains(" multipv 1 "));
        let played = word_after("pv", &heard[..=first.unwrap()]);
        assert_eq!(word_after("bestmove", &heard), played);
    }
}
