//! The maker, the lister and the exchanger at their ports, with the array behind them.

use std::sync::Arc;

use cellchess_protocol::job::TableImage;
use cellchess_protocol::{Evaluator, Size};
use cellchess_rules::{Game, Position, Square};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{Arbiter, Exchanger, Listers, Listing, Maker, Making};
use crate::array::Kind;
use crate::parts::{OfSize, Source, TableWrite, Zero};
use crate::search::array::{Array, Booking, Change, LATENCY, Pass, Status, YellowWrite};
use crate::search::rules::RuleBook;
use crate::search::signals::{Listed, MoveCode, Reply};
use crate::testing::{answer, codes, load, pulse, wait_for};

on_both_simulators!(moves_are_listed_made_and_weighed);

/// All requests are of search 0 and ply 0.
#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    set_up: Signal<In, Pass>,
    code: Signal<In, MoveCode>,
    kind: Signal<In, Kind>,
    victim: Signal<In, Kind>,
    stake: Signal<In, Bits<15>>,
    makes: Signal<In, Bit>,
    lists: Signal<In, Bit>,
    weighs: Signal<In, Bit>,
    is_made: Signal<Out, Bit>,
    is_legal: Signal<Out, Bit>,
    /// Zero for none.
    found: Signal<Out, MoveCode>,
    is_listed: Signal<Out, Bit>,
    loses: Signal<Out, Reply>,

    rule_book: RuleBook,
    maker: Maker,
    lister: Listers,
    exchanger: Exchanger,
    arbiter: Arbiter,
    array: Array,
    mv: Signal<Local, Listed>,
    no_move: Zero<Listed>,
    no_status: Zero<Status>,
    no_yellow: Zero<YellowWrite>,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, rule_book, maker, lister, exchanger, arbiter, array
        );
        self.rule_book.write.next = self.table_write.val();
        self.lister.table_write.next = self.table_write.val();
        self.exchanger.table_write.next = self.table_write.val();
        self.maker.rules.next = self.rule_book.rules.val();
        self.lister.rules.next = self.rule_book.rules.val();
        self.exchanger.rules.next = self.rule_book.rules.val();
        self.array.rules.next = self.rule_book.rules.val();
        self.array.piece_write.next = self.rule_book.piece_write.val();
        self.array.root.next = self.no_status.val();
        self.array.yellow_write.next = self.no_yellow.val();

        Source::<Pass>::join(&mut self.exchanger.passes, &mut self.arbiter.exchanger);
        Source::<Pass>::join(&mut self.lister.passes, &mut self.arbiter.lister);
        self.arbiter.evaluator.valid.next = false;
        self.arbiter.evaluator.data.next = self.set_up.val();
        self.arbiter.loader.valid.next = self.set_up.val().valid;
        self.arbiter.loader.data.next = self.set_up.val();
        self.arbiter.maker.next = self.maker.pass.val();
        self.array.pass.next = self.arbiter.pass.val();
        self.maker.answer.next = self.array.answer.val();
        self.lister.answer.next = self.array.answer.val();
        self.exchanger.answer.next = self.array.answer.val();
        self.maker.position.next = self.array.position.val();
        self.exchanger.position.next = self.array.position.val();
        self.maker.ledger.next = self.array.ledger.val();

        self.mv.next = self.no_move.val();
        self.mv.next.code = self.code.val();
        self.mv.next.kind = self.kind.val();
        self.mv.next.victim = self.victim.val();
        self.maker.request.next.valid = self.makes.val();
        self.maker.request.next.search = 0.into();
        self.maker.request.next.ply = 0.into();
        self.maker.request.next.making = Making::Move;
        self.maker.request.next.mv = self.mv.val();
        self.maker.request.next.scores = false;
        self.maker.request.next.blanked = 0.into();
        self.exchanger.request.next.valid = self.weighs.val();
        self.exchanger.request.next.search = 0.into();
        self.exchanger.request.next.ply = 0.into();
        self.exchanger.request.next.mv = self.mv.val();
        self.exchanger.request.next.stake = self.stake.val();
        self.lister.request.next.listing = Listing::Nothing;
        if self.lists.val() {
            self.lister.request.next.listing = Listing::Noisy;
        }
        self.lister.request.next.search = 0.into();
        self.lister.request.next.ply = 0.into();
        self.lister.request.next.wings = 0.into();
        self.lister.request.next.square = 0.into();

        self.is_made.next = self.maker.made.val().valid;
        self.is_legal.next = self.maker.made.val().is_legal;
        self.loses.next = self.exchanger.loses.val();
        self.is_listed.next = self.lister.found.val().valid && self.lister.found.val().is_last;
        self.found.next = 0.into();
        if self.lister.found.val().valid && self.lister.found.val().is_move {
            self.found.next = self.lister.found.val().code;
        }
    }
}

fn moves_are_listed_made_and_weighed(simulator: Simulator) {
    let size = Size::new(2, Evaluator::Terms);
    let (maker, lister, exchanger) = (Maker::of(size), Listers::of(size), Exchanger::of(size));
    let rig = design!(Rig { maker, lister, exchanger, array: Array::of(size), ..Rig::default() };
        clock, table_write, set_up, code, kind, victim, stake, makes, lists, weighs, is_made, is_legal, found, is_listed, loses);
    let mut bench = Bench::new(simulator, rig);
    let chess = Arc::new(Game::chess());
    load(&mut bench, TableImage::rules(&chess).words());
    let worths = [100, 300, 300, 500, 900, 0];
    load(
        &mut bench,
        TableImage::for_network(|kind| worths[usize::from(kind.number() - 1)]).words(),
    );
    // The knight is pinned. The king alone guards d7, where a second rook backs the first.
    let position = Position::from_fen(&chess, "4k3/p2p4/1p6/4r3/1Q3p2/3R4/4N3/3RK3 w - -").unwrap();
    for (square, code) in codes(&position).enumerate() {
        let (square, code, booking) = (square.to_bits(), code.to_bits(), Booking::Landed);
        pulse(
            &mut bench,
            "set_up",
            Pass {
                valid: true,
                change: Change::SetUp,
                square,
                code,
                booking,
                ..Pass::default()
            },
        );
        bench.ticks(LATENCY as u64);
    }

    let mut found = Vec::new();
    pulse(&mut bench, "lists", bits::<1>(1));
    while !bench.is_high("is_listed") {
        bench.tick();
        found.extend(Some(bench.get("found")).filter(|&code| code != 0));
    }
    let captures = [
        ("e2", "f4", [false, false]),
        ("d3", "d7", [true, false]),
        ("b4", "f4", [true, false]),
        ("b4", "b6", [true, true]),
    ];
    assert_eq!(found.len(), captures.len());
    for ((from, to, [is_legal, loses]), code) in captures.into_iter().zip(found) {
        let [from, to] = [from, to].map(|name| Square::from_name(name).unwrap());
        assert_eq!(code as usize, from.index() | to.index() << 6);
        let kind = position.piece_at(from).unwrap().kind.number();
        bench.set("code", code);
        bench.set("kind", kind.into());
        bench.set("victim", 1);
        pulse(&mut bench, "makes", bits::<1>(1));
        wait_for(&mut bench, "is_made");
        assert_eq!(bench.is_high("is_legal"), is_legal, "{from}{to}");
        bench.set("stake", (worths[usize::from(kind - 1)] - worths[0]) as u64);
        pulse(&mut bench, "weighs", bits::<1>(1));
        assert_eq!(
            answer::<Reply>(&mut bench, "loses").yes,
            loses,
            "{from}{to}"
        );
    }
}
