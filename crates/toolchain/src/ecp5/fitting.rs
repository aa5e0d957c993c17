//! From yosys's netlist to a chip's configuration: nextpnr packs, the fitter places and routes,
//! and nextpnr checks, times and writes the result.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use cellchess_fitter::{FitError, fit};
use serde::Deserialize;

use super::synthesis::NETLIST;
use super::{CONFIGURATION, CONSTRAINTS, Flow, ROUTED};
use crate::tuning::Figures;

const PACKED: &str = "packed.json";
const FITTED: &str = "fitted.json";
const REPORT: &str = "nextpnr-report.json";
/// How nextpnr's two routers give up, which another seed may cure.
const NO_ROUTE: [&str; 2] = ["Routing design failed", "Failed to route arc"];
/// With `--timing-allow-fail` this is only a warning, and nextpnr's report leaves it out.
const HOLD_VIOLATION: &str = "Hold/min time violation";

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

/// What became of one seed.
pub enum Attempt {
    /// The configuration is written, whatever clock it meets.
    Routed(Figures),
    /// Why it is of no use at any clock.
    Failed(String),
}

impl Flow<'_> {
    /// Packs the netlist, which every seed then starts from.
    pub(super) fn pack(&self) -> Result<()> {
        self.progress.step("packing with nextpnr");
        let pack = format!("--json {NETLIST} --lpf {CONSTRAINTS} --pack-only --write {PACKED}");
        self.nextpnr(&pack, "nextpnr-pack.log")
    }

    pub(super) fn attempt(&self, seed: u32) -> Result<Attempt> {
        let Self {
            folder, progress, ..
        } = *self;
        folder.remove(REPORT)?;
        folder.remove(ROUTED)?;
        folder.remove(CONFIGURATION)?;
        progress.step(&format!("placing and routing, seed {seed}"));
        let say = |words: &str| progress.detail(words);
        match fit(
            &folder.read(PACKED)?,
            &self.floor_plan,
            self.database.as_ref(),
            seed.into(),
            &say,
        ) {
            Ok(fitted) => folder.write(FITTED, &fitted)?,
            Err(error @ FitError::Congested(_)) => {
                return Ok(Attempt::Failed(format!("does not route: {error}")));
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
             --textcfg {CONFIGURATION} --write {ROUTED} --report {REPORT}"
        );
        let log = format!("nextpnr-seed-{seed}.log");
        if let Err(error) = self.nextpnr(&finish, &log) {
            let said = folder.read(&log).unwrap_or_default();
            if !NO_ROUTE.iter().any(|words| said.contains(words)) {
                return Err(error);
            }
            return Ok(Attempt::Failed("leaves nextpnr no route for a net".into()));
        }
        if folder.read(&log)?.contains(HOLD_VIOLATION) {
            return Ok(Attempt::Failed(format!("violates a hold time: see {log}")));
        }
        let report: Report =
            serde_json::from_str(&folder.read(REPORT)?).context("cannot read nextpnr's report")?;
        let luts = report.utilization.get("TRELLIS_COMB");
        Ok(Attempt::Routed(Figures {
            // The design has one clock, but if that were ever wrong, all must be fast enough.
            fmax_mhz: report.fmax.values().map(|it| it.achieved).reduce(f64::min),
            luts: luts.map(|luts| luts.used),
            luts_available: luts.map(|luts| luts.available),
            placer_seed: Some(seed),
        }))
    }
}
