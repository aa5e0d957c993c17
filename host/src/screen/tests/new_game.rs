//! The dialog, and the rating that it suggests an opponent by.

use cellchess::engine::{Elo, Strength};
use cellchess_rules::{Colour, Game, Position};

use super::rig::Rig;
use crate::play::{GameSession, Players};
use crate::screen::Opening;
use crate::store::data_folder;

fn first_run() -> Rig {
    let start = Position::start(&Game::chess().into());
    Rig::of(
        GameSession::begin(start, Players::One(Colour::White), None),
        Opening::NewGame,
    )
}

fn win(rig: &mut Rig) {
    rig.press("e4\n")
        .answer("f6")
        .press("d4\n")
        .answer("g5")
        .press("Qh5\n");
}

#[test]
fn the_choices_start_the_game_and_come_back_in_the_next_run() {
    let mut rig = first_run();
    insta::assert_snapshot!("dialog", rig.picture(80, 24));
    rig.press("_>_<_>>>\n");
    let session = &rig.screen.session;
    assert_eq!(session.players(), Players::One(Colour::Black));
    assert_eq!(session.settings.strength, Strength::Rated(Elo::new(1100)));
    assert_eq!(session.clocks.control(), "5+3".parse().ok());
    assert!(rig.screen.is_machines_turn() && !rig.screen.has_quit);

    let picture = first_run().picture(80, 24);
    for choice in ["Black", " 1100 ", "5+3"] {
        assert!(picture.contains(choice), "{picture}");
    }
}

#[test]
fn another_game_or_device_asks_for_another_engine() {
    for keys in [">\n", "^>\n"] {
        let mut rig = first_run();
        rig.press(keys);
        assert!(rig.screen.session.needs_engine && rig.screen.has_quit);
    }
}

#[test]
fn escape_leaves_the_game_as_it_was() {
    let mut rig = first_run();
    rig.press("\ne4\n").answer("e5").press("N\n>");
    for (width, height) in [(0, 0), (1, 1), (30, 8), (250, 70)] {
        rig.buffer(width, height);
    }
    assert_eq!(rig.press("\x1b").moves(), "e4 e5");
}

#[test]
fn a_win_raises_the_rating_once_and_the_next_opponent_with_it() {
    let mut rig = first_run();
    win(rig.press("\n"));
    assert!(
        rig.picture(80, 24)
            .contains("Your rating is 1375, after 1 game")
    );
    rig.press("U\n").press("Qh5\n").press("N");
    let picture = rig.picture(80, 24);
    assert!(
        picture.contains("1400, suggested") && picture.contains("after 1 game"),
        "{picture}"
    );
}

#[test]
fn a_game_with_help_is_not_rated() {
    for help in ["H", "V\x1b", "S", "E\n\x1b"] {
        let mut rig = first_run();
        rig.press("\ne4\n").answer("f6").press(help);
        rig.press("d4\n").answer("g5").press("Qh5\n");
        assert!(rig.screen.session.outcome().is_some(), "{help}");
        assert!(
            rig.press("N").picture(80, 24).contains("no rating yet"),
            "{help}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_left_alone() {
    for text in [
        "{\"version\": 2}",
        "{\"version\": 1, \"games\": [",
        "\u{ff}",
    ] {
        let path = data_folder().unwrap().join("rating.json");
        std::fs::write(&path, text).unwrap();
        let mut rig = first_run();
        assert!(rig.picture(80, 24).contains("rating.json"));
        win(rig.press("\n"));
        assert!(rig.picture(80, 24).contains("not rated"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn choices_of_version_1_open() {
    let stored = include_str!("../../../../tests/released/data-1/new-game.json");
    std::fs::write(data_folder().unwrap().join("new-game.json"), stored).unwrap();
    assert!(first_run().picture(80, 24).contains("5+3"));
}
