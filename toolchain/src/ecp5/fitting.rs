//! From yosys's netlist to a chip's configuration: nextpnr packs, the fitter places and routes,
//! and nextpnr checks, times and writes the result.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use cellchess_fitter::{Chip, Database, FitError, fit};
use cellchess_hdl::board::{Board, Ecp5};
use serde::Deserialize;

use super::synthesis::NETLIST;
use super::tools::NEXTPNR;
use crate::folder::Folder;
use crate::progress::Progress;
use crate::tuning::{Figures, Tuning, clock_mhz};

pub const CONSTRAINTS: &str = "top.lpf";
pub const ROUTED: &str = "top.config";
const PACKED: &str = "packed.json";
const FITTED: &str = "fitted.json";
const REPORT: &str = "nextpnr-report.json";
/// How nextpnr's two routers give up, which another seed may cure.
const NO_ROUTE: [&str; 2] = ["Routing design failed", "Failed to route arc"];

#[derive(Deserialize)]
struct Report {
    fmax: BTreeMap<String, Clock>,
    utilization: BTreeMap<String, Usage>,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct Usage {
    used: u32,
    available: u32,
}

pub struct Fitting<'a> {
    /// What each run of nextpnr is told.
    options: Vec<String>,
    chip: Chip,
    database: Option<Database>,
    folder: &'a Folder,
    progress: &'a Progress,
}

impl<'a> Fitting<'a> {
    /// Packs the netlist, which every seed then starts from.
    pub fn start(
        board: &Board,
        ecp5: &Ecp5,
        database: Option<Database>,
        tuning: &Tuning,
        folder: &'a Folder,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut options = vec![
            format!("--{}", ecp5.size),
            format!("--freq={}", clock_mhz(board)),
        ];
        options.extend(ecp5.nextpnr_options.iter().map(|&it| it.to_owned()));
        options.extend(tuning.nextpnr_options.iter().cloned());
        let fitting = Self {
            options,
            chip: Chip::named(ecp5.size)
                .with_context(|| format!("the fitter has no floor plan of the {}", ecp5.size))?,
            database,
            folder,
            progress,
        };
        progress.step("packing with nextpnr");
        let pack = format!("--json {NETLIST} --lpf {CONSTRAINTS} --pack-only --write {PACKED}");
        fitting.nextpnr(&pack, "nextpnr-pack.log")?;
        Ok(fitting)
    }

    /// Writes the configuration, unless this seed cannot be routed.
    pub fn attempt(&self, seed: u32) -> Result<Option<Figures>> {
        let Self {
            folder, progress, ..
        } = *self;
        folder.remove(REPORT)?;
        folder.remove(ROUTED)?;
        progress.step(&format!("placing and routing, seed {seed}"));
        let say = |words: &str| progress.detail(words);
        match fit(
            &folder.read(PACKED)?,
            &self.chip,
            self.database.as_ref(),
            seed.into(),
            &say,
        ) {
            Ok(fitted) => folder.write(FITTED, &fitted)?,
            Err(error @ FitError::Congested(_)) => {
                progress.step(&format!("seed {seed} does not route: {error}"));
                return Ok(None);
            }
            Err(error @ FitError::Full(_)) => anyhow::bail!("{error}, so try fewer --cores"),
            Err(error) => return Err(error.into()),
        }

        progress.step("checking and timing with nextpnr");
        // router1 is quicker for the few nets that the fitter leaves, and router2 for a whole design.
        let router = if self.database.is_some() {
            "router1"
        } else {
            "router2"
        };
        let finish = format!(
            "--json {FITTED} --no-pack --router {router} --seed {seed} --timing-allow-fail \
             --textcfg {ROUTED} --report {REPORT}"
        );
        let log = format!("nextpnr-seed-{seed}.log");
        if let Err(error) = self.nextpnr(&finish, &log) {
            let said = folder.read(&log).unwrap_or_default();
            if !NO_ROUTE.iter().any(|words| said.contains(words)) {
                return Err(error);
            }
            progress.step(&format!("seed {seed} leaves nextpnr no route for a net"));
            return Ok(None);
        }
        let report: Report =
            serde_json::from_str(&folder.read(REPORT)?).context("cannot read nextpnr's report")?;
        let luts = report.utilization.get("TRELLIS_COMB");
        Ok(Some(Figures {
            // The design has one clock, but if that were ever wrong, all must be fast enough.
            fmax_mhz: report.fmax.values().map(|it| it.achieved).reduce(f64::min),
            luts: luts.map(|luts| luts.used),
            luts_available: luts.map(|luts| luts.available),
            placer_seed: Some(seed),
        }))
    }

    fn nextpnr(&self, task: &str, log: &str) -> Result<()> {
        let arguments = self
            .options
            .iter()
            .map(String::as_str)
            .chain(task.split(' '));
        self.folder.run(&NEXTPNR, arguments, log, self.progress)
    }
}
