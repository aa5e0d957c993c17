//! One search core with no link in front of it.

use std::collections::HashMap;

use cellchess_evaluation::Scorer;
use cellchess_hdl::search::SearchCore;
use cellchess_protocol::job::{Job, Report};

use super::tap::Tap;
use crate::bench::Design;
use crate::circuit::Circuit;
use crate::{SimError, design};

pub(super) struct LoneCore {
    design: Design<SearchCore>,
    /// The table words that it holds.
    words: HashMap<u16, u16>,
}

impl LoneCore {
    /// One with the network of `scorer`, if it has one.
    pub fn new(scorer: &Scorer) -> Result<Self, SimError> {
        let weights = scorer.weights();
        let core = SearchCore::preloaded(scorer.evaluator(), weights.as_deref());
        let design = design!(core; clock, job_byte, job_valid, job_last, job_ready, abort,
            report_byte, report_valid, report_last, report_ready,
            table_write, table_address, table_data);
        let mut core = Self {
            design,
            words: HashMap::new(),
        };
        core.load(weights.map_or(Vec::new(), |it| it.register_writes()).iter())?;
        Ok(core)
    }

    pub fn tap(&self, wants: &dyn Fn(&str, bool) -> bool) -> Tap {
        Tap::new(self.design.block(), wants)
    }

    /// Writes the table words that it lacks, one a cycle.
    pub fn load<'a>(
        &mut self,
        words: impl Iterator<Item = &'a (u16, u16)>,
    ) -> Result<(), SimError> {
        for &(address, word) in words {
            if self.words.insert(address, word) != Some(word) {
                self.set("table_address", address)?;
                self.set("table_data", word)?;
                self.set("table_write", true)?;
                self.tick()?;
            }
        }
        self.set("table_write", false)?;
        self.tick()
    }

    /// Runs `job`. `watch` sees the tapped wires in each cycle, from the job's first byte on, and
    /// tells whether to abort it.
    pub fn run(
        &mut self,
        job: &Job,
        tap: &mut Tap,
        mut watch: impl FnMut(&Tap) -> Result<bool, SimError>,
    ) -> Result<Report, SimError> {
        let (job, mut report) = (job.encode(), Vec::new());
        let mut unsent = &job[..];
        self.set("report_ready", true)?;
        loop {
            self.set("job_byte", unsent.first().copied().unwrap_or(0))?;
            self.set("job_valid", !unsent.is_empty())?;
            self.set("job_last", unsent.len() == 1)?;
            if self.get("job_ready")? == 1 && !unsent.is_empty() {
                unsent = &unsent[1..];
            }
            let is_sending = self.get("report_valid")? == 1;
            report.extend(is_sending.then_some(self.get("report_byte")? as u8));
            let is_over = is_sending && self.get("report_last")? == 1;
            tap.read(self.design.block());
            self.set("abort", watch(tap)? && !is_over)?;
            self.tick()?;
            if is_over {
                return Ok(Report::decode(&report).expect("no line can damage this report"));
            }
        }
    }

    fn set(&mut self, port: &str, value: impl Into<u128>) -> Result<(), SimError> {
        self.design.set(self.design.port(port)?, value.into())
    }

    fn get(&mut self, port: &str) -> Result<u128, SimError> {
        self.design.get(self.design.port(port)?)
    }

    fn tick(&mut self) -> Result<(), SimError> {
        self.design.tick(self.design.port("clock")?, 1)
    }
}
