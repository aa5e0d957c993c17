//! Whatever happens to the bytes, the answers stay the same.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use cellchess::device::{Device, DeviceChoice};
use cellchess_protocol::job::{Job, TableImage};
use cellchess_protocol::wire::{Command, Order, Request};
use cellchess_rules::{Game, Position};
use serde_json::Value;

use super::lines::{HARMS, noisy, stuttering};
use super::plugged::{Behind, Plugged, clean};
use crate::binary::{Run, run};

on_twin_and_rtl!(
    each_harm_in_each_direction_is_made_good,
    a_search_with_one_byte_in_500_damaged_is_the_same_search,
    a_job_that_is_sent_twice_counts_once,
    stray_commands_and_half_a_frame_leave_the_board_ready,
    a_host_killed_in_mid_search_leaves_the_board_ready,
);

const SEARCH: [&str; 4] = ["search", "--depth", "4", "--json"];

#[track_caller]
fn assert_is_the_clean_search(found: Run) {
    let answer = |run: Run| {
        let result = run.exits(0).json().remove(0);
        ["best", "score", "pv", "nodes", "fabric_nodes", "jobs"].map(|field| result[field].clone())
    };
    let expected = answer(run(&SEARCH, ""));
    assert!(!expected.contains(&Value::Null));
    assert_eq!(answer(found), expected);
}

/// Sends `count` jobs as fast as the device takes them, checks that each is answered once
/// and rightly, and gives the number of damaged frames.
fn flood(board: &Plugged, count: usize) -> u64 {
    let game = Arc::new(Game::chess());
    let mut device = Device::open(&DeviceChoice::Port(board.port.clone()), 1).unwrap();
    device.load(&TableImage::rules(&game)).unwrap();
    let (mut position, mut random) = (Position::start(&game), fastrand::Rng::with_seed(1));
    let mut expected = Vec::new();
    while expected.len() < count {
        let moves = position.legal_moves();
        let tag = device.submit(&Job::perft(&position, 1)).unwrap();
        expected.push((tag, moves.len()));
        position = match random.choice(moves.iter()) {
            Some(&chosen) if expected.len() % 60 != 0 => position.after(chosen),
            _ => Position::start(&game),
        };
    }
    let mut answered = Vec::new();
    while let Some((tag, report)) = device.wait(Duration::MAX).unwrap() {
        answered.push((tag, report.leaves as usize));
    }
    answered.sort();
    assert_eq!(answered, expected);
    device.damaged_frames()
}

fn each_harm_in_each_direction_is_made_good(behind: Behind) {
    for (seed, harm) in (0..).zip(HARMS) {
        let line = || noisy(&[harm], 200, seed);
        for (to_fabric, to_host) in [(line(), clean()), (clean(), line())] {
            let damaged = flood(&Plugged::new(behind.fabric(1), to_fabric, to_host), 60);
            let is_only_late = matches!(harm, super::lines::Harm::Delay);
            assert_eq!(damaged == 0, is_only_late, "{harm:?}");
        }
    }
}

/// Enough jobs for every count on the wire to wrap, with several cores to shuffle the reports.
#[test]
fn a_long_run_survives_a_line_ten_times_worse() {
    let line = |seed| noisy(&HARMS[..3], 50, seed);
    assert!(flood(&Plugged::new(Behind::Twin.fabric(4), line(1), line(2)), 600) > 600);
}

fn a_search_with_one_byte_in_500_damaged_is_the_same_search(behind: Behind) {
    let line = |seed| noisy(&HARMS, 500, seed);
    let board = Plugged::new(behind.fabric(1), line(1), line(2));
    for _ in 0..if behind == Behind::Twin { 8 } else { 2 } {
        assert_is_the_clean_search(board.run(&SEARCH));
    }
}

fn a_job_that_is_sent_twice_counts_once(behind: Behind) {
    let board = Plugged::new(behind.fabric(1), stuttering(), clean());
    assert_eq!(flood(&board, 40), 0);
    assert_is_the_clean_search(board.run(&SEARCH));
}

fn stray_commands_and_half_a_frame_leave_the_board_ready(behind: Behind) {
    let (mut hello, mut job) = (Vec::new(), Vec::new());
    let command = Command::Hello { session: 7 };
    Request { stamp: 1, command }.encode(&mut hello);
    let bytes = Job::perft(&Position::start(&Arc::new(Game::chess())), 9).encode();
    Order::Job { tag: 0, bytes }.encode(2, 0, &mut job);
    let half_a_job = [&hello, &job[..job.len() / 2]].concat();
    let ends_in_an_escape = [&half_a_job, &b"\x7d"[..]].concat();
    let endless_frame = [&half_a_job, &[b'J'; 5000][..]].concat();
    // What ModemManager sends: AT commands, and a probe that is framed with our own flag.
    let probes = b"AT\r\nAT+GCAP\r\nATI\r\n\x7e\x00\x78\xf0\x7e".to_vec();

    let board = Plugged::cleanly(behind);
    for stray in [probes, half_a_job, ends_in_an_escape, endless_frame] {
        let port = serialport::new(&board.port, 115_200).timeout(Duration::from_secs(60));
        port.exclusive(false)
            .open()
            .unwrap()
            .write_all(&stray)
            .unwrap();
        let run = board.run(&["perft", "--depth", "2", "--json"]).exits(0);
        assert_eq!(run.json()[0]["nodes"], 400);
    }
}

fn a_host_killed_in_mid_search_leaves_the_board_ready(behind: Behind) {
    let board = Plugged::cleanly(behind);
    let mut host = board.start_endless_work();
    host.kill().unwrap();
    host.wait().unwrap();
    assert_is_the_clean_search(board.run(&SEARCH));
    board.wait_until_working(false);
}
