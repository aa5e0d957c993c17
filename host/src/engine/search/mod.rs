//! The top of the search tree.
//!
//! | File | Does |
//! |---|---|
//! | this one | iterative deepening |
//! | `root` | aspiration windows, and the first ply |
//! | `node` | the plies below: alpha-beta, for subtrees too big for one job |
//! | `subtree` | how big a job may be, and running one |
//! | `variation` | follows the best line on, past the host's own plies |
//! | `table`, `ordering`, `exchange`, `window` | hash table, move order, mate arithmetic |

mod exchange;
mod node;
mod ordering;
mod root;
mod subtree;
mod table;
mod variation;
pub(super) mod window;

use std::sync::atomic::AtomicBool;

use cellchess_hdl::job::{Features, Job};
use cellchess_rules::{Move, Position, Score};

use super::fabric::{Fabric, Halt};
use super::watch::{Stage, Watch};
use super::{Analysis, Cost, Engine, EngineError, Limits, Line, MAX_DEPTH};
use ordering::Ordering;
use root::Root;
use table::Table;

/// Below this many nodes, only the last variation is filled in: the others pass too soon to be read.
const NODES_WORTH_SHOWING: u64 = 1_000_000;

/// What the host keeps from one search to the next.
pub(super) struct Memory {
    pub megabytes: usize,
    table: Table,
    ordering: Ordering,
}

impl Memory {
    pub fn new(megabytes: usize) -> Self {
        Self {
            megabytes,
            table: Table::new(megabytes),
            ordering: Ordering::default(),
        }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.ordering = Ordering::default();
    }
}

/// One search in progress.
struct Search<'a> {
    fabric: &'a mut Fabric,
    table: &'a mut Table,
    ordering: &'a mut Ordering,
    features: Features,
    watch: Watch<'a>,
    /// The positions before the one being searched, oldest first, from the game and then the tree.
    path: Vec<Position>,
    /// How many of those are from the game.
    game_plies: usize,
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
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).max(1);
        EngineError::check_depth(last_depth, MAX_DEPTH)?;
        if position.game().has_buildings() {
            return self.search_with_buildings(position, earlier, limits, stop, progress);
        }
        let watch = Watch::start(limits, stop);
        self.load_evaluation(position)?;
        self.fabric.cost = Cost::default();
        self.memory.ordering.age();

        let reversible = earlier.len().min(position.halfmove_clock().into());
        let mut search = Search {
            fabric: &mut self.fabric,
            table: &mut self.memory.table,
            ordering: &mut self.memory.ordering,
            features: self.features,
            watch,
            path: earlier[earlier.len() - reversible..].to_vec(),
            game_plies: reversible,
            found: Analysis::default(),
        };
        let mut root = Root::new(&mut search, position, limits);
        Halt::allow_limit(search.deepen(&mut root, last_depth, &mut progress))?;

        search.complete_variations(position)?;
        if search.found.best().is_none() {
            search.found.unscored = search.array_choice(position, limits)?;
        }
        Ok(search.analysis().clone())
    }
}

impl Search<'_> {
    fn deepen(
        &mut self,
        root: &mut Root,
        last_depth: u8,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<(), Halt> {
        let mut doubt = 0.0;
        for depth in 1..=last_depth {
            let (best_before, score_before) = (self.found.best(), self.found.score());
            self.iterate(root, depth)?;
            self.found.depth = depth;
            if self.fabric.cost.nodes() >= NODES_WORTH_SHOWING {
                self.complete_variations(&root.position)?;
            }
            self.watch.stage = Stage::Deepening;
            progress(self.analysis());

            // A new best move or a falling score earns more time, for a depth or two.
            let fell = score_before.zip(self.found.score());
            let fell = fell.is_some_and(|(before, now)| now.get() < before.get() - 25);
            doubt = doubt / 2.0 + f64::from(fell || best_before != self.found.best());
            let share = match root.choices() {
                0 => break,
                1 => 0.0,
                _ => 0.5 + 0.4 * doubt,
            };
            if self.watch.has_used(share) || (self.watch.is_timed() && self.mate_is_settled()) {
                break;
            }
        }
        Ok(())
    }

    /// Whether every line is a mate so short that even a reduced search has seen past it.
    fn mate_is_settled(&self) -> bool {
        self.found.lines.iter().all(|line| {
            let plies = Score::MATE.get() - line.score.get().abs();
            plies <= i16::from(self.found.depth / 2)
        })
    }

    /// The first move that the cell array offers, for when there was no time to score any.
    fn array_choice(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Option<Move>, EngineError> {
        let mut moves = if limits.among.is_empty() {
            let first_only = Job::moves(position, 0).budget(1);
            self.fabric.run(position, &first_only, || false)?.moves()
        } else {
            self.fabric.moves(position)?
        };
        limits.keep_chosen(&mut moves);
        match moves.first() {
            Some(mv) if !position.legal_moves().contains(mv) => {
                Err(EngineError::impossible(position))
            }
            first => Ok(first.copied()),
        }
    }

    fn analysis(&mut self) -> &Analysis {
        self.found.cost = self.fabric.cost;
        self.found.elapsed = self.watch.elapsed();
        &self.found
    }

    /// Runs `visit` one ply below `position`.
    fn below<T>(&mut self, position: &Position, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(position.clone());
        let result = visit(self);
        self.path.pop();
        result
    }

    /// Whether the rules make `position` a draw. One repetition is enough: what is best once is
    /// best twice.
    fn is_drawn(&self, position: &Position) -> bool {
        let clock = usize::from(position.halfmove_clock());
        let mut reversible = self.path.iter().rev().take(clock);
        let mated = || position.in_check() && position.legal_moves().is_empty();
        reversible.any(|earlier| earlier.key() == position.key())
            || (clock >= 100 && !mated())
            || position.has_insufficient_material()
    }
}
