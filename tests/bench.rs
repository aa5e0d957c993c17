//! `cellchess bench`.

use crate::binary::run;

/// The bench signature: the nodes that `cellchess bench --device twin` makes with each evaluator.
/// A commit that is meant to change play records the new count here, and its match result in its message.
const SIGNATURE: [(&str, u64); 2] = [("network", 28_296), ("terms", 27_025)];

#[test]
fn play_has_not_changed_by_accident() {
    for (evaluation, nodes) in SIGNATURE {
        let bench = run(&["bench", "--json", "--evaluation", evaluation], "").exits(0);
        assert_eq!(bench.json()[0]["nodes"], nodes, "{evaluation}");
    }
}

#[test]
fn its_figures_repeat_and_agree() {
    let [first, second] = [(); 2].map(|()| run(&["bench", "--depth", "4", "--json"], "").exits(0));
    let (first, second) = (&first.json()[0], &second.json()[0]);
    for field in ["nodes", "jobs", "cycles", "cycles_per_node", "board_ms"] {
        assert!(first[field].as_f64().unwrap() > 0.0, "{field}");
        assert_eq!(first[field], second[field], "{field}");
    }
    let table = run(&["bench", "--depth", "4"], "").exits(0).stdout;
    let total = table.lines().find(|line| line.contains(" all ")).unwrap();
    let nodes = total.split_whitespace().nth(1).unwrap();
    assert_eq!(nodes, first["nodes"].to_string());
}

#[test]
fn a_depth_out_of_range_is_bad_usage() {
    for depth in ["0", "64"] {
        run(&["bench", "--depth", depth], "").exits(2);
    }
}

#[test]
fn a_file_gives_other_positions_and_a_bad_one_no_total() {
    let arguments = ["bench", "--depth", "3", "--json", "--file", "-"];
    let good = "4k3/8/8/8/8/8/4P3/4K3 w - -\r\n\r\n4k3/8/8/8/8/8/8/R3K3 w - -\r\n";
    assert_eq!(run(&arguments, good).exits(0).json()[0]["positions"], 2);
    let failed = run(&arguments, format!("{good}8/8 w\n")).exits(2);
    assert!(failed.stdout.is_empty() && failed.stderr.contains("line 4"));
    run(&arguments, "").exits(2);
}

#[test]
fn a_game_with_other_pieces_has_positions_of_its_own() {
    let arguments = [
        "bench", "--depth", "2", "--json", "--game", "gambit", "--seed", "3",
    ];
    let [first, second] = [(); 2].map(|()| run(&arguments, "").exits(0).json().remove(0));
    assert_eq!(first["positions"], 12);
    assert!(first["nodes"].as_u64() > Some(100) && first["nodes"] == second["nodes"]);
}

#[test]
fn with_no_device_named_it_runs_on_the_twin_and_ends_as_openbench_asks() {
    let output = crate::binary::cellchess(&["bench"])
        .env_remove("CELLCHESS_DEVICE")
        .output();
    let bench = crate::binary::Run::from(output.unwrap()).exits(0);
    assert!(bench.stderr.contains("device: twin"), "{bench:?}");
    assert!(bench.stdout.is_ascii() && bench.stderr.is_ascii());
    let last = Vec::from_iter(bench.stdout.lines().last().unwrap().split(' '));
    let [nodes, "nodes", nps, "nps"] = last[..] else {
        panic!("{last:?}")
    };
    assert_eq!(nodes.parse(), Ok(SIGNATURE[0].1));
    assert!(nps.parse::<u64>().unwrap() > 0);
}
