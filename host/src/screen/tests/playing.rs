//! Premoves, clocks, what is hidden, and the list of games.

use std::collections::HashSet;
use std::time::Duration;

use cellchess::engine::{Level, Strength};
use cellchess_rules::{Colour, Game};

use super::rig::{Rig, chess};

#[test]
fn a_premove_is_played_after_the_reply_if_it_is_legal_then() {
    let mut rig = chess("");
    rig.press("e4\n").drag("e4", "d5").answer("d5");
    rig.press("Nc3\n").answer("Qxd5");
    rig.press("a3\n").answer("Qe5");
    assert!(rig.screen.message.contains("not legal now"));
    rig.press("Be2\nNf3\n\x1b").answer("e6");
    assert_eq!(rig.moves(), "e4 d5 exd5 Qxd5 Nc3 Qe5+ Be2 e6");
}

#[test]
fn a_premove_can_take_back_on_a_square_of_ones_own() {
    let mut rig = chess("4k3/8/8/8/1b6/2N5/1P6/7K w");
    rig.press("Kg1\n").click("b2").click("c3").answer("Bxc3");
    assert_eq!(rig.moves(), "Kg1 Bxc3 bxc3");
}

#[test]
fn a_flag_falls_on_either_side() {
    for (keys, result) in [("", "0-1"), ("e4\n", "1-0")] {
        let mut rig = chess("");
        rig.screen
            .session
            .clocks
            .set_control("1+0".parse().unwrap());
        rig.press(keys).screen.on_time(Duration::from_secs(59));
        assert!(rig.screen.session.outcome().is_none());
        rig.screen.on_time(Duration::from_secs(1));
        assert_eq!(
            rig.screen.session.result_line(),
            format!("Result: {result} (time forfeit)")
        );
    }
}

#[test]
fn a_move_that_is_typed_after_the_flag_falls_is_no_command() {
    let mut rig = chess("");
    rig.screen
        .session
        .clocks
        .set_control("1+0".parse().unwrap());
    rig.press("e4\n")
        .answer("e5")
        .screen
        .on_time(Duration::from_secs(60));
    rig.press("Nf3\nQh5\nf4\n");
    assert_eq!(
        (rig.moves().as_str(), rig.screen.has_quit),
        ("e4 e5", false)
    );
    assert_eq!(rig.screen.viewer, Colour::White);
}

#[test]
fn a_move_that_is_taken_back_loses_its_increment() {
    let mut rig = chess("");
    rig.screen
        .session
        .clocks
        .set_control("1+30".parse().unwrap());
    rig.press("e4\n").answer("e5").press("U");
    assert_eq!(
        Colour::ALL.map(|side| rig.screen.session.clocks.face(side)),
        ["1:00"; 2]
    );
}

#[test]
fn a_move_can_be_typed_on_the_page_of_rules() {
    let mut rig = Rig::new(Game::named("los-alamos", 0).unwrap(), "");
    assert_eq!(rig.press("Nc3\n").moves(), "Nc3");
}

#[test]
fn the_depth_is_in_view_and_the_line_only_when_asked_for() {
    let mut rig = chess("4k3/8/8/8/8/8/3q4/K7 w");
    rig.screen.session.settings.strength = Strength::Level(Level::Gentle);
    let hidden = rig.press("Kb1\n").work().picture(80, 24);
    assert!(
        hidden.contains("depth 3") && !hidden.contains("1...K"),
        "{hidden}"
    );
    let shown = rig.press("S").picture(80, 24);
    assert!(shown.contains("1...K"), "{shown}");
}

#[test]
fn the_list_resumes_an_unfinished_game_and_reviews_a_finished_one() {
    let mut rig = chess("");
    rig.press("f3\n")
        .answer("e5")
        .press("g4\n")
        .answer("Qh4")
        .press("N\n");
    rig.press("d4\n").answer("d5").press("N\n\n");
    for (result, moves, is_review) in [
        ("unfinished", "d4 d5", false),
        ("0-1", "f3 e5 g4 Qh4#", true),
    ] {
        let list = rig.press("L").picture(80, 24);
        let mut rows = list.lines().filter(|row| row.contains(" move"));
        let row = rows.position(|row| row.contains(result)).unwrap();
        rig.press(&"_".repeat(row)).press("\n");
        assert_eq!(
            (rig.moves().as_str(), rig.screen.review.is_some()),
            (moves, is_review)
        );
    }
}

#[test]
fn each_invented_piece_has_its_own_look_and_a_diagram_beside_the_board() {
    for seed in 1..30 {
        let mut rig = Rig::new(Game::gambit(seed), "");
        let game = rig.screen.position().game().clone();
        let picture = rig.press("\n").picture(80, 24);
        assert!(
            picture.contains("Win by") && picture.contains(" takes "),
            "{picture}"
        );
        // A diagram is headed by its piece's sign and letter.
        let sign = |kind| {
            let letter = game.piece(kind).letter().to_ascii_uppercase();
            let is_heading = |sign: &char| picture.contains(&format!("{sign}{letter} "));
            "▲■◆▼╋◉♚".chars().find(is_heading).ok_or(letter)
        };
        let signs: HashSet<_> = game.kinds().map(sign).collect();
        assert_eq!(signs.len(), game.kinds().count(), "{picture}");
        assert!(signs.iter().any(Result::is_ok), "{picture}");
    }
}
