//! Finds and runs other programs. On Unix, none of them outlives this one, however it ends.

#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod watchdog;

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Write};
use std::path::{self, PathBuf};
use std::process::{self, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

#[cfg(unix)]
use watchdog::Watchdog;

/// Lines of a failed program's output that its error shows.
const LAST_LINES: usize = 15;

/// Why a program did not run to a good end.
#[derive(Debug)]
pub enum RunError {
    /// It could not be started.
    Start(io::Error),
    /// Its output could not be kept, so it was stopped.
    Log(io::Error),
    /// It says that it failed, or was killed.
    Failed {
        status: ExitStatus,
        last_lines: String,
    },
}

/// The absolute path of the program `name` in `search_path`, which has the form of `PATH`.
pub fn find(name: impl AsRef<OsStr>, search_path: impl AsRef<OsStr>) -> Option<PathBuf> {
    path::absolute(which::which_in(name, Some(search_path), ".").ok()?).ok()
}

/// Runs `command` to its end, with no input. All that it prints goes to `log`, and `latest` hears
/// its newest line now and then.
///
/// If this program dies first, `lock` stays locked until the other has ended too.
pub fn run(
    mut command: Command,
    lock: Option<&File>,
    log: impl Write,
    latest: impl FnMut(&str),
) -> Result<(), RunError> {
    let start = move || {
        let (output, into) = io::pipe()?;
        command.stdin(Stdio::null());
        command.stdout(into.try_clone()?).stderr(into);
        Ok((Child::spawn(command, lock)?, output))
    };
    let (child, output) = start().map_err(RunError::Start)?;
    let mut last_lines = follow(output, log, latest).map_err(RunError::Log)?;
    let (status, remark) = child.wait().map_err(RunError::Start)?;
    if status.success() {
        return Ok(());
    }
    last_lines.extend(remark.lines().map(str::to_owned));
    let last_lines = Vec::from_iter(last_lines.iter().map(|line| format!("  {line}"))).join("\n");
    Err(RunError::Failed { status, last_lines })
}

/// What the program answers to `--version`. It is empty if the program will not start.
pub fn version(mut command: Command) -> String {
    command.arg("--version");
    let mut printed = Vec::new();
    // An old version may refuse the option, and that too tells it from a new one.
    let _ = run(command, None, &mut printed, |_| {});
    // Lines with no number are chatter, such as a notice that appears on the first run alone.
    let printed = String::from_utf8_lossy(&printed);
    let has_number = |line: &&str| line.contains(|letter: char| letter.is_ascii_digit());
    Vec::from_iter(printed.lines().filter(has_number)).join("\n")
}

/// A running program. Dropping it kills the program, and all that the program has started.
pub struct Child {
    process: process::Child,
    #[cfg(unix)]
    watchdog: Watchdog,
}

impl Child {
    /// Starts a program to talk to, and gives its input and its output.
    pub fn with_pipes(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = Self::spawn(command, None)?;
        let input = child.process.stdin.take().expect("its input is piped");
        let output = child.process.stdout.take().expect("its output is piped");
        Ok((child, input, output))
    }

    /// Takes `command` away, because it holds the child's ends of any pipes open.
    #[cfg_attr(not(unix), allow(unused_variables))]
    fn spawn(mut command: Command, lock: Option<&File>) -> io::Result<Self> {
        #[cfg(unix)]
        let watchdog = Watchdog::over(&mut command, lock)?;
        let mut tries = 0..100;
        let process = loop {
            match command.spawn() {
                // Another thread forked while the file was being written, and has yet to exec.
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {
                    tries.next().ok_or(error)?;
                    std::thread::sleep(Duration::from_millis(20));
                }
                spawned => break spawned?,
            }
        };
        Ok(Self {
            process,
            #[cfg(unix)]
            watchdog,
        })
    }

    /// How it ended, and the watchdog's reason if that ended it.
    fn wait(mut self) -> io::Result<(ExitStatus, String)> {
        let status = self.process.wait()?;
        #[cfg(unix)]
        let remark = self.watchdog.dismiss()?;
        #[cfg(not(unix))]
        let remark = String::new();
        Ok((status, remark))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Either fails only if the child has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Copies `output` to `log` until it ends, and gives its last lines.
fn follow(
    output: impl io::Read,
    log: impl Write,
    mut latest: impl FnMut(&str),
) -> io::Result<VecDeque<String>> {
    let (mut output, mut log) = (BufReader::new(output), BufWriter::new(log));
    let (mut line, mut last_lines) = (Vec::new(), VecDeque::new());
    while output.read_until(b'\n', &mut line)? > 0 {
        log.write_all(&line)?;
        // A progress bar redraws its line, and only the last drawing matters.
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_end().rsplit('\r').next().unwrap_or_default();
        if !text.is_empty() {
            last_lines.push_back(text.replace('\t', " "));
            last_lines.drain(..last_lines.len().saturating_sub(LAST_LINES));
        }
        if output.buffer().is_empty() {
            log.flush()?;
            latest(last_lines.back().map_or("", |last| last.trim()));
        }
        line.clear();
    }
    log.flush()?;
    Ok(last_lines)
}
