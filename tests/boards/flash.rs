//! `flash`, with scripts for the loaders and an emulated board.

use std::fs;
use std::os::unix::fs::symlink;

use super::build::{recorded_seed, workshop};
use super::scripts::Workshop;
use crate::binary::Run;
use crate::link::first_boot::{against, esp32, marginal};
use crate::link::plugged::{Behind, Plugged, clean};

const FLASH: &str = "flash --board ulx3s-85f --device ./port";
const QUICKLY: &str = "--evaluation terms --cores 1 --out out";
const LFE5U_85F: u32 = 0x4111_3043;

/// With a loader that reads this IDCODE, and a bitstream of no known format.
fn plugged(mut shop: Workshop, port: &str, idcode: u32) -> Workshop {
    symlink(port, shop.path("port")).unwrap();
    fs::write(shop.path("mine.bit"), "bits").unwrap();
    let chain = format!("Raw IDCODE: - 0 -> {idcode:#010x}");
    let detects = format!(r#"case "$*" in *--detect) exec echo "{chain}" ;; esac"#);
    let borrows_the_port = "mv port away; (sleep 0.5; mv away port) > /dev/null 2>&1 &";
    shop.tool("OPENFPGALOADER", &format!("{detects}; {borrows_the_port}"));
    shop
}

/// The last call of a tool, less the bitstream's folder.
fn last_call(shop: &Workshop) -> String {
    let folder = shop.path("").canonicalize().unwrap();
    let call = shop.calls().pop().unwrap_or_default();
    call.replace(&format!("{}/", folder.display()), "")
}

#[test]
fn it_builds_once_loads_waits_for_the_port_tests_the_board_and_keeps_a_bootloader() {
    let board = Plugged::cleanly(Behind::Twin);
    let shop = plugged(workshop(recorded_seed()), &board.port, LFE5U_85F);
    let first = shop.run(&format!("{FLASH} {QUICKLY}")).exits(0);
    assert!(first.stdout.contains("answers are right"), "{first:?}");
    assert_eq!(
        last_call(&shop),
        "OPENFPGALOADER --board ulx3s out/cellchess.bit"
    );

    let again = shop.run(&format!("{FLASH} {QUICKLY} --permanent")).exits(0);
    assert!(again.stderr.contains("the bitstream is up to date"));
    let writes = "OPENFPGALOADER --board ulx3s --write-flash --unprotect-flash";
    assert_eq!(
        last_call(&shop),
        format!("{writes} --offset=2097152 out/cellchess.bit")
    );
    shop.run(&format!(
        "{FLASH} --bitstream mine.bit --permanent --overwrite-bootloader"
    ))
    .exits(0);
    assert_eq!(last_call(&shop), format!("{writes} mine.bit"));
}

#[test]
fn the_idcode_picks_the_size_and_another_size_is_refused() {
    let board = Plugged::cleanly(Behind::Twin);
    let shop = plugged(Workshop::new(), &board.port, 0x4111_2043);
    let refused = shop.run(&format!("{FLASH} {QUICKLY}")).exits(2);
    assert!(
        refused.stderr.contains("Use --board ulx3s-45f"),
        "{refused:?}"
    );
    assert!(last_call(&shop).ends_with("--detect") && !shop.path("out").exists());

    let unnamed = "flash --device ./port --bitstream mine.bit";
    let found = shop.run(&format!("{unnamed} --json")).exits(0);
    assert_eq!(found.json()[0]["board"], "ulx3s-45f");

    let for_85f = b"\xff\0Part\0\xff\xff\xff\xbd\xb3\xff\xff\x3b\0\0\0\xe2\0\0\0\x41\x11\x30\x43";
    fs::write(shop.path("mine.bit"), for_85f).unwrap();
    let refused = shop.run(unnamed).exits(2);
    assert!(
        refused.stderr.contains("is for an LFE5U-85F"),
        "{refused:?}"
    );
    assert!(last_call(&shop).ends_with("--detect"));

    let either = plugged(Workshop::new(), &board.port, 0x4111_1043);
    let said = either.run(unnamed).exits(2).stderr;
    assert!(said.contains("ulx3s-25f or --board icepi-zero"), "{said}");
    either.run(&format!("{unnamed} --board ulx3s-12f")).exits(2);
    either.run(&format!("{unnamed} --board ulx3s-25f")).exits(0);
}

#[test]
fn protection_is_lifted_only_where_no_bootloader_can_be_lost() {
    let board = Plugged::cleanly(Behind::Twin);
    let mut shop = plugged(Workshop::new(), &board.port, 0x4111_1043);
    let refusal = "echo 'Error: block protection is set'; exit 1";
    let protected = format!(r#"case "$*" in *--unprotect-flash*) ;; *) {refusal} ;; esac"#);
    shop.tool("OPENFPGALOADER", &protected);
    shop.point("TMPDIR", "");
    let flash = "flash --device ./port --bitstream mine.bit --permanent --board";
    for built_in in ["colorlight-i5", "colorlight-i9", "ulx3s-25f"] {
        shop.run(&format!("{flash} {built_in}")).exits(0);
    }

    let file = "version = 1\nname = 'mine'\nbased_on = 'ulx3s-25f'\n[loader]\ncable = 'ft2232'";
    fs::write(shop.path("mine.toml"), file).unwrap();
    let said = shop.run(&format!("{flash} mine.toml")).exits(1).stderr;
    assert!(said.contains("may hold a bootloader"), "{said}");
    shop.run(&format!("{flash} mine.toml --overwrite-bootloader"))
        .exits(0);
}

#[test]
fn fujprog_does_the_same() {
    let (mut shop, board) = (Workshop::new(), Plugged::cleanly(Behind::Twin));
    symlink(&board.port, shop.path("port")).unwrap();
    fs::write(shop.path("mine.bit"), "bits").unwrap();
    shop.tool("FUJPROG", "echo 'FPGA IDCODE: 41111043'");
    let run = shop
        .run("flash --device ./port --bitstream mine.bit --permanent")
        .exits(0);
    assert!(run.stderr.contains("this is the ulx3s-25f"), "{run:?}");
    assert_eq!(
        last_call(&shop),
        "FUJPROG -T bit -j flash -f 2097152 mine.bit"
    );

    // With no type, it would write this over the bootloader.
    fs::write(shop.path("mine.bin"), "bits").unwrap();
    shop.run("flash --device ./port --bitstream mine.bin")
        .exits(0);
    assert_eq!(last_call(&shop), "FUJPROG -T bit mine.bin");
}

/// The design that the board had before still answers, and must not pass for the new one.
#[test]
fn fujprog_can_fail_with_status_0_or_crash_on_protected_flash() {
    let board = Plugged::cleanly(Behind::Twin);
    for (ending, option, advice) in [
        ("echo Failed.", "", "fujprog failed"),
        ("kill -SEGV $$", " --permanent", "write-protected"),
    ] {
        let mut shop = Workshop::new();
        symlink(&board.port, shop.path("port")).unwrap();
        fs::write(shop.path("mine.bit"), "bits").unwrap();
        shop.tool("FUJPROG", &format!("echo 'Programming: 1%'; {ending}"));
        shop.point("TMPDIR", "");
        let run = shop.run(&format!("{FLASH} --bitstream mine.bit{option}"));
        let said = run.exits(1).stderr;
        assert!(said.contains(advice), "{said}");
    }
}

#[test]
fn wrong_answers_bring_the_offer_of_a_slower_clock() {
    let board = Plugged::new(Behind::Twin.fabric(1), clean(), marginal(100));
    let shop = plugged(workshop(recorded_seed()), &board.port, LFE5U_85F);
    let run = shop.run(&format!("{FLASH} {QUICKLY}")).exits(1);
    assert!(
        run.stderr.contains("flash again with --clock-mhz 67.5"),
        "{run:?}"
    );
}

/// Side by side, since each is seconds of waiting.
#[test]
fn after_loading_the_advice_is_not_to_load() {
    type Answer = fn(&[u8], u32) -> Vec<u8>;
    let silence: Answer = |_, _| Vec::new();
    let cases: [(Answer, &str, &str); 4] = [
        (silence, "ulx3s-25f", "LED 3 flickers as bytes arrive"),
        (silence, "icepi-zero", "takes --board icepi-zero-v1.0"),
        (esp32, "ulx3s-25f", "The ESP32 has replaced the design"),
        (esp32, "ulx3s-25f --permanent", "The ESP32 has replaced"),
    ];
    std::thread::scope(|scope| {
        for (answer, board, advice) in cases {
            scope.spawn(move || {
                let run = against(answer, |port| {
                    let shop = plugged(Workshop::new(), port, 0x4111_1043);
                    shop.run(&format!(
                        "flash --device ./port --bitstream mine.bit --board {board}"
                    ))
                });
                let said = run.exits(1).stderr;
                assert!(said.contains(advice), "{said}");
                for wrong in ["cellchess flash", "--overwrite-bootloader"] {
                    assert!(!said.contains(wrong), "{said}");
                }
            });
        }
    });
}

/// `flash --permanent`, with a port that is silent until the loader's script `boots` runs `start`.
fn with_late_start(boots: &str) -> Run {
    let board = Plugged::cleanly(Behind::Twin);
    against(
        |_, _| Vec::new(),
        |silent| {
            let mut shop = plugged(Workshop::new(), silent, LFE5U_85F);
            let start = format!("start() {{ ln -sf '{}' port; }}", board.port);
            shop.tool(
                "OPENFPGALOADER",
                &format!("{start}; case \"$*\" in {boots} ;; esac"),
            );
            shop.run(&format!("{FLASH} --bitstream mine.bit --permanent"))
        },
    )
}

#[test]
fn a_slow_boot_behind_a_bootloader_is_waited_for() {
    let run = with_late_start("*--write-flash*) (sleep 7.5; start) > /dev/null 2>&1 &").exits(0);
    assert!(!run.stderr.contains("bootloader"), "{run:?}");
}

#[test]
fn the_start_of_flash_is_offered_for_a_design_that_works_and_does_not_boot() {
    let run = with_late_start("*--write-flash* | *--detect) ;; *) start").exits(1);
    assert!(run.stderr.contains("--overwrite-bootloader"), "{run:?}");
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
