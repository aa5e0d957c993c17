//! One build, and the record that says when its bitstream can be used again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cellchess_boards::{Board, Configuration, Family};
use cellchess_hdl::board::Sources;
use serde::{Deserialize, Serialize};

use crate::folder::{DRAFT_BITSTREAM, Folder, VERILOG};
use crate::progress::Progress;
use crate::tool::Tool;
use crate::tuning::{Figures, Tuning};
use crate::{ecp5, fingerprint, ise};

const BITSTREAM: &str = "cellchess.bit";
const RECORD: &str = "cellchess.json";

/// What a bitstream was made from, and with. The first three are fingerprints.
#[derive(Serialize, Deserialize)]
struct Record {
    bitstream: String,
    design: String,
    flow: String,
    /// The version of each, by name.
    tools: BTreeMap<String, String>,
    #[serde(flatten)]
    figures: Figures,
}

/// A folder with a board's sources in it, and no bitstream of any other design. No other build can
/// use the folder until this is dropped.
pub struct Build {
    board: Board,
    fabric: Configuration,
    folder: Folder,
    /// The fingerprint of the sources.
    design: String,
}

impl Build {
    /// Writes all that the board's tools read.
    pub fn write(
        board: &Board,
        fabric: Configuration,
        sources: &Sources,
        out: &Path,
    ) -> Result<Self> {
        Folder::refuse_other_project(out)?;
        let folder = Folder::take(out)?.with_context(|| {
            format!(
                "another build is using {}. Wait for it, or choose another folder with --out",
                out.display()
            )
        })?;
        let build = Self {
            board: board.clone(),
            fabric,
            folder,
            design: fingerprint::of((&sources.verilog, &sources.constraints)),
        };
        if build.record().is_none() {
            build.withdraw_bitstream()?;
        }
        build.folder.write(VERILOG, &sources.verilog)?;
        match board.family {
            Family::Ecp5(_) => ecp5::write_project(&build.folder, sources)?,
            Family::OpalKelly => ise::write_project(&build.folder, sources)?,
        }
        Ok(build)
    }

    /// The bitstream, if an earlier build made it as this one would.
    ///
    /// A tool that is no longer installed does not count against it, since nothing could replace it.
    pub fn finished(&self, tuning: &Tuning) -> Option<(PathBuf, Figures)> {
        let (record, seeds) = (self.record()?, &tuning.placer_seeds);
        let seed_suits = seeds.is_empty() || seeds.contains(&record.figures.placer_seed?);
        let is_same = |(name, version)| record.tools.get(&name) == Some(&version);
        (seed_suits && record.flow == self.flow(tuning) && self.versions().all(is_same))
            .then(|| (self.folder.path.join(BITSTREAM), record.figures))
    }

    /// Runs the tools. Unless they meet timing, no bitstream is left.
    pub fn run(&self, tuning: &Tuning, progress: &Progress) -> Result<(PathBuf, Figures)> {
        let (board, folder) = (&self.board, &self.folder);
        // A build that cannot start must delete nothing.
        for tool in self.tools() {
            tool.require()?;
        }
        let open_flow = match board.ecp5() {
            Some(chip) => Some(ecp5::Flow::prepare(
                chip,
                self.fabric,
                tuning,
                folder,
                progress,
            )?),
            None => None,
        };
        let tools = self.versions().collect();

        self.withdraw_bitstream()?;
        folder.remove(DRAFT_BITSTREAM)?;
        let figures = match open_flow {
            Some(flow) => flow.run(self.recorded_seed()),
            None => ise::run(folder, progress),
        };
        let figures = figures.or_else(|error| folder.remove(DRAFT_BITSTREAM).and(Err(error)))?;

        let bitstream = folder.path.join(BITSTREAM);
        let bytes = fs::rename(folder.path.join(DRAFT_BITSTREAM), &bitstream)
            .and_then(|()| fs::read(&bitstream))
            .with_context(|| format!("the tools left no bitstream in {}", folder.path.display()))?;
        let record = Record {
            bitstream: fingerprint::of_bytes(&bytes),
            design: self.design.clone(),
            flow: self.flow(tuning),
            tools,
            figures,
        };
        folder.write(RECORD, serde_json::to_string_pretty(&record)?)?;
        Ok((bitstream, record.figures))
    }

    fn recorded_seed(&self) -> u32 {
        let known = self.board.build_with(self.fabric.size.evaluator);
        known.map_or(1, |it| it.seed)
    }

    fn tools(&self) -> &'static [Tool] {
        match self.board.family {
            Family::Ecp5(_) => &ecp5::OPEN_TOOLS,
            Family::OpalKelly => &[ise::XTCLSH],
        }
    }

    /// The name and version of each tool that is installed.
    fn versions(&self) -> impl Iterator<Item = (String, String)> {
        let version = |tool: &Tool| Some((tool.name.to_owned(), tool.version()?));
        self.tools().iter().filter_map(version)
    }

    /// The fingerprint of our own part: the fitter, this crate, and the options for the tools.
    fn flow(&self, tuning: &Tuning) -> String {
        let chip = self.board.ecp5();
        let chip = chip.map(|it| (it.part.size, it.package, it.speed, self.recorded_seed()));
        let (source, options) = (env!("FLOW_SOURCE_HASH"), &tuning.nextpnr_options);
        fingerprint::of((source, chip, self.fabric.clock_hz, options))
    }

    /// The record, if the bitstream is here, unharmed, and of these very sources.
    fn record(&self) -> Option<Record> {
        let record: Record = serde_json::from_str(&self.folder.read(RECORD).ok()?).ok()?;
        let bitstream = fs::read(self.folder.path.join(BITSTREAM)).ok()?;
        let is_unharmed = record.bitstream == fingerprint::of_bytes(&bitstream);
        (is_unharmed && record.design == self.design).then_some(record)
    }

    /// The draft stays: it may be the user's, from running the tools by hand.
    fn withdraw_bitstream(&self) -> Result<()> {
        self.folder.remove(BITSTREAM)?;
        self.folder.remove(RECORD)
    }
}
