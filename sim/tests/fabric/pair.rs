//! One search of the RTL beside the twin's. A report has a signature of all its nodes.

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::Size;
use cellchess_protocol::job::layout::{FORGET_ADDRESS, TABLE_BITS_ADDRESS};
use cellchess_protocol::job::{Job, Report, Status};
use cellchess_protocol::search::SDRAM_TABLE_BITS;
use cellchess_rules::{Game, Position, Score};
use cellchess_sim::bench::Simulator;

use crate::positions::{KIWIPETE, chess};
use crate::rig::{Rtl, words_for};
use crate::twin::Core;

pub struct Pair {
    pub rtl: Rtl,
    pub twin: Core,
    /// Of each, in all the jobs but those that waited for the tables to be emptied.
    pub cycles: [u64; 2],
}

impl Pair {
    /// Its table is on the chip.
    pub fn new(simulator: Simulator, size: Size) -> Self {
        Self {
            rtl: Rtl::of(simulator, size),
            twin: Core::of(size),
            cycles: [0; 2],
        }
    }

    /// Its table is in the SDRAM.
    pub fn for_chess(size: Size) -> Self {
        let mut pair = Self::new(Simulator::Verilator, size);
        let network = Network::built_in(&Game::chess(), size.evaluator);
        pair.study(&chess(KIWIPETE), size, network.as_deref());
        pair.load(&[(TABLE_BITS_ADDRESS, SDRAM_TABLE_BITS)]);
        pair
    }

    pub fn study(&mut self, start: &Position, size: Size, network: Option<&Network>) {
        self.load(&words_for(
            start,
            &Scorer::new(size.evaluator, network, start),
        ));
    }

    pub fn load(&mut self, words: &[(u16, u16)]) {
        self.rtl.load(words);
        self.twin.0.load(words);
    }

    /// Runs one job on both, with the tables as they are.
    #[track_caller]
    pub fn run(&mut self, job: &Job) -> Report {
        let [rtl, mut twin] = [self.rtl.run([job.clone()]).remove(0), self.twin.report(job)];
        twin.cycles = rtl.cycles;
        assert_eq!(rtl, twin, "{job:?}");
        rtl
    }

    /// The RTL is aborted after so many moments, and the twin stops at the node where that struck.
    #[track_caller]
    pub fn run_aborting(&mut self, job: &Job, moments: usize) -> Report {
        let rtl = self.rtl.run_aborting(job, moments);
        let mut twin = match rtl.status {
            Status::Aborted => self.twin.report(&job.clone().budget(rtl.nodes)),
            _ => self.twin.report(job),
        };
        if (rtl.status, twin.status) == (Status::Aborted, Status::OverBudget) {
            twin.status = rtl.status;
        }
        twin.cycles = rtl.cycles;
        assert_eq!(rtl, twin, "{job:?}");
        rtl
    }

    /// From empty tables: the first job whose reports differ in more than their cycles, and those.
    fn difference(&mut self, jobs: &[Job]) -> Option<(usize, [Report; 2])> {
        self.load(&[(FORGET_ADDRESS, 0)]);
        jobs.iter().enumerate().find_map(|(number, job)| {
            let [mut rtl, twin] = [self.rtl.run([job.clone()]).remove(0), self.twin.report(job)];
            if number > 0 {
                self.cycles = [self.cycles[0] + rtl.cycles, self.cycles[1] + twin.cycles];
            }
            rtl.cycles = twin.cycles;
            (rtl != twin).then_some((number, [rtl, twin]))
        })
    }

    /// A failure names the first node that differs, which it finds by halving the job's budget.
    pub fn agree_on(&mut self, jobs: &[Job], position: &Position) {
        let Some((number, mut reports)) = self.difference(jobs) else {
            return;
        };
        let (mut same, mut differs) = (0, reports[0].nodes.min(reports[1].nodes) + 1);
        let mut shorter = jobs[..=number].to_vec();
        while same + 1 < differs {
            let budget = (same + differs) / 2;
            shorter[number] = jobs[number].clone().budget(budget);
            match self.difference(&shorter) {
                Some((_, found)) => (differs, reports) = (budget, found),
                None => same = budget,
            }
        }
        let [rtl, twin] = reports;
        panic!("{position:?}, job {number}, node {differs}:\nRTL {rtl:?}\ntwin {twin:?}");
    }
}

pub fn whole(position: &Position, depth: u8) -> Job {
    Job::search(position, depth, -Score::INFINITE, Score::INFINITE).with_variation()
}
