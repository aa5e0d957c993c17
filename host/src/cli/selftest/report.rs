//! What `selftest` found, for a person and as JSON.

use std::env::consts::{ARCH, OS};

use anyhow::Result;
use cellchess::device::{Check, Facts, Soak};
use cellchess_boards::Board;
use cellchess_platform::FileKind;
use serde::Serialize;

use crate::wording::{counted, grouped};

pub const FILE_KIND: FileKind = FileKind {
    name: "a report of selftest",
    recognises: |head| {
        let report = serde_json::from_slice(head).unwrap_or(serde_json::Value::Null);
        report
            .get("checks")
            .and(report.get("damaged_frames"))
            .is_some()
    },
};

#[derive(Default, Serialize)]
pub struct Report {
    version: &'static str,
    system: String,
    pub device: String,
    ok: bool,
    error: Option<String>,
    /// `None` if nothing answered.
    #[serde(flatten)]
    pub facts: Option<Facts>,
    /// Stands in for the one among the facts.
    #[serde(rename = "board", skip_serializing_if = "Option::is_none")]
    silent_board: Option<String>,
    pub damaged_frames: u64,
    #[serde(flatten)]
    pub speed: Option<Speed>,
    pub soak: Option<Soak>,
    pub checks: Vec<Check>,
}

#[derive(Serialize)]
pub struct Speed {
    pub measured_nodes_per_second: u64,
    pub projected_nodes_per_second: u64,
}

impl Report {
    pub fn new(device: String) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            system: format!("{OS} {ARCH}"),
            device,
            ..Self::default()
        }
    }

    /// `board` is the user's word, which counts for more than USB's.
    pub fn conclude(&mut self, board: Option<&Board>, outcome: &Result<()>) {
        let name = board.map(|it| it.name.clone());
        match &mut self.facts {
            Some(facts) => facts.board = name.or(facts.board.take()),
            None => self.silent_board = name,
        }
        self.ok = outcome.is_ok();
        self.error = outcome.as_ref().err().map(|error| format!("{error:#}"));
    }

    pub fn show(&self, as_json: bool) -> Result<()> {
        if as_json {
            return say!("{}", serde_json::to_string(self)?);
        }
        for check in &self.checks {
            let Check {
                core,
                name,
                found,
                expected,
                ..
            } = check;
            if !check.passed() {
                say!("FAILED  core {core}: {name}: {found}, not {expected}")?;
            } else if *core == 0 {
                say!("ok      {name}: {found}")?;
            }
        }
        self.soak.iter().try_for_each(show_soak)?;
        if let Some(speed) = &self.speed {
            let measured = grouped(speed.measured_nodes_per_second);
            let projected = grouped(speed.projected_nodes_per_second);
            say!("speed   {measured} nodes/s measured, and {projected} projected for a board")?;
        }
        if self.damaged_frames > 0 {
            let damaged = self.damaged_frames;
            say!("The line damaged {damaged} frames, and all were made good.")?;
        }
        if self.ok {
            let (answers, device) = (self.checks.len(), &self.device);
            say!("All {answers} answers are right, from {device}.")?;
        }
        Ok(())
    }
}

fn show_soak(soak: &Soak) -> Result<()> {
    let verdict = if soak.passed() { "chance" } else { "FAILED" };
    for it in &soak.differences {
        let memory = if it.sdram { "with" } else { "without" };
        let (core, fen, found, expected) = (it.core, &it.fen, &it.found, &it.expected);
        say!("{verdict}  core {core}, {memory} the SDRAM, in {fen}: {found}, not {expected}")?;
    }
    if soak.passed() {
        let (nodes, with_sdram) = (counted(soak.nodes, "node"), grouped(soak.sdram_nodes));
        let searches = grouped(soak.searches);
        say!(
            "ok      {searches} searches against the twin's: {nodes}, {with_sdram} with the SDRAM"
        )?;
    }
    Ok(())
}
