//! A node's moves, in the order of the hardware's move picker.

use std::mem::take;

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::{header, stored_move};
use cellchess_rules::Score;

use super::generator::Generator;
use super::node::{Lateness, Node};
use super::play::Play;
use super::profile::Step;
use super::search::{Arrival, Search, Stop, Verdict};

/// What `judge` leaves for `choose`.
pub(super) struct Opening {
    /// It fails low without a move.
    pub barred: bool,
    pub null_move: bool,
}

/// What a node has yet to try.
struct MovePicker<'a> {
    generator: Generator<'a>,
    /// The hardware has turned to the next victim already. Here that waits, since it may not be needed.
    advanced: bool,
    null_move: bool,
    tt_move: u16,
    tt_move_is_due: bool,
    en_passant: Option<u8>,
    killers: [u16; 2],
    /// How many of the two killers and the two castlings have had their turn.
    specials_tried: usize,
    quiets: bool,
    late: bool,
}

/// A legal move's score, and whether it changed only its two squares and took nothing.
struct Reply {
    score: i32,
    is_plain: bool,
}

impl<'a> Search<'a> {
    pub fn try_moves(
        &mut self,
        at: &Arrival,
        node: &mut Node,
        opening: Opening,
    ) -> Result<Verdict, Stop> {
        self.spend(Step::Scan, (node.in_check && self.rules.strict).into());
        if opening.barred {
            self.spend(Step::Choose, 1);
            return Ok(Verdict::Low(node.alpha));
        }
        let mut picker = self.picker(at, node, &opening);
        let (row, mut cut_off) = (self.tables.policy.at(node.depth), false);
        let learns = self.features.contains(Features::KILLERS);
        while let Some(play) = self.choose(at, node, &mut picker) {
            let is_offer = !play.passes && !play.castles;
            let piece_to = play.piece_to(at.state.side);
            let history = u8::from(learns) * self.memory.history[piece_to];
            let is_last = picker.late && node.is_at_last_move(row);
            let mut reduction = 0;
            if picker.late && !play.promotes && self.features.contains(Features::REDUCTIONS) {
                let lateness = Lateness {
                    guarded: picker.generator.is_guarded(play.to),
                    fleeing: picker.generator.is_guarded(play.from),
                    history,
                };
                reduction = node.reduction_for(&self.tables.policy, lateness);
            }
            if node.depth > 0 && play.captured == 0 && is_offer && learns {
                self.memory.history[piece_to] =
                    history.saturating_sub(self.tables.policy.history_malus);
            }
            let mut child = node.child(row, play, reduction);
            let jumps_queue =
                is_offer && picker.generator.stored && (play.captured != 0 || node.in_check);
            if let Some(reply) = self.try_move(at, play, &mut child, jumps_queue)? {
                node.tried = (node.tried + u8::from(!play.passes)).min(31);
                node.has_deferred |= child.was_deferred;
                cut_off = !self.counts && self.back_up(at, node, (play, &child), reply.score);
                if reply.is_plain && cut_off && learns {
                    self.memory.history[piece_to] = history.saturating_add(row.history_bonus);
                    self.memory.add_killer(at.ply, play.squares());
                }
            }
            if cut_off || is_last {
                self.spend(Step::Choose, 1);
                break;
            }
        }

        let stuck = node.tried == 0 && !node.is_quiescent() && node.deficit.is_none();
        let score = match (cut_off, stuck, node.in_check || !self.rules.checkmate) {
            (true, ..) => node.beta,
            (_, true, true) => Score::mated_at(at.ply).get().into(),
            (_, true, false) => 0,
            _ => node.alpha,
        };
        if cut_off || !node.has_deferred {
            self.store(at, node, score, cut_off);
        }
        Ok(if cut_off {
            Verdict::Final(score)
        } else {
            Verdict::Low(score)
        })
    }

    /// Takes a child's score, and says whether it cuts off.
    #[inline]
    fn back_up(
        &mut self,
        at: &Arrival,
        node: &mut Node,
        (play, child): (Play, &Node),
        score: i32,
    ) -> bool {
        if score <= node.alpha {
            return false;
        }
        node.alpha = score;
        if !play.passes {
            node.best = play.stored();
            if at.ply == 0 {
                self.best = play.code();
            }
        }
        if !node.narrow && !node.is_quiescent() {
            node.line = self.variations.join(play.code(), child.line);
        }
        score >= node.beta
    }

    #[inline]
    fn picker(&self, at: &Arrival, node: &Node, opening: &Opening) -> MovePicker<'a> {
        let (side, attacks) = (at.state.side & 1, self.attacks(at));
        let evading = node.in_check && self.rules.strict;
        let mut generator = Generator::new(self.tables, self.rules, side, attacks[side ^ 1], node);
        if evading {
            generator.find_evasions(&self.board);
        } else {
            generator.find_captures(&self.board, attacks[side]);
        }
        MovePicker {
            generator,
            advanced: node.best == 0 && !evading,
            null_move: opening.null_move,
            tt_move: node.best,
            tt_move_is_due: node.best != 0,
            en_passant: (at.state.en_passant_square())
                .filter(|square| attacks[side] >> square & 1 == 1),
            killers: match self.features.contains(Features::KILLERS) {
                true => self.memory.killers(at.ply),
                false => [0; 2],
            },
            specials_tried: 0,
            quiets: !evading && !node.is_quiescent() && node.deficit.is_none(),
            late: false,
        }
    }

    /// Runs from `choose` to the next move that is really made.
    #[inline]
    fn choose(&mut self, at: &Arrival, node: &Node, picker: &mut MovePicker) -> Option<Play> {
        let generator = &mut picker.generator;
        loop {
            self.spend(Step::Choose, 1);
            if take(&mut picker.null_move) {
                return Some(Play {
                    passes: true,
                    ..Play::default()
                });
            }
            let en_passant_waits = |generator: &Generator| {
                picker
                    .en_passant
                    .filter(|_| generator.is_down_to_pawns(&self.board))
            };
            if take(&mut picker.advanced) && en_passant_waits(generator).is_none() {
                generator.advance(&self.board);
            }

            let may_castle = |wing: usize| {
                let guarded = self.attacks(at)[(at.state.side ^ 1) & 1];
                (at.state).may_castle(wing, &self.homes, self.board.solid(), guarded)
            };
            let stored_wing = (picker.tt_move & stored_move::KING_SIDE != 0)
                .then_some(usize::from(picker.tt_move & stored_move::CAPTURES != 0));
            let tt_move_is_due = take(&mut picker.tt_move_is_due);

            let mut step = Step::Aim;
            if let Some(wing) = stored_wing.filter(|&wing| tt_move_is_due && may_castle(wing)) {
                return Some(self.homes.castling(at.state.side, wing));
            } else if tt_move_is_due && stored_wing.is_none() {
                generator.probe(&self.board, picker.tt_move);
            } else if generator.sources != 0 {
                let gain = self.tables.gain(self.board.kind_at(generator.victim));
                if node.deficit.is_some_and(|deficit| gain < deficit) && !generator.stored {
                    return None;
                }
                let play = generator.take(&self.board);
                let hopeless = node.is_quiescent()
                    && self.features.contains(Features::SKIP_HOPELESS)
                    && generator.is_hopeless(play);
                if hopeless {
                    generator.sources = 0;
                }
                picker.advanced = generator.sources == 0;
                let repeated = !generator.stored
                    && (!play.en_passant && play.stored() == picker.tt_move
                        || picker.late && picker.killers.contains(&play.squares()));
                if !hopeless && !repeated {
                    return Some(play);
                }
                step = Step::CalledOff;
            } else if let Some(square) = en_passant_waits(generator) {
                picker.en_passant = None;
                generator.probe_en_passant(&self.board, square);
            } else if generator.aim.is_some() {
                generator.advance(&self.board);
            } else if !picker.quiets {
                return None;
            } else {
                let special =
                    (picker.specials_tried..4).find(|&special| match picker.killers.get(special) {
                        Some(&killer) => killer != 0 && killer != picker.tt_move,
                        None => may_castle(special - 2) && stored_wing != Some(special - 2),
                    });
                picker.specials_tried = special.map_or(4, |special| special + 1);
                match special {
                    Some(slot @ 0..2) => generator.probe(&self.board, picker.killers[slot]),
                    Some(special) => return Some(self.homes.castling(at.state.side, special - 2)),
                    None => {
                        generator.find_quiets(&self.board);
                        (picker.quiets, picker.late, step) = (false, true, Step::Scan);
                    }
                }
            }
            self.spend(step, 1);
        }
    }

    /// Makes a move, searches the reply and takes the move back. There is none if it was illegal.
    #[inline]
    fn try_move(
        &mut self,
        from: &Arrival,
        play: Play,
        child: &mut Node,
        jumps_queue: bool,
    ) -> Result<Option<Reply>, Stop> {
        let side = from.state.side;
        let journal = self
            .board
            .make((self.tables, self.rules), self.yellow, side, play);
        self.spend(Step::Make, 1);
        self.spend(Step::SpecialMoves, journal.cycles);
        let replacements = u8::from(play.captured != 0) + u8::from(play.promotes);
        // Castling's king is put in its rook's place first.
        let lag = self
            .board
            .evaluation
            .lag(replacements + u8::from(play.castles));
        self.spend(Step::Wait, lag);
        self.reach_judge(Step::Arrive, 3)?;
        let mut restores = journal.length > 0;
        let mut score = None;
        let leaves_out = |squares: u64| play.passes || play.castles || squares >> play.to & 1 == 1;
        let is_left_out = from.ply == 0 && self.left_out.is_some_and(leaves_out);
        if !is_left_out && !self.is_in_check(side) {
            if !play.passes {
                self.count_node()?;
            }
            score = Some(if self.counts && child.depth == 0 {
                if header::LISTS.get(self.job) == 1 && self.leaves >= header::ALPHA.get(self.job) {
                    self.items.push(play.code());
                    self.spend(Step::Port, 3);
                    restores = true;
                }
                self.leaves += 1;
                0
            } else {
                let by_pawn = !play.passes && self.tables.pawns >> (play.mover - 1) & 1 == 1;
                let irreversible = by_pawn || play.captured != 0 || play.passes || journal.lifted;
                let double_step = by_pawn && self.rules.double_step && play.from ^ play.to == 16;
                let state = from
                    .state
                    .after(play, irreversible, double_step, &self.homes);
                let arrival = Arrival::new(state, from.ply + 1, play.passes);
                -self.node(&arrival, child)?
            });
        }
        self.board.unmake(self.tables, side, play, &journal);
        if restores {
            // Each extra put, one cycle to find no more, and a pause if there was any.
            self.spend(
                Step::SpecialMoves,
                u32::from(journal.length + 1 + journal.length.min(1)),
            );
        }
        self.spend(Step::Unmake, 1);
        let lag = self
            .board
            .evaluation
            .lag(replacements)
            .max(jumps_queue.into());
        self.spend(Step::Wait, lag.saturating_sub(journal.length.min(1).into()));
        self.wait_for_the_port();
        let is_plain = play.captured == 0 && journal.length == 0 && !play.passes;
        Ok(score.map(|score| Reply { score, is_plain }))
    }
}
