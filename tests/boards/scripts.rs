//! A folder in which shell scripts take the place of tools that are slow, or need a board.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use crate::binary::{PATH, Run, cellchess};

pub struct Workshop {
    folder: tempfile::TempDir,
    variables: Vec<(&'static str, PathBuf)>,
}

impl Workshop {
    /// The folder has a space in its name, as users' folders do.
    pub fn new() -> Self {
        let folder = tempfile::Builder::new()
            .prefix("my boards ")
            .tempdir()
            .unwrap();
        let variables = Vec::new();
        Self { folder, variables }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Sets a variable to the path of `name` in this folder.
    pub fn point(&mut self, variable: &'static str, name: &str) {
        self.variables.push((variable, self.path(name)));
    }

    /// Has `script` run for the tool that `variable` names. Its version is in the file
    /// `VARIABLE.version`.
    pub fn tool(&mut self, variable: &'static str, script: &str) {
        let (path, calls) = (self.path(variable), self.path("calls"));
        let note = format!("echo \"{variable} $*\" >> '{}'", calls.display());
        let version = r#"[ "$1" = --version ] && exec cat "$0.version" 2> /dev/null"#;
        fs::write(&path, format!("#!/bin/sh\n{version}\n{note}\n{script}\n")).unwrap();
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
        self.point(variable, variable);
    }

    /// The tools that ran since this was last asked, each with its arguments.
    pub fn calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        fs::write(self.path("calls"), "").unwrap();
        calls.lines().map(str::to_owned).collect()
    }

    /// Runs the binary here, far from the checkout.
    pub fn run(&self, arguments: &str) -> Run {
        let mut command = cellchess(&Vec::from_iter(arguments.split(' ')));
        command
            .current_dir(&self.folder)
            .envs(self.variables.clone());
        let output = command.output().unwrap();
        Run {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The same, but it does not wait for the end.
    pub fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(PATH);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.envs(self.variables.clone()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    /// The bitstreams in the folder `out`.
    pub fn bitstreams(&self) -> usize {
        let files = fs::read_dir(self.path("out")).unwrap();
        let files = files.map(|file| file.unwrap().path());
        files
            .filter(|path| path.extension() == Some("bit".as_ref()))
            .count()
    }
}
