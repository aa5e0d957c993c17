//! A board that cannot be used gives an error with its own remedy, and soon.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cellchess_protocol::wire::{NO_SESSION, Reply, VERSION};

use super::lines::{cut, failing, hopeless, rewriting};
use super::plugged::{Behind, Line, Plugged, clean};
use crate::binary::{PATH, Run, run};

on_twin_and_rtl!(
    a_board_unplugged_in_mid_search_is_reported,
    a_game_on_a_board_that_is_unplugged_is_saved,
);

const PROMISED: Duration = Duration::from_secs(10);

#[track_caller]
fn assert_fails_saying(run: Run, words: &[&str]) {
    let run = run.exits(1);
    assert!(words.iter().all(|it| run.stderr.contains(it)), "{run:?}");
}

#[track_caller]
fn assert_soon_fails_saying(host: Child, words: &[&str]) -> String {
    let started = Instant::now();
    let output = host.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let took = started.elapsed();
    assert!(took < PROMISED, "{took:?}: {stderr}");
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    assert!(
        words.iter().all(|it| stderr.contains(it)),
        "{words:?}: {stderr}"
    );
    stderr.into_owned()
}

fn a_board_unplugged_in_mid_search_is_reported(behind: Behind) {
    let board = Plugged::cleanly(behind);
    let (host, port) = (board.start_endless_work(), board.port.clone());
    drop(board);
    assert_soon_fails_saying(host, &[&port, "was unplugged"]);
}

fn a_game_on_a_board_that_is_unplugged_is_saved(behind: Behind) {
    let (board, home) = (Plugged::cleanly(behind), tempfile::tempdir().unwrap());
    let mut play = Command::new(PATH);
    play.args(["play", "--plain", "--movetime", "100"]);
    play.env("CELLCHESS_DEVICE", &board.port);
    play.env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    let play = play
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut host = play.spawn().unwrap();
    let mut moves = host.stdin.take().unwrap();
    let mut said = BufReader::new(host.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);

    writeln!(moves, "Nf3").unwrap();
    let reply = said.find_map(|line| Some(line.strip_prefix("I play ")?.to_owned()));
    drop(board);
    writeln!(moves, "Nc3").unwrap();
    let stderr = assert_soon_fails_saying(host, &["was unplugged", "--pgn "]);
    let (_, path) = stderr.trim_end().rsplit_once("--pgn ").unwrap();
    let saved = std::fs::read_to_string(path.trim_matches('\'')).unwrap();
    assert!(
        saved.contains(&format!("1. Nf3 {} 2. Nc3", reply.unwrap())),
        "{saved}"
    );
}

/// Side by side, since each is seconds of waiting.
#[test]
fn silence_and_noise_are_told_apart_from_the_start_and_in_mid_search() {
    let from_the_start = |to_fabric: Line, words| {
        let board = Plugged::new(Behind::Twin.fabric(1), to_fabric, clean());
        assert_fails_saying(board.run(&["moves"]), words);
    };
    let in_mid_search = |[to_fabric, to_host]: [Line; 2], words| {
        let failed = Arc::new(AtomicBool::new(false));
        let (to_fabric, to_host) = (failing(&failed, to_fabric), failing(&failed, to_host));
        let board = Plugged::new(Behind::Twin.fabric(1), to_fabric, to_host);
        let host = board.start_endless_work();
        failed.store(true, Ordering::Relaxed);
        assert_soon_fails_saying(host, words);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| from_the_start(cut(), &["no cellchess fabric answers", "cellchess flash"]));
        scope.spawn(|| from_the_start(hopeless(), &["another cable"]));
        scope.spawn(|| in_mid_search([clean(), cut()], &["gone silent"]));
        scope.spawn(|| in_mid_search([cut(), clean()], &["gone silent"]));
        scope.spawn(|| in_mid_search([hopeless(), clean()], &["another cable"]));
        scope.spawn(|| in_mid_search([clean(), hopeless()], &["another cable"]));
    });
}

#[test]
fn a_board_that_was_reset_is_reported() {
    let forgetful = rewriting(|reply| match reply {
        Reply::Status(status) if status.reports > 3 => status.session = NO_SESSION,
        _ => {}
    });
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), forgetful);
    assert_fails_saying(board.run(&["search", "--depth", "6"]), &["was reset"]);
}

#[test]
fn a_busy_port_is_refused_and_its_user_goes_on() {
    let board = Plugged::cleanly(Behind::Twin);
    let mut first = board.start_endless_work();
    let second = board.run(&["moves"]);
    let first_ended = first.try_wait().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert_fails_saying(second, &["is busy", "Close the program"]);
    assert_eq!(first_ended, None);
}

#[test]
fn another_protocol_version_is_named() {
    let newer = rewriting(|reply| *reply = Reply::OtherVersion(VERSION + 1));
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), newer);
    let version = format!("protocol version {}", VERSION + 1);
    assert_fails_saying(board.run(&["moves"]), &[&version, "cellchess flash"]);
}

#[test]
fn the_first_release_s_bitstream_is_told_to_be_flashed_again() {
    let released = rewriting(|reply| *reply = Reply::OtherVersion(1));
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), released);
    assert_fails_saying(board.run(&["moves"]), &["version 1,", "cellchess flash"]);
}

#[test]
fn a_bitstream_of_another_design_is_refused() {
    let stale = rewriting(|reply| {
        if let Reply::Status(status) = reply {
            (status.is_twin, status.identity.design) = (false, 0x5ca1_ab1e);
        }
    });
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), stale);
    assert_fails_saying(
        board.run(&["moves"]),
        &["design 5ca1ab1e", "cellchess flash"],
    );
}

#[test]
fn what_is_no_port_is_refused_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    let on_it = || run(&["moves", "--device", path.to_str().unwrap()], "");
    assert_fails_saying(on_it(), &["there is no port", "cellchess devices"]);
    std::fs::write(&path, "mine").unwrap();
    assert_fails_saying(on_it(), &["as a serial port"]);
    assert_eq!(std::fs::read(&path).unwrap(), b"mine");
}

#[test]
#[cfg(target_os = "linux")]
fn no_permission_points_to_the_udev_rule() {
    use std::os::unix::fs::PermissionsExt;

    use cellchess::device::{Device, DeviceChoice};

    const NOBODY: u32 = 65534;
    let board = Plugged::cleanly(Behind::Twin);
    std::fs::set_permissions(&board.port, PermissionsExt::from_mode(0o000)).unwrap();
    let port = DeviceChoice::Port(board.port.clone());
    let opening = std::thread::spawn(move || {
        // SAFETY: it takes no pointer. It ends root's right to open anything, for this thread alone.
        unsafe { libc::setfsuid(NOBODY) };
        Device::open(&port, 1).err().map(|error| error.to_string())
    });
    let message = opening.join().unwrap().unwrap();
    assert!(
        message.contains("no permission") && message.contains("--udev-rule"),
        "{message}"
    );
}
