//! The second core: several searches that take turns in one set of units.
//!
//! | | Does |
//! |---|---|
//! | `search` | the recursion, its move picker, and how a game ends |
//! | `array` | boards, attacks, moves and exchanges |
//! | `evaluation` | the network, the terms, and the endings that cannot be won |
//! | `memory` | what the searches share: the transposition table and the histories |
//! | `program`, `port` | the words that the host loads; a job in, and a report out |
//! | `events`, `timing` | what a search asks of the units, and the cycles that this takes |

mod array;
mod evaluation;
mod events;
mod memory;
mod port;
mod program;
mod search;
mod timing;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cellchess_protocol::Evaluator;
use cellchess_protocol::timing::Time;

use crate::core::{Alone, Core, Surroundings};
use events::Events;
use program::Loader;
use search::{Monitor, Search};

/// The nodes that a search makes in one turn, if it has company and if it has none.
const NODES_A_TURN: [u32; 2] = [8, 256];

/// One search of a second core. It runs one job at a time.
pub struct Searcher {
    loader: Arc<Mutex<Loader>>,
    /// The tables are written once for the whole chip.
    takes_writes: bool,
    searches: usize,
}

impl Searcher {
    /// All those of a chip that has just powered up.
    pub fn chip(searches: usize, evaluator: Evaluator) -> Vec<Self> {
        let loader = Arc::new(Mutex::new(Loader::new(evaluator)));
        let searcher = |number| Self {
            loader: loader.clone(),
            takes_writes: number == 0,
            searches,
        };
        (0..searches).map(searcher).collect()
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
        self.run_in(&mut Alone, job, Time::MAX).0
    }

    fn loader(&self) -> MutexGuard<'_, Loader> {
        self.loader.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Core for Searcher {
    fn write_table(&mut self, address: u16, word: u16) {
        if self.takes_writes {
            self.loader().write(address, word);
        }
    }

    fn run_in(
        &mut self,
        surroundings: &mut dyn Surroundings,
        bytes: &[u8],
        deadline: Time,
    ) -> (Vec<u8>, Time) {
        let program = self.loader().program();
        let job = port::Job::decode(bytes, &program.rules);
        let cycles = |events: &Events| bytes.len() as Time + timing::cycles(events, self.searches);
        let monitor = Monitor {
            nodes_a_turn: NODES_A_TURN[usize::from(self.searches == 1)],
            aborts: &mut |events| {
                let now = cycles(events);
                now >= deadline || surroundings.aborts(now)
            },
        };
        let report = Search::new(&program, &job, monitor).run(&job);
        let cycles = cycles(&report.events);
        (report.encode(cycles), cycles)
    }
}
