use rust_hdl::prelude::*;

use super::opener::Opener;
use super::promotions::Promotions;
use super::signals::{Found, ListRequest};
use crate::array::SquareSet;
use crate::parts::{FIFO_DEPTH, Fifo, Fixed, Source, TableWrite, WideWalker, of_size};
use crate::search::array::{Answer, LATENCY, Pass, Question};
use crate::search::rules::Rules;

/// The cycles in which a pass is in the arbiter, in the array, or not yet in a queue's level.
const UNDER_WAY: usize = 1 + LATENCY + 2;

/// Lists a board's noisy moves or its quiet ones, at one a cycle. Whether a move leaves its own king
/// attacked shows only once it is made.
///
/// ```text
/// request ─► which men? ─► array ─► for each man: where to? ─► array ─► for each square
///                                                                        └► for each promotion
/// ```
///
/// Each loop is a [walker](crate::parts::Walker) behind a queue, so the lists of several searches are under way at once.
#[derive(LogicBlock, Default)]
pub(super) struct Lister {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, ListRequest>,
    pub found: Signal<Out, Found>,
    /// That is not taken in this cycle.
    pub waits: Signal<In, Bit>,
    /// Its passes carry this in their stake, so that it knows its own answers.
    pub number: Signal<In, Bit>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,

    opener: Opener,
    /// A list has two sets of men at most, so this holds those of every search.
    sets_of_men: Fifo<Answer>,
    men: WideWalker<Answer>,
    sets_of_targets: Fifo<Answer>,
    targets: WideWalker<Answer>,
    promotions: Promotions,

    has_room: Signal<Local, Bit>,
    man: Signal<Local, Pass>,
    asked: Signal<Local, Pass>,
    stake: Signal<Local, Bits<15>>,
    set: Signal<Local, SquareSet>,
    crowded: Fixed<5, { (FIFO_DEPTH - UNDER_WAY) as u64 }>,
}

of_size!(Lister: opener);

impl Logic for Lister {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            opener,
            sets_of_men,
            men,
            sets_of_targets,
            targets,
            promotions
        );
        Source::<Answer>::join(&mut self.sets_of_men.outlet, &mut self.men.inlet);
        Source::<Answer>::join(&mut self.sets_of_targets.outlet, &mut self.targets.inlet);
        Source::<Answer>::join(&mut self.targets.outlet, &mut self.promotions.inlet);
        self.opener.rules.next = self.rules.val();
        self.opener.table_write.next = self.table_write.val();
        self.opener.request.next = self.request.val();

        // Ask where each man can go. A pass's flag marks the last of its list.
        self.asked.next = self.sets_of_men.outlet.data.val().pass;
        self.men.set.next = self.sets_of_men.outlet.data.val().set;
        self.men.closes.next = self.asked.val().flag;
        self.man.next = self.men.outlet.data.val().pass;
        if !self.men.is_member.val() {
            self.man.next.question = Question::EndOfList;
        } else if self.man.val().question == Question::Capturers {
            self.man.next.question = Question::Captures;
        } else if self.man.val().question == Question::Pushers {
            self.man.next.question = Question::NoisyMoves;
        } else {
            self.man.next.question = Question::QuietMoves;
        }
        self.man.next.square = self.men.member.val();
        self.man.next.flag = self.men.is_last.val();

        // The array cannot wait, so a pass goes only if its answer is sure of a place.
        self.has_room.next = self.sets_of_targets.level.val() < self.crowded.val();
        self.passes.valid.next =
            self.has_room.val() && (self.opener.passes.valid.val() || self.men.outlet.valid.val());
        self.passes.data.next = self.man.val();
        if self.opener.passes.valid.val() {
            self.passes.data.next = self.opener.passes.data.val();
        }
        self.passes.data.next.stake = bits::<15>(0).replace_bit(0, self.number.val());
        self.opener.passes.ready.next = self.has_room.val() && self.passes.ready.val();
        self.men.outlet.ready.next =
            self.has_room.val() && self.passes.ready.val() && !self.opener.passes.valid.val();

        // Sort the answers. An empty set matters only if it ends a list.
        self.asked.next = self.answer.val().pass;
        self.set.next = self.answer.val().set;
        self.sets_of_men.item.next = self.answer.val();
        self.sets_of_targets.item.next = self.answer.val();
        self.sets_of_men.push.next = false;
        self.sets_of_targets.push.next = false;
        self.stake.next = self.asked.val().stake;
        if self.asked.val().valid && self.stake.val().get_bit(0) == self.number.val() {
            if self.asked.val().question == Question::Capturers
                || self.asked.val().question == Question::Pushers
                || self.asked.val().question == Question::Men
            {
                self.sets_of_men.push.next = self.set.val().any() || self.asked.val().flag;
            } else if self.asked.val().question == Question::Captures
                || self.asked.val().question == Question::NoisyMoves
                || self.asked.val().question == Question::QuietMoves
                || self.asked.val().question == Question::EndOfList
            {
                self.sets_of_targets.push.next = self.set.val().any() || self.asked.val().flag;
            } else if self.asked.val().question == Question::ShortCastling
                || self.asked.val().question == Question::LongCastling
            {
                // Nothing bars it. Any one square makes it one move.
                self.sets_of_targets.push.next = !self.set.val().any();
                self.sets_of_targets.item.next.set = self.set.val() | 1;
            }
        }

        self.asked.next = self.sets_of_targets.outlet.data.val().pass;
        self.targets.set.next = self.sets_of_targets.outlet.data.val().set;
        self.targets.closes.next = self.asked.val().flag;
        self.promotions.to.next = self.targets.member.val();
        self.promotions.is_move.next = self.targets.is_member.val();
        self.promotions.closes.next = self.targets.is_last.val();
        self.promotions.waits.next = self.waits.val();
        self.found.next = self.promotions.found.val();
    }
}
