//! Finding and running another program.

use std::collections::VecDeque;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::{Progress, install};

/// Lines of a failed program's output that its error shows.
const LAST_LINES: usize = 10;

#[derive(Clone, Copy)]
pub struct Tool {
    pub name: &'static str,
    /// Names the program to use in its place.
    pub variable: &'static str,
    /// How to get it.
    pub remedy: &'static str,
}

impl Tool {
    /// A yowasp build comes before a native one, since the recorded seeds hold for those.
    pub fn find(&self) -> Option<PathBuf> {
        let by_name = |name: &str| {
            let file = format!("{name}{EXE_SUFFIX}");
            let installed = install::programs().map(|folder| folder.join(&file));
            installed
                .filter(|path| path.is_file())
                .or_else(|| find_program(&file))
        };
        match self.chosen() {
            Some(chosen) if Path::new(&chosen).is_file() => path::absolute(chosen).ok(),
            Some(chosen) => by_name(chosen.to_str()?),
            None => by_name(&format!("yowasp-{}", self.name)).or_else(|| by_name(self.name)),
        }
    }

    /// The program that its variable names.
    pub(super) fn chosen(&self) -> Option<OsString> {
        env::var_os(self.variable).filter(|chosen| !chosen.is_empty())
    }

    pub fn require(&self) -> Result<PathBuf> {
        let Self {
            name,
            variable,
            remedy,
        } = self;
        self.find().with_context(|| match self.chosen() {
            Some(chosen) => format!("{variable} is set to {chosen:?}, which is no program"),
            None => format!("{name} is not installed. {remedy}"),
        })
    }

    /// Runs it in the folder of `log`, which gets all that it prints. A yowasp build
    /// cannot reach every path, so the arguments should name files in that folder.
    pub(super) fn run(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        log: &Path,
        progress: &Progress,
    ) -> Result<()> {
        let mut command = Command::new(self.require()?);
        command.args(arguments);
        command.current_dir(log.parent().expect("a log is in a folder"));
        run_logged(self.name, command, log, progress)
    }
}

/// Whether `program` is a YoWASP build, or a link to one.
pub(super) fn is_yowasp(program: &Path) -> bool {
    let program = std::fs::canonicalize(program).unwrap_or_default();
    (program.file_name()).is_some_and(|name| name.to_string_lossy().starts_with("yowasp-"))
}

pub(super) fn run_logged(
    name: &str,
    mut command: Command,
    log: &Path,
    progress: &Progress,
) -> Result<()> {
    let cannot_log = || format!("cannot write {}", log.display());
    let file = File::create(log).with_context(cannot_log)?;
    let (output, into) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(into.try_clone()?).stderr(into);
    let child = command.spawn();
    let mut child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    // It holds the pipe open, and the output would never end.
    drop(command);

    let last_lines = follow(output, file, progress).inspect_err(|_| drop(child.kill()));
    let status = child.wait()?;
    let last_lines = last_lines.with_context(cannot_log)?;
    if !status.success() {
        bail!(
            "{name} failed ({status}). All that it said is in {}, and ends:\n{last_lines}",
            log.display()
        );
    }
    Ok(())
}

/// Copies `output` to `log` until it ends, and gives its last lines.
fn follow(output: impl io::Read, log: File, progress: &Progress) -> io::Result<String> {
    let (mut output, mut log) = (BufReader::new(output), BufWriter::new(log));
    let (mut line, mut last_lines) = (Vec::new(), VecDeque::new());
    while output.read_until(b'\n', &mut line)? > 0 {
        log.write_all(&line)?;
        // A progress bar redraws its line, and only the last drawing matters.
        let text = String::from_utf8_lossy(&line);
        let text = text.trim().rsplit('\r').next().unwrap_or_default();
        if !text.is_empty() {
            last_lines.push_back(format!("  {}", text.replace('\t', " ")));
            last_lines.drain(..last_lines.len().saturating_sub(LAST_LINES));
        }
        if output.buffer().is_empty() {
            log.flush()?;
            progress.detail(last_lines.back().map_or("", |last| last.trim()));
        }
        line.clear();
    }
    log.flush()?;
    Ok(Vec::from(last_lines).join("\n"))
}

fn find_program(name: &str) -> Option<PathBuf> {
    cellchess_platform::process::which(name).ok()
}
