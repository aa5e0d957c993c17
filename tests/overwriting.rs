//! No command writes over a file of another kind.

use std::fs;
use std::path::Path;

use crate::binary::{Run, cellchess, packed};

const GAMES: &str = "My games\n\n[Event \"a\"]\n[White \"Morphy\"]\n\n1. e4 e5 2. Nf3 d6 1-0\n";
const NETWORK: &[u8] = include_bytes!("released/d9a4816/chess-32.cellnet");

/// Each command that writes `file`, with a file of the kind that it writes.
const WRITERS: [(&str, &[u8]); 5] = [
    ("annotate in.pgn --depth 1 --out file", GAMES.as_bytes()),
    ("play --opponent human --pgn file", GAMES.as_bytes()),
    ("train --minutes 0.01 --out file", NETWORK),
    (
        "trace --depth 1 --nodes 1 --out file",
        b"$timescale 1 ps $end\n",
    ),
    (
        "selftest --report file",
        br#"{"damaged_frames": 0, "checks": []}"#,
    ),
];

fn run_in(folder: &Path, line: &str) -> Run {
    fs::write(folder.join("in.pgn"), "1. d4 *").unwrap();
    let mut command = cellchess(&Vec::from_iter(line.split(' ')));
    let command = command.current_dir(folder).write_stdin("e4\n");
    command.output().unwrap().into()
}

#[test]
fn a_file_of_another_kind_is_refused_and_left_alone() {
    let prose = format!("{}\n\n{GAMES}", "Notes on the opening.\n".repeat(9));
    let packed = packed(GAMES);
    let others = [
        include_bytes!("released/rules/crater.toml"),
        include_bytes!("released/boards/colorlight-i9.toml").as_slice(),
        b"4k3/8/8/8/8/8/8/4K2R w K - c9 1-0\n",
        b"{\"a\": 1}\n",
        prose.as_bytes(),
        &packed,
    ];
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    for (line, own) in WRITERS {
        let kinds = WRITERS.iter().map(|it| it.1).chain(others);
        for other in kinds.filter(|&it| it != own) {
            fs::write(&file, other).unwrap();
            let refused = run_in(folder.path(), line).exits(2);
            assert!(refused.stderr.contains("Name another file"), "{refused:?}");
            assert_eq!(fs::read(&file).unwrap(), other, "{line}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_blank_file_is_written_and_so_is_what_the_command_wrote_before() {
    for (line, own) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        for before in [own, b"\n"] {
            fs::write(&file, before).unwrap();
            run_in(folder.path(), line).exits(0);
            assert_ne!(fs::read(&file).unwrap(), before, "{line}");
        }
        run_in(folder.path(), line).exits(0);
    }
}

#[test]
fn a_folder_keeps_the_files_that_are_not_ours() {
    let train = "train --minutes 0.01 --out net --keep .";
    for (line, name) in [
        (train, "positions.bin"),
        (train, "state.json"),
        (
            "build --board colorlight-i9 --verilog-only --evaluation terms --cores 1 --out .",
            "top.v",
        ),
        (
            "build --verilog-only --evaluation terms --out .",
            "cellchess_fabric.v",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        let refused = run_in(folder.path(), line);
        assert!(
            refused.status != Some(0) && refused.stderr.contains(name),
            "{refused:?}"
        );
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"mine");
    }
}
