use cellchess_protocol::search::PRICELESS;
use rust_hdl::prelude::*;

use super::reductions::Reductions;
use super::scorer::QuietBonus;
use super::signals::{Best, PickRequest, Picked, Pruning, Rivals, Sequel};
use crate::parts::{Delay, Fixed, Product, TableWrite, Zero, of_size};
use crate::search::mailbox::Mailbox;
use crate::search::moves::ExchangeRequest;
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::{Band, Listed, SearchNumber, SlowestWin, Token};
use crate::search::worths::Gain;

/// A move on its way through the pruner.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Case {
    node: Pruning,
    picked: Picked,
}

/// The arithmetic of step 8, and of quiescence's step 4: which moves are not worth making. Each
/// register is named for the cycle in which it holds a move.
#[derive(LogicBlock, Default)]
pub(super) struct Pruner {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, PickRequest>,
    pub next_search: Signal<In, SearchNumber>,
    pub best: Signal<In, Best>,
    pub due: Signal<Out, Token>,
    pub picked: Signal<Out, Picked>,
    pub exchange: Signal<Out, ExchangeRequest>,

    requests: Mailbox<Pruning>,
    quiet_bonus: QuietBonus,
    gain_3: Gain,
    reductions: Reductions,
    case_1: DFF<Case>,
    bonus_1: DFF<Bits<18>>,
    case_2: DFF<Case>,
    history_2: DFF<Bits<18>>,
    depth_squared_2: Product,
    least_history_2: Product,
    case_3: DFF<Case>,
    last_number_3: DFF<Bits<16>>,
    has_bad_history_3: DFF<Bit>,
    case_4: DFF<Case>,
    hope_4: DFF<Bits<18>>,
    risk_7: Delay<Bits<17>, 4>,
    case_6: Delay<Case, 2>,
    futility_6: Product,
    likely_squared_6: Product,
    may_be_futile_6: DFF<Bit>,
    case_7: DFF<Case>,
    loss_7: Product,
    weighs_7: DFF<Bit>,
    case_8: DFF<Case>,
    stake_8: DFF<Bits<24>>,
    surplus_8: DFF<Bits<24>>,
    weighs_8: DFF<Bit>,

    node: Signal<Local, Pruning>,
    it: Signal<Local, Picked>,
    mv: Signal<Local, Listed>,
    rivals: Signal<Local, Rivals>,
    score: Signal<Local, Bits<18>>,
    wide: Signal<Local, Bits<18>>,
    is_quiet: Signal<Local, Bit>,
    risk: Signal<Local, Bits<24>>,
    blank: Zero<Picked>,
    slowest_win: SlowestWin,
    decisive: Fixed<24, { PRICELESS as u64 / 2 }>,
}

of_size!(Pruner: requests);

impl Logic for Pruner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, requests, gain_3, reductions, case_1, bonus_1, case_2, history_2
        );
        clock!(
            self,
            clock,
            depth_squared_2,
            least_history_2,
            case_3,
            last_number_3,
            has_bad_history_3
        );
        clock!(
            self,
            clock,
            case_4,
            hope_4,
            risk_7,
            case_6,
            futility_6,
            likely_squared_6
        );
        clock!(
            self,
            clock,
            may_be_futile_6,
            case_7,
            loss_7,
            weighs_7,
            case_8,
            stake_8,
            surplus_8,
            weighs_8
        );
        self.requests.valid.next = self.request.val().valid;
        self.requests.search.next = self.request.val().search;
        self.requests.word.next = self.request.val().pruning;
        self.requests.reader.next = self.next_search.val();
        self.gain_3.rules.next = self.rules.val();
        self.gain_3.write.next = self.table_write.val();
        self.quiet_bonus.policy.next = self.policy.val();
        self.reductions.policy.next = self.policy.val();

        // Cycle 0: its number. A deferred move's score holds its first place, inverted, above its history.
        self.node.next = self.requests.kept.val();
        self.mv.next = self.best.val().mv;
        self.score.next = self.mv.val().score;
        self.it.next = self.blank.val();
        self.it.next.valid = self.best.val().valid;
        self.it.next.search = self.best.val().search;
        self.it.next.mv = self.mv.val();
        self.it.next.place = self.best.val().place;
        self.it.next.end = self.best.val().end;
        self.it.next.rivals = self.best.val().rivals;
        self.it.next.number = self.node.val().seen + 1;
        if self.mv.val().band == Band::Deferred {
            self.it.next.number = bits::<8>(0) - self.score.val().get_bits::<8>(10);
        }
        self.case_1.d.next.node = self.node.val();
        self.case_1.d.next.picked = self.it.val();
        self.quiet_bonus.mv.next = self.mv.val();
        self.bonus_1.d.next = self.quiet_bonus.bonus.val();
        self.gain_3.mv.next = self.mv.val();
        self.reductions.node.next = self.node.val();
        self.reductions.mv.next = self.mv.val();

        // Cycle 1: its history, which is its score less the rest.
        self.node.next = self.case_1.q.val().node;
        self.it.next = self.case_1.q.val().picked;
        self.mv.next = self.it.val().mv;
        self.score.next = self.mv.val().score;
        if !self.mv.val().is_quiet {
            self.history_2.d.next = 0.into();
        } else if self.mv.val().band == Band::Deferred {
            self.history_2.d.next = (bit_cast::<18, 10>(self.score.val().get_bits::<10>(0)) << 7)
                .replace_bit(17, self.score.val().get_bit(9));
        } else {
            self.history_2.d.next = (self.score.val() ^ 0x2_0000) - self.bonus_1.q.val();
        }
        self.reductions.number.next = self.it.val().number;
        self.depth_squared_2.a.next = bit_cast::<16, 7>(self.node.val().depth);
        self.depth_squared_2.b.next = bit_cast::<16, 7>(self.node.val().depth);
        self.least_history_2.a.next = self.policy.val().history_pruning;
        self.least_history_2.b.next = bit_cast::<16, 7>(self.node.val().depth);
        self.it.next.is_late = self.node.val().reduces
            && self.node.val().depth >= 2
            && (self.it.val().number > 2 || self.it.val().number == 2 && !self.node.val().is_pv)
            && self.mv.val().band != Band::GoodNoisy;
        self.case_2.d.next.node = self.node.val();
        self.case_2.d.next.picked = self.it.val();

        // Cycle 2: late move and history pruning.
        self.node.next = self.case_2.q.val().node;
        self.it.next = self.case_2.q.val().picked;
        self.reductions.history.next = self.history_2.q.val();
        self.last_number_3.d.next = self.policy.val().late_moves_base
            + self.depth_squared_2.product.val().get_bits::<16>(0);
        self.wide.next =
            self.history_2.q.val() + self.least_history_2.product.val().get_bits::<18>(0);
        self.has_bad_history_3.d.next = self.wide.val().get_bit(17)
            && !self.least_history_2.product.val().get_bits::<6>(16).any()
            && bit_cast::<16, 7>(self.node.val().depth) <= self.policy.val().history_pruning_depth;
        self.it.next.deferred_score = (bit_cast::<18, 8>(self.node.val().seen ^ 0xff) << 10)
            | bit_cast::<18, 10>(self.history_2.q.val().get_bits::<10>(7));
        self.case_3.d.next.node = self.node.val();
        self.case_3.d.next.picked = self.it.val();

        // Cycle 3: what it gains, and what it risks.
        self.node.next = self.case_3.q.val().node;
        self.it.next = self.case_3.q.val().picked;
        self.it.next.gain = self.gain_3.gain.val();
        self.wide.next = bit_cast::<18, 16>(self.last_number_3.q.val());
        if !self.node.val().is_improving {
            self.wide.next = self.wide.val() >> 1;
        }
        self.it.next.ends_moves = self.has_bad_history_3.q.val()
            || bit_cast::<18, 8>(self.it.val().number) > self.wide.val();
        self.hope_4.d.next = bit_cast::<18, 16>(self.node.val().eval)
            + bit_cast::<18, 16>(self.policy.val().quiescence_futility)
            + bit_cast::<18, 16>(self.gain_3.gain.val());
        self.risk_7.inlet.next = bit_cast::<17, 16>(self.gain_3.landed.val())
            - bit_cast::<17, 16>(self.gain_3.gain.val());
        self.case_4.d.next.node = self.node.val();
        self.case_4.d.next.picked = self.it.val();

        // Cycle 4: quiescence's own rules.
        self.node.next = self.case_4.q.val().node;
        self.it.next = self.case_4.q.val().picked;
        self.it.next.hope = self.hope_4.q.val().get_bits::<16>(0);
        if self.it.val().hope >= self.slowest_win.val() {
            self.it.next.hope = self.slowest_win.val() - 1;
        }
        if self.node.val().is_quiescence {
            self.it.next.is_futile = self.node.val().prunes_futile
                && self.hope_4.q.val() <= bit_cast::<18, 16>(self.node.val().alpha);
            self.it.next.ends_moves = self.node.val().prunes_futile
                && bit_cast::<16, 8>(self.node.val().seen) >= self.policy.val().quiescence_moves;
        }
        self.case_6.inlet.next.node = self.node.val();
        self.case_6.inlet.next.picked = self.it.val();

        // Cycle 5: the margins for its likely depth. The least that the policy has for that is -1.
        self.futility_6.a.next = self.policy.val().futility;
        self.futility_6.b.next = bit_cast::<16, 7>(self.reductions.likely_depth.val());
        self.likely_squared_6.a.next = bit_cast::<16, 7>(self.reductions.likely_depth.val());
        self.likely_squared_6.b.next = bit_cast::<16, 7>(self.reductions.likely_depth.val());
        self.may_be_futile_6.d.next = self.policy.val().futility_depth < 64
            && bit_cast::<16, 7>(self.reductions.likely_depth.val())
                <= self.policy.val().futility_depth;

        // Cycle 6: futility pruning, and what it may lose in an exchange.
        self.node.next = self.case_6.outlet.val().node;
        self.it.next = self.case_6.outlet.val().picked;
        self.mv.next = self.it.val().mv;
        self.is_quiet.next =
            self.mv.val().band == Band::Quiet || self.mv.val().band == Band::Killer;
        self.wide.next = bit_cast::<18, 16>(self.node.val().eval)
            + bit_cast::<18, 16>(self.policy.val().futility)
            + self.futility_6.product.val().get_bits::<18>(0);
        if !self.node.val().is_quiescence {
            self.it.next.ends_moves = self.node.val().prunes
                && self.is_quiet.val()
                && !self.mv.val().checks
                && (self.it.val().ends_moves
                    || self.may_be_futile_6.q.val()
                        && self.node.val().eval.any()
                        && self.wide.val() <= bit_cast::<18, 16>(self.node.val().alpha));
        }
        self.loss_7.b.next = bit_cast::<16, 7>(self.node.val().depth);
        self.weighs_7.d.next = self.node.val().prunes
            && bit_cast::<16, 7>(self.node.val().depth) <= self.policy.val().exchange_pruning_depth;
        if self.node.val().is_quiescence {
            self.loss_7.a.next = 0.into();
            self.weighs_7.d.next = self.node.val().prunes && self.mv.val().band != Band::Dropped;
        } else if self.mv.val().band == Band::GoodNoisy {
            self.loss_7.a.next = self.policy.val().bad_capture_loss;
            self.loss_7.b.next = 1.into();
            self.weighs_7.d.next = self.node.val().puts_off_losses;
        } else if self.mv.val().band == Band::BadNoisy {
            self.loss_7.a.next = self.policy.val().capture_loss;
        } else if self.is_quiet.val() && self.mv.val().checks {
            self.loss_7.a.next = self.policy.val().check_loss;
        } else {
            self.loss_7.a.next = self.policy.val().quiet_loss;
            self.loss_7.b.next = self.likely_squared_6.product.val().get_bits::<16>(0);
            if !self.is_quiet.val() {
                self.weighs_7.d.next = false;
            }
        }
        // A move that stays out of the enemy's lines, at both ends, cannot be taken.
        if self.is_quiet.val()
            && !(self.mv.val().from_attacked
                || self.mv.val().to_attacked
                || self.node.val().has_yellow)
        {
            self.weighs_7.d.next = false;
        }
        self.due.next.valid = self.it.val().valid;
        self.due.next.search = self.it.val().search;
        self.case_7.d.next.node = self.node.val();
        self.case_7.d.next.picked = self.it.val();

        // Cycle 7: what is at stake beyond that, and what comes after it.
        self.node.next = self.case_7.q.val().node;
        self.it.next = self.case_7.q.val().picked;
        self.mv.next = self.it.val().mv;
        self.it.next.reduction = self.reductions.reduction.val();
        self.it.next.reduction_if_check = self.reductions.reduction_if_check.val();
        self.risk.next = bit_cast::<24, 17>(self.risk_7.outlet.val());
        self.stake_8.d.next = self.risk.val() - self.loss_7.product.val().get_bits::<24>(0);
        self.surplus_8.d.next =
            bit_cast::<24, 16>(self.it.val().gain) + self.loss_7.product.val().get_bits::<24>(0);
        self.weighs_8.d.next = self.weighs_7.q.val()
            && self.node.val().weighs_exchanges
            && self.it.val().valid
            && !self.it.val().ends_moves
            && !self.it.val().is_futile
            && !self.risk.val().get_bit(16)
            && self.mv.val().code < 0x8000;
        self.rivals.next = self.it.val().rivals;
        if self.rivals.val().get_bit(0)
            || self.node.val().owes_quiets && self.node.val().is_quiescence
        {
            self.it.next.sequel = Sequel::Pick;
        } else if self.node.val().owes_quiets {
            self.it.next.sequel = Sequel::ListQuiets;
        } else if self.rivals.val().get_bit(2)
            || self.rivals.val().get_bit(1)
                && (self.node.val().is_quiescence || !self.it.val().ends_moves)
        {
            self.it.next.sequel = Sequel::Pick;
        } else {
            self.it.next.sequel = Sequel::End;
        }
        self.case_8.d.next.node = self.node.val();
        self.case_8.d.next.picked = self.it.val();

        // Cycle 8: with nothing at stake, the exchanger need not be asked.
        self.node.next = self.case_8.q.val().node;
        self.it.next = self.case_8.q.val().picked;
        self.it.next.awaits_exchange = self.weighs_8.q.val()
            && self.stake_8.q.val().any()
            && !self.stake_8.q.val().get_bit(23)
            && self.surplus_8.q.val() < self.decisive.val();
        self.picked.next = self.it.val();
        self.exchange.next.valid = self.it.val().awaits_exchange;
        self.exchange.next.search = self.it.val().search;
        self.exchange.next.ply = self.node.val().ply;
        self.exchange.next.mv = self.it.val().mv;
        self.exchange.next.stake = self.stake_8.q.val().get_bits::<15>(0);
    }
}
