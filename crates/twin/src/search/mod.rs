//! One search, from a job to its report.
//!
//! | File | Does |
//! |---|---|
//! | `root` | answers the job: aspiration windows, perft, and the list of moves |
//! | `alpha_beta`, `move_loop` | a node, in numbered steps |
//! | `quiescence` | a node past the horizon |
//! | `move_picker` | the order of a node's moves |
//! | `ending` | how a game ends, and which rules of the search that makes unsound |
//! | `node` | a node's state, and what it asks of the units |

mod alpha_beta;
mod ending;
mod move_loop;
mod move_picker;
mod node;
mod quiescence;
mod root;

use cellchess_protocol::Policy;
use cellchess_protocol::job::Features;
use cellchess_protocol::search::{MAX_PLY, yellow_hash};
use cellchess_rules::Score;

use super::array::{Array, Move};
use super::evaluation::{Evaluated, Evaluator};
use super::events::Events;
use super::memory::Memory;
use super::port::Job;
use super::program::Program;
pub(super) use move_loop::Reductions;
use move_picker::Listed;

const MATE: i32 = Score::MATE.get() as i32;
const LEAST_MATE: i32 = Score::LEAST_MATE.get() as i32;
const INFINITE: i32 = Score::INFINITE.get() as i32;

fn is_mate(score: i32) -> bool {
    score.abs() >= LEAST_MATE
}

fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// The rest of the chip, which hears of the search's events after each turn.
pub(super) struct Monitor<'a> {
    /// A power of two.
    pub nodes_a_turn: u32,
    pub aborts: &'a mut dyn FnMut(&Events) -> bool,
    /// Gets each board that is evaluated.
    pub evaluated: Option<&'a mut Vec<Evaluated>>,
}

/// What a ply keeps for those below it.
#[derive(Clone, Copy, Default)]
struct Frame {
    key: u32,
    /// The plies back to the last move that cannot be undone.
    reversible: u8,
    /// None in check.
    eval: Option<i32>,
    /// Where the histories of the replies to its move lie. None after a null move.
    continuations: Option<usize>,
    killer: Move,
    double_extensions: i16,
}

pub(super) struct Search<'a> {
    array: Array<'a>,
    evaluator: Evaluator<'a>,
    memory: &'a Memory,
    policy: &'a Policy,
    reductions: &'a Reductions,
    values: &'a [i32; 8],
    cheaper: &'a [u8; 8],
    /// What every key is mixed with.
    yellow_key: u64,
    features: Features,
    earlier_keys: &'a [u32],
    monitor: Monitor<'a>,

    frames: [Frame; MAX_PLY + 1],
    /// The moves still to try at every ply, as one stack.
    lists: Vec<Listed>,
    /// The entries that the core would have in use, since it keeps those that were tried.
    listed: usize,
    /// The nodes on the way here that are being looked at a second time.
    second_looks: usize,
    /// By ply: the principal variation from there.
    variations: [Vec<Move>; MAX_PLY + 1],
    /// The last move at the root that beat alpha.
    best: Move,
    nodes: u32,
    signature: u32,
    budget: u32,
    events: Events,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, job: &'a Job, monitor: Monitor<'a>) -> Self {
        Self {
            array: job.array,
            evaluator: Evaluator::new(program),
            memory: &program.memory,
            policy: &program.policy,
            reductions: &program.reductions,
            values: &program.values,
            cheaper: &program.cheaper,
            yellow_key: u64::from(yellow_hash(job.array.yellow)) << 32,
            features: job.features.without(ending::unsound_features(&job.array)),
            earlier_keys: &job.earlier_keys,
            monitor,
            frames: [Frame::default(); MAX_PLY + 1],
            lists: Vec::with_capacity(1024),
            listed: 0,
            second_looks: 0,
            variations: std::array::from_fn(|_| Vec::new()),
            best: Move::NONE,
            nodes: 0,
            signature: 0,
            budget: job.budget,
            events: Events::default(),
        }
    }

    #[inline]
    fn uses(&self, feature: Features) -> bool {
        self.features.contains(feature)
    }
}
