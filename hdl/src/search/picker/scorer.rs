use cellchess_protocol::job::layout::KING;
use cellchess_protocol::search::MOST_ORDERED_GAIN;
use rust_hdl::prelude::*;

use super::evasions::Evasions;
use super::histories::Histories;
use super::lookouts::Lookouts;
use super::signals::{KillerWrite, Lesson, PickRequest, Scored, Scoring};
use crate::parts::{BlockRam, Delay, Fixed, TableWrite, Zero, of_size};
use crate::search::array::{Answer, Position};
use crate::search::mailbox::Mailbox;
use crate::search::memory::Wipe;
use crate::search::moves::Found;
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::{Band, Listed, MoveCode, Token};
use crate::search::worths::Gain;

/// What a quiet move's order has besides its history, in two's complement.
#[derive(LogicBlock, Default)]
pub(super) struct QuietBonus {
    pub policy: Signal<In, Policy>,
    pub mv: Signal<In, Listed>,
    pub bonus: Signal<Out, Bits<18>>,

    for_check: Signal<Local, Bits<18>>,
    for_threat: Signal<Local, Bits<18>>,
    is_rash: Signal<Local, Bit>,
}

impl Logic for QuietBonus {
    #[hdl_gen]
    fn update(&mut self) {
        self.for_check.next = 0.into();
        if self.mv.val().checks {
            self.for_check.next = bit_cast::<18, 16>(self.policy.val().check_order);
        }
        self.for_threat.next = 0.into();
        if self.mv.val().flees != self.mv.val().meets {
            self.for_threat.next = bit_cast::<18, 16>(self.policy.val().threat_order);
        }
        self.is_rash.next = self.mv.val().meets;
        if self.is_rash.val() {
            self.for_threat.next = !self.for_threat.val();
        }
        self.bonus.next = self.for_check.val() + self.for_threat.val() + self.is_rash.val();
    }
}

/// Gives each move that the lister finds its place in the order, seven cycles later.
///
/// Noisy moves go by their gain and their history. Quiet ones have the killer first, and then go by
/// their histories, by checks, and by the threats that they flee or meet.
#[derive(LogicBlock, Default)]
pub(super) struct Scorer {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub table_write: Signal<In, TableWrite>,
    pub wipe: Signal<In, Wipe>,
    pub request: Signal<In, PickRequest>,
    pub lesson: Signal<In, Lesson>,
    pub killer_write: Signal<In, KillerWrite>,
    pub answer: Signal<In, Answer>,
    pub position: Signal<In, Position>,
    pub found: Signal<In, Found>,
    /// Cycle 1 of a list's end.
    pub listed: Signal<Out, Token>,
    pub scored: Signal<Out, Scored>,

    requests: Mailbox<Scoring>,
    lookouts: Lookouts,
    killers: BlockRam<MoveCode, 9>,
    evasions: Evasions,
    histories: Histories,
    gain: Gain,
    quiet_bonus: QuietBonus,
    /// Each of these is named for the cycle in which it holds a move.
    found_1: DFF<Found>,
    found_2: DFF<Found>,
    scoring_2: DFF<Scoring>,
    scored_3: DFF<Scored>,
    may_check_3: DFF<Bit>,
    scored_5: Delay<Scored, 2>,
    scored_6: DFF<Scored>,
    bonus_6: DFF<Bits<18>>,
    has_history_6: Delay<Bit, 4>,
    scored_7: DFF<Scored>,

    code: Signal<Local, MoveCode>,
    mv: Signal<Local, Listed>,
    held_gain: Signal<Local, Bits<16>>,
    blank: Zero<Listed>,
    king: Fixed<3, { KING as u64 }>,
    most_gain: Fixed<16, { MOST_ORDERED_GAIN as u64 }>,
}

of_size!(Scorer: requests, lookouts, histories);

impl Logic for Scorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, requests, lookouts, killers, evasions, histories, gain
        );
        clock!(
            self,
            clock,
            found_1,
            found_2,
            scoring_2,
            scored_3,
            may_check_3,
            scored_5,
            scored_6
        );
        clock!(self, clock, bonus_6, has_history_6, scored_7);
        self.requests.valid.next = self.request.val().valid;
        self.requests.search.next = self.request.val().search;
        self.requests.word.next = self.request.val().scoring;
        self.killers.write_enable.next = self.killer_write.val().valid;
        self.killers.write_address.next = (bit_cast::<9, 3>(self.killer_write.val().search) << 6)
            | bit_cast::<9, 6>(self.killer_write.val().ply);
        self.killers.write_data.next = self.killer_write.val().mv;
        self.lookouts.answer.next = self.answer.val();
        self.lookouts.position.next = self.position.val();
        self.histories.policy.next = self.policy.val();
        self.histories.wipe.next = self.wipe.val();
        self.histories.lesson.next = self.lesson.val();
        self.gain.rules.next = self.rules.val();
        self.gain.write.next = self.table_write.val();
        self.quiet_bonus.policy.next = self.policy.val();

        // Cycles 0 and 1: look it up.
        self.requests.reader.next = self.found.val().search;
        self.lookouts.found.next = self.found.val();
        self.killers.read_address.next = (bit_cast::<9, 3>(self.found.val().search) << 6)
            | bit_cast::<9, 6>(self.found.val().ply);
        self.found_1.d.next = self.found.val();
        self.listed.next.valid = self.found_1.q.val().valid && self.found_1.q.val().is_last;
        self.listed.next.search = self.found_1.q.val().search;
        self.code.next = self.found_1.q.val().code;
        self.evasions.king.next = self.requests.kept.val().king;
        self.evasions.checking.next = self.requests.kept.val().checker;
        self.evasions.to.next = self.code.val().get_bits::<6>(6);
        self.found_2.d.next = self.found_1.q.val();
        self.scoring_2.d.next = self.requests.kept.val();

        // Cycle 2: say what sort it is, and whether it belongs in the list.
        self.code.next = self.found_2.q.val().code;
        self.mv.next = self.blank.val();
        self.mv.next.code = self.code.val();
        self.mv.next.kind = self.found_2.q.val().kind;
        self.mv.next.is_quiet = self.found_2.q.val().is_quiet;
        self.mv.next.is_priceless = self.rules.val().race && self.found_2.q.val().arrives;
        self.mv.next.from_attacked = self.lookouts.from_attacked.val();
        self.mv.next.to_attacked = self.lookouts.to_attacked.val();
        self.mv.next.band = Band::GoodNoisy;
        if self.found_2.q.val().captures {
            self.mv.next.victim = self.lookouts.victim.val();
            self.mv.next.in_passing = !self.lookouts.victim.val().any();
        } else if !self.found_2.q.val().is_quiet {
            self.mv.next.is_priceless =
                self.mv.val().is_priceless || !self.code.val().get_bits::<3>(12).any();
        } else if self.scoring_2.q.val().has_killer
            && self.code.val() == self.killers.read_data.val()
        {
            self.mv.next.is_killer = true;
            self.mv.next.band = Band::Killer;
        } else {
            self.mv.next.band = Band::Quiet;
        }
        self.histories.asks.next = self.found_2.q.val().valid;
        self.histories.question.next.mv = self.mv.val();
        self.histories.question.next.is_black = self.found_2.q.val().is_black;
        self.histories.question.next.last_play = self.scoring_2.q.val().last_play;
        self.histories.question.next.earlier_play = self.scoring_2.q.val().earlier_play;
        self.has_history_6.inlet.next = self.scoring_2.q.val().has_histories;
        self.gain.mv.next = self.mv.val();
        self.scored_3.d.next.search = self.found_2.q.val().search;
        self.scored_3.d.next.is_last = self.found_2.q.val().valid && self.found_2.q.val().is_last;
        self.scored_3.d.next.mv = self.mv.val();
        self.scored_3.d.next.is_move = self.found_2.q.val().valid
            && self.found_2.q.val().is_move
            && (self.code.val() == self.scoring_2.q.val().skipped)
                == self.scoring_2.q.val().wants_only_skipped
            && (!self.scoring_2.q.val().evades
                || self.mv.val().kind == self.king.val()
                || self.mv.val().in_passing
                || self.evasions.answers.val() && !self.scoring_2.q.val().is_double_check);
        self.may_check_3.d.next =
            self.scoring_2.q.val().has_enemy_king && self.policy.val().check_order.any();

        // Cycle 3: add its threats.
        self.mv.next = self.scored_3.q.val().mv;
        if self.mv.val().is_quiet {
            self.mv.next.checks = self.lookouts.checks.val() && self.may_check_3.q.val();
            self.mv.next.flees = self.lookouts.flees.val();
            self.mv.next.meets = self.lookouts.meets.val();
        }
        self.scored_5.inlet.next = self.scored_3.q.val();
        self.scored_5.inlet.next.mv = self.mv.val();

        // Cycle 5: all but its history. Of equal captures, the cheaper man's comes first.
        self.mv.next = self.scored_5.outlet.val().mv;
        self.quiet_bonus.mv.next = self.mv.val();
        self.held_gain.next = self.gain.gain.val();
        if self.gain.gain.val() > self.most_gain.val() {
            self.held_gain.next = self.most_gain.val();
        }
        self.bonus_6.d.next = self.quiet_bonus.bonus.val();
        if !self.mv.val().is_quiet {
            self.bonus_6.d.next = (bit_cast::<18, 16>(self.held_gain.val()) << 5)
                | bit_cast::<18, 3>(self.mv.val().kind ^ 7);
        }
        self.scored_6.d.next = self.scored_5.outlet.val();

        // Cycle 6.
        self.mv.next = self.scored_6.q.val().mv;
        self.mv.next.score = self.bonus_6.q.val() ^ 0x2_0000;
        if self.has_history_6.outlet.val() {
            self.mv.next.score = (self.histories.history.val() + self.bonus_6.q.val()) ^ 0x2_0000;
        }
        self.scored_7.d.next = self.scored_6.q.val();
        self.scored_7.d.next.mv = self.mv.val();
        self.scored.next = self.scored_7.q.val();
    }
}
