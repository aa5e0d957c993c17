//! `--device rtl`.

use crate::binary::{Run, run};

fn on_the_rtl(arguments: &[&str]) -> Run {
    let device = ["--device", "rtl", "--json"];
    run(&[arguments, &device].concat(), "")
}

#[test]
#[ignore = "needs Verilator"]
fn its_eight_searches_find_a_mate() {
    let fen = "r1r3k1/5ppp/8/8/8/8/2R5/2R3K1 w";
    let size = ["--cores", "all", "--neurons", "64"];
    let search = on_the_rtl(&[&["search", "--depth", "6", "--fen", fen], &size[..]].concat());
    assert!(
        search
            .stderr
            .contains("hardware design under Verilator, 8 cores"),
        "{search:?}"
    );
    let found = search.exits(0).json().remove(0);
    assert_eq!(found["pv"], serde_json::json!(["c2c8", "a8c8", "c1c8"]));
}

#[test]
#[ignore = "needs Verilator"]
fn its_default_network_scores_as_on_the_twin() {
    let twin = run(&["eval", "--json"], "").exits(0).json().remove(0);
    assert_eq!(
        on_the_rtl(&["eval"]).exits(0).json()[0]["leaves"],
        twin["leaves"]
    );
}
