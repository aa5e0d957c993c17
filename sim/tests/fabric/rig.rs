//! The RTL and the twin side by side. Every job goes to both, and their reports must be the same.

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::job::layout::FORGET_ADDRESS;
use cellchess_protocol::job::{Job, Report, Status, TableImage};
use cellchess_protocol::wire::frame::FLAG;
use cellchess_protocol::wire::{MAX_TABLE_WORDS, Order};
use cellchess_protocol::{Evaluator, Generation};
use cellchess_rules::{Game, Move, Position};
use cellchess_sim::RtlFabric;
use cellchess_sim::bench::Simulator;
use cellchess_sim::verilator::Verilator;
use cellchess_twin::{SharedTable, TwinCore};

use crate::line::Line;
use crate::networks::random_network;

pub struct Rig {
    rtl: Line,
    pub twin: TwinCore,
    shared: SharedTable,
    pub evaluator: Evaluator,
    tables: [Option<u16>; 4096],
}

impl Rig {
    pub fn new(simulator: Simulator) -> Self {
        Self::with(simulator, Evaluator::NETWORK)
    }

    /// A network has the neurons of [`random_network`], which are the same for every game.
    pub fn with(simulator: Simulator, evaluator: Evaluator) -> Self {
        let network = random_network(&Game::chess(), evaluator);
        let rtl = match simulator {
            Simulator::RustHdl => RtlFabric::on_rust_hdl(1, evaluator, network.as_ref()),
            _ => {
                let verilator = Verilator::find().expect("Verilator is not installed");
                RtlFabric::on_verilator(&verilator, 1, evaluator, &mut |_| {})
            }
        };
        let mut rig = Self {
            rtl: Line::new(rtl.unwrap(), Generation::First),
            twin: TwinCore::new(evaluator),
            shared: SharedTable::default(),
            evaluator,
            tables: [None; 4096],
        };
        match (network, simulator) {
            (Some(network), Simulator::RustHdl) => rig
                .twin
                .load_neurons(Some(&network.parameters().unwrap().weights)),
            (Some(network), _) => rig.load_neurons(&network),
            (None, _) => {}
        }
        rig
    }

    pub fn load_neurons(&mut self, network: &Network) {
        let writes = network
            .parameters()
            .unwrap()
            .weights
            .writes(self.evaluator.neurons());
        self.write_runs(&Vec::from_iter(writes));
    }

    /// Loads the rules of the position's game.
    pub fn learn(&mut self, position: &Position) {
        self.load(&TableImage::rules(position.game()));
    }

    /// Loads its weights too.
    pub fn study(&mut self, position: &Position) {
        self.learn(position);
        let network = random_network(position.game(), self.evaluator);
        self.load(&Scorer::new(self.evaluator, network.as_ref(), position).tables());
    }

    pub fn load(&mut self, image: &TableImage) {
        let mut changed = image.words().to_vec();
        changed.retain(|&(at, word)| self.tables[usize::from(at)].replace(word) != Some(word));
        self.write_runs(&changed);
    }

    fn write_runs(&mut self, words: &[(u16, u16)]) {
        for run in words.chunk_by(|a, b| a.0 + 1 == b.0) {
            run.chunks(MAX_TABLE_WORDS)
                .for_each(|words| self.write(words));
        }
    }

    pub fn forget(&mut self) {
        self.write(&[(FORGET_ADDRESS, 0)]);
    }

    pub fn write(&mut self, words: &[(u16, u16)]) {
        self.rtl.order(Order::Table {
            address: words[0].0,
            words: words.iter().map(|&(_, word)| word).collect(),
        });
        self.rtl.reports();
        for &(address, word) in words {
            self.twin.write_table(address, word);
            self.shared.write_table(address, word);
        }
    }

    /// The RTL's report, which is the twin's in every field, cycles included.
    #[track_caller]
    pub fn run(&mut self, position: &Position, job: &Job) -> Report {
        self.run_aborting(position, job, None)
    }

    /// Likewise, with an abort that is sent so many cycles after the job.
    #[track_caller]
    pub fn run_aborting(&mut self, position: &Position, job: &Job, wait: Option<usize>) -> Report {
        let bytes = job.encode();
        self.rtl.order(Order::Job { tag: 3, bytes });
        if let Some(cycles) = wait {
            // Idle flags go in at one a cycle, and mean nothing.
            self.rtl.fabric.send(&vec![FLAG; cycles]);
            self.rtl.order(Order::Abort { tag: 3 });
        }
        let rtl = self.rtl.reports().pop().expect("a job has a report").1;
        let mut deadline = u32::MAX;
        if rtl.status == Status::Aborted {
            // An abort takes the length of a job, a frame and a node to be heeded.
            deadline = rtl.cycles as u32;
            let soonest = wait.expect("no abort was sent") as u32;
            assert!((soonest..soonest + 250).contains(&deadline), "{rtl:?}");
        }
        let twin = self.twin.run_in(&mut self.shared, &job.encode(), deadline);
        let twin = Report::decode(&twin).unwrap();
        assert_eq!(rtl, twin, "RTL and twin differ on {position:?}, {job:x?}");
        rtl
    }

    #[track_caller]
    pub fn moves(&mut self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        loop {
            let report = self.run(position, &Job::moves(position, moves.len() as u16));
            moves.extend(report.moves());
            if report.status == Status::Done {
                return moves;
            }
        }
    }
}
