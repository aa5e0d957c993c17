//! The picker at its ports.

use cellchess_protocol::job::layout::POLICY_TABLE;
use cellchess_protocol::{Evaluator, Policy, Size, Tables};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{HistoryQuestion, KillerWrite, PickRequest, Picker, Picking, Scoring, Sequel};
use crate::parts::{OfSize, TableWrite, Zero};
use crate::search::array::{Answer, Position};
use crate::search::memory::Wipe;
use crate::search::moves::Found;
use crate::search::policy::PolicyBook;
use crate::search::rules::Rules;
use crate::search::signals::{Band, Listed, MoveCode, Place};
use crate::testing::{load, pulse, wait_for};

on_both_simulators!(the_killer_comes_first_and_then_the_quiet_moves_by_their_history);

/// One list of a knight's quiet moves. Each move is dropped when the next is asked for.
#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    /// Each of these four is a move, or zero for none.
    rewarded: Signal<In, MoveCode>,
    blamed: Signal<In, MoveCode>,
    killer: Signal<In, MoveCode>,
    found: Signal<In, MoveCode>,
    ends: Signal<In, Bit>,
    lists: Signal<In, Bit>,
    picks: Signal<In, Bit>,
    valid: Signal<Out, Bit>,
    picked: Signal<Out, MoveCode>,
    is_last: Signal<Out, Bit>,

    policy_book: PolicyBook,
    picker: Picker,
    place: DFF<Place>,
    list_end: DFF<Place>,
    picking: Signal<Local, Picking>,
    scoring: Signal<Local, Scoring>,
    question: Signal<Local, HistoryQuestion>,
    mv: Signal<Local, Listed>,
    no_request: Zero<PickRequest>,
    no_question: Zero<HistoryQuestion>,
    no_killer: Zero<KillerWrite>,
    no_move: Zero<Found>,
    no_rules: Zero<Rules>,
    no_wipe: Zero<Wipe>,
    no_answer: Zero<Answer>,
    no_position: Zero<Position>,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, policy_book, picker);
        dff_setup!(self, clock, place, list_end);
        self.policy_book.write.next = self.table_write.val();
        self.picker.table_write.next = self.table_write.val();
        self.picker.policy.next = self.policy_book.policy.val();
        self.picker.rules.next = self.no_rules.val();
        self.picker.wipe.next = self.no_wipe.val();
        self.picker.answer.next = self.no_answer.val();
        self.picker.position.next = self.no_position.val();

        self.question.next = self.no_question.val();
        self.mv.next = self.question.val().mv;
        self.mv.next.kind = 2.into();
        self.mv.next.is_quiet = true;
        self.mv.next.code = self.rewarded.val() | self.blamed.val();
        self.question.next.mv = self.mv.val();
        self.picker.lesson.next.valid = self.mv.val().code.any();
        self.picker.lesson.next.is_blame = self.blamed.val().any();
        self.picker.lesson.next.depth = 4.into();
        self.picker.lesson.next.question = self.question.val();
        self.picker.killer_write.next = self.no_killer.val();
        self.picker.killer_write.next.valid = self.killer.val().any();
        self.picker.killer_write.next.mv = self.killer.val();

        self.picker.found.next = self.no_move.val();
        self.picker.found.next.valid = self.found.val().any() || self.ends.val();
        self.picker.found.next.is_move = self.found.val().any();
        self.picker.found.next.is_last = self.ends.val();
        self.picker.found.next.code = self.found.val();
        self.picker.found.next.kind = 2.into();
        self.picker.found.next.is_quiet = true;

        self.scoring.next = self.no_request.val().scoring;
        self.scoring.next.has_killer = true;
        self.scoring.next.has_histories = true;
        self.picking.next = self.no_request.val().picking;
        self.picking.next.returns = self.picks.val();
        self.picking.next.place = self.place.q.val();
        self.picking.next.end = self.list_end.q.val();
        self.picker.request.next = self.no_request.val();
        self.picker.request.next.valid = self.lists.val() || self.picks.val();
        self.picker.request.next.awaits_list = self.lists.val();
        self.picker.request.next.scoring = self.scoring.val();
        self.picker.request.next.picking = self.picking.val();

        self.valid.next = self.picker.picked.val().valid;
        self.is_last.next = self.picker.picked.val().sequel == Sequel::End;
        self.mv.next = self.picker.picked.val().mv;
        self.picked.next = self.mv.val().code;
        if self.mv.val().band == Band::Dropped {
            self.picked.next = 0.into();
        }
        if self.valid.val() {
            self.place.d.next = self.picker.picked.val().place;
            self.list_end.d.next = self.picker.picked.val().end;
        }
    }
}

fn the_killer_comes_first_and_then_the_quiet_moves_by_their_history(simulator: Simulator) {
    // Their lists have four banks and one.
    for (searches, tables) in [(8, Tables::Large), (1, Tables::Small)] {
        let picker = Picker::of(Size {
            tables,
            ..Size::new(searches, Evaluator::Terms)
        });
        let rig = design!(Rig { picker, ..Rig::default() }; clock, table_write, rewarded, blamed, killer, found, ends, lists, picks, valid, picked, is_last);
        let mut bench = Bench::new(simulator, rig);
        load(
            &mut bench,
            &Vec::from_iter((POLICY_TABLE..).zip(Policy::DEFAULT.words())),
        );
        let to = |square: u64| bits::<16>(square << 6);
        for (port, square) in [("rewarded", 2), ("blamed", 6), ("killer", 3)] {
            pulse(&mut bench, port, to(square));
        }
        bench.ticks(16);

        pulse(&mut bench, "lists", bits::<1>(1));
        (1..=6).for_each(|square| pulse(&mut bench, "found", to(square)));
        pulse(&mut bench, "ends", bits::<1>(1));
        let order = [(); 7].map(|()| {
            wait_for(&mut bench, "valid");
            let square = bench.get("picked") >> 6;
            assert_eq!(bench.is_high("is_last"), [6, 0].contains(&square));
            bench.tick();
            pulse(&mut bench, "picks", bits::<1>(1));
            square
        });
        assert_eq!(order, [3, 2, 5, 4, 1, 6, 0]);
    }
}
