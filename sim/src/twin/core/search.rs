//! The sequencer as a recursion. Each `spend` names the hardware's phases that it stands for.

use cellchess_hdl::job::Features;
use cellchess_hdl::job::layout::{header, move_code, score_of};
use cellchess_hdl::search::policy::{MAX_EVALUATION, MAX_PLY, TEMPO};
use cellchess_rules::{Blend, Score};

use super::board::{Board, Play};
use super::evaluation;
use super::generator::Generator;
use super::memory::{Entry, Memory};
use super::node::{Agenda, Node, Window};
use super::reach::{own_rank, reached};
use super::state::{Homes, State};
use super::tables::{Mode, Tables};

/// Why a job ends early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    OverBudget,
    Aborted,
}

/// A position as the first two passes of the array see it.
#[derive(Clone, Copy)]
struct Arrival {
    state: State,
    ply: u8,
    by_pass: bool,
    in_check: bool,
    attacks: [u64; 2],
}

/// How one search of a node ended.
enum Verdict {
    High,
    Draw,
    /// Below beta, with its score.
    Low(i32),
}

pub(super) struct Search<'a> {
    job: u128,
    features: Features,
    counts: bool,
    budget: u32,
    homes: Homes,
    board: Board,
    tables: &'a Tables,
    memory: &'a mut Memory,
    aborted: &'a mut dyn FnMut(u32) -> bool,
    pub best: u16,
    pub nodes: u32,
    pub leaves: u32,
    pub cycles: u32,
    pub items: Vec<u16>,
}

impl<'a> Search<'a> {
    pub fn new(
        job: u128,
        board: Board,
        tables: &'a Tables,
        memory: &'a mut Memory,
        aborted: &'a mut dyn FnMut(u32) -> bool,
    ) -> Self {
        Self {
            job,
            features: Features::from_bits(header::FEATURES.get(job) as u8),
            counts: header::COUNTS.get(job) == 1,
            budget: header::BUDGET.get(job),
            homes: Homes::new(job),
            board,
            tables,
            memory,
            aborted,
            best: 0,
            nodes: 0,
            leaves: 0,
            cycles: 0,
            items: Vec::new(),
        }
    }

    pub fn root(&mut self, earlier_positions: u8) -> Result<i32, Stop> {
        let state = State::new(self.job, earlier_positions);
        let [alpha, beta] = [header::ALPHA, header::BETA]
            .map(|field| i32::from(score_of(field.get(self.job) as u16).get()));
        let depth = header::DEPTH.get(self.job) as u8;
        let window = Window {
            alpha,
            beta,
            depth,
            narrow: beta == alpha + 1,
            reduction: 0,
            wide_alpha: None,
        };
        self.spend(3); // Reply, Threats, Weigh
        let arrival = self.arrive(state, 0, false, self.attacks(state.side));
        if self.counts {
            self.leaves = (depth == 0).into();
            if depth > 0 {
                self.node(&arrival, window)?;
            }
        } else if header::LISTS.get(self.job) == 1 {
            self.list_leaves(&arrival);
        } else {
            return self.node(&arrival, window);
        }
        Ok(0)
    }

    /// Makes a move, searches the reply and takes the move back. No score if it was illegal.
    #[inline]
    fn try_move(
        &mut self,
        from: &Arrival,
        play: Play,
        window: Window,
    ) -> Result<Option<i32>, Stop> {
        let side = from.state.side;
        let slow_path = if play.is_slow() { 4 } else { 0 };
        self.board.make(self.tables, side, play);
        self.spend(slow_path + 3); // Making, Reply, Threats, Weigh
        let replies = self.attacks(side ^ 1);
        let mut score = None;
        if replies & self.royals(side) == 0 {
            self.count_node(play)?;
            if self.counts && window.depth == 0 {
                self.count_leaf(play);
            } else {
                let by_pawn = !play.passes && self.tables.pawns >> (play.mover - 1) & 1 == 1;
                let state = from.state.after(play, by_pawn, &self.homes);
                let arrival = self.arrive(state, from.ply + 1, play.passes, replies);
                score = Some(-self.node(&arrival, window)?).filter(|_| !self.counts);
            }
        }
        self.board.unmake(self.tables, side, play);
        self.spend(slow_path + 1); // Unmaking, Backup
        Ok(score)
    }

    /// Searches a node, and again in full if a shallow or narrow search fails low.
    fn node(&mut self, at: &Arrival, mut window: Window) -> Result<i32, Stop> {
        if at.in_check && window.depth > 0 {
            window.depth += std::mem::take(&mut window.reduction)
                + u8::from(self.features.contains(Features::CHECK_EXTENSION));
        }
        loop {
            match self.judge(at, window)? {
                Verdict::High => return Ok(window.beta),
                Verdict::Draw => return Ok(0),
                Verdict::Low(score) if window.reduction == 0 && window.wide_alpha.is_none() => {
                    return Ok(score);
                }
                Verdict::Low(_) => {}
            }
            window.depth += std::mem::take(&mut window.reduction);
            if let Some(alpha) = window.wide_alpha.take() {
                (window.alpha, window.narrow) = (alpha, false);
            }
            self.spend(3); // Reply, Threats, Weigh
        }
    }

    /// Settles a node without a move if it can, and otherwise draws up its agenda.
    #[inline]
    fn judge(&mut self, at: &Arrival, window: Window) -> Result<Verdict, Stop> {
        self.spend(2); // Judge, Choose
        let Arrival {
            state,
            ply,
            in_check,
            ..
        } = *at;
        let Window {
            alpha,
            beta,
            depth,
            narrow,
            ..
        } = window;
        let own = self.board.colours[state.side];
        let pawns = self.board.of_kinds(self.tables.pawns) & own;
        let key = self.board.key ^ state.key();

        // 1. Draws.
        self.memory.set_key(ply, key);
        let drawn = self.memory.repeats(ply, state.span) || state.clock >= 100 && !in_check;
        if drawn && ply > 0 && self.features.contains(Features::DRAWS) {
            return Ok(Verdict::Draw);
        }

        // 2. Stand pat, or cut off what is safely ahead.
        let mut node = Node {
            window,
            features: self.features,
            standing: if self.counts { 0 } else { self.standing(at) },
            in_check,
            promoting: pawns & own_rank(state.side, 6) != 0,
            tried: 0,
            late: false,
        };
        if node.is_safely_ahead() {
            return Ok(Verdict::High);
        }
        let quiescent = depth == 0 && !in_check;
        if quiescent || ply == MAX_PLY {
            node.window.alpha = alpha.max(node.standing);
        }

        // 3. The hash table.
        let entry = (depth > 0 && self.features.contains(Features::HASH))
            .then(|| self.memory.probe(key))
            .flatten();
        let known = entry.filter(|entry| narrow && entry.depth >= depth);
        if known.is_some_and(|entry| entry.at_least && i32::from(entry.score) >= beta) {
            return Ok(Verdict::High);
        }
        if ply == MAX_PLY
            || known.is_some_and(|entry| entry.at_most && i32::from(entry.score) < beta)
        {
            return Ok(Verdict::Low(node.window.alpha));
        }

        // 4. The agenda.
        let hint = entry.map_or(0, |entry| entry.hint);
        let guarded = at.attacks[state.side ^ 1];
        let all_moves = depth > 0 && !in_check && !node.is_futile(0, alpha);
        let agenda = Agenda {
            null_move: node.may_pass()
                && !at.by_pass
                && own & !pawns & !self.royals(state.side) != 0,
            hint: hint != 0,
            evasions: in_check,
            captures: hint != 0 && !in_check,
            en_passant: state
                .en_passant_square()
                .is_some_and(|square| at.attacks[state.side] >> square & 1 == 1),
            killers: self
                .killers(ply)
                .map(|killer| all_moves && killer != 0 && killer != hint),
            castling: [0, 1].map(|wing| {
                all_moves && state.may_castle(wing, &self.homes, self.board.solid(), guarded)
            }),
            quiets: all_moves,
        };
        self.try_moves(at, node, agenda, hint)
    }

    /// Works through a node's agenda. Each turn of the loop is one Choose.
    fn try_moves(
        &mut self,
        at: &Arrival,
        mut node: Node,
        mut agenda: Agenda,
        hint: u16,
    ) -> Result<Verdict, Stop> {
        let (tables, side) = (self.tables, at.state.side);
        let Window { beta, depth, .. } = node.window;
        let sees_every_move = agenda.quiets || agenda.evasions;
        let killers = self.killers(at.ply);
        let mut generator = Generator::new(side, at.attacks[side ^ 1], depth == 0 && !at.in_check);
        generator.in_check = at.in_check;
        if !at.in_check {
            generator.find_captures(&self.board, tables, at.attacks[side]);
            generator.advance(&self.board, tables, agenda.en_passant);
        }
        // Futility is judged while a score is backed up, so it sees the alpha from before.
        let mut earlier_alpha = node.window.alpha;
        let (mut best, mut raised, mut sifting) = (hint, false, false);

        let cut_off = loop {
            let mut play = None;
            if take(&mut agenda.null_move) {
                play = Some(Play {
                    passes: true,
                    ..Play::default()
                });
            } else if take(&mut agenda.hint) {
                generator.probe(&self.board, tables, hint);
                self.spend(2); // Probe, Select
            } else if let Some(offer) = generator.pick(&self.board, tables) {
                if offer.captured != 0 && node.is_futile(tables.gain(offer.captured), earlier_alpha)
                {
                    break false;
                }
                let squares = offer.squares();
                let repeated = sifting
                    && offer.captured == 0
                    && !offer.en_passant
                    && (squares == hint || node.late && killers.contains(&squares));
                let hopeless = offer.risky && node.skips_risky_moves();
                if hopeless {
                    generator.discard()
                } else {
                    generator.take(tables, offer)
                }
                generator.advance(&self.board, tables, agenda.en_passant);
                if repeated || hopeless {
                    self.spend(1); // Select
                } else {
                    play = Some(offer);
                }
            } else if !agenda.evasions
                && !agenda.captures
                && generator.is_down_to_pawns(&self.board)
                && take(&mut agenda.en_passant)
            {
                generator.probe_en_passant(
                    &self.board,
                    tables,
                    at.state.en_passant_square().unwrap_or(0),
                );
                self.spend(2); // Probe, Select
            } else if generator.next_victim.is_some() {
                generator.advance(&self.board, tables, false);
                self.spend(1); // Select
            } else if take(&mut agenda.evasions) {
                generator.find_evasions(&self.board, tables);
                sifting = true;
                self.spend(4); // Checkers, Between, Escapes, Prime
            } else if take(&mut agenda.captures) {
                generator.find_captures(&self.board, tables, at.attacks[side]);
                self.spend(2); // Captures, Prime
            } else if let Some(slot) = agenda.killers.iter_mut().position(take) {
                generator.probe(&self.board, tables, killers[slot]);
                self.spend(2); // Probe, Select
            } else if let Some(wing) = agenda.castling.iter_mut().position(take) {
                play = Some(self.homes.castling(side, wing));
            } else if take(&mut agenda.quiets) {
                generator.find_quiets(&self.board, tables);
                (sifting, node.late) = (true, true);
                self.spend(2); // Quiets, Prime
            } else {
                break false;
            }

            earlier_alpha = node.window.alpha;
            let score = match play {
                Some(play) => self
                    .try_move(at, play, node.child(play))?
                    .map(|score| (play, score)),
                None => None,
            };
            self.spend(1); // Choose
            let Some((play, score)) = score else { continue };
            if !play.passes {
                node.tried = (node.tried + 1).min(31);
            }
            if score > node.window.alpha {
                (node.window.alpha, raised) = (score, true);
                if !play.passes {
                    best = play.hint();
                    if at.ply == 0 {
                        self.best = code_of(play);
                    }
                }
            }
            if score >= beta {
                if !play.passes && self.features.contains(Features::KILLERS) {
                    self.memory.add_killer(at.ply, best);
                }
                break true;
            }
        };

        let score = match (cut_off, node.tried == 0 && sees_every_move, at.in_check) {
            (true, ..) => beta,
            (_, true, true) => Score::mated_at(at.ply).get().into(),
            (_, true, false) => 0,
            _ => node.window.alpha,
        };
        if depth > 0 && self.features.contains(Features::HASH) {
            // A mate counts plies from this job's root, so it would mislead any other.
            let lasting = (-0x7000..0x7000).contains(&score);
            let key = self.board.key ^ at.state.key();
            let (at_least, at_most) = (lasting && raised, lasting && !cut_off);
            self.memory.store(Entry {
                key,
                score: score as i16,
                hint: best,
                depth,
                at_least,
                at_most,
            });
        }
        Ok(if cut_off {
            Verdict::High
        } else {
            Verdict::Low(score)
        })
    }

    #[inline]
    fn arrive(&self, state: State, ply: u8, by_pass: bool, replies: u64) -> Arrival {
        let threats = self.attacks(state.side ^ 1);
        let attacks = if state.side == 0 {
            [replies, threats]
        } else {
            [threats, replies]
        };
        Arrival {
            state,
            ply,
            by_pass,
            in_check: threats & self.royals(state.side) != 0,
            attacks,
        }
    }

    fn standing(&self, at: &Arrival) -> i32 {
        let for_white =
            evaluation::total(&self.board, self.tables, at.attacks) * i32::from(Blend::GRAIN);
        let for_mover = if at.state.side == 0 {
            for_white
        } else {
            -for_white
        };
        for_mover.clamp(-MAX_EVALUATION, MAX_EVALUATION) + i32::from(TEMPO)
    }

    fn count_node(&mut self, play: Play) -> Result<(), Stop> {
        if play.passes {
            return Ok(());
        }
        if self.nodes == self.budget {
            return Err(Stop::OverBudget);
        }
        self.nodes += 1;
        if self.nodes % 256 == 1 && (self.aborted)(self.cycles) {
            return Err(Stop::Aborted);
        }
        Ok(())
    }

    fn count_leaf(&mut self, play: Play) {
        if header::LISTS.get(self.job) == 1 && self.leaves >= header::ALPHA.get(self.job) {
            self.items.push(code_of(play));
            self.spend(3); // Announce for two bytes, Retreat
        }
        self.leaves += 1;
    }

    fn list_leaves(&mut self, at: &Arrival) {
        let leaves = evaluation::leaves(&self.board, self.tables, at.attacks);
        self.items = (0..64)
            .map(|blanked| leaves[blanked..].iter().sum::<i32>() as u16)
            .collect();
        self.spend(1 + 64 * 6); // Judge, Listing
    }

    fn killers(&self, ply: u8) -> [u16; 2] {
        if self.features.contains(Features::KILLERS) {
            self.memory.killers(ply)
        } else {
            [0; 2]
        }
    }

    fn attacks(&self, side: usize) -> u64 {
        reached(
            &self.board,
            self.tables,
            side,
            Mode::Capturing,
            self.board.colours[side & 1],
        )
    }

    fn royals(&self, side: usize) -> u64 {
        self.board.of_kinds(self.tables.royals) & self.board.colours[side & 1]
    }

    fn spend(&mut self, cycles: u32) {
        self.cycles = self.cycles.wrapping_add(cycles);
    }
}

fn take(pending: &mut bool) -> bool {
    std::mem::take(pending)
}

fn code_of(play: Play) -> u16 {
    move_code(
        play.from,
        play.to,
        if play.promotes() { play.placed } else { 0 },
        play.castles,
    )
}
