//! Where `annotate` writes: a file, a terminal, and never what it is reading.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use tempfile::TempDir;

use super::{GAME, annotate};
use crate::binary::{PATH, run};

/// A folder whose only file holds [`GAME`].
fn folder_with_game() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, GAME).unwrap();
    (folder, path)
}

fn assert_untouched(path: &Path) {
    assert_eq!(fs::read_to_string(path).unwrap(), GAME);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(PATH);
    command.args(arguments).args(["--device", "twin"]);
    command
}

#[test]
fn out_gets_what_standard_output_would_and_may_be_the_input() {
    let (_folder, path) = folder_with_game();
    let name = path.to_str().unwrap();
    let input = format!("{GAME}\n[Event \"bad\"]\n\n1. e5 *\n");
    fs::write(&path, &input).unwrap();
    let run = run(&["annotate", name, "--depth", "2", "--out", name], "").exits(2);
    assert_eq!(run.stdout, "");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        annotate("-", "2", &input).stdout
    );
}

#[test]
fn out_is_left_alone_unless_it_would_be_whole() {
    let (_folder, path) = folder_with_game();
    let too_long = format!("{GAME}\n[Event \"b\"]\n\n{}\n", "1. e4 ".repeat(200_000));
    let too_many_tags = String::from_iter((0..1001).map(|tag| format!("[T{tag} \"\"]\n")));
    for input in [
        "",
        "Not a game",
        &too_long,
        &format!("{GAME}\n{too_many_tags}"),
    ] {
        let arguments = [
            "annotate",
            "-",
            "--depth",
            "1",
            "--out",
            path.to_str().unwrap(),
        ];
        let run = run(&arguments, input).exits(2);
        assert!(run.stderr.contains("games.pgn is not written"), "{run:?}");
        assert_untouched(&path);
    }
    let run = run(&["annotate", "-", "--out", "no/such/folder.pgn"], "").exits(2);
    assert!(
        run.stderr.contains("cannot write no/such/folder.pgn"),
        "{run:?}"
    );
}

#[test]
fn a_run_that_is_killed_leaves_nothing() {
    let (_folder, path) = folder_with_game();
    let mut child = command(&[
        "annotate",
        "-",
        "--depth",
        "1",
        "--out",
        path.to_str().unwrap(),
    ])
    .stdin(Stdio::piped())
    .stderr(Stdio::piped())
    .spawn()
    .unwrap();
    // The report of the bad game shows that the one before it is done.
    write!(child.stdin.as_ref().unwrap(), "{GAME}\n1. e5 *\n\n1. e4\n").unwrap();
    let (mut said, stderr) = (Vec::new(), child.stderr.as_mut().unwrap());
    while !said.ends_with(b"illegal") {
        said.push(0);
        stderr
            .read_exact(said.last_chunk_mut::<1>().unwrap())
            .unwrap();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_untouched(&path);
}

#[test]
fn no_command_reads_its_own_output() {
    let (_folder, path) = folder_with_game();
    let name = path.to_str().unwrap();
    for arguments in [
        &["annotate", name][..],
        &["annotate", "-"],
        &["moves", "--file", name],
    ] {
        let ending = command(arguments)
            .stdin(File::open(&path).unwrap())
            .stdout(File::options().append(true).open(&path).unwrap())
            .output()
            .unwrap();
        assert_eq!(ending.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ending.stderr).contains("also where the output goes"));
        assert_untouched(&path);
    }
}

#[test]
fn direction_characters_are_kept_in_a_file_and_escaped_on_a_terminal() {
    let (_folder, path) = folder_with_game();
    let input = "[White \"a\u{202e}\u{9b}b\"]\n\n{c\u{200f}} *\n\n[White \"bad\"]\n\nd\u{2067} *\n";
    let piped = annotate("-", "1", input).stdout;
    for part in ["a\u{202e} b", "c\u{200f}", "d\u{2067}"] {
        assert!(piped.contains(part), "{piped:?}");
    }

    fs::write(&path, input).unwrap();
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let terminal = ptsname(&screen, []).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(terminal).unwrap();
    let arguments = ["annotate", path.to_str().unwrap()];
    command(&arguments).stdout(terminal).output().unwrap();
    let mut shown = Vec::new();
    // A terminal that nobody has open ends in an error, and not in an end of file.
    let _ = File::from(screen).read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.is_ascii(), "{shown:?}");
    for part in [r"a\u{202e} b", r"c\u{200f}", r"d\u{2067}"] {
        assert!(shown.contains(part), "{shown:?}");
    }
}

#[test]
fn percent_lines_are_kept_in_their_order() {
    let (_folder, path) = folder_with_game();
    let name = path.to_str().unwrap();
    let input = "%1 top\n[Event \"a\"]\n%2\n[Site \"b\"]\n\n1. e4 (1. d4\n%3 {\n) e5\n%4\n*\n%5\n\n\
        [Event \"illegal\"]\n\n1. e4\n%6\ne4 *\n\n[Event \"broken\"]\n\n1. e4 }\n%7\n*\n\n%8  end";
    let escapes = |text: &str| {
        let lines = text.lines().filter(|line| line.starts_with('%'));
        Vec::from_iter(lines.map(String::from))
    };
    fs::write(&path, input).unwrap();
    for _ in 0..2 {
        run(&["annotate", name, "--depth", "1", "--out", name], "");
        let written = fs::read_to_string(&path).unwrap();
        assert_eq!(escapes(&written), escapes(input), "{written}");
        assert!(written.starts_with("%1 top\n[Event \"a\"]") && written.contains("[%eval"));
    }
}
