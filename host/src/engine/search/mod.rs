//! The top of the search: its depths, windows, lines and time. The cores search all below.
//!
//! | File | Does |
//! |---|---|
//! | `deepening` | iterative deepening |
//! | `whole_root` | the usual way: each job is the whole root, at one depth |
//! | `host_plies` | the root move by move: for several lines, chosen moves, mates and endgame tables |
//! | `mate_hunt`, `mating_line` | short mates that pruning hides; a mate score followed to its mate |
//! | `principal_variation` | lengthens a line that was cut short |
//! | `dispatch` | the jobs that are out, within the limits |
//! | `node`, `window` | repetitions; mate arithmetic |

mod deepening;
mod dispatch;
mod host_plies;
mod mate_hunt;
mod mating_line;
mod node;
mod principal_variation;
mod whole_root;
pub(super) mod window;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use cellchess_protocol::job::{Features, Job, MAX_DEPTH, Report};
use cellchess_rules::{Move, Position};

use super::fabric::Halt;
use super::time_manager::{Stage, TimeManager};
use super::{Analysis, Engine, EngineError, Limits, Line, Source, Tablebases};
use deepening::Deepening;
use dispatch::Dispatch;
use node::Node;
use window::Window;

/// One search in progress.
struct Search<'a> {
    dispatch: Dispatch<'a>,
    features: Features,
    tablebases: Option<&'a Tablebases>,
    root: Rc<Node>,
    /// The moves to choose from, best first.
    moves: Vec<Move>,
    /// By key: the move that was best in each position of the host's plies.
    best_moves: HashMap<u64, Move>,
    found: Analysis,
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
        let time_manager = TimeManager::start(limits, stop, self.device());
        self.load_evaluation(position)?;
        if time_manager.can_spare_a_job() {
            self.spot_check(position)?;
        }
        self.fabric.reset_cost();
        self.fabric.device.allow_threads(limits.is_wall_time())?;

        let mut moves = host_plies::captures_first(position);
        limits.keep_chosen(&mut moves);
        let mut search = Search {
            features: self.features,
            dispatch: Dispatch::new(&mut self.fabric, time_manager),
            tablebases,
            root: Node::root(position, earlier),
            moves,
            best_moves: HashMap::new(),
            found: Analysis::default(),
        };
        Halt::allow_limit(Deepening::new(last_depth, &mut progress).run(&mut search))?;
        search.dispatch.recall()?;
        search.complete_mates()?;
        search.complete_variations()?;
        search.dispatch.recall()?;
        let analysis = search.analysis();
        self.fabric.device.allow_threads(false)?;
        self.with_first_depth(position, earlier, limits, analysis)
    }
}

impl Search<'_> {
    fn analysis(&self) -> Analysis {
        Analysis {
            source: match self.found.score() {
                Some(score) if Tablebases::decided(score) => Source::Tablebase,
                _ => Source::Search,
            },
            cost: self.dispatch.fabric.cost,
            hash_permille: self.dispatch.fabric.device.hash_permille(),
            elapsed: self.dispatch.time_manager.elapsed(),
            ..self.found.clone()
        }
    }

    fn limits(&self) -> &Limits {
        self.dispatch.time_manager.limits
    }

    fn nodes(&self) -> u64 {
        self.dispatch.fabric.cost.nodes()
    }

    /// Tells any watcher that the search is at `mv`, if `at` is the root.
    fn attend_to(&self, at: &Node, mv: Move) {
        if let Some(watch) = self.limits().watch.as_ref().filter(|_| at.ply == 0) {
            let place = self.moves.iter().position(|&it| it == mv);
            watch.change(|it| it.current = place.map(|place| (mv, place + 1)));
        }
    }

    /// Brings `mv` to the front, keeping the order of the others.
    fn promote(&mut self, mv: Move) {
        self.moves.sort_by_key(|&it| it != mv);
    }

    /// The job that searches a node.
    fn job(&self, at: &Node, depth: u8, window: Window) -> Job {
        let job = Job::search(&at.position, depth, window.alpha, window.beta).with_variation();
        at.with_past(job)
            .features(self.features_within(window, depth))
    }

    /// Among the mates, the static evaluation is always on the defender's side of the window, so
    /// pruning by it hides mates. It goes where a mate must be found again, and where the depth is
    /// ample for the few plies that matter.
    fn features_within(&self, window: Window, depth: u8) -> Features {
        let is_filling_pv = self.dispatch.time_manager.stage == Stage::FillingPv;
        match window.mate_horizon() {
            Some(plies) if is_filling_pv || plies <= i16::from(depth / 2) => self
                .features
                .without(Features::FUTILITY | Features::NULL_MOVE),
            _ => self.features,
        }
    }
}

impl Line {
    /// That of a job on `at`. Its variation is kept for as long as it is legal.
    fn of(at: &Node, report: &Report) -> Self {
        let mut position = at.position.clone();
        let mut play = |mv: &Move| {
            let is_legal = position.legal_moves().contains(mv);
            if is_legal {
                position = position.after(*mv);
            }
            is_legal
        };
        let mut pv = Vec::from_iter(report.moves().into_iter().take_while(|mv| play(mv)));
        if pv.first().copied() != report.best {
            pv = Vec::from_iter(report.best);
        }
        let score = report.score;
        Self { score, pv }
    }
}
