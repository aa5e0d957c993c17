//! What a new board's owner meets: another baud rate, something else on the line, a marginal chip.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cellchess_hdl::Fabric;
use cellchess_protocol::job::layout::trailer;
use cellchess_protocol::wire::Reply;
use cellchess_protocol::{Evaluator, Size};
use serde_json::Value;
use serialport::{SerialPort, TTYPort};

use super::lines::rewriting;
use super::plugged::{Behind, Line, Plugged, clean};
use crate::binary::{Run, run};

/// Runs the binary on a port whose far end gives `answer` to the bytes sent, at the host's baud rate.
pub fn against(
    mut answer: impl FnMut(&[u8], u32) -> Vec<u8> + Send,
    host: impl FnOnce(&str) -> Run,
) -> Run {
    let (mut far, near) = TTYPort::pair().unwrap();
    far.set_timeout(Duration::from_millis(1)).unwrap();
    let (port, stop) = (near.name().unwrap(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut sent = [0; 64];
            while !stop.load(Ordering::Relaxed) {
                let count = far.read(&mut sent).unwrap_or(0);
                let _ = far.write_all(&answer(&sent[..count], near.baud_rate().unwrap()));
            }
        });
        let run = host(&port);
        stop.store(true, Ordering::Relaxed);
        run
    })
}

/// A MicroPython console, which makes sense at its own rate alone.
pub fn esp32(sent: &[u8], baud: u32) -> Vec<u8> {
    match baud {
        115_200 if sent.contains(&b'\r') => b"\r\n>>> ".to_vec(),
        _ => vec![0xf8; sent.len()],
    }
}

/// Side by side, since each is seconds of waiting.
#[test]
fn silence_an_echo_garbage_and_an_esp32_are_told_apart_in_json_too() {
    type Answer = fn(&[u8], u32) -> Vec<u8>;
    let cases: [(Answer, &str); 4] = [
        (|_, _| Vec::new(), "the line is silent"),
        (|sent, _| sent.to_vec(), "echoes our own bytes"),
        (
            |sent, _| sent.iter().map(|it| it ^ 0x55).collect(),
            "garbage",
        ),
        (esp32, "an ESP32's prompt"),
    ];
    std::thread::scope(|scope| {
        for (answer, cause) in cases {
            scope.spawn(move || {
                let failed = against(answer, |port| {
                    run(&["selftest", "--json", "--device", port], "")
                });
                let result = failed.exits(1).json().remove(0);
                let error = result["error"].as_str().unwrap();
                assert!(result["ok"] == false && error.contains(cause), "{result}");
                assert!(error.contains("LED 0"), "{error}");
            });
        }
    });
}

#[test]
fn the_host_finds_a_slow_board_and_loses_no_frame_to_its_pace() {
    const BAUD: u32 = 115_200;
    let mut fabric = Behind::Twin.fabric_of_terms(2);
    let mut free = Instant::now();
    let uart = move |sent: &[u8], baud| {
        let mut replies = Vec::new();
        if baud == BAUD {
            free = free.max(Instant::now()) + Duration::from_secs(10) * sent.len() as u32 / BAUD;
            std::thread::sleep(free.saturating_duration_since(Instant::now()));
            fabric.send(sent);
            fabric.advance(&mut replies).unwrap();
        }
        replies
    };
    let tested = against(uart, |port| {
        run(&["selftest", "--json", "--device", port], "")
    });
    let result = tested.exits(0).json().remove(0);
    assert!(
        result["baud"] == BAUD && result["damaged_frames"] == 0,
        "{result}"
    );
}

/// Gives one node too many for every job of over `nodes`.
pub fn marginal(nodes: u32) -> Line {
    rewriting(move |reply| {
        if let Reply::Report { bytes, .. } = reply {
            let start = bytes.len() - trailer::BYTES;
            let mut record = [0; 16];
            record[..trailer::BYTES].copy_from_slice(&bytes[start..]);
            let record = u128::from_le_bytes(record);
            let made = trailer::NODES.get(record);
            let record = record + trailer::NODES.set(0, (made > nodes).into());
            bytes[start..].copy_from_slice(&record.to_le_bytes()[..trailer::BYTES]);
        }
    })
}

#[test]
fn a_marginal_chip_is_noticed_in_play() {
    // The check's job has a size that depends on the network, but it goes past the 20 first moves.
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), marginal(20));
    let run = board.run(&["search", "--depth", "3"]).exits(1);
    assert!(run.stderr.contains("gave a wrong answer") && run.stderr.contains("--clock-mhz"));
}

fn soak(board: &Plugged, status: i32) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.json");
    let options = ["--minutes", "0.01", "--board", "icepi-zero", "--report"];
    board
        .run(&[&["selftest"], &options[..], &[path.to_str().unwrap()]].concat())
        .exits(status);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

on_twin_and_rtl!(a_soak_writes_its_report);

fn a_soak_writes_its_report(behind: Behind) {
    let report = soak(&Plugged::cleanly(behind), 0);
    assert!(
        report["ok"] == true && report["board"] == "icepi-zero",
        "{report}"
    );
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert!(report["design_id"].is_null() && report["clock_mhz"].is_null());
    assert_eq!(report["damaged_frames"], 0);
    for number in [
        &report["round_trip_ms"],
        &report["soak"]["sdram_nodes"],
        &report["measured_nodes_per_second"],
        &report["projected_nodes_per_second"],
    ] {
        assert!(number.as_f64().unwrap() > 0.0, "{report}");
    }
}

#[test]
fn the_report_of_a_bitstream_has_its_design_and_its_clock() {
    let design = Fabric::design_id(Size::new(1, Evaluator::Terms));
    let as_flashed = rewriting(move |reply| {
        if let Reply::Status(status) = reply {
            status.is_twin = false;
            (status.identity.design, status.identity.clock_khz) = (design, 62_500);
        }
    });
    let board = Plugged::new(Behind::Twin.fabric_of_terms(1), clean(), as_flashed);
    let report = soak(&board, 0);
    assert_eq!(report["design_id"], format!("{design:08x}"));
    assert_eq!(report["clock_mhz"], 62.5);
}

#[test]
fn a_soak_catches_on_every_core_what_the_short_questions_miss() {
    let board = Plugged::new(Behind::Twin.fabric(2), clean(), marginal(5_000));
    let report = soak(&board, 1);
    assert!(report["ok"] == false && report["error"].as_str().unwrap().contains("differ"));
    let found = report["soak"]["differences"].as_array().unwrap();
    let places = found
        .iter()
        .map(|it| (it["core"].as_u64().unwrap(), it["sdram"] == true));
    let all = [(0, false), (0, true), (1, false), (1, true)];
    assert_eq!(Vec::from_iter(places.take(4)), all);

    for options in [
        ["--minutes", "-1"],
        ["--minutes", "NaN"],
        ["--report", "no/such/folder"],
    ] {
        board.run(&[&["selftest"], &options[..]].concat()).exits(2);
    }
}

#[test]
fn a_slow_line_is_not_flooded_with_jobs_for_every_core() {
    let [one, eight] = ["1", "8"].map(|cores| {
        let mut search =
            crate::binary::cellchess(&["search", "--board-ms", "100", "--json", "--cores", cores]);
        let found = Run::from(search.env("CELLCHESS_BAUD", "115200").output().unwrap()).exits(0);
        assert!(
            found.json()[0]["board_ms"].as_f64() < Some(115.0),
            "{found:?}"
        );
        found.json()[0]["depth"].as_u64().unwrap()
    });
    assert!(one >= 8 && eight >= one, "{one} and {eight}");
}
