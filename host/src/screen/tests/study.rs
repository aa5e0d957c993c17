//! Reviews, setting up a position, and puzzles.

use cellchess_formats::Exercises;
use cellchess_rules::Game;

use super::rig::{Rig, chess};
use crate::coach::{Method, PuzzleSet, Scorecard};
use crate::screen::Opening;

/// Scholar's mate, searched to its end.
fn review() -> Rig {
    let mut rig = chess("");
    for (ours, reply) in [("e4\n", "e5"), ("Bc4\n", "Nc6"), ("Qh5\n", "Nf6")] {
        rig.press(ours).answer(reply);
    }
    rig.press("Qxf7\nV");
    rig.work_while(|screen| !screen.review.as_ref().unwrap().game.is_done());
    rig
}

fn puzzles(file: &'static str) -> Rig {
    let exercises = Exercises::new(file.as_bytes(), Game::chess().into(), false);
    let set = PuzzleSet::new(
        exercises.map(|it| it.map_err(|fault| fault.to_string())),
        Method::default(),
    );
    let mut rig = chess("");
    rig.screen
        .open(Opening::Puzzles(set.into(), Scorecard::default()));
    rig.work();
    rig
}

#[test]
fn a_review_steps_jumps_to_the_mistake_and_tries_moves_of_ones_own() {
    let mut rig = review();
    assert_eq!(rig.press("<<<<>").moves(), "e4 e5 Bc4 Nc6");
    let picture = rig.press("_").picture(80, 24);
    assert_eq!(rig.moves(), "e4 e5 Bc4 Nc6 Qh5");
    assert!(
        picture.contains("Nf6?? is a blunder") && picture.contains("Better is"),
        "{picture}"
    );
    assert!(!rig.press("\t").moves().ends_with("Nf6"));

    rig.press("<h6\n")
        .work_while(|screen| screen.analysis.is_none());
    let lines = &rig.screen.analysis.as_ref().unwrap().1.lines;
    assert_eq!(lines.len(), 3);
    assert!(rig.picture(80, 24).contains("4.Qxf7#"));
    assert_eq!(rig.press("\x1b").moves(), "e4 e5 Bc4 Nc6 Qh5");
    assert_eq!(rig.press("\x1b").moves(), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
    assert!(rig.screen.is_in_game());
}

#[test]
fn a_position_is_set_up_refused_while_it_is_illegal_and_played() {
    let mut rig = chess("");
    assert!(rig.press("E0K\n").picture(80, 24).contains("king"));
    rig.press(">>>R^^^^^^^<<<k\t\n");
    assert_eq!(
        rig.screen.position().fen(),
        "4k3/8/8/8/8/8/8/4K2R b K - 0 1"
    );
    rig.press("PKd7\n").answer("O-O");
    assert_eq!(rig.moves(), "Kd7 O-O");
}

#[test]
fn puzzles_keep_the_score_and_pass_over_a_bad_one() {
    let mut rig = puzzles(
        "7k/8/5K2/8/8/8/8/R7 w - - bm Kg6; dm 2;
         6k1/8/6K1/8/8/8/8/R7 w - - bm Rb8;
         r7/8/8/8/8/6k1/8/6K1 b - - bm Ra1#;",
    );
    rig.drag("f6", "f7").work().drag("a1", "h1").work();
    assert!(rig.screen.message.starts_with("Solved"));
    rig.press("\t").work().press("Rb8\n").work();
    assert!(rig.screen.message.contains("not it"));
    rig.press("Ra1\n").work().press("\t").work();
    assert!(rig.screen.message.contains("1 of 2 solved"));
    assert_eq!(rig.screen.puzzles.as_ref().unwrap().score.faults.len(), 1);
}

#[test]
fn every_page_of_study_fits_a_usual_window_and_survives_any() {
    let puzzle = || puzzles("6k1/8/6K1/8/8/8/8/R7 w - - bm Ra8#;");
    for (mut rig, keys) in [
        (review(), "_"),
        (review(), "?"),
        (chess(""), "E"),
        (review(), "L"),
        (puzzle(), "S"),
    ] {
        rig.press(keys).screen.look.colour = true;
        for (width, height) in [(0, 0), (1, 1), (40, 10), (52, 16), (57, 17), (63, 16)] {
            rig.buffer(width, height);
        }
        for (width, height) in [(79, 23), (120, 40), (250, 70)] {
            let picture = rig.picture(width, height);
            assert!(!picture.contains("too small"), "{picture}");
        }
    }
}
