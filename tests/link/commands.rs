//! `emulate` and `selftest`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use cellchess_protocol::job::layout::trailer;
use cellchess_protocol::wire::Reply;

use super::lines::rewriting;
use super::plugged::{Behind, Plugged, clean};
use crate::binary::{PATH, run};
use crate::uci::gui::Gui;

on_twin_and_rtl!(an_emulated_board_passes_the_selftest_for_one_host_after_another);

fn an_emulated_board_passes_the_selftest_for_one_host_after_another(behind: Behind) {
    let (device, cores, owns_up_as) = match behind {
        Behind::Twin => ("twin", 3, "the software twin"),
        Behind::Rtl => ("rtl", 1, "the hardware design"),
    };
    let mut emulate = Command::new(PATH);
    emulate.args(["emulate", "--cores", &cores.to_string()]);
    emulate.env("CELLCHESS_DEVICE", device);
    let mut emulator = emulate
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(emulator.stdout.take().unwrap()).lines();
    let port = lines.next().unwrap().unwrap();
    let runs = [(); 2].map(|()| run(&["selftest", "--json", "--device", &port], ""));
    let offered = Gui::start().ask("uci", "option name Device").pop().unwrap();
    emulator.kill().unwrap();
    emulator.wait().unwrap();
    assert!(offered.split(" var ").any(|it| it == port), "{offered}");

    for run in runs {
        let result = run.exits(0).json().remove(0);
        assert_eq!(result["ok"], true);
        assert!(result["device"].as_str().unwrap().contains(owns_up_as));
        let checks = result["checks"].as_array().unwrap();
        assert_eq!(checks.last().unwrap()["core"], cores - 1);
    }
}

#[test]
fn the_selftest_fails_a_fabric_that_counts_wrong() {
    let miscounting = rewriting(|reply| {
        if let Reply::Report { bytes, .. } = reply {
            let start = bytes.len() - trailer::BYTES;
            let one_leaf = trailer::LEAVES.set(0, 1).to_le_bytes();
            (bytes[start..].iter_mut().zip(one_leaf)).for_each(|(byte, flip)| *byte ^= flip);
        }
    });
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), miscounting);
    let run = board.run(&["selftest"]).exits(1);
    assert!(
        run.stdout.contains("2038 leaves, not 2039 leaves"),
        "{run:?}"
    );
    assert!(run.stderr.contains("5 of 8 answers are wrong"), "{run:?}");
}

#[test]
fn only_a_simulation_can_be_emulated() {
    let run = run(&["emulate", "--device", "COM3"], "").exits(2);
    assert!(run.stderr.contains("rtl or twin"), "{run:?}");
}
