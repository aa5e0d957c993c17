use cellchess_protocol::search::{LISTS_CROWDED, MAX_PLY};
use rust_hdl::prelude::*;

use super::state::{Actions, Call, Frame, Mail, Next, Thread, Turn, Weighed};
use super::steps::Given;
use crate::parts::Fixed;
use crate::search::assessor::{AssessRequest, Outset};
use crate::search::memory::{
    CorrectionRequest, MarkRequest, RepetitionRequest, TableRequest, VariationRequest,
};
use crate::search::moves::{ListRequest, Listing, MakeRequest, Making};
use crate::search::picker::{
    HistoryQuestion, KillerWrite, Lesson, PickRequest, Picking, Pruning, Scoring,
};
use crate::search::rules::Rules;
use crate::search::signals::{
    Draw, Entry, Features, Item, Job, Listed, Node, Outcome, SlowestLoss,
};

/// Fills in each unit's request from the frame that a step has left. The step says which are valid.
#[derive(LogicBlock, Default)]
pub(super) struct Requests {
    pub rules: Signal<In, Rules>,
    pub given: Signal<In, Given>,
    pub left: Signal<In, Next>,
    pub make: Signal<Out, MakeRequest>,
    pub assess: Signal<Out, AssessRequest>,
    pub repetition: Signal<Out, RepetitionRequest>,
    pub table_request: Signal<Out, TableRequest>,
    pub correction: Signal<Out, CorrectionRequest>,
    pub list: Signal<Out, ListRequest>,
    pub pick: Signal<Out, PickRequest>,
    pub mark: Signal<Out, MarkRequest>,
    pub variation: Signal<Out, VariationRequest>,
    pub lesson: Signal<Out, Lesson>,
    pub killer_write: Signal<Out, KillerWrite>,
    pub item: Signal<Out, Item>,
    pub outcome: Signal<Out, Outcome>,

    turn: Signal<Local, Turn>,
    mail: Signal<Local, Mail>,
    weighed: Signal<Local, Weighed>,
    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
    asks: Signal<Local, Actions>,
    job: Signal<Local, Job>,
    features: Signal<Local, Features>,
    node: Signal<Local, Node>,
    outset: Signal<Local, Outset>,
    entry: Signal<Local, Entry>,
    mv: Signal<Local, Listed>,
    scoring: Signal<Local, Scoring>,
    picking: Signal<Local, Picking>,
    pruning: Signal<Local, Pruning>,
    question: Signal<Local, HistoryQuestion>,
    is_out_of_room: Signal<Local, Bit>,
    has_escaped_mate: Signal<Local, Bit>,
    last_caller: Fixed<6, { MAX_PLY as u64 - 2 }>,
    crowded: Fixed<11, { LISTS_CROWDED as u64 }>,
    slowest_loss: SlowestLoss,
    draw: Draw,
}

impl Logic for Requests {
    #[hdl_gen]
    fn update(&mut self) {
        self.turn.next = self.given.val().turn;
        self.mail.next = self.given.val().mail;
        self.weighed.next = self.given.val().weighed;
        self.frame.next = self.left.val().frame;
        self.thread.next = self.left.val().thread;
        self.asks.next = self.left.val().actions;
        self.job.next = self.mail.val().job;
        self.features.next = self.job.val().features;
        self.node.next = self.frame.val().node;
        self.outset.next = self.frame.val().outset;
        self.entry.next = self.outset.val().entry;
        self.mv.next = self.frame.val().mv;

        // The board for a call.
        self.make.next.valid = self.asks.val().makes;
        self.make.next.search = self.turn.val().search;
        self.make.next.ply = self.frame.val().ply;
        self.make.next.mv = self.mv.val();
        self.make.next.scores = !self.job.val().counts;
        self.make.next.blanked = 0.into();
        if self.job.val().lists {
            self.make.next.blanked = bit_cast::<6, 7>(self.thread.val().items);
        }
        self.make.next.making = Making::Move;
        if self.frame.val().call == Call::NullMove {
            self.make.next.making = Making::NullMove;
        } else if self.frame.val().call == Call::Root
            || self.frame.val().call == Call::Razor
            || self.frame.val().call == Call::Singular
        {
            self.make.next.making = Making::SecondLook;
        }

        // A new node. The assessor gathers the answers of four units.
        self.is_out_of_room.next = self.turn.val().level == self.last_caller.val()
            || self.frame.val().start > self.crowded.val();
        self.assess.next.valid = self.asks.val().assesses;
        self.assess.next.search = self.turn.val().search;
        self.assess.next.probes = self.features.val().hash && !self.frame.val().excludes;
        self.assess.next.node = self.node.val();
        self.assess.next.ply = self.frame.val().ply;
        self.assess.next.alpha = self.frame.val().alpha;
        self.assess.next.beta = self.frame.val().beta;
        self.assess.next.depth = self.frame.val().depth;
        self.assess.next.features = self.features.val();
        self.assess.next.excluded = 0.into();
        if self.frame.val().excludes {
            self.assess.next.excluded = self.mv.val().code;
        }
        self.assess.next.follows_null_move =
            self.frame.val().ply.any() && !self.frame.val().last_play.any();
        self.assess.next.is_out_of_room = self.is_out_of_room.val();
        self.repetition.next.valid = self.asks.val().assesses;
        self.repetition.next.search = self.turn.val().search;
        self.repetition.next.ply = self.frame.val().ply;
        self.repetition.next.key = bit_cast::<32, 48>(self.node.val().key);
        self.repetition.next.reversible = self.node.val().reversible;
        self.repetition.next.earlier_keys = self.job.val().earlier_keys;

        // A node that is done. Quiescence never has an exact score.
        self.table_request.next.probes = self.asks.val().assesses && self.assess.val().probes;
        self.table_request.next.stores = self.asks.val().stores;
        self.table_request.next.search = self.turn.val().search;
        self.table_request.next.key =
            self.node.val().key ^ (bit_cast::<48, 16>(self.job.val().yellow_hash) << 32);
        self.table_request.next.ply = self.frame.val().ply;
        self.table_request.next.is_lower = self.weighed.val().best_reaches_beta
            || self.frame.val().best_move.any() && !self.outset.val().is_quiescence;
        self.table_request.next.is_upper = !self.weighed.val().best_reaches_beta;
        self.table_request.next.score = self.frame.val().best;
        self.table_request.next.depth = self.frame.val().depth;
        self.table_request.next.mv = self.frame.val().best_move;
        self.table_request.next.old = self.entry.val();
        self.correction.next.reads = self.asks.val().assesses;
        self.correction.next.updates = self.asks.val().corrects;
        self.correction.next.search = self.turn.val().search;
        self.correction.next.node = self.node.val();
        self.correction.next.depth = self.frame.val().depth;
        self.correction.next.score = self.frame.val().best;
        self.correction.next.eval = self.outset.val().eval;

        // The next move. A new node's noisy moves are listed early, in case it comes to them.
        self.list.next.listing = Listing::Nothing;
        if self.asks.val().lists || self.asks.val().assesses {
            self.list.next.listing = self.frame.val().listed;
        }
        self.list.next.search = self.turn.val().search;
        self.list.next.ply = self.frame.val().ply;
        self.list.next.wings = self.node.val().wings;
        self.list.next.square = self.node.val().enemy_king;
        self.scoring.next.wants_only_skipped = self.frame.val().listed == Listing::TableMove;
        if self.scoring.val().wants_only_skipped {
            self.list.next.square = bit_cast::<6, 16>(self.entry.val().mv);
        }
        self.scoring.next.skipped = self.entry.val().mv;
        if self.outset.val().is_quiescence || self.asks.val().assesses {
            self.scoring.next.skipped = 0.into();
        }
        self.scoring.next.evades = self.node.val().in_check
            && self.rules.val().checkmate
            && !self.rules.val().sandwich
            && !self.scoring.val().wants_only_skipped;
        self.scoring.next.king = self.node.val().own_king;
        self.scoring.next.checker = self.node.val().checker;
        self.scoring.next.is_double_check = self.node.val().is_double_check;
        self.scoring.next.has_enemy_king = self.node.val().has_enemy_king;
        self.scoring.next.has_killer = !self.outset.val().is_quiescence && !self.job.val().counts;
        self.scoring.next.has_histories = self.features.val().killers;
        self.scoring.next.last_play = self.frame.val().last_play;
        self.scoring.next.earlier_play = self.frame.val().earlier_play;
        self.has_escaped_mate.next = self.frame.val().best > self.slowest_loss.val();
        self.picking.next.start = self.frame.val().start;
        self.picking.next.end = self.frame.val().end;
        self.picking.next.keeps_list = self.asks.val().keeps_list;
        self.picking.next.returns = self.asks.val().returns_move;
        self.picking.next.place = self.frame.val().place;
        self.picking.next.returned = self.mv.val();
        self.picking.next.skips_quiets = self.frame.val().skips_quiets
            || self.outset.val().is_quiescence && self.has_escaped_mate.val();
        self.picking.next.blames = self.asks.val().blames;
        self.pruning.next.ply = self.frame.val().ply;
        self.pruning.next.depth = self.frame.val().depth;
        self.pruning.next.seen = self.frame.val().seen;
        self.pruning.next.alpha = self.frame.val().alpha;
        self.pruning.next.eval = self.outset.val().eval;
        self.pruning.next.is_quiescence = self.outset.val().is_quiescence;
        self.pruning.next.prunes = self.has_escaped_mate.val()
            && (self.outset.val().prunes || self.outset.val().is_quiescence);
        self.pruning.next.prunes_futile = self.has_escaped_mate.val()
            && self.features.val().futility
            && self.outset.val().eval.any()
            && !self.outset.val().is_drawish;
        self.pruning.next.puts_off_losses = !self.scoring.val().wants_only_skipped;
        self.pruning.next.weighs_exchanges = self.features.val().exchanges;
        self.pruning.next.has_yellow = self.job.val().yellow_hash.any();
        self.pruning.next.owes_quiets = self.frame.val().listed == Listing::Noisy
            && !self.frame.val().skips_quiets
            && !self.asks.val().blames;
        self.pruning.next.reduces = self.features.val().reductions;
        self.pruning.next.is_pv = self.outset.val().is_pv;
        self.pruning.next.is_cut_node = self.frame.val().is_cut_node;
        self.pruning.next.is_improving = self.outset.val().is_improving;
        self.pruning.next.has_noisy_move = self.frame.val().has_noisy_move;
        self.pick.next.valid = self.asks.val().picks || self.asks.val().assesses;
        self.pick.next.search = self.turn.val().search;
        self.pick.next.awaits_list = self.asks.val().lists || self.asks.val().assesses;
        self.pick.next.is_early = self.asks.val().assesses;
        self.pick.next.scoring = self.scoring.val();
        self.pick.next.picking = self.picking.val();
        self.pick.next.pruning = self.pruning.val();

        // The move in hand.
        self.mark.next.claims = self.asks.val().claims;
        self.mark.next.releases = self.asks.val().releases;
        self.mark.next.search = self.turn.val().search;
        self.mark.next.key = bit_cast::<25, 48>(self.node.val().key)
            ^ bit_cast::<25, 16>(self.mv.val().code)
            ^ (bit_cast::<25, 7>(self.frame.val().depth) << 16);
        self.variation.next.valid = self.asks.val().extends_variation;
        self.variation.next.search = self.turn.val().search;
        self.variation.next.ply = bit_cast::<5, 6>(self.frame.val().ply);
        self.variation.next.mv = self.mv.val().code;
        self.variation.next.length = self.thread.val().length;
        self.question.next.mv = self.mv.val();
        self.question.next.is_black = self.node.val().black_to_move;
        self.question.next.last_play = self.frame.val().last_play;
        self.question.next.earlier_play = self.frame.val().earlier_play;
        self.lesson.next.valid = self.asks.val().rewards || self.asks.val().punishes;
        self.lesson.next.is_blame = self.asks.val().punishes;
        self.lesson.next.depth = self.frame.val().depth;
        self.lesson.next.question = self.question.val();
        self.killer_write.next.valid =
            self.asks.val().clears_killer || self.asks.val().rewards && self.mv.val().is_quiet;
        self.killer_write.next.search = self.turn.val().search;
        self.killer_write.next.ply = self.frame.val().ply;
        self.killer_write.next.mv = self.mv.val().code;
        if self.asks.val().clears_killer {
            // A node clears its children's, and the job's frame the root's.
            self.killer_write.next.ply = self.frame.val().ply + self.turn.val().level.any();
            self.killer_write.next.mv = 0.into();
        }

        // The report. Its scores of the tree are for White.
        self.item.next.valid = self.asks.val().sends_item;
        self.item.next.search = self.turn.val().search;
        self.item.next.place = bit_cast::<6, 7>(self.thread.val().items) - 1;
        if self.job.val().counts {
            self.item.next.word = self.mv.val().code;
        } else if self.node.val().black_to_move {
            self.item.next.word = bits::<16>(0) - self.mail.val().eval;
        } else {
            self.item.next.word = self.mail.val().eval;
        }
        self.outcome.next.valid = self.asks.val().reports;
        self.outcome.next.search = self.turn.val().search;
        self.outcome.next.over_budget = self.thread.val().over_budget;
        self.outcome.next.aborted = self.thread.val().aborted;
        self.outcome.next.best = self.thread.val().best;
        self.outcome.next.nodes = self.thread.val().nodes;
        self.outcome.next.leaves = self.thread.val().leaves;
        self.outcome.next.score = self.draw.val();
        self.outcome.next.items = 0.into();
        if self.job.val().counts || self.job.val().lists {
            self.outcome.next.items = self.thread.val().items;
        } else if !self.thread.val().over_budget && !self.thread.val().aborted {
            self.outcome.next.score = self.thread.val().score;
            if self.job.val().wants_variation {
                self.outcome.next.items = self.thread.val().items;
            }
        }
    }
}
