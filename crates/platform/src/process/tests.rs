use std::io::Read;
use std::os::unix::fs::PermissionsExt;

use super::*;

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]);
    command
}

fn failure_of(script: &str, log: impl Write) -> (Option<i32>, String) {
    match run(shell(script), None, log, |_| {}) {
        Err(RunError::Failed { status, last_lines }) => (status.code(), last_lines),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_failure_shows_the_end_of_both_outputs_and_the_log_has_all() {
    let mut log = Vec::new();
    let script = r"seq 40; printf '10%%\r99%%\n\nbad \377' >&2; exit 3";
    let (code, last_lines) = failure_of(script, &mut log);
    assert_eq!((code, last_lines.lines().count()), (Some(3), LAST_LINES));
    assert!(last_lines.ends_with("  40\n  99%\n  bad \u{fffd}"));
    assert!(log.starts_with(b"1\n2\n") && log.ends_with(b"bad \xff"));
}

#[test]
fn a_log_that_cannot_be_written_stops_the_program() {
    let full: &mut [u8] = &mut [];
    let ran = run(shell("echo hello; sleep 600"), None, full, |_| {});
    assert!(matches!(ran, Err(RunError::Log(_))), "{ran:?}");
}

#[test]
fn a_program_that_is_stopped_for_using_the_terminal_fails() {
    let (_, last_lines) = failure_of("kill -s TTIN 0; sleep 600", io::sink());
    assert!(last_lines.contains("terminal"), "{last_lines}");
}

#[test]
fn dropping_a_child_ends_its_children_too() {
    let parent = shell("(echo started; sleep 20; echo survived) & wait");
    let (child, _input, mut output) = Child::with_pipes(parent).unwrap();
    output.read_exact(&mut [0; "started\n".len()]).unwrap();
    drop(child);
    assert_eq!(io::read_to_string(output).unwrap(), "");
}

#[test]
fn a_version_leaves_out_chatter() {
    assert_eq!(
        version(shell("echo Preparing; echo $0 1.2")),
        "--version 1.2"
    );
    assert_eq!(version(Command::new("/no/such/program")), "");
}

#[test]
fn only_a_file_that_can_run_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tool");
    let file = File::create(&path).unwrap();
    assert_eq!(find("tool", folder.path()), None);
    file.set_permissions(PermissionsExt::from_mode(0o755))
        .unwrap();
    assert_eq!(find("tool", folder.path()), Some(path));
}
