//! The sequencer as a recursion. It spends the cycles that the hardware would.

use std::cell::OnceCell;

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::{MAX_DEPTH, header, score_of};
use cellchess_protocol::policy::MAX_PLY;
use cellchess_rules::{Score, Square};

use super::aspiration::Aspiration;
use super::board::Board;
use super::memory::Memory;
use super::move_picker::Opening;
use super::node::{Node, is_near_mate};
use super::profile::{Profile, Step};
use super::reach::{forward, reached, reaching};
use super::state::{Homes, State};
use super::tables::{Mode, Rules, Tables};
use super::variation::Variations;
use crate::core::Surroundings;

/// Why a job ends early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    OverBudget,
    Aborted,
}

/// A position as `survey` and `weigh` see it.
pub(super) struct Arrival {
    pub state: State,
    pub ply: u8,
    pub by_pass: bool,
    /// By colour. The array finds them at every node, but with a network most nodes need none.
    attacks: OnceCell<[u64; 2]>,
}

impl Arrival {
    pub fn new(state: State, ply: u8, by_pass: bool) -> Self {
        Self {
            state,
            ply,
            by_pass,
            attacks: OnceCell::new(),
        }
    }
}

/// How one search of a node ended.
pub(super) enum Verdict {
    Final(i32),
    /// Below beta, so a reduced or narrowed search is to be run again.
    Low(i32),
}

pub(super) struct Search<'a> {
    pub job: u128,
    pub features: Features,
    pub counts: bool,
    pub homes: Homes,
    pub board: Board,
    pub yellow: u64,
    /// If the job is a share of the root's moves: the squares that it leaves out.
    pub left_out: Option<u64>,
    pub tables: &'a Tables,
    pub rules: &'a Rules,
    pub memory: &'a mut Memory,
    pub surroundings: &'a mut dyn Surroundings,
    /// The first cycle in which the shared table has taken the last store.
    pub port_is_free: u32,
    pub variations: Variations,
    budget: u32,
    /// The job is aborted in the first `judge` by which it has spent so many cycles.
    pub deadline: u32,
    pub best: u16,
    pub nodes: u32,
    pub leaves: u32,
    pub profile: Profile,
    pub items: Vec<u16>,
}

impl<'a> Search<'a> {
    pub fn new(
        job: u128,
        (board, marks): (Board, u64),
        (tables, rules): (&'a Tables, &'a Rules),
        memory: &'a mut Memory,
        surroundings: &'a mut dyn Surroundings,
    ) -> Self {
        let is_share = header::TRIED.get(job) != 0;
        Self {
            job,
            features: Features::from_bits_retain(header::FEATURES.get(job) as u8),
            counts: header::COUNTS.get(job) == 1,
            homes: Homes::new(job),
            board,
            yellow: if is_share { 0 } else { marks },
            left_out: is_share.then_some(marks),
            tables,
            rules,
            memory,
            surroundings,
            port_is_free: 0,
            variations: Variations::default(),
            budget: header::BUDGET.get(job),
            deadline: u32::MAX,
            best: 0,
            nodes: 0,
            leaves: 0,
            profile: Profile::default(),
            items: Vec::new(),
        }
    }

    pub fn root(&mut self, earlier_positions: u8) -> Result<i32, Stop> {
        let state = State::new(self.job, earlier_positions);
        let arrival = Arrival::new(state, 0, false);
        let [alpha, below_beta] = [header::ALPHA, header::BELOW_BETA]
            .map(|field| i32::from(score_of(field.get(self.job) as u16).get()));
        let aspires = header::ASPIRES.get(self.job) == 1;
        let mut window = match aspires {
            true => Aspiration::around(self.memory.last_score, self.tables.policy.aspiration),
            false => Aspiration::fixed(alpha, below_beta + 1),
        };
        loop {
            let mut node = Node {
                alpha: window.alpha,
                beta: window.beta,
                depth: header::DEPTH.get(self.job) as u8,
                narrow: header::NARROW.get(self.job) == 1,
                ..Node::default()
            };
            self.spend(Step::Port, 1);
            self.reach_judge(Step::Arrive, 3)?;
            let mut score = 0;
            if self.counts && node.depth == 0 {
                self.leaves = 1;
            } else if self.counts {
                self.node(&arrival, &mut node)?;
            } else if header::LISTS.get(self.job) == 1 {
                self.list_leaves(&arrival);
                return Ok(0);
            } else {
                score = self.node(&arrival, &mut node)?;
            }

            self.spend(Step::Port, 1); // review
            if aspires && window.widens_for(score) {
                continue;
            } else if aspires {
                self.memory.last_score = score;
            }
            if header::VARIATION.get(self.job) == 1 {
                self.items = self.variations.moves(node.line).collect();
                self.spend(Step::Port, 1 + 4 * self.items.len() as u32); // recite; announce
            }
            return Ok(score);
        }
    }

    /// Searches a node, and again if a shallow, narrow or partial search fails low.
    pub fn node(&mut self, at: &Arrival, node: &mut Node) -> Result<i32, Stop> {
        node.in_check = self.is_in_check(at.state.side);
        if node.in_check && node.depth + node.reduction > 0 {
            let extends = self.features.contains(Features::CHECK_EXTENSION)
                && self.tables.policy.at(node.depth).extends
                && node.depth < MAX_DEPTH;
            node.depth += std::mem::take(&mut node.reduction) + u8::from(extends);
        }
        loop {
            match self.judge(at, node)? {
                Verdict::Low(_) if node.retries() => {}
                Verdict::Final(score) | Verdict::Low(score) => return Ok(score),
            }
            self.spend(Step::Retry, 1);
            self.reach_judge(Step::Arrive, 3)?;
        }
    }

    /// Settles a node without a move if it can.
    #[inline]
    fn judge(&mut self, at: &Arrival, node: &mut Node) -> Result<Verdict, Stop> {
        let (state, ply, features) = (at.state, at.ply, self.features);
        let row = self.tables.policy.at(node.depth);
        if !node.second_pass {
            (node.line, node.kept) = (None, false);
        }

        // 1. The end of the game.
        self.memory
            .set_key(ply, (self.board.key ^ state.key()) as u32);
        if let Some(score) = self.decided(at) {
            return Ok(Verdict::Final(score));
        }
        let draws = features.contains(Features::DRAWS);
        let drawn = self.memory.repeats(ply, state.span) || state.clock >= 100 && !node.in_check;
        let drawish = draws && self.rules.chess_endings && self.board.is_drawish();
        if draws && drawn && ply > 0 || drawish && node.is_quiescent() {
            return Ok(Verdict::Final(0));
        }

        // 2. Stand pat, or cut off what is safely ahead.
        let (static_eval, fits) = if self.counts {
            (0, true)
        } else {
            self.static_eval(at)
        };
        let prunes = features.contains(Features::FUTILITY) && !node.in_check && !drawish;
        if node.is_safely_ahead(prunes, row, static_eval) {
            return Ok(Verdict::Final(node.beta));
        }

        // 3. The transposition tables.
        let probe = self.probe(at, node)?;
        if probe.high {
            return Ok(Verdict::Final(node.beta));
        }
        if !node.second_pass {
            node.best = probe.tt_move;
        }

        // 4. Its moves.
        let own = self.board.colours[state.side & 1];
        let pawns = self.board.of_kinds(self.tables.pawns) & own;
        let opening = Opening {
            barred: probe.low || ply == MAX_PLY || !self.counts && node.is_beyond_mate(ply),
            null_move: features.contains(Features::NULL_MOVE)
                && node.may_pass(row, static_eval)
                && !at.by_pass
                && !drawish
                && own & !pawns & !self.royals(state.side) != 0,
        };
        let promoting = forward(state.side, pawns) & self.rules.goals[state.side & 1] != 0;
        node.deficit = (node.deficit(row, static_eval)).filter(|_| prunes && fits && !promoting);
        node.prunes_late_moves = prunes && node.narrow && !is_near_mate(node.alpha);
        node.tried = if ply == 0 {
            header::TRIED.get(self.job) as u8
        } else {
            0
        };
        if node.is_quiescent() || ply == MAX_PLY {
            node.alpha = node.alpha.max(static_eval);
            self.profile.filled_the_stack |= ply == MAX_PLY;
        }
        self.try_moves(at, node, opening)
    }

    /// The score of a game that is over whether or not there is a move.
    #[inline]
    fn decided(&self, at: &Arrival) -> Option<i32> {
        if self.rules.checkmate {
            return None;
        }
        let (side, other) = (at.state.side & 1, (at.state.side ^ 1) & 1);
        let lost = self.board.colours[side] == 0
            || self.rules.crown && self.royals(side) == 0
            || self.rules.race && self.board.colours[other] & self.rules.goals[other] != 0;
        let won = self.rules.crown && self.royals(other) == 0;
        let mated = i32::from(Score::mated_at(at.ply).get());
        (lost || won).then_some(if lost { mated } else { -mated })
    }

    /// The score for the side to move, held well short of a mate's, and whether it needed no holding.
    fn static_eval(&self, at: &Arrival) -> (i32, bool) {
        const LIMIT: i32 = 1 << 14;
        // Like the hardware, it negates for Black in two steps: invert the bits, and later add 1.
        let black = at.state.side as i32;
        let sum =
            (self.board.evaluation).total(&self.board, self.tables, || self.attacks(at)) ^ -black;
        let score = sum.clamp(-LIMIT, LIMIT) + black + self.tables.policy.tempo;
        (score, (-LIMIT..LIMIT).contains(&sum))
    }

    /// Spends the cycles up to `judge`, which is where the hardware heeds an abort.
    #[inline]
    pub fn reach_judge(&mut self, step: Step, cycles: u32) -> Result<(), Stop> {
        self.spend(step, cycles);
        match self.profile.total() >= self.deadline {
            true => Err(Stop::Aborted),
            false => Ok(()),
        }
    }

    pub fn count_node(&mut self) -> Result<(), Stop> {
        if self.nodes == self.budget {
            return Err(Stop::OverBudget);
        }
        self.nodes += 1;
        if self.nodes % 256 == 1 && self.surroundings.aborts(self.profile.total().into()) {
            return Err(Stop::Aborted);
        }
        Ok(())
    }

    fn list_leaves(&mut self, at: &Arrival) {
        let leaves = self
            .board
            .evaluation
            .leaves(&self.board, self.tables, self.attacks(at));
        self.items = (0..64)
            .map(|blanked| leaves[blanked..].iter().sum::<i32>() as u16)
            .collect();
        self.leaves = 63;
        self.spend(Step::Port, 64 * 3 + 63 * 3); // announce; blank, settle, sum
    }

    /// By colour. The board must be at that position.
    #[inline]
    pub fn attacks(&self, at: &Arrival) -> [u64; 2] {
        let (board, tables) = (&self.board, self.tables);
        let of = |side: usize| reached(board, tables, side, Mode::Capturing, board.colours[side]);
        *at.attacks.get_or_init(|| [of(0), of(1)])
    }

    #[inline]
    pub fn is_in_check(&self, side: usize) -> bool {
        let is_attacked = |royal: Square| {
            reaching(
                &self.board,
                self.tables,
                side ^ 1,
                Mode::Capturing,
                royal.index() as u8,
            ) != 0
        };
        self.rules.checkmate && Square::each(self.royals(side)).any(is_attacked)
    }

    pub fn royals(&self, side: usize) -> u64 {
        self.board.of_kinds(self.tables.royals) & self.board.colours[side & 1]
    }

    pub fn spend(&mut self, step: Step, cycles: u32) {
        self.profile.spend(step, cycles);
    }
}
