//! Installs the open ECP5 tools for one user, as their WebAssembly builds from PyPI.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cellchess_platform::user_folders;

use super::tool::{Tool, is_yowasp, run_logged};
use super::{OPEN_TOOLS, Progress};

const REQUIREMENTS: &str = include_str!("requirements.txt");

const PYTHON: Tool = Tool {
    name: if cfg!(windows) { "python" } else { "python3" },
    variable: "PYTHON",
    remedy: "The FPGA tools come as Python packages (on Debian: apt install python3-venv)",
};

/// Where they go.
pub fn folder() -> Option<PathBuf> {
    Some(user_folders()?.data_local_dir().join("tools"))
}

/// Whether a tool is missing, or is a native build that the user has not asked for by name. The
/// recorded seed holds for neither, and the fitter cannot route with a native nextpnr.
pub fn is_due() -> bool {
    let is_lacking = |tool: &Tool| !tool.find().is_some_and(|path| is_yowasp(&path));
    (OPEN_TOOLS.iter()).any(|tool| tool.chosen().is_none() && is_lacking(tool))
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
