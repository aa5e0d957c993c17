//! A node's moves, in the order of the hardware's move picker.

use std::mem::take;

use cellchess_protocol::job::Features;
use cellchess_protocol::job::layout::header;
use cellchess_rules::Score;

use super::generator::Generator;
use super::node::Node;
use super::play::Play;
use super::profile::Step;
use super::search::{Arrival, Search, Stop, Verdict};
use super::transposition_table::Entry;

/// What `judge` leaves for `choose`.
pub(super) struct Opening {
    /// It fails low without a move.
    pub barred: bool,
    pub null_move: bool,
    pub tt_move: u16,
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

/// A legal move's score, and its squares if it is plain enough to be stored.
struct Reply {
    score: i32,
    tt_move: u16,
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
        let (mut best, mut cut_off) = (opening.tt_move, false);
        while let Some(play) = self.choose(at, node, &mut picker) {
            let child = node.child(self.features, play, picker.late);
            let Some(reply) = self.try_move(at, play, child)? else {
                continue;
            };
            if !play.passes {
                node.tried = (node.tried + 1).min(31);
            }
            if reply.score <= node.alpha || self.counts {
                continue;
            }
            node.alpha = reply.score;
            if !play.passes {
                best = reply.tt_move;
                if at.ply == 0 {
                    self.best = play.code();
                }
            }
            if reply.score >= node.beta {
                if !play.passes && self.features.contains(Features::KILLERS) {
                    self.memory.add_killer(at.ply, best);
                }
                self.spend(Step::Choose, 1);
                cut_off = true;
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
        if self.hashes(at, node) {
            // A mate counts plies from this job's root, so it would mislead any other.
            let lasting = (-0x7000..0x7000).contains(&score);
            self.memory.store(Entry {
                key: self.board.key ^ at.state.key(),
                score: score as i16,
                tt_move: best,
                depth: if lasting { node.depth } else { 0 },
                high: cut_off,
            });
        }
        Ok(if cut_off {
            Verdict::Final(score)
        } else {
            Verdict::Low(score)
        })
    }

    #[inline]
    fn picker(&self, at: &Arrival, node: &Node, opening: &Opening) -> MovePicker<'a> {
        let side = at.state.side & 1;
        let evading = node.in_check && self.rules.strict;
        let mut generator =
            Generator::new(self.tables, self.rules, side, at.attacks[side ^ 1], node);
        if evading {
            generator.find_evasions(&self.board);
        } else {
            generator.find_captures(&self.board, at.attacks[side]);
        }
        MovePicker {
            generator,
            advanced: opening.tt_move == 0 && !evading,
            null_move: opening.null_move,
            tt_move: opening.tt_move,
            tt_move_is_due: opening.tt_move != 0,
            en_passant: (at.state.en_passant_square())
                .filter(|square| at.attacks[side] >> square & 1 == 1),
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

            let mut step = Step::Aim;
            if take(&mut picker.tt_move_is_due) {
                generator.probe(&self.board, picker.tt_move);
            } else if generator.sources != 0 {
                let gain = self.tables.gain(self.board.kind_at(generator.victim));
                if node.deficit.is_some_and(|deficit| gain < deficit) {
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
                let repeated = picker.late
                    && (play.squares() == picker.tt_move
                        || picker.killers.contains(&play.squares()));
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
                let guarded = at.attacks[(at.state.side ^ 1) & 1];
                let special =
                    (picker.specials_tried..4).find(|&special| match picker.killers.get(special) {
                        Some(&killer) => killer != 0 && killer != picker.tt_move,
                        None => at.state.may_castle(
                            special - 2,
                            &self.homes,
                            self.board.solid(),
                            guarded,
                        ),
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
    fn try_move(&mut self, from: &Arrival, play: Play, child: Node) -> Result<Option<Reply>, Stop> {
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
        self.reach_judge()?;
        let replies = self.attacks(side ^ 1);
        let mut restores = journal.length > 0;
        let mut score = None;
        let leaves_out = |squares: u64| play.passes || play.castles || squares >> play.to & 1 == 1;
        let is_left_out = from.ply == 0 && self.left_out.is_some_and(leaves_out);
        if !is_left_out && (!self.rules.checkmate || replies & self.royals(side) == 0) {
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
                let arrival = self.arrive(state, from.ply + 1, play.passes, replies);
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
        let lag = self.board.evaluation.lag(replacements);
        self.spend(Step::Wait, lag.saturating_sub(journal.length.min(1).into()));
        let plain = play.captured == 0 && journal.length == 0;
        let tt_move = if plain { play.squares() } else { 0 };
        Ok(score.map(|score| Reply { score, tt_move }))
    }
}
