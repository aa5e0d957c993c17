//! Three cores behind one link, with aborts, a full queue and damaged frames.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use cellchess::device::{Design, Device, DeviceChoice};
use cellchess_protocol::job::{Features, Job, Status, TableImage};
use cellchess_rules::{Game, Position, Score};

use super::lines::{HARMS, noisy};
use super::plugged::{Behind, Plugged, clean};
use crate::uci::gui::{Gui, word_after};

const CORES: usize = 3;

#[test]
fn three_cores_of_the_twin_answer_as_one_would() {
    three_cores_answer_as_one_would(Behind::Twin);
}

#[test]
#[ignore = "Verilator takes minutes to build three cores"]
fn slow_three_cores_of_the_rtl_answer_as_one_would() {
    three_cores_answer_as_one_would(Behind::Rtl);
}

fn three_cores_answer_as_one_would(behind: Behind) {
    let line = |seed| noisy(&HARMS, 400, seed);
    let board = Plugged::new(behind.fabric_of_terms(CORES), line(1), line(2));
    let mut device = Device::open(&DeviceChoice::Port(board.port.clone()), 1).unwrap();
    let mut twin =
        Device::open_with(&DeviceChoice::Twin, &Design::new(1, device.evaluator())).unwrap();
    assert_eq!(device.cores(), CORES);
    let start = Position::start(&Arc::new(Game::chess()));
    for device in [&mut device, &mut twin] {
        device.load(&TableImage::rules(start.game())).unwrap();
        device.load(&TableImage::weights(&start.blend())).unwrap();
    }

    let (mut random, mut position) = (fastrand::Rng::with_seed(1), start.clone());
    let endless = Job::perft(&start, 20);
    // With no memory of other jobs, an answer does not depend on which core gives it.
    let features = Features::ALL.without(Features::HASH | Features::KILLERS | Features::DRAWS);
    for round in 0..CORES {
        // Every core is blocked while the queue fills. Then one, two or all three are let go.
        let mut blockers = Vec::from_iter((0..CORES).map(|_| device.submit(&endless).unwrap()));
        let (mut expected, mut doomed) = (HashMap::new(), Vec::new());
        for _ in CORES..device.capacity() {
            if random.u8(..8) == 0 {
                doomed.push(device.submit(&endless).unwrap());
                continue;
            }
            let moves = position.legal_moves();
            position = random
                .choice(moves)
                .map_or(start.clone(), |mv| position.after(mv));
            let job = Job::search(&position, 3, -Score::INFINITE, Score::INFINITE);
            let job = job.features(features).budget(random.u32(1..300));
            expected.insert(device.submit(&job).unwrap(), twin.run(&job).unwrap());
        }
        assert_eq!(device.wait(Duration::from_millis(50)).unwrap(), None);
        doomed.extend(blockers.drain(..=round));
        doomed.iter().for_each(|&tag| device.abort(tag).unwrap());

        while !expected.is_empty() || !doomed.is_empty() {
            let (tag, report) = device.wait(Duration::MAX).unwrap().unwrap();
            match expected.remove(&tag) {
                Some(mut expected) => {
                    expected.cycles = report.cycles;
                    assert_eq!(report, expected);
                }
                None => {
                    assert_eq!(doomed.extract_if(.., |it| *it == tag).count(), 1);
                    assert_eq!(report.status, Status::Aborted);
                }
            }
            if expected.is_empty() && doomed.is_empty() {
                doomed.append(&mut blockers);
                doomed.iter().for_each(|&tag| device.abort(tag).unwrap());
            }
        }
    }
    assert!(device.damaged_frames() > 10);
    let checks = device.selftest().unwrap();
    assert!(checks.iter().all(|it| it.passed()), "{checks:?}");
}

#[test]
fn threads_caps_the_cores_that_a_board_uses() {
    let board = Plugged::new(Behind::Twin.fabric(CORES), clean(), clean());
    let mut gui = Gui::start();
    gui.send(&format!("setoption name Port value {}", board.port));
    let said = gui
        .ask("setoption name Threads value 1\nisready", "readyok")
        .join("\n");
    assert!(said.contains("use 1 of those cores"), "{said}");
    let nodes = |gui: &mut Gui| word_after("nodes", &gui.ask("go depth 7", "bestmove")).to_owned();
    assert_eq!(nodes(&mut gui), nodes(&mut Gui::start()));
}

/// The twin that checks it has learned nothing from the game so far.
#[test]
fn a_board_that_has_searched_still_passes_the_check_during_play() {
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), clean());
    let (mut on_board, mut on_twin) = (Gui::start(), Gui::start());
    on_board.send(&format!("setoption name Port value {}", board.port));
    for pause in [0, 2100] {
        std::thread::sleep(Duration::from_millis(pause));
        let [found, right] =
            [&mut on_board, &mut on_twin].map(|gui| gui.ask("go depth 9", "bestmove"));
        assert_eq!(word_after("nodes", &found), word_after("nodes", &right));
    }
}
