//! `trace`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use vcd::Command;

use crate::binary::{PATH, run};

#[test]
fn the_waveform_shows_the_search_cycle_by_cycle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.vcd");
    let fen = "7k/8/8/8/8/8/q7/K7 w - -";
    let arguments = [
        "trace",
        "--json",
        "--depth",
        "1",
        "--fen",
        fen,
        "--out",
        path.to_str().unwrap(),
    ];
    let found = run(&arguments, "").exits(0).json().remove(0);
    assert_eq!(found["best"], "a1a2");

    let text = std::fs::read(&path).unwrap();
    let mut parser = vcd::Parser::new(&text[..]);
    let header = parser.parse_header().unwrap();
    let code = |path: &str| {
        header
            .find_var(&Vec::from_iter(path.split('.')))
            .expect(path)
            .code
    };
    code("core.evaluation.network.tree.leaves_e2");
    let layout = std::fs::read_to_string(path.with_extension("gtkw")).unwrap();
    for (_, signal) in layout.lines().filter_map(|line| line.split_once("core.")) {
        let (name, top_bit) = signal.split_once('[').unwrap_or((signal, "0:0]"));
        let found = header.find_var(&Vec::from_iter(["core"].into_iter().chain(name.split('.'))));
        assert_eq!(format!("{}:0]", found.expect(name).size - 1), top_bit);
    }
    assert!(layout.contains("+{a2} (55)core.array.cells.talkers"));
    let names = std::fs::read_to_string(path.with_extension("squares")).unwrap();
    assert_eq!(names.lines().nth(28), Some("28 e4"));
    let (clock, talkers) = (code("core.clock"), code("core.array.cells.talkers"));
    let captions = [code("core.step"), code("core.move")];
    let (mut cycles, mut words, mut a2_talks) = (0, Vec::new(), false);
    for command in parser {
        match command.unwrap() {
            Command::ChangeScalar(id, vcd::Value::V1) if id == clock => cycles += 1,
            Command::ChangeString(id, word) if captions.contains(&id) => words.push(word),
            Command::ChangeVector(id, bits) if id == talkers => a2_talks |= bits.len() == 9,
            _ => {}
        }
    }
    // The report states its cycles before it is sent, at four for each of its 16 bytes.
    assert_eq!(found["cycles"], cycles - 4 * 16);
    assert!(a2_talks);
    assert!(
        words
            .join(" ")
            .contains("Enter Judge Choose a1a2 Enter Judge"),
        "{words:?}"
    );
}

#[test]
fn a_place_that_cannot_be_written_is_refused() {
    for out in [".", "no/such/folder.vcd", "no-such-folder/"] {
        assert!(
            run(&["trace", "--out", out], "")
                .exits(2)
                .stderr
                .contains("cannot write")
        );
    }
}

#[test]
fn a_killed_run_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(PATH);
    command.args(["trace", "--depth", "9", "--nodes", "10000", "--out"]);
    command.arg(folder.path().join("search.vcd"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let notice = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(notice.unwrap().unwrap().starts_with("device: "));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
