//! Installs the open ECP5 tools for one user, as their WebAssembly builds from PyPI.

use std::process::Command;

use anyhow::{Context, Result};

use crate::ecp5::OPEN_TOOLS;
use crate::folder::Folder;
use crate::progress::Progress;
pub use crate::tool::install_folder as folder;
use crate::tool::{Tool, installed_programs};
use crate::yowasp::REQUIREMENTS;

const LOG: &str = "install.log";

const PYTHON: Tool = Tool {
    name: if cfg!(windows) { "python" } else { "python3" },
    variable: "PYTHON",
    remedy: "The FPGA tools come as Python packages (on Debian: apt install python3-venv)",
    yowasp_package: None,
};

/// Whether a tool is missing, or is not the pinned one and the user has not asked for it by name.
pub fn is_due() -> bool {
    let is_pinned = |tool: &Tool| tool.package().is_some_and(|package| package.is_pinned());
    (OPEN_TOOLS.iter()).any(|tool| tool.chosen().is_none() && !is_pinned(tool))
}

/// Installs the pinned versions, in place of any that an earlier release installed.
pub fn install(progress: &Progress) -> Result<()> {
    let (path, programs) = folder()
        .zip(installed_programs())
        .context("there is no home folder to install the FPGA tools in")?;
    let folder = Folder::take(&path)?.with_context(|| {
        let path = path.display();
        format!("another build is installing the tools in {path}. Wait for it")
    })?;
    folder.write("requirements.txt", REQUIREMENTS)?;

    progress.step("installing yosys, nextpnr and ecppack with pip");
    folder.run(&PYTHON, ["-m", "venv", "."], LOG, progress)?;
    let mut pip = Command::new(programs.join("pip"));
    pip.args(["install", "--disable-pip-version-check", "--no-input"]);
    pip.arg("--requirement").arg(path.join("requirements.txt"));
    folder.run_command("pip", pip, LOG, progress)
}
