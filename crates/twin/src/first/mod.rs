//! One search core in plain Rust: the hardware's algorithm, with the hardware's cycles counted.

mod aspiration;
mod board;
mod endings;
mod evaluator;
mod generator;
mod memory;
mod move_picker;
mod node;
mod pieces;
mod play;
mod policy;
mod profile;
mod reach;
mod search;
mod state;
mod tables;
mod transpositions;
mod variation;

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::TableImage;
use cellchess_protocol::job::layout::{BOARD_BYTES, FORGET_ADDRESS, header, score_code, trailer};
use cellchess_protocol::job::neurons::NeuronWeights;
use cellchess_protocol::timing::Time;

use board::Board;
use memory::Memory;
pub use profile::Profile;
use profile::Step;
use search::{Search, Stop};
use tables::Tables;

use crate::core::{Alone, Core, Surroundings};

/// Gives the same report for a job as `cellchess_hdl::search::SearchCore`.
pub struct TwinCore {
    evaluator: Evaluator,
    tables: Tables,
    memory: Memory,
    profile: Profile,
}

impl TwinCore {
    /// A core that has just powered up.
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            tables: Tables::default(),
            memory: Memory::default(),
            profile: Profile::default(),
        }
    }

    /// Loads rules or weights.
    pub fn load(&mut self, image: &TableImage) {
        for &(address, word) in image.words() {
            self.write_table(address, word);
        }
    }

    /// Loads a network's neurons, if there are any.
    pub fn load_neurons(&mut self, weights: Option<&NeuronWeights>) {
        let neurons = self.evaluator.neurons();
        for (address, word) in weights.into_iter().flat_map(|it| it.writes(neurons)) {
            self.write_table(address, word);
        }
    }

    /// Takes one word, as the link gives it.
    pub fn write_table(&mut self, address: u16, word: u16) {
        if address == FORGET_ADDRESS {
            self.memory = Memory::default();
        } else {
            self.tables.write(address, word, self.evaluator.neurons());
        }
    }

    /// Where the cycles of the last job went.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Runs an encoded job to its report, with no shared table.
    pub fn run(&mut self, job: &[u8]) -> Vec<u8> {
        self.run_in(&mut Alone, job, u32::MAX)
    }

    /// Runs it as part of a chip, and aborts it at the cycle `deadline`, just as the hardware would.
    pub fn run_in(
        &mut self,
        surroundings: &mut dyn Surroundings,
        job: &[u8],
        deadline: u32,
    ) -> Vec<u8> {
        surroundings.start();
        self.tables.refresh();
        let (fields, rest) = job.split_at(header::BYTES.min(job.len()));
        let (squares, keys) = rest.split_at(BOARD_BYTES.min(rest.len()));
        let fields = fields
            .iter()
            .rev()
            .fold(0, |fields, &byte| fields << 8 | u128::from(byte));
        let board = Board::new(
            self.evaluator,
            &self.tables,
            squares.iter().flat_map(|pair| [pair & 15, pair >> 4]),
        );
        let (marks, keys) = match keys.split_first_chunk() {
            Some((marks, keys)) if header::MARKS.get(fields) == 1 => {
                (u64::from_le_bytes(*marks), keys)
            }
            _ => (0, keys),
        };
        let (keys, _) = keys.as_chunks();
        for (ply, &key) in (0..=u8::MAX).rev().zip(keys) {
            self.memory.set_key(ply, u32::from_le_bytes(key));
        }

        let rules = self.tables.rules();
        let mut search = Search::new(
            fields,
            (board, marks),
            (&self.tables, &rules),
            &mut self.memory,
            surroundings,
        );
        search.deadline = deadline;
        // A byte moves in a cycle, but a byte of the board holds two squares, and the last must land.
        search.spend(
            Step::Port,
            (job.len() + squares.len() + 1 + trailer::BYTES) as u32,
        );
        let outcome = search.root(keys.len() as u8);

        let record = [
            (
                trailer::OVER_BUDGET,
                (outcome == Err(Stop::OverBudget)).into(),
            ),
            (trailer::ABORTED, (outcome == Err(Stop::Aborted)).into()),
            (
                trailer::SCORE,
                score_code(outcome.unwrap_or(0) as i16).into(),
            ),
            (trailer::BEST, search.best.into()),
            (trailer::NODES, search.nodes),
            (trailer::LEAVES, search.leaves),
            (trailer::CYCLES, search.profile.total()),
        ];
        let record = record
            .into_iter()
            .fold(0, |record, (field, value)| field.set(record, value));
        self.profile = search.profile;
        let items = search.items.iter().flat_map(|item| item.to_le_bytes());
        items
            .chain(record.to_le_bytes().into_iter().take(trailer::BYTES))
            .collect()
    }
}

impl Core for TwinCore {
    fn write_table(&mut self, address: u16, word: u16) {
        Self::write_table(self, address, word);
    }

    fn run_in(
        &mut self,
        surroundings: &mut dyn Surroundings,
        job: &[u8],
        deadline: Time,
    ) -> (Vec<u8>, Time) {
        let report = Self::run_in(
            self,
            surroundings,
            job,
            deadline.try_into().unwrap_or(u32::MAX),
        );
        (report, self.profile.total().into())
    }
}
