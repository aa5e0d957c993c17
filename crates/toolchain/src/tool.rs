//! Finding the FPGA tools, and telling one version from another.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, path};

use anyhow::{Context, Result};
use cellchess_platform::{process, user_folders};

use crate::fingerprint;
use crate::yowasp::Package;

/// A program that building or loading needs.
#[derive(Clone, Copy)]
pub struct Tool {
    /// Its usual name.
    pub name: &'static str,
    /// Names the program to use in its place.
    pub(crate) variable: &'static str,
    /// How to get it.
    pub(crate) remedy: &'static str,
    /// The Python package of its YoWASP build. The tools that have one also know `--version`.
    pub(crate) yowasp_package: Option<&'static str>,
}

impl Tool {
    /// Where it is. A YoWASP build comes before a native one, since the recorded seeds hold for those.
    pub fn find(&self) -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let by_name = |name: &str| {
            let installed = installed_programs().and_then(|folder| process::find(name, folder));
            installed.or_else(|| process::find(name, &path))
        };
        match self.chosen() {
            Some(chosen) if Path::new(&chosen).is_file() => path::absolute(chosen).ok(),
            Some(chosen) => by_name(chosen.to_str()?),
            None => by_name(&format!("yowasp-{}", self.name)).or_else(|| by_name(self.name)),
        }
    }

    /// The same, or an error that says how to get it.
    pub fn require(&self) -> Result<PathBuf> {
        let Self {
            name,
            variable,
            remedy,
            ..
        } = self;
        self.find().with_context(|| match self.chosen() {
            Some(chosen) => format!("{variable} is set to {chosen:?}, which is no program"),
            None => format!("{name} is not installed. {remedy}"),
        })
    }

    /// The program that its variable names.
    pub(crate) fn chosen(&self) -> Option<OsString> {
        env::var_os(self.variable).filter(|chosen| !chosen.is_empty())
    }

    /// Its package, if what is found is a YoWASP build.
    pub(crate) fn package(&self) -> Option<Package> {
        Package::behind(&self.find()?, self.yowasp_package?)
    }

    /// Tells this build of the tool from any other. `None` if it is not installed.
    pub(crate) fn version(&self) -> Option<String> {
        // Asking the program would take seconds, or a minute on its first run.
        if let Some(package) = self.package() {
            return Some(format!("YoWASP {}", package.version));
        }
        // Either can change alone: a patched program keeps its number, and a wrapper its text.
        let program = self.find()?;
        let file = fingerprint::of_bytes(&fs::read(&program).unwrap_or_default());
        let said = (self.yowasp_package).map(|_| process::version(Command::new(program)));
        Some(format!("{} (file {file:.16})", said.unwrap_or_default()))
    }
}

/// The virtual environment that the open tools are installed in for this user.
pub fn install_folder() -> Option<PathBuf> {
    Some(user_folders()?.data_local_dir().join("tools"))
}

pub(crate) fn installed_programs() -> Option<PathBuf> {
    Some(install_folder()?.join(if cfg!(windows) { "Scripts" } else { "bin" }))
}
