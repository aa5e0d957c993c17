//! `flash`, with a script for openFPGALoader and an emulated board.

use std::fs;
use std::os::unix::fs::symlink;

use super::build::{recorded_seed, workshop};
use super::scripts::Workshop;
use crate::link::plugged::{Behind, Plugged};

const FLASH: &str = "flash --board ulx3s-85f --device ./port";

#[test]
fn it_builds_once_loads_waits_for_the_port_and_tests_the_board() {
    let (mut shop, board) = (workshop(recorded_seed()), Plugged::cleanly(Behind::Twin));
    symlink(&board.port, shop.path("port")).unwrap();
    let borrows_the_port = "mv port away; (sleep 0.5; mv away port) > /dev/null 2>&1 &";
    shop.tool("OPENFPGALOADER", borrows_the_port);

    let first = shop.run(&format!("{FLASH} --cores 1 --out out")).exits(0);
    assert!(first.stdout.contains("answers are right"), "{first:?}");
    let bitstream = shop.path("out/cellchess.bit").canonicalize().unwrap();
    let call = |options| {
        format!(
            "OPENFPGALOADER --board ulx3s {options}{}",
            bitstream.display()
        )
    };
    assert_eq!(shop.calls()[4..], [call("")]);

    shop.run(&format!("{FLASH} --cores 1 --out out --permanent"))
        .exits(0);
    assert_eq!(shop.calls(), [call("--write-flash ")]);
}

#[test]
fn no_board_is_loaded_for_a_mistyped_port_and_a_loader_that_fails_is_quoted() {
    let mut shop = Workshop::new();
    shop.tool(
        "OPENFPGALOADER",
        "echo 'unable to open ftdi device: -4' >&2; exit 1",
    );
    shop.point("TMPDIR", "");
    fs::write(shop.path("mine.bit"), "bits").unwrap();
    let mistyped = shop.run(&format!("{FLASH} --bitstream mine.bit")).exits(1);
    assert!(mistyped.stderr.contains("there is no port") && shop.calls().is_empty());

    fs::write(shop.path("port"), "").unwrap();
    let run = shop.run(&format!("{FLASH} --bitstream mine.bit")).exits(1);
    for words in ["unable to open ftdi device", "--udev-rule"] {
        assert!(run.stderr.contains(words), "{run:?}");
    }
    shop.run(&format!("{FLASH} --bitstream missing.bit"))
        .exits(2);
}

#[test]
fn a_missing_loader_is_noticed_before_the_long_build() {
    let mut shop = workshop(recorded_seed());
    shop.point("OPENFPGALOADER", "nothing");
    shop.run(&format!("{FLASH} --out out")).exits(1);
    assert!(!shop.path("out").exists());
}

#[test]
fn the_udev_rule_keeps_modem_manager_away() {
    let run = Workshop::new().run("devices --udev-rule").exits(0);
    assert!(run.stdout.contains(r#"ENV{ID_MM_DEVICE_IGNORE}="1""#));
}
