//! One cell of each sort. tests/boards/bitstream.rs spoils a real bitstream.

use serde_json::json;

use super::expected;
use super::modes::{Modes, Placed};
use super::settings::{Settings, Tile};

/// A and not B, where A comes to pin D and B to pin A.
const RIGHT: &str = "\
.tile R7C5:PLC2
arc: D3 N1W2_H02E0101
arc: A3 F0
word: SLICEB.K1.INIT 0101010100000000
";

fn routed(mode: &str) -> String {
    let route = |switches: [&str; 2]| {
        let switches = switches.map(|it| format!("wire;X5/Y7/{it};1")).join(";");
        json!({"attributes": {"ROUTING": format!("root;;1;{switches}")}})
    };
    let lut = json!({"attributes": {"NEXTPNR_BEL": "X5/Y7/SLICEB.K1"}, "parameters": {"INITVAL": "0010", "MODE": mode}});
    let nets = json!({
        "a": route(["-2_-1_H02E0101->0_0_D3", "0_0_D3->0_0_A3_SLICE"]),
        "b": route(["0_0_F0->0_0_A3", "0_0_A3->0_0_B3_SLICE"]),
    });
    json!({"modules": {"top": {"cells": {"lut": lut}, "netnames": nets}}}).to_string()
}

fn differences(unpacked: &str) -> Vec<String> {
    Settings::parse(unpacked).differences_from(&expected::of(&routed("LOGIC")).unwrap().0)
}

#[test]
fn a_carry_cell_or_a_lut_ram_may_not_have_those_inputs_exchanged() {
    for mode in ["CCU2", "DPRAM", "RAMW_BLOCK"] {
        let error = expected::of(&routed(mode)).err().unwrap().to_string();
        assert!(error.starts_with("LUT 3 of R7C5 has inputs exchanged"));
    }
}

#[test]
fn a_wrong_missing_or_stray_switch_is_named() {
    assert_eq!(differences(RIGHT), [""; 0]);
    let missing = "the switch from F0 to A3 in R7C5 is missing";
    let stray = "the switch from F1 to A3 in R7C5 is in no route";
    assert_eq!(differences(&RIGHT.replace("F0", "F1")), [missing, stray]);
    assert_eq!(differences(&RIGHT.replace("arc: A3 F0", "")), [missing]);
    assert_eq!(differences(&format!("{RIGHT}arc: A3 F1")), [stray]);
}

#[test]
fn each_bit_of_a_lut_counts_and_so_does_a_lut_that_should_be_unused() {
    for bit in 0..16 {
        let wrong = format!("{:016b}", 0x5500 ^ 1 << bit);
        assert_eq!(
            differences(&RIGHT.replace("0101010100000000", &wrong)).len(),
            1
        );
    }
    let stray = format!("{RIGHT}word: SLICEA.K0.INIT 1111111111111110");
    assert_eq!(differences(&stray), ["LUT 0 of R7C5 holds fffe, not ffff"]);
}

#[test]
fn a_wrong_mode_or_a_wrong_byte_is_named() {
    let right = format!(
        ".tile R7C5:PLC2\nenum: SLICEB.REG1.REGSET RESET\n\
         .tile MIB_R7C6:MIB_EBR1\nenum: EBR0.REGMODE_B OUTREG\n\
         .tile MIB_R7C15:MIB_EBR1\nenum: EBR0.REGMODE_A OUTREG\n\
         .tile MIB_R7C8:MIB_DSP0\nenum: MULT18_0.MODE MULT18X18D\nenum: MULT18_0.REG_INPUTA_CLK NONE\n\
         enum: MULT18_0.REG_INPUTB_CLK NONE\nenum: MULT18_0.REG_PIPELINE_CLK NONE\n\
         .bram_init 3\n005 001{}",
        " 000".repeat(2046)
    );
    let cell = |site: &str, parameters: &[(&str, &str)]| Placed {
        tile: Tile { row: 7, column: 5 },
        site: site.into(),
        parameters: parameters
            .iter()
            .map(|&(name, value)| (name.into(), value.into()))
            .collect(),
    };
    let cells = [
        cell("SLICEB.FF1", &[("SD", "1 "), ("CEMUX", "CE")]),
        cell(
            "EBR0",
            &[
                ("REGMODE_B", "OUTREG"),
                ("WID", "11"),
                ("INITVAL_00", "1000000101"),
            ],
        ),
        cell("MULT18_0", &[]),
    ];
    let differences = |text: &str| {
        cells
            .each_ref()
            .map(|it| Modes::parse(text).differences_from(it).unwrap())
            .concat()
    };
    assert_eq!(differences(&right), [""; 0]);
    for (old, new, said) in [
        (
            "REG1.REGSET",
            "REG0.REGSET",
            "SLICEB.REG1.REGSET of R7C5 is SET, not RESET",
        ),
        (
            "REGMODE_B OUTREG",
            "",
            "EBR0.REGMODE_B of R7C5 is NOREG, not OUTREG",
        ),
        (
            "INPUTB_CLK NONE",
            "INPUTB_CLK CLK0",
            "MULT18_0.REG_INPUTB_CLK of R7C5 is CLK0, not NONE",
        ),
        ("005 001", "005 003", "EBR0 of R7C5 holds other data"),
    ] {
        assert_eq!(differences(&right.replace(old, new)), [said]);
    }
}
