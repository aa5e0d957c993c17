//! The XEM6010: its project, and the host's side through a FrontPanel library of our own.

use std::fs;
use std::sync::atomic::Ordering;

use super::frontpanel::{OURS, STRANGERS, install_library, plug_in};
use super::scripts::Workshop;
use crate::binary::Run;
use crate::link::plugged::Behind;

on_twin_and_rtl!(a_blank_board_is_configured_and_played_on);

const MOVES: &str = "moves --device xem6010";

#[track_caller]
fn assert_fails_saying(run: Run, words: &str) {
    let run = run.exits(1);
    assert!(run.stderr.contains(words), "{run:?}");
}

fn flash(shop: &Workshop, bitstream: &str) -> Run {
    fs::write(shop.path("mine.bit"), bitstream).unwrap();
    shop.run("flash --board xem6010 --bitstream mine.bit")
}

fn a_blank_board_is_configured_and_played_on(behind: Behind) {
    let mut shop = Workshop::new();
    install_library(&mut shop);
    let writes_left = plug_in(&shop, behind);
    assert_fails_saying(shop.run(MOVES), "cellchess flash");
    assert!(
        flash(&shop, OURS)
            .exits(0)
            .stdout
            .contains("answers are right")
    );

    let search = |device| shop.run(&format!("search --depth 4 --json --device {device}"));
    let (on_board, on_twin) = (search("xem6010").exits(0), search("twin").exits(0));
    assert!(on_board.stderr.contains("on xem6010"), "{on_board:?}");
    for field in ["best", "score", "nodes"] {
        assert_eq!(on_board.json()[0][field], on_twin.json()[0][field]);
    }

    writes_left.store(10, Ordering::Relaxed);
    assert_fails_saying(search("xem6010"), "xem6010 was unplugged");
}

#[test]
fn each_thing_that_is_missing_has_its_own_remedy() {
    let mut shop = Workshop::new();
    shop.point("CELLCHESS_FRONTPANEL", "nothing");
    assert_fails_saying(shop.run(MOVES), "opalkelly.com");
    install_library(&mut shop);
    assert_fails_saying(shop.run(MOVES), "finds no XEM6010");

    let writes_left = plug_in(&shop, Behind::Twin);
    assert_fails_saying(flash(&shop, "for another chip"), "built for an LX45");
    assert_fails_saying(flash(&shop, STRANGERS), "no cellchess fabric answers");
    assert_eq!(writes_left.load(Ordering::Relaxed), usize::MAX);
}

#[test]
#[cfg(not(feature = "xem6010"))]
fn building_names_the_cargo_feature() {
    let run = Workshop::new()
        .run("build --board xem6010 --out out")
        .exits(2);
    assert!(run.stderr.contains("--features xem6010"), "{run:?}");
}

#[cfg(feature = "xem6010")]
mod project {
    use super::*;

    const BUILD: &str = "build --board xem6010 --cores 1 --out out --json";

    #[test]
    fn it_is_written_without_ise_and_routed_with_it() {
        let mut shop = Workshop::new();
        shop.point("XTCLSH", "nothing");
        let failed = shop.run(BUILD).exits(1);
        assert!(
            failed.stderr.contains("XTCLSH") && failed.stdout.is_empty(),
            "{failed:?}"
        );
        let written = shop.run(&format!("{BUILD} --verilog-only")).exits(0);
        assert!(written.json()[0]["bitstream"].is_null());
        let read = |name| fs::read_to_string(shop.path(name)).unwrap();
        let (constraints, script) = (read("out/top.ucf"), read("out/top.tcl"));
        for line in [
            "NET hi$sig_in<0> LOC=Y12;",
            "NET leds<0> LOC=Y17;",
            "20.83 ns",
        ] {
            assert!(constraints.contains(line), "{line}");
        }
        assert!(script.contains("xc6slx45"));

        fs::create_dir(shop.path("XEM6010-LX45")).unwrap();
        for file in script.split_whitespace().filter(|it| it.ends_with(".ngc")) {
            fs::write(shop.path("XEM6010-LX45").join(file), "").unwrap();
        }
        fs::write(shop.path("XEM6010-LX45/okLibrary.v"), "").unwrap();
        shop.point("FP_PATH", "");
        let ise = |verdict| {
            format!(
                r#"echo bits > top.bit; echo '{verdict}
                  Number of Slice LUTs:      9,876 out of  27,288   36%
                  Minimum period:  19.531ns (Maximum frequency:  51.201MHz)
                Process "Generate Programming File" completed successfully'"#
            )
        };
        shop.tool("XTCLSH", &ise("1 constraint not met."));
        assert_fails_saying(shop.run(BUILD), "timing is missed");
        assert_eq!(shop.bitstreams(), 0);

        shop.tool("XTCLSH", &ise("All constraints were met."));
        let result = shop.run(BUILD).exits(0).json().remove(0);
        let figures = ["luts", "luts_available", "fmax_mhz"].map(|it| result[it].as_f64().unwrap());
        assert_eq!((figures, shop.bitstreams()), ([9876.0, 27288.0, 51.201], 1));
    }

    /// ISE would add the vendor's modules, which must be all that the design lacks.
    #[test]
    #[ignore = "needs yosys"]
    fn yosys_finds_only_the_vendors_modules_missing() {
        let shop = Workshop::new();
        shop.run(&format!("{BUILD} --verilog-only")).exits(0);
        let script = "read_verilog out/top.v; \
            hierarchy -generate okHost i:hi_in o:hi_out io:hi_inout io:hi_aa o:ti_clk o:ok1 i:ok2; \
            hierarchy -generate okPipeIn okPipeOut okWireOut i:ok1 o:ok2 i:ep_addr i:ep_datain \
                o:ep_dataout o:ep_read o:ep_write; \
            hierarchy -check -top top";
        let mut yosys = std::process::Command::new("yosys");
        let status = yosys
            .args(["-q", "-p", script])
            .current_dir(shop.path(""))
            .status();
        assert!(status.expect("yosys is installed").success());
    }
}
