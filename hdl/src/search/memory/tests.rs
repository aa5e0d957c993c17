//! Each memory at its ports.

use cellchess_protocol::job::layout::{FORGET_ADDRESS, score_code};
use cellchess_protocol::{Evaluator, Size};
use cellchess_rules::Score;
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{
    Forgetter, MarkRequest, Marks, Probed, RepetitionRequest, Repetitions, Slots, TableRequest,
    Transpositions, VariationRequest, Variations,
};
use crate::parts::{OfSize, TableWrite, Zero};
use crate::search::signals::{Entry, Item, Key, Ply, Reply, Token};
use crate::testing::{answer, drive, load, pulse, read};

on_both_simulators!(
    a_move_is_busy_from_its_claim_to_its_release,
    a_position_repeats_only_within_its_search_and_its_reversible_plies,
    the_roots_variation_is_its_move_and_then_the_one_below,
    an_entry_is_found_by_its_key_with_its_mate_moved_until_all_is_forgotten,
);

fn size() -> Size {
    Size::new(8, Evaluator::Terms)
}

fn a_move_is_busy_from_its_claim_to_its_release(simulator: Simulator) {
    let mut bench = Bench::new(
        simulator,
        design!(Marks::of(size()); clock, request, was_busy),
    );
    let request = |claims: bool, search, key| MarkRequest {
        claims,
        releases: !claims,
        search: bits(search),
        key: bits(key),
    };
    // The second key has the first one's slot, and another tag.
    for (search, key, is_busy) in [(1, 0x1405, false), (6, 0x1405, true), (2, 0x7405, false)] {
        pulse(&mut bench, "request", request(true, search, key));
        let reply: Reply = answer(&mut bench, "was_busy");
        assert_eq!((reply.search, reply.yes), (bits(search), is_busy));
    }
    pulse(&mut bench, "request", request(false, 2, 0x7405));
    bench.ticks(3);
    pulse(&mut bench, "request", request(true, 3, 0x7405));
    assert!(!answer::<Reply>(&mut bench, "was_busy").yes);
}

fn a_position_repeats_only_within_its_search_and_its_reversible_plies(simulator: Simulator) {
    let mut bench = Bench::new(
        simulator,
        design!(Repetitions::of(size()); clock, request, repeats),
    );
    let mut repeats = |[search, ply, key, reversible]: [u64; 4]| {
        let (search, ply, key, reversible) = (bits(search), bits(ply), bits(key), bits(reversible));
        let request = RepetitionRequest {
            valid: true,
            search,
            ply,
            key,
            reversible,
            earlier_keys: bits(0),
        };
        pulse(&mut bench, "request", request);
        answer::<Reply>(&mut bench, "repeats").yes
    };
    assert!((0..7).all(|ply| !repeats([5, ply, 100 + ply, ply])));
    assert!(repeats([5, 7, 103, 7]) && repeats([5, 7, 101, 6]));
    assert!(!repeats([5, 7, 101, 5]), "a pawn has moved since");
    assert!(!repeats([5, 7, 102, 7]), "the other side was to move");
    assert!(!repeats([4, 7, 103, 7]), "that was another search");
}

fn the_roots_variation_is_its_move_and_then_the_one_below(simulator: Simulator) {
    let mut bench = Bench::new(
        simulator,
        design!(Variations::of(size()); clock, request, done, item),
    );
    // It is longer than half of the triangle, whose rest is turned about.
    let mut items = Vec::new();
    for ply in (0..20).rev() {
        let (search, mv, length) = (bits(3), bits(500 + ply), bits(19 - ply));
        pulse(
            &mut bench,
            "request",
            VariationRequest {
                valid: true,
                search,
                ply: bits(ply),
                mv,
                length,
            },
        );
        while !read::<Token>(&mut bench, "done").valid {
            bench.tick();
            let item: Item = read(&mut bench, "item");
            items.extend(
                item.valid
                    .then(|| (item.place.to_u64(), item.word.to_u64())),
            );
        }
    }
    assert_eq!(items, Vec::from_iter((0..20).zip(500..)));
}

/// A request is too wide for one port of a bench.
#[derive(LogicBlock, Default)]
struct TableRig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    /// It stores this if it has a bound.
    entry: Signal<In, Entry>,
    probes: Signal<In, Bit>,
    key: Signal<In, Key>,
    ply: Signal<In, Ply>,
    probed: Signal<Out, Probed>,

    forgetter: Forgetter,
    transpositions: Transpositions,
    slots: Slots,
    nothing: Zero<TableRequest>,
}

impl Logic for TableRig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, forgetter, transpositions, slots);
        self.forgetter.table_write.next = self.table_write.val();
        self.transpositions.wipe.next = self.forgetter.wipe.val();
        self.transpositions.request.next = self.nothing.val();
        self.transpositions.request.next.probes = self.probes.val();
        self.transpositions.request.next.stores = self.entry.val().is_lower;
        self.transpositions.request.next.key = self.key.val();
        self.transpositions.request.next.ply = self.ply.val();
        self.transpositions.request.next.is_lower = self.entry.val().is_lower;
        self.transpositions.request.next.score = self.entry.val().score;
        self.transpositions.request.next.depth = bit_cast::<7, 6>(self.entry.val().depth);
        self.transpositions.request.next.mv = self.entry.val().mv;
        self.slots.reset.next = false;
        self.slots.data_in.next = 0.into();
        self.slots.table_write.next = self.table_write.val();
        self.slots.access.next = self.transpositions.access.val();
        self.transpositions.fetched.next = self.slots.fetched.val();
        self.probed.next = self.transpositions.probed.val();
    }
}

fn an_entry_is_found_by_its_key_with_its_mate_moved_until_all_is_forgotten(simulator: Simulator) {
    let rig = TableRig {
        slots: Slots::new(size(), None),
        ..TableRig::default()
    };
    let mut bench = Bench::new(
        simulator,
        design!(rig; clock, table_write, entry, probes, key, ply, probed),
    );
    let mate_at = |ply| Entry {
        is_lower: true,
        is_upper: false,
        score: score_code((-Score::mated_at(ply)).get()).to_bits(),
        depth: bits(9),
        mv: bits(0x321),
    };
    let probe = |bench: &mut Bench, key: u64| {
        drive(bench, "key", bits::<48>(key));
        pulse(bench, "probes", bits::<1>(1));
        answer::<Probed>(bench, "probed").entry
    };
    const KEY: u64 = 0x1234_5678_9abc;
    bench.set("key", KEY);
    bench.set("ply", 3);
    pulse(&mut bench, "entry", mate_at(8));
    bench.set("ply", 5);
    assert_eq!(probe(&mut bench, KEY), mate_at(10));
    let is_miss = |it: Entry| !(it.is_lower || it.is_upper || it.mv.any());
    assert!(is_miss(probe(&mut bench, KEY ^ 1 << 40)));
    load(&mut bench, &[(FORGET_ADDRESS, 0)]);
    assert!(is_miss(probe(&mut bench, KEY)));
}
