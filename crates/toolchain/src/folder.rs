//! A folder in which one program at a time runs tools.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cellchess_platform::{FileKind, Replacement};

use crate::logged;
use crate::progress::Progress;
use crate::tool::Tool;

/// The design, under the name that both flows read it by.
pub const VERILOG: &str = "top.v";
/// What both flows write. It takes its final name only once it is whole and has met timing.
pub const DRAFT_BITSTREAM: &str = "top.bit";

const LOCK: &str = ".lock";

/// The tools of a build that was just killed have a second to end, and hold the lock meanwhile.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

pub struct Folder {
    pub path: PathBuf,
    lock: File,
}

impl Folder {
    /// Fails if no build has used `path`, and it has a file that one would replace.
    pub fn refuse_other_project(path: &Path) -> Result<()> {
        const NOTHING: FileKind = FileKind {
            name: "from an earlier build",
            recognises: |_| false,
        };
        let names = [
            VERILOG,
            "top.lpf",
            "top.ucf",
            "top.tcl",
            "top.xise",
            "top.config",
            "synthesis.ys",
        ];
        let files = names.iter().map(|name| path.join(name));
        for file in files.filter(|it| it.is_file() && !path.join(LOCK).exists()) {
            NOTHING
                .check(&file)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(())
    }

    /// Makes the folder and locks it. `None` if another program has it.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot write in {}", path.display()))?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        // On a file system that has no locks, the work goes on without one.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if Instant::now() >= deadline {
                return Ok(None);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let path = path.to_owned();
        Ok(Some(Self { path, lock }))
    }

    pub fn read(&self, name: &str) -> Result<String> {
        let path = self.path.join(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The file appears whole or not at all.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        let written = Replacement::write(&path, contents);
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", path.display())),
        }
    }

    /// Runs `tool` here, and keeps all that it prints in the file `log`. A YoWASP build cannot
    /// reach every path, so the arguments should name files in this folder.
    pub fn run(
        &self,
        tool: &Tool,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        log: &str,
        progress: &Progress,
    ) -> Result<()> {
        let mut command = Command::new(tool.require()?);
        command.args(arguments).current_dir(&self.path);
        self.run_command(tool.name, command, log, progress)
    }

    /// The same for any command, which runs where it says.
    pub fn run_command(
        &self,
        name: &str,
        command: Command,
        log: &str,
        progress: &Progress,
    ) -> Result<()> {
        logged::run(
            name,
            command,
            Some(&self.lock),
            &self.path.join(log),
            progress,
        )
    }
}
