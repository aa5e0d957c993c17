//! One core through the real tools: its bitstream, and a simulation of what was routed.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use cellchess_boards::{Board, IdCode};
use cellchess_protocol::Evaluator;
use cellchess_sim::verilator::Verilator;
use cellchess_toolchain::{OPEN_TOOLS, Progress, check_bitstream};

use super::pins::{Pins, on_circuit_board};
use super::routed;
use super::scripts::Workshop;
use crate::binary::run;

const BOARD: &str = "ulx3s-25f";

#[test]
#[ignore = "needs yosys, nextpnr, ecppack and Verilator"]
fn slow_one_routed_core_passes_the_selftest_at_its_pins_and_is_what_the_bitstream_holds() {
    let board = Board::named(BOARD).unwrap();
    let fabric = board.builds[0].fabric;
    assert_ne!(fabric.size.evaluator, Evaluator::Terms);
    // A folder that stays, so that a second run need not route the same design again.
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("one-core");
    let build = ["build", "--board", BOARD, "--json", "--out"];
    let built = run(&[&build[..], &[out.to_str().unwrap()]].concat(), "");
    let result = built.exits(0).json().remove(0);
    println!("{result}");

    let number = |field: &str| result[field].as_f64().expect(field);
    assert_eq!(number("clock_mhz"), fabric.clock_mhz());
    assert!(number("fmax_mhz") >= number("clock_mhz"));
    assert_eq!((number("cores"), number("luts_available")), (1.0, 24_288.0));
    let bitstream = fs::read(result["bitstream"].as_str().unwrap()).unwrap();
    assert_eq!(IdCode::of_bitstream(&bitstream), Some(IdCode(0x4111_1043)));

    // nextpnr works the clock out from the PLL's dividers, so it checks them for us.
    let read = |name| fs::read_to_string(out.join(name)).unwrap();
    let derived = format!(
        "Derived frequency constraint of {:.1} MHz",
        fabric.clock_mhz()
    );
    assert!(read("nextpnr-pack.log").contains(&derived));

    // Each block RAM has unused inputs, which must be tied off.
    let configuration = read("top.config");
    let tiles = configuration.split(".tile ");
    let tied = tiles.filter(|it| it.contains(":CIB_EBR\n") && it.contains("enum: CIB.J"));
    let rams = configuration.matches("\n.bram_init ").count();
    assert!(rams > 0 && tied.count() >= rams);

    let routed = read("routed.json");
    one_wrong_switch_and_one_wrong_bit_are_caught(&configuration, &routed);

    let design = routed::verilog(
        routed.as_bytes(),
        &read("unpacked.config"),
        &board.ecp5().unwrap().pins,
    ) + &block_ram_model();
    let verilog = on_circuit_board(&design, fabric.clock_hz);
    let verilator = Verilator::find().expect("Verilator is installed");
    let verilator = verilator.flatten(false).optimise(false);
    let model = verilator.build(&verilog, "circuit_board", &mut |step| println!("{step}"));
    let pins = Pins::new(&model.unwrap(), fabric.clock_hz, 1.0, 0);
    let mut device = pins.connect();
    assert!(device.facts().sdram);
    let checks = device.selftest().unwrap();
    println!("{checks:#?}\n{} cycles", pins.wiring().now);
    assert!(!checks.is_empty() && checks.iter().all(|check| check.passed()));
    assert_eq!(pins.wiring().bench.get("sdram_fault"), 0);
}

/// Packs a configuration with both faults, and has the result checked as `build` checks its own.
fn one_wrong_switch_and_one_wrong_bit_are_caught(configuration: &str, routed: &str) {
    let (right, wrong) = ("arc: A0 H02E0501\n", "arc: A0 H02W0501\n");
    let mut spoiled = configuration.replacen(right, wrong, 1).into_bytes();
    let word = "word: SLICED.K1.INIT ";
    spoiled[configuration.find(word).unwrap() + word.len() + 5] ^= 1;

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("spoiled.config"), spoiled).unwrap();
    fs::write(folder.path().join("routed.json"), routed).unwrap();
    let ecppack = OPEN_TOOLS
        .iter()
        .find(|tool| tool.name == "ecppack")
        .unwrap();
    let mut pack = Command::new(ecppack.require().unwrap());
    pack.args(["spoiled.config", "spoiled.bit"])
        .current_dir(&folder);
    assert!(pack.status().unwrap().success());

    let error = check_bitstream(folder.path(), "spoiled.bit", &Progress::start()).unwrap_err();
    let said = error.to_string();
    for words in [
        "number 3,",
        "from H02E0501 to A0",
        "from H02W0501 to A0",
        "LUT 7 of",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
#[ignore = "needs nextpnr"]
fn a_pin_that_the_package_lacks_is_refused_with_its_line_before_synthesis() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("mine.toml"), folder.path().join("out"));
    let text = "version = 1\nname = 'mine'\nbased_on = 'ulx3s-12f'\n[leds]\npins = ['Z99']";
    fs::write(&file, text).unwrap();
    let [file_name, out_name] = [&file, &out].map(|it| it.to_str().unwrap());
    let options = [
        "build",
        "--evaluation",
        "terms",
        "--board",
        file_name,
        "--out",
        out_name,
    ];
    let refused = run(&options, "").exits(1);
    let cause = "line 5 of the board file: the CABGA381 has no I/O pin Z99";
    assert!(refused.stderr.contains(cause), "{refused:?}");
    assert!(!out.join("yosys.log").exists());
}

#[test]
#[ignore = "needs nextpnr"]
fn nextpnr_takes_the_pins_of_the_first_icepi_zero() {
    let mut shop = Workshop::new();
    shop.tool("YOSYS", "echo 'synthesis was reached'; exit 1");
    let run = shop.run("build --board icepi-zero-v1.0 --evaluation terms --out out");
    let said = run.exits(1).stderr;
    assert!(said.contains("synthesis was reached"), "{said}");
}

fn block_ram_model() -> String {
    let mut macros = String::new();
    let mut define = |name: &str, count: usize, item: &dyn Fn(usize) -> String| {
        let items = Vec::from_iter((0..count).rev().map(item));
        writeln!(macros, "`define {name} {}", items.join(", ")).unwrap();
    };
    for (bus, width) in [("CS", 3), ("AD", 14), ("DI", 18), ("DO", 18)] {
        for name in [format!("{bus}A"), format!("{bus}B")] {
            define(&name, width, &|bit| format!("{name}{bit}"));
        }
    }
    define("INITVALS", 64, &|it| format!("INITVAL_{it:02X}"));
    define("INITVAL_DEFAULTS", 64, &|it| {
        format!("INITVAL_{it:02X} = 0")
    });
    macros + include_str!("block_ram.v")
}
