//! The screen without a terminal: keys and clicks go in, and snapshots come out.

mod buildings;
mod new_game;
mod paste;
mod playing;
mod rig;
mod study;

use std::time::Duration;

use crate::play::Request;
use cellchess::device::{Device, DeviceChoice};
use cellchess::engine::Engine;
use cellchess_rules::{Colour, Game};
use insta::assert_snapshot;
use ratatui::style::Color;

use super::state::Page;
use rig::{Rig, buildings, chess};

#[test]
fn a_move_is_dragged_clicked_steered_or_typed() {
    let mut rig = chess("");
    rig.drag("e2", "e4").answer("e5");
    rig.click("b1").click("g1").click("f3").answer("Nc6");
    rig.press("^_>\n<<<^^^\n").answer("Bc5");
    rig.drag("e1", "g1").answer("d6");
    rig.press("Nc3\n");
    assert_eq!(rig.moves(), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O d6 Nc3");
}

#[test]
fn an_illegal_move_is_explained_and_none_is_taken_out_of_turn() {
    let mut rig = chess("");
    assert!(
        rig.drag("f1", "c4")
            .screen
            .message
            .contains("the pawn on e2 is in the way")
    );
    rig.press("e4\n").drag("e7", "e5").press("d5\n");
    assert_eq!(rig.moves(), "e4");
}

#[test]
fn a_letter_is_a_command_unless_it_could_begin_a_move() {
    let mut rig = chess("");
    assert_eq!(rig.press("F").screen.viewer, Colour::Black);
    assert_eq!(rig.press("f\n").screen.viewer, Colour::White);
    assert!(!rig.press("e4\n").answer("e5").press("Q").screen.has_quit);
    assert!(rig.press("Q").screen.has_quit);
    assert!(chess("").press("Q").screen.has_quit);
}

#[test]
fn a_move_that_is_illegal_early_or_in_small_letters_does_not_end_the_game() {
    let mut rig = chess("4k3/8/8/8/1b6/2N5/PP3PPP/4K2R w K");
    assert!(rig.press("Nd5\n").screen.message.contains("illegal"));
    assert!(!rig.press("Qd2\n").screen.has_quit);
    let mut rig = chess("");
    rig.press("e4\nNf3\nQh5\n\x1b").answer("e5").press("nf3\n");
    rig.screen.on_time(Duration::from_secs(5));
    assert_eq!(
        (rig.moves().as_str(), rig.screen.has_quit),
        ("e4 e5 Nf3", false)
    );

    rig.press("q").screen.on_time(Duration::from_millis(500));
    assert!(!rig.screen.has_quit);
    rig.screen.on_time(Duration::from_secs(1));
    assert!(rig.screen.has_quit);
}

#[test]
fn diagrams_with_arrows_stay_in_their_rows() {
    let picture = chess("").press("R").picture(80, 60);
    let is_diagram = |line: &&str| line.matches('·').count() > 1;
    let rows = picture.lines().filter(is_diagram);
    let marks = Vec::from_iter(rows.map(|row| row.split_whitespace().count()));
    assert_eq!(marks, [[35; 7], [7; 7]].concat(), "{picture}");
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_dropped() {
    let mut rig = chess("");
    assert_eq!(rig.press("e4\nU").answer("e5").moves(), "");
    assert_eq!(rig.press("H").answer("d4").moves(), "");
    assert_eq!(rig.screen.message, "Hint: d4");
}

#[test]
fn new_invents_another_game() {
    let mut rig = Rig::new(Game::gambit(7), "");
    assert_eq!(**rig.press("N").screen.position().game(), Game::gambit(8));
    rig.press("\n").screen.handle(Request::New);
    assert_eq!(**rig.press("\n").screen.position().game(), Game::gambit(9));
}

#[test]
fn every_page_of_every_game_fits_a_usual_window_and_survives_any() {
    for mut rig in [chess(""), Rig::new(Game::gambit(3), ""), buildings()] {
        rig.screen.look.colour = true;
        for (page, keys, foot) in [
            (Page::Board, "", "Q quit"),
            (Page::Board, "T", "Q quit"),
            (
                Page::Board,
                "q:a very long line that is being typed",
                "Q quit",
            ),
            (Page::Rules(0), "", "Enter play"),
            (Page::Help(0), "", "Any key"),
        ] {
            rig.screen.page = page;
            rig.press(keys);
            for (width, height) in [(0, 0), (1, 1), (40, 10), (52, 16), (57, 17), (63, 16)] {
                rig.buffer(width, height);
            }
            for (width, height) in [(79, 23), (120, 40), (250, 70)] {
                let picture = rig.picture(width, height);
                assert!(
                    picture.contains(foot) && !picture.contains("too small"),
                    "{picture}"
                );
            }
        }
    }
}

#[test]
fn text_keeps_the_terminals_colours_and_no_colour_means_none() {
    let mut rig = buildings();
    rig.click("b1");
    let is_plain =
        |cell: &ratatui::buffer::Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
    assert!(rig.buffer(80, 24).content.iter().all(is_plain));
    rig.screen.look.colour = true;
    let cells = rig.buffer(80, 24).content;
    assert!(!cells.iter().all(is_plain));
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fg == Color::Reset) == (cell.bg == Color::Reset))
    );
}

#[test]
fn snapshots() {
    let mut rig = chess("");
    rig.press("e4\n")
        .answer("d5")
        .press("c3\n")
        .answer("Qd6")
        .press("Qa4\n")
        .answer("c6")
        .click("a4");
    assert_snapshot!("marks", rig.picture(80, 24));
    rig.screen.look.colour = true;
    assert_snapshot!("large", rig.picture(120, 40));
    assert_snapshot!("help", rig.press("?").picture(80, 24));
    let mut rig = chess("k7/4P3/1K6/8/8/8/8/8 w");
    assert_snapshot!("promotion", rig.drag("e7", "e8").picture(80, 24));
    assert_snapshot!("mate", rig.press("r").picture(80, 24));
    assert_snapshot!("town", buildings().press("T").picture(80, 24));
}

#[test]
fn snapshots_of_a_game_from_a_rule_file() {
    let rules = r#"
        name = "Moat"
        size = 6
        start = "aakkaa/6/2*3/3*2/6/AAKKAA"
        win = "capture-all"
        [pieces]
        k = { moves = "fhN", name = "kite", value = 200 }
        a = { moves = "mWcB", name = "archer", value = 300 }"#;
    let mut rig = Rig::new(Game::from_rule_file(rules).unwrap(), "");
    assert_snapshot!("rules", rig.picture(80, 24));
    assert_snapshot!("holes", rig.press("\n").click("c1").picture(80, 24));
}

#[test]
fn the_window_into_the_chip_steps_through_the_array_and_the_tree() {
    let mut rig = chess("4k3/8/3q4/4n3/3P4/8/8/K1R5 w");
    rig.press("Kb1\n").answer("Qc5").press("W");
    while rig.screen.chip.sight.is_none() {
        std::thread::sleep(Duration::from_millis(20));
        rig.screen.on_time(Duration::ZERO);
    }
    // Cycles and weights change with the design, and are checked where they are read.
    let cells = |rig: &mut Rig| {
        let picture = rig.picture(80, 24);
        Vec::from_iter(
            picture
                .lines()
                .map(|line| line.split(", cycle").next().unwrap()),
        )
        .join("\n")
    };
    assert_snapshot!("capturers", cells(&mut rig));
    assert_snapshot!("picked", cells(rig.press(">>>")));
    let leaves = rig.press("\t").picture(80, 24);
    assert!(
        leaves.contains("The 64 leaves") && leaves.contains("q*"),
        "{leaves}"
    );
    for _ in 0..6 {
        rig.press(">").buffer(120, 40);
    }
    let terms = cellchess::device::Design::new(1, cellchess::device::Evaluator::Terms);
    let mut twin = Engine::new(Device::open_with(&DeviceChoice::Twin, &terms).unwrap());
    let score = twin.evaluate(rig.screen.position()).unwrap().score.get();
    assert!(
        rig.picture(80, 24)
            .contains(&format!("The score is {score:+}."))
    );
    assert_eq!(rig.press("w").screen.page, Page::Board);
}
