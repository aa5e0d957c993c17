//! The top of the search tree.
//!
//! | File | Does |
//! |---|---|
//! | `deepening` | iterative deepening |
//! | `whole_root` | with a shared table: a queue of jobs that are each the whole search |
//! | `mate_hunt` | short mates that pruning hides |
//!
//! The rest is the host's own tree, for when the cores cannot have the whole root.
//!
//! | File | Does |
//! |---|---|
//! | `root` | aspiration windows, and the first ply |
//! | `alpha_beta` | the plies below: table cut-offs, the null move, and whether one job will do |
//! | `split` | a node too big for one job: its moves, many at a time |
//! | `share` | its small moves, several to a job |
//! | `split_threshold` | how big a job may be |
//! | `endgame_tables` | where the host must look in them |
//! | `branches`, `dispatch` | many jobs out at once, and aborts |
//! | `principal_variation`, `mating_line` | follow the best line on, past the host's own plies |
//! | `node`, `transposition_table`, `window` | repetitions, earlier results, mate arithmetic |
//! | `move_ordering`, `static_exchange` | the order of moves |

mod alpha_beta;
mod branches;
mod deepening;
mod dispatch;
mod endgame_tables;
mod mate_hunt;
mod mating_line;
mod move_ordering;
mod node;
mod principal_variation;
mod root;
mod share;
mod split;
mod split_threshold;
mod static_exchange;
mod transposition_table;
mod whole_root;
pub(super) mod window;

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;

use cellchess_protocol::job::Features;
use cellchess_protocol::policy::Policy;
use cellchess_rules::Position;

use super::fabric::Halt;
use super::time_manager::{Stage, TimeManager};
use super::{Analysis, Engine, EngineError, Limits, Line, MAX_DEPTH, Source, Tablebases};
use deepening::Deepening;
use dispatch::Dispatch;
use move_ordering::MoveOrdering;
use node::Node;
use root::Root;
use transposition_table::TranspositionTable;

/// What the host keeps from one search to the next.
pub(super) struct Memory {
    pub megabytes: usize,
    table: TranspositionTable,
    ordering: MoveOrdering,
}

impl Memory {
    pub fn new(megabytes: usize) -> Self {
        Self {
            megabytes,
            table: TranspositionTable::new(megabytes),
            ordering: MoveOrdering::default(),
        }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.ordering = MoveOrdering::default();
    }
}

/// One search in progress. Its branches share it, and none holds a borrow while it waits.
struct Search<'a> {
    dispatch: RefCell<Dispatch<'a>>,
    table: RefCell<&'a mut TranspositionTable>,
    ordering: RefCell<&'a mut MoveOrdering>,
    features: Features,
    policy: Policy,
    tablebases: Option<&'a Tablebases>,
    /// Someone reads the lines of each depth, and no clock presses.
    is_watched: bool,
    found: RefCell<Analysis>,
}

impl Engine {
    /// Finds the best move in `position`, which followed the positions `earlier`, oldest first.
    ///
    /// Setting `stop` ends the search soon. `progress` hears of each finished depth. With no time
    /// limit, on one core, and after [`new_game`](Self::new_game), every device gives one answer.
    pub fn search(
        &mut self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let Some(tables) = self.tablebases.clone() else {
            return self.search_fabric(position, earlier, limits, None, stop, progress);
        };
        let mut found = match tables.root(position, earlier, limits) {
            None => self.search_fabric(position, earlier, limits, Some(&tables), stop, progress)?,
            Some(root) => {
                let (limits, below) = (root.narrow(limits), root.lacks_distances());
                let tell = |so_far: &Analysis| progress(&root.correct(position, so_far));
                let below = below.then_some(&*tables);
                let found = self.search_fabric(position, earlier, &limits, below, stop, tell)?;
                root.correct(position, &found)
            }
        };
        found.table_faults = tables.take_faults();
        Ok(found)
    }

    /// The search itself, with `tablebases` below the root.
    pub(super) fn search_fabric(
        &mut self,
        position: &Position,
        earlier: &[Position],
        limits: &Limits,
        tablebases: Option<&Tablebases>,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).max(1);
        EngineError::check_depth(last_depth, MAX_DEPTH)?;
        if position.game().has_buildings() {
            let found = self.search_with_buildings(position, earlier, limits, stop, progress)?;
            return self.with_first_depth(position, earlier, limits, found);
        }
        let time_manager = TimeManager::start(limits, stop, self.device().timing());
        self.load_evaluation(position)?;
        if time_manager.can_spare_a_job() {
            self.spot_check(position)?;
        }
        self.fabric.reset_cost();
        self.memory.ordering.age();
        self.fabric.device.allow_threads(limits.is_wall_time())?;

        let search = Search {
            features: self.features.sound_in(position),
            policy: self.policy,
            dispatch: Dispatch::new(&mut self.fabric, time_manager).into(),
            table: RefCell::new(&mut self.memory.table),
            ordering: RefCell::new(&mut self.memory.ordering),
            tablebases,
            is_watched: limits.clock.is_none() && (limits.lines > 1 || limits.is_wall_time()),
            found: RefCell::default(),
        };
        let mut root = Root::new(&search, Node::root(position, earlier), limits);
        Halt::allow_limit(Deepening::new(last_depth, &mut progress).run(&search, &mut root))?;

        search.complete_mates(&root)?;
        search.complete_variations(&root.at)?;
        let analysis = search.analysis();
        drop((root, search));
        self.fabric.device.allow_threads(false)?;
        self.with_first_depth(position, earlier, limits, analysis)
    }
}

impl Search<'_> {
    fn analysis(&self) -> Analysis {
        let (dispatch, found) = (self.dispatch.borrow(), self.found.borrow());
        Analysis {
            source: match found.score() {
                Some(score) if Tablebases::decided(score) => Source::Tablebase,
                _ => Source::Search,
            },
            cost: dispatch.fabric.cost,
            elapsed: dispatch.time_manager.elapsed(),
            ..found.clone()
        }
    }

    fn enter(&self, stage: Stage) {
        self.dispatch.borrow_mut().time_manager.stage = stage;
    }

    fn nodes_per_core(&self) -> u64 {
        let dispatch = self.dispatch.borrow();
        dispatch.fabric.cost.nodes() / dispatch.cores() as u64
    }
}
