//! One LUT and its two inputs. tests/boards/bitstream.rs spoils a real bitstream.

use serde_json::json;

use super::expected;
use super::settings::Settings;

/// A and not B, where A comes to pin D and B to pin A.
const RIGHT: &str = "\
.tile R7C5:PLC2
arc: D3 N1W2_H02E0101
arc: A3 F0
word: SLICEB.K1.INIT 0101010100000000
";

fn differences(unpacked: &str) -> Vec<String> {
    let route = |switches: [&str; 2]| {
        let switches = switches.map(|it| format!("wire;X5/Y7/{it};1")).join(";");
        json!({"attributes": {"ROUTING": format!("root;;1;{switches}")}})
    };
    let lut = json!({"attributes": {"NEXTPNR_BEL": "X5/Y7/SLICEB.K1"}, "parameters": {"INITVAL": "0010"}});
    let nets = json!({
        "a": route(["-2_-1_H02E0101->0_0_D3", "0_0_D3->0_0_A3_SLICE"]),
        "b": route(["0_0_F0->0_0_A3", "0_0_A3->0_0_B3_SLICE"]),
    });
    let routed = json!({"modules": {"top": {"cells": {"lut": lut}, "netnames": nets}}});
    Settings::parse(unpacked).differences_from(&expected::of(&routed.to_string()).unwrap())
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
