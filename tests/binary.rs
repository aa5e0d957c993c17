//! Starts the binary under test, and reads what it printed.

use std::{
    path::{Path, PathBuf},
    process::Output,
    time::Duration,
};

use serde_json::Value;

/// Where the binary is, for tests that talk to it while it runs.
pub const PATH: &str = env!("CARGO_BIN_EXE_cellchess");

/// The binary, with a data folder that is not the user's: every game that is played is kept there.
pub fn program() -> std::process::Command {
    let mut command = std::process::Command::new(PATH);
    command.env(
        "XDG_DATA_HOME",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/data"),
    );
    command
}

/// The binary with these arguments. The device is the twin unless they name another, so that no
/// test goes looking for a board.
pub fn cellchess(arguments: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::from_std(program());
    command
        .args(arguments)
        .env("CELLCHESS_DEVICE", "twin")
        .timeout(Duration::from_secs(3600));
    command
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the binary to its end, with `input` as standard input.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let output = cellchess(arguments).write_stdin(input.as_ref()).output();
    output.expect("the binary starts").into()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the binary prints UTF-8");
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    /// The run, which must have ended with `status`.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Standard output, as one JSON object a line.
    pub fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }
}

/// `bytes` as one Zstandard frame.
pub fn packed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes.as_ref(), ruzstd::encoding::CompressionLevel::Fastest)
}

/// What a Python script of this repository prints. It must succeed.
pub fn python(script: &str, arguments: &[&str]) -> String {
    let script = format!("{}/../{script}", env!("CARGO_MANIFEST_DIR"));
    let output = std::process::Command::new("python3")
        .arg(script)
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// A file of the public test data, which lies beside the repository.
pub fn shared_data(name: &str) -> String {
    let folder: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    assert!(
        folder.is_dir(),
        "this test needs ../shared/data beside the repository"
    );
    folder.join(name).display().to_string()
}
