//! `--generation second --device rtl`.

use crate::binary::{Run, run};

fn on_the_rtl(arguments: &[&str]) -> Run {
    let device = ["--generation", "second", "--device", "rtl", "--json"];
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
fn a_network_of_version_2_chooses_it_and_scores_as_on_the_twin() {
    let network = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../crates/evaluation/networks/chess-64.cellnet"
    );
    let [rtl, twin] = ["rtl", "twin"].map(|device| {
        let arguments = [
            "eval",
            "--json",
            "--cores",
            "8",
            "--network",
            network,
            "--device",
            device,
        ];
        run(&arguments, "").exits(0).json().remove(0)
    });
    assert_eq!(rtl["leaves"], twin["leaves"]);
}

#[test]
fn it_has_no_terms() {
    let refused = on_the_rtl(&["eval", "--evaluation", "terms"]).exits(2);
    assert!(
        refused.stderr.contains("--evaluation network"),
        "{refused:?}"
    );
}
