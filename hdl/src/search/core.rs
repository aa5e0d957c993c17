use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::HOLE;
use cellchess_protocol::job::neurons::NeuronWeights;
use rust_hdl::prelude::*;

use super::moves::{Generator, Marks, MoveFilter, MovePicker, Mover, SpecialMoves};
use super::node::{
    Aspiration, HistoryTable, KillerTable, LateMoves, PolicyTable, SharedPort,
    StaticEvalComparator, TranspositionTable, Variations, Verdict, Window,
};
use super::port::{JobHeader, Loader, Reporter, Tally};
use super::position::{Castling, Endings, Keys, PieceWriter, Referee, RuleBook, Rules, TurnKeeper};
use super::sequencer::Sequencer;
use super::signals::node::{Node, Policy};
use super::step::Step;
use crate::array::{CellArray, Square};
use crate::evaluation::EvaluationUnit;
use crate::parts::{Fixed, PLY_BITS, StackPointer, TableWrite};
use crate::shared_table::{SharedReply, SharedRequest};

/// One search core. This file is only the wiring, and [`SearchCore`](super::SearchCore) explains
/// the ports.
#[derive(LogicBlock, Default)]
pub(crate) struct Core {
    pub clock: Signal<In, Clock>,
    pub idle: Signal<Out, Bit>,
    pub job_byte: Signal<In, Bits<8>>,
    pub job_valid: Signal<In, Bit>,
    pub job_last: Signal<In, Bit>,
    pub job_ready: Signal<Out, Bit>,
    pub abort: Signal<In, Bit>,
    pub report_byte: Signal<Out, Bits<8>>,
    pub report_valid: Signal<Out, Bit>,
    pub report_last: Signal<Out, Bit>,
    pub report_ready: Signal<In, Bit>,
    pub table_write: Signal<In, TableWrite>,
    pub shared_request: Signal<Out, SharedRequest>,
    pub shared_reply: Signal<In, SharedReply>,

    write: DFF<TableWrite>,
    loader: Loader,
    sequencer: Sequencer,
    rule_book: RuleBook,
    turn: TurnKeeper,
    writer: PieceWriter,
    array: CellArray,
    evaluator: EvaluationUnit,
    keys: Keys,
    referee: Referee,
    castling: Castling,
    endings: Endings,
    generator: Generator,
    picker: MovePicker,
    filter: MoveFilter,
    mover: Mover,
    marks: Marks,
    special: SpecialMoves,
    policy_table: PolicyTable,
    aspiration: Aspiration,
    window: Window,
    late_moves: LateMoves,
    static_eval: StaticEvalComparator,
    tt: TranspositionTable,
    port: SharedPort,
    killers: KillerTable,
    history: HistoryTable,
    variations: Variations,
    verdict: Verdict,
    tally: Tally,
    reporter: Reporter,

    step: Signal<Local, Step>,
    pointer: Signal<Local, StackPointer>,
    header: Signal<Local, JobHeader>,
    rules: Signal<Local, Rules>,
    node: Signal<Local, Node>,
    policy: Signal<Local, Policy>,
    hashes: Signal<Local, Bit>,
    black: Signal<Local, Bit>,
    /// The leaf that a listing has come to.
    leaf: Signal<Local, Square>,
    hole: Fixed<4, { HOLE as u64 }>,
}

impl Core {
    /// A network powers up with `weights`.
    pub fn new(evaluator: Evaluator, weights: Option<&NeuronWeights>) -> Self {
        Self {
            evaluator: EvaluationUnit::new(evaluator, weights),
            ..Self::default()
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, write, loader, sequencer, rule_book, turn, writer
        );
        clock!(
            self, clock, array, evaluator, keys, referee, generator, picker
        );
        clock!(self, clock, filter, mover, special, window, static_eval, tt);
        clock!(self, clock, marks, killers, verdict, tally, reporter);
        clock!(self, clock, endings, policy_table, aspiration, late_moves);
        clock!(self, clock, port, history, variations);
        self.write.d.next = self.table_write.val();
        self.step.next = self.sequencer.step.val();
        self.pointer.next = self.sequencer.pointer.val();
        self.header.next = self.loader.header.val();
        self.rules.next = self.rule_book.rules.val();
        self.node.next = self.window.node.val();
        self.policy.next = self.policy_table.policy.val();
        self.black.next = self.turn.black_to_move.val();
        self.leaf.next = bit_cast::<6, 24>(self.tally.counts.val().leaves);

        // The job and the report.
        self.loader.data.next = self.job_byte.val();
        self.loader.valid.next = self.job_valid.val();
        self.loader.last.next = self.job_last.val();
        self.loader.held.next = self.tt.wiping.val();
        self.loader.finished.next = self.reporter.sent.val() && self.reporter.last.val();
        self.job_ready.next = self.loader.ready.val();
        self.idle.next = self.loader.idle.val();
        self.tally.step.next = self.step.val();
        self.tally.header.next = self.header.val();
        self.tally.idle.next = self.loader.idle.val();
        self.tally.abort.next = self.abort.val();
        self.tally.stalled.next = self.reporter.valid.val() && !self.report_ready.val();
        self.tally.is_node.next = self.verdict.is_node.val();
        self.tally.is_leaf.next = self.verdict.is_leaf.val();
        self.reporter.step.next = self.step.val();
        self.reporter.item.next = self.mover.arrival_code.val();
        if self.header.val().variation {
            self.reporter.item.next = self.variations.item.val();
        } else if !self.header.val().counts {
            self.reporter.item.next = self.evaluator.root.val().get_bits::<16>(0);
        }
        self.reporter.score.next = self.verdict.result.val();
        self.reporter.best.next = self.window.best_move.val();
        self.reporter.counts.next = self.tally.counts.val();
        self.reporter.ready.next = self.report_ready.val();
        self.report_byte.next = self.reporter.data.val();
        self.report_valid.next = self.reporter.valid.val();
        self.report_last.next = self.reporter.last.val();

        // The sequencer.
        self.sequencer.loaded.next = self.loader.loaded.val();
        self.sequencer.ruling.next = self.verdict.ruling.val();
        self.sequencer.may_stand_pat.next = self.static_eval.eval.val().may_stand_pat;
        self.sequencer.safely_ahead.next = self.static_eval.eval.val().safely_ahead;
        self.sequencer.choice.next = self.picker.choice.val();
        self.sequencer.wants_retry.next = self.verdict.wants_retry.val();
        self.sequencer.skip.next = self.filter.skip.val();
        self.sequencer.extras_left.next = self.special.left.val();
        self.sequencer.came_by_special.next = self.mover.arrival.val().extras.any();
        self.sequencer.picker_needs_pause.next = self.picker.needs_pause.val();
        self.sequencer.evaluator_is_behind.next = self.evaluator.behind.val();
        self.sequencer.evaluator_needs_pause.next = self.evaluator.needs_idle_cycle.val();
        self.sequencer.answer_is_due.next = self.shared_reply.val().due;
        self.sequencer.port_is_busy.next = self.port.busy.val();
        self.sequencer.widens.next = self.aspiration.widens.val();
        self.sequencer.lists_variation.next = self.header.val().variation;
        self.sequencer.variation_goes_on.next = self.variations.has_move.val();
        self.sequencer.lists_moves.next = self.header.val().counts;
        self.sequencer.at_last_leaf.next = self.leaf.val().all();
        self.sequencer.sent.next = self.reporter.sent.val();

        // The board and its evaluation.
        self.rule_book.write.next = self.write.q.val();
        self.writer.write.next = self.write.q.val();
        self.writer.request.next = self.mover.request.val();
        self.writer.lands.next = self.mover.lands.val();
        self.array.piece.next = self.writer.piece.val();
        self.array.land.next = self.writer.land.val();
        self.array.lift.next = self.mover.lift.val();
        self.array.pass.next = self.generator.pass.val();
        self.array.beacon.next = self.generator.beacon.val();
        self.evaluator.write.next = self.write.q.val();
        self.evaluator.starting.next = self.loader.starting.val();
        self.evaluator.request.next = self.mover.request.val();
        self.evaluator.candidates.next = self.mover.candidates.val();
        self.evaluator.offering.next = self.picker.offering.val();
        self.evaluator.landing.next = self.writer.landing.val();
        self.evaluator.lands.next = self.mover.lands.val();
        self.evaluator.blanking.next = self.step.val().settle;
        self.evaluator.idle_cycle.next =
            self.step.val().survey || self.step.val().wait || self.step.val().pause;
        self.evaluator.far_rank.next = self.rules.val().far_rank;
        self.evaluator.land.next = self.writer.land.val();
        self.evaluator.survey.next = self.step.val().survey;
        self.evaluator.planes.next = self.array.planes.val();
        self.evaluator.white_royal.next = self.writer.white_royal.val();
        self.evaluator.black_royal.next = self.writer.black_royal.val();
        self.evaluator.black_to_move.next = self.black.val();
        self.evaluator.by_mover.next = self.generator.by_mover.val();
        self.evaluator.by_other.next = self.generator.by_other.val();

        // The rest of the position.
        self.turn.step.next = self.step.val();
        self.turn.pointer.next = self.pointer.val();
        self.turn.header.next = self.header.val();
        self.turn.earlier_positions.next = self.loader.earlier.val().count;
        self.turn.play.next = self.mover.play.val();
        self.turn.skip.next = self.filter.skip.val();
        self.keys.starting.next = self.loader.starting.val();
        self.keys.request.next = self.mover.request.val();
        self.keys.lands.next = self.mover.lands.val();
        self.keys.leaves_origin.next = self.mover.sure_to_land.val();
        self.keys.black_to_move.next = self.black.val();
        self.keys.turn.next = self.turn.turn.val();
        self.keys.earlier.next = self.loader.earlier.val();
        self.keys.judge.next = self.step.val().judge;
        self.keys.ply.next = self.pointer.val().ply;
        self.keys.next_ply.next = self.pointer.val().next_ply;
        self.referee.rules.next = self.rules.val();
        self.referee.planes.next = self.array.planes.val();
        self.referee.white_royal.next = self.writer.white_royal.val();
        self.referee.black_royal.next = self.writer.black_royal.val();
        self.referee.black_to_move.next = self.black.val();
        self.referee.turn.next = self.turn.turn.val();
        self.referee.by_mover.next = self.generator.by_mover.val();
        self.referee.by_other.next = self.generator.by_other.val();
        self.castling.black_to_move.next = self.black.val();
        self.castling.rights.next = self.turn.turn.val().rights;
        self.castling.home_files.next = self.header.val().home_files;
        self.castling.solid.next = self.array.planes.val().solid;
        self.castling.guarded.next = self.generator.by_other.val();
        self.endings.enabled.next = self.header.val().draws && self.rules.val().chess_endings;
        self.endings.starting.next = self.loader.starting.val();
        self.endings.landing.next = self.writer.landing.val();
        self.endings.lands.next = self.mover.lands.val();
        self.endings.planes.next = self.array.planes.val();
        self.endings.white_king.next = self.writer.white_royal.val().square;
        self.endings.black_king.next = self.writer.black_royal.val().square;

        // Finding a move.
        self.picker.step.next = self.step.val();
        self.picker.pointer.next = self.pointer.val();
        self.picker.node.next = self.node.val();
        self.picker.strict.next = self.rules.val().strict;
        self.picker.stored_killers.next = self.killers.stored.val();
        self.picker.may_take_en_passant.next = self.referee.en_passant_is_attacked.val();
        self.picker.may_castle.next = self.castling.possible.val();
        self.picker.may_pass.next = self.verdict.may_pass.val();
        self.picker.above_alpha.next = self.static_eval.eval.val().above_alpha;
        self.picker.tt_move.next = self.tt.probe.val().tt_move;
        self.picker.closed.next = self.verdict.closed.val();
        self.picker.supply.next = self.generator.supply.val();
        self.picker.capture_is_futile.next = self.filter.capture_is_futile.val();
        self.picker.en_passant_square.next = self.referee.en_passant_square.val();
        self.picker.play.next = self.mover.play.val();
        self.picker.offered.next = self.mover.offered.val();
        self.picker.victim.next = self.generator.victim.val();
        self.generator.step.next = self.step.val();
        self.generator.pointer.next = self.pointer.val();
        self.generator.rules.next = self.rules.val();
        self.generator.node.next = self.node.val();
        self.generator.black_to_move.next = self.black.val();
        self.generator.planes.next = self.array.planes.val();
        self.generator.kinds.next = self.array.kinds.val();
        self.generator.reached.next = self.array.reached.val();
        self.generator.reaching.next = self.array.reaching.val();
        self.generator.threatened.next = self.array.threatened.val();
        self.generator.at_horizon.next = self.window.at_horizon.val();
        self.generator.black_moves_next.next = self.turn.black_moves_next.val();
        self.generator.in_check.next = self.referee.in_check.val();
        self.generator.royal.next = self.referee.royal.val().square;
        self.generator.awaits_tt_move.next =
            self.tt.probe.val().has_tt_move || self.port.may_fetch.val();
        self.generator.en_passant_is_open.next = self.picker.en_passant_is_open.val();
        self.generator.choice.next = self.picker.choice.val();
        self.generator.from.next = self.mover.play.val().from;
        self.generator.strike.next = self.filter.strike.val();
        self.filter.step.next = self.step.val();
        self.filter.arrival.next = self.mover.arrival.val();
        self.filter.write.next = self.write.q.val();
        self.filter.node.next = self.node.val();
        self.filter.victim.next = self.generator.victim.val();
        self.filter.next_victim_kind.next = self.generator.next_victim_kind.val();
        self.filter.play.next = self.mover.play.val();
        self.filter.offered.next = self.mover.offered.val();
        self.filter.promotes.next = self.writer.promotes.val();
        self.filter.skips_hopeless.next = self.header.val().skip_hopeless;
        self.filter.repeated.next = self.picker.repeated.val();

        // Making it. A job's squares, and the blanking of a leaf, take the same path as an extra put.
        self.mover.step.next = self.step.val();
        self.mover.pointer.next = self.pointer.val();
        self.mover.black_to_move.next = self.black.val();
        self.mover.choice.next = self.picker.choice.val();
        self.mover.offer_square.next = self.generator.offer_square.val();
        self.mover.offer_kind.next = self.generator.offer_kind.val();
        self.mover.victim.next = self.generator.victim.val();
        self.mover.king.next = self.castling.king.val();
        self.mover.king_side_rook.next = self.castling.king_side_rook.val();
        self.mover.queen_side_rook.next = self.castling.queen_side_rook.val();
        self.mover.skip.next = self.filter.skip.val();
        self.mover.promotion.next = self.filter.promotion.val();
        self.mover.promotions_made.next = self.filter.promotions_made.val();
        self.mover.by_pawn.next = self.writer.piece.val().pawn;
        self.mover.double_steps.next = self.rules.val().double_step;
        self.mover.extra.next = self.special.put.val();
        if self.loader.placing.val() {
            self.mover.extra.next.square = self.loader.square.val();
            self.mover.extra.next.code = self.loader.code.val();
            self.mover.extra.next.replaces = 0.into();
        } else if self.step.val().blank {
            self.mover.extra.next.square = self.leaf.val();
            self.mover.extra.next.code = self.hole.val();
            self.mover.extra.next.replaces = 0.into();
        }
        self.mover.extra_valid.next =
            self.special.valid.val() || self.loader.placing.val() || self.step.val().blank;
        self.mover.extra_done.next = self.special.done.val();
        self.mover.extra_lifts.next = self.special.lifts.val();
        self.marks.step.next = self.step.val();
        self.marks.ply.next = self.pointer.val().ply;
        self.marks.header.next = self.header.val();
        self.marks.rank.next = self.loader.marks.val();
        self.marks.victim.next = self.generator.victim.val().square;
        self.marks.to.next = self.mover.play.val().to;
        self.marks.offered.next = self.mover.offered.val();
        self.special.step.next = self.step.val();
        self.special.ply.next = self.pointer.val().ply;
        self.special.rules.next = self.rules.val();
        self.special.perishes.next = self.marks.perishes.val();
        self.special.offered.next = self.mover.offered.val();
        self.special.landing.next = self.writer.landing.val();
        self.special.lands.next = self.mover.lands.val();
        self.special.victim.next = self.generator.victim.val();
        self.special.promotion.next = self.filter.promotion.val();
        self.special.play.next = self.mover.play.val();
        self.special.arrival.next = self.mover.arrival.val();

        // Alpha-beta.
        self.policy_table.write.next = self.write.q.val();
        self.policy_table.depth.next = self.node.val().depth;
        self.policy_table.next_depth.next = self.window.next_depth.val();
        self.aspiration.header.next = self.header.val();
        self.aspiration.half_width.next = self.policy.val().aspiration;
        self.aspiration.loaded.next = self.loader.loaded.val();
        self.aspiration.wiping.next = self.tt.wiping.val();
        self.aspiration.review.next = self.step.val().review;
        self.aspiration.result.next = self.verdict.result.val();
        self.late_moves.write.next = self.write.q.val();
        self.late_moves.reduces.next = self.header.val().reductions;
        self.late_moves.node.next = self.node.val();
        self.late_moves.policy.next = self.policy.val();
        self.late_moves.guarded.next = self.generator.victim.val().guarded;
        self.late_moves.make.next = self.step.val().make;
        self.late_moves.is_late.next = self.picker.is_late.val();
        self.late_moves.fleeing.next = self.generator.fleeing.val();
        self.late_moves.history.next = self.history.score.val();
        self.window.step.next = self.step.val();
        self.window.pointer.next = self.pointer.val();
        self.window.header.next = self.header.val();
        self.window.play.next = self.mover.play.val();
        self.window.policy.next = self.policy.val();
        self.window.loaded.next = self.loader.loaded.val();
        self.window.root_alpha.next = self.aspiration.alpha.val();
        self.window.root_below_beta.next = self.aspiration.below_beta.val();
        self.window.lateness.next = self.late_moves.lateness.val();
        self.window.in_check.next = self.referee.in_check.val();
        self.window.eval.next = self.static_eval.eval.val();
        self.window.outlook.next = self.static_eval.outlook.val();
        self.window.probe.next = self.tt.probe.val();
        self.window.deferred.next = self.verdict.deferred.val();
        self.window.joined.next = self.variations.joined.val();
        self.window.scored.next = self.verdict.scored.val();
        self.window.result.next = self.verdict.result.val();
        self.window.arrival.next = self.mover.arrival.val();
        self.window.stored_arrival.next = self.mover.stored_arrival.val();
        self.window.arrival_code.next = self.mover.arrival_code.val();
        self.static_eval.judge.next = self.step.val().judge;
        self.static_eval.at_last_ply.next = self.verdict.at_last_ply.val();
        self.static_eval.policy.next = self.policy.val();
        self.static_eval.node.next = self.node.val();
        self.static_eval.black_to_move.next = self.black.val();
        self.static_eval.prunes.next = self.header.val().futility && !self.endings.drawish.val();
        self.static_eval.promoting.next = self.referee.findings.val().promoting;
        self.static_eval.root.next = self.evaluator.root.val();
        self.verdict.step.next = self.step.val();
        self.verdict.ply.next = self.pointer.val().ply;
        self.verdict.header.next = self.header.val();
        self.verdict.rules.next = self.rules.val();
        self.verdict.node.next = self.node.val();
        self.verdict.policy.next = self.policy.val();
        self.verdict.drawish.next = self.endings.drawish.val();
        self.verdict.may_fetch.next = self.port.may_fetch.val();
        self.verdict.arriving.next = self.sequencer.arriving.val();
        self.verdict.came_by_pass.next = self.mover.arrival.val().passes;
        self.verdict.left_out.next = self.marks.left_out.val();
        self.verdict.findings.next = self.referee.findings.val();
        self.verdict.repeats.next = self.keys.repeats.val();
        self.verdict.halfmoves.next = self.turn.turn.val().halfmoves;
        self.verdict.probe.next = self.tt.probe.val();
        self.verdict.halt.next = self.tally.halt.val();
        self.verdict.past_skipped.next = self.tally.past_skipped.val();
        self.verdict.cut_off.next = self.window.cut_off.val();
        self.verdict.leave.next = self.picker.choice.val().leave;

        // What is remembered.
        self.hashes.next = self.header.val().hash && !self.marks.is_partial.val();
        self.tt.write.next = self.write.q.val();
        self.tt.enabled.next = self.hashes.val();
        self.tt.ply.next = self.pointer.val().ply;
        self.tt.halfmoves.next = self.turn.turn.val().halfmoves;
        self.tt.fetched.next = self.port.fetched.val();
        self.tt.reply.next = self.shared_reply.val();
        self.tt.defers.next = self.policy.val().defers;
        self.tt.key.next = self.keys.key.val();
        self.tt.early_key.next = self.keys.early_key.val();
        self.tt.node.next = self.node.val();
        self.tt.searched.next = self.verdict.searched.val();
        self.tt.failed_high.next = self.verdict.failed_high.val();
        self.tt.result.next = self.verdict.result.val();
        self.port.step.next = self.step.val();
        self.port.node.next = self.node.val();
        self.port.shares.next = self.hashes.val() && self.policy.val().shares;
        self.port.key.next = self.keys.key.val();
        self.port.reply.next = self.shared_reply.val();
        self.port.searched.next = self.verdict.searched.val();
        self.port.entry.next = self.tt.entry.val();
        self.shared_request.next = self.port.request.val();
        self.history.pointer.next = self.pointer.val();
        self.history.enabled.next = self.header.val().killers;
        self.history.node.next = self.node.val();
        self.history.policy.next = self.policy.val();
        self.history.request.next = self.mover.request.val();
        self.history.play.next = self.mover.play.val();
        self.history.played_score.next = self.late_moves.lateness.val().history;
        self.history.arrival.next = self.mover.arrival.val();
        self.history.refuted.next = self.window.refuted.val();
        self.history.wiping.next = self.tt.wiping.val();
        self.history.wiped_slot.next = self.tt.wiped_slot.val().get_bits::<10>(0);
        self.variations.step.next = self.step.val();
        self.variations.loaded.next = self.loader.loaded.val();
        self.variations.line.next = self.node.val().line;
        self.variations.joins.next = self.window.joins.val();
        self.variations.code.next = self.mover.arrival_code.val();
        self.killers.pointer.next = self.pointer.val();
        self.killers.enabled.next = self.header.val().killers;
        self.killers.killers.next = self.picker.killers.val();
        self.killers.refuted.next = self.window.refuted.val();
        self.killers.refutation.next = bit_cast::<12, 14>(self.node.val().best);
        self.killers.wiping.next = self.tt.wiping.val();
        self.killers.wiped_ply.next = self.tt.wiped_slot.val().get_bits::<PLY_BITS>(0);
    }
}
