//! One search, from the words that are loaded and a job's bytes to its report.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cellchess_protocol::Size;
use cellchess_protocol::timing::Time;

use crate::evaluation::Evaluated;
use crate::events::Events;
use crate::program::Loader;
use crate::search::{Monitor, Search};
use crate::{port, timing};

/// The nodes that a search makes in one turn, if it has company and if it has none.
const NODES_A_TURN: [u32; 2] = [8, 256];

/// One search of a fabric. It runs one job at a time.
pub struct Searcher {
    loader: Arc<Mutex<Loader>>,
    /// The tables are written once for the whole chip.
    takes_writes: bool,
    size: Size,
    /// If it is given a list, each board that it evaluates is added.
    pub evaluated: Option<Vec<Evaluated>>,
}

impl Searcher {
    /// All those of a chip that has just powered up.
    pub fn chip(size: Size) -> Vec<Self> {
        let loader = Arc::new(Mutex::new(Loader::new(size)));
        let searcher = |number| Self {
            loader: loader.clone(),
            takes_writes: number == 0,
            size,
            evaluated: None,
        };
        (0..size.searches).map(searcher).collect()
    }

    /// Takes words for the tables, each with its address.
    pub fn load(&mut self, words: &[(u16, u16)]) {
        let mut loader = self.loader();
        words
            .iter()
            .for_each(|&(address, word)| loader.write(address, word));
    }

    /// Runs an encoded job to its report.
    pub fn run(&mut self, job: &[u8]) -> Vec<u8> {
        self.run_until(job, &mut |_| false).0
    }

    fn loader(&self) -> MutexGuard<'_, Loader> {
        self.loader.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write_table(&mut self, address: u16, word: u16) {
        if self.takes_writes {
            self.loader().write(address, word);
        }
    }

    /// Gives the job's report and its cycles. Every few nodes it asks whether it `aborts` in that cycle.
    pub(crate) fn run_until(
        &mut self,
        bytes: &[u8],
        aborts: &mut dyn FnMut(Time) -> bool,
    ) -> (Vec<u8>, Time) {
        let program = self.loader().program();
        let job = port::Job::decode(bytes, &program.rules);
        let cycles = |events: &Events| bytes.len() as Time + timing::cycles(events, self.size);
        let monitor = Monitor {
            nodes_a_turn: NODES_A_TURN[usize::from(self.size.searches == 1)],
            aborts: &mut |events| aborts(cycles(events)),
            evaluated: self.evaluated.as_mut(),
        };
        let report = Search::new(&program, &job, monitor).run(&job);
        let cycles = cycles(&report.events);
        (report.encode(cycles), cycles)
    }
}
