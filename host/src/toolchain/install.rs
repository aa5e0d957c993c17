//! Installs the open ECP5 tools for one user, as their WebAssembly builds from PyPI.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::Progress;
use super::tool::{Tool, run_logged};

const REQUIREMENTS: &str = include_str!("requirements.txt");

const PYTHON: Tool = Tool {
    name: if cfg!(windows) { "python" } else { "python3" },
    variable: "PYTHON",
    remedy: "The FPGA tools come as Python packages (on Debian: apt install python3-venv)",
};

/// Where they go.
pub fn folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "cellchess")?;
    Some(folders.data_local_dir().join("tools"))
}

pub(super) fn programs() -> Option<PathBuf> {
    Some(folder()?.join(if cfg!(windows) { "Scripts" } else { "bin" }))
}

pub fn install(progress: &Progress) -> Result<()> {
    let (folder, programs) = folder()
        .zip(programs())
        .context("there is no home folder to install the FPGA tools in")?;
    let (log, requirements) = (folder.join("install.log"), folder.join("requirements.txt"));
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(&requirements, REQUIREMENTS))
        .with_context(|| format!("cannot install in {}", folder.display()))?;

    progress.step("installing yosys, nextpnr and ecppack with pip");
    PYTHON.run(["-m", "venv", "."], &log, progress)?;
    let mut pip = Command::new(programs.join("pip"));
    pip.args(["install", "--disable-pip-version-check", "--requirement"]);
    pip.arg(requirements);
    run_logged("pip", pip, &log, progress)
}
