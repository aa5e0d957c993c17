//! Placing, on made-up netlists. Routing needs nextpnr's database: `tests/boards/bitstream.rs` has it.

use std::collections::{BTreeMap, BTreeSet};

use cellchess_fitter::{Chip, Database, FitError, fit};
use serde_json::{Map, Value, json};

const SIDE: u32 = 24;

#[derive(Default)]
struct Design(Map<String, Value>);

impl Design {
    fn add(
        &mut self,
        name: &str,
        primitive: &str,
        mode: &str,
        inputs: &[(&str, u32)],
        outputs: &[(&str, u32)],
    ) {
        let mut cell = json!({"type": primitive, "parameters": {"MODE": mode}, "attributes": {}, "port_directions": {}, "connections": {}});
        for (ports, direction) in [(inputs, "input"), (outputs, "output")] {
            for &(port, net) in ports {
                cell["port_directions"][port] = direction.into();
                cell["connections"][port] = json!([net]);
            }
        }
        self.0.insert(name.into(), cell);
    }

    fn fit(&self, seed: u64) -> Result<Map<String, Value>, FitError> {
        let top =
            json!({"settings": {}, "attributes": {}, "ports": {}, "cells": self.0, "netnames": {}});
        let packed = json!({"modules": {"top": top}}).to_string();
        let fitted = fit(&packed, &Chip::named("85k").unwrap(), None, seed, &|_| {})?;
        let fitted: Value = serde_json::from_str(&fitted).unwrap();
        Ok(fitted["modules"]["top"]["cells"]
            .as_object()
            .unwrap()
            .clone())
    }
}

/// A square of registers that each hear their neighbours, with a carry chain and a RAM beside it.
fn mesh() -> Design {
    let mut design = Design::default();
    let state = |x: u32, y: u32| y.min(SIDE - 1) * SIDE + x.min(SIDE - 1);
    for (x, y) in (0..SIDE * SIDE).map(|it| (it % SIDE, it / SIDE)) {
        let (own, next) = (state(x, y), 1000 + state(x, y));
        let heard = [("A", state(x + 1, y)), ("B", state(x, y + 1)), ("C", own)];
        design.add(
            &format!("lut {x} {y}"),
            "TRELLIS_COMB",
            "",
            &heard,
            &[("F", next)],
        );
        let controls = [
            ("DI", next),
            ("CE", 2000 + own % 3),
            ("LSR", 2010 + own % 7 / 6),
        ];
        design.add(
            &format!("register {x} {y}"),
            "TRELLIS_FF",
            "",
            &controls,
            &[("Q", own)],
        );
    }
    // Only one of the two that store this LUT can share its slot.
    design.add("register 0 0 too", "TRELLIS_FF", "", &[("DI", 1000)], &[]);
    for bit in 0..20 {
        let inputs = [("A", state(bit, 0)), ("FCI", 2999 + bit)];
        let inputs = &inputs[..if bit == 0 { 1 } else { 2 }];
        design.add(
            &format!("carry {bit}"),
            "TRELLIS_COMB",
            "CCU2",
            inputs,
            &[("FCO", 3000 + bit)],
        );
    }
    design.add("memory", "DP16KD", "", &[("ADA5", 0)], &[("DOA0", 4000)]);
    design.0["memory"]["connections"]["WEB"] = json!([]);
    design
}

/// Column, row, and the name within the tile.
fn site(cell: &Value) -> (i32, i32, &str) {
    let parts = Vec::from_iter(cell["attributes"]["BEL"].as_str().unwrap().split('/'));
    (
        parts[0][1..].parse().unwrap(),
        parts[1][1..].parse().unwrap(),
        parts[2],
    )
}

#[test]
fn every_cell_gets_a_site_of_its_own_that_the_chip_allows() {
    let cells = mesh().fit(1).unwrap();
    assert_eq!(
        BTreeSet::from_iter(cells.values().map(site)).len(),
        cells.len()
    );
    assert!(matches!(site(&cells["memory"]), (_, 22, name) if name.starts_with("EBR")));

    assert_eq!(cells["memory"]["connections"]["WEB"], json!(["x"]));

    let (mut enables, mut resets, mut fed_directly) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (name, register) in cells
        .iter()
        .filter(|(name, _)| name.starts_with("register"))
    {
        let ((x, y, place), wires) = (site(register), &register["connections"]);
        assert!(y % 12 != 10, "row {y} has no logic");
        assert_eq!(
            *enables.entry((x, y, &place[..6])).or_insert(&wires["CE"]),
            &wires["CE"]
        );
        assert_eq!(
            *resets.entry((x, y)).or_insert(&wires["LSR"]),
            &wires["LSR"]
        );

        let beside = site(&cells[&name.replace("register", "lut").replace(" too", "")])
            == (x, y, &place.replace("FF", "K"));
        assert_eq!(
            (wires["DI"].is_array(), wires["M"].is_array()),
            (beside, !beside)
        );
        assert_eq!(register["parameters"]["SD"] == "0 ", !beside);
        fed_directly += u32::from(beside);
    }
    assert!(
        (SIDE * SIDE / 2..=SIDE * SIDE).contains(&fed_directly),
        "{fed_directly}"
    );

    let (x, y, _) = site(&cells["carry 0"]);
    for bit in 0..20 {
        let place = format!("SLICE{}.K{}", ["A", "B", "C", "D"][bit / 2 % 4], bit % 2);
        assert_eq!(
            site(&cells[&format!("carry {bit}")]),
            (x + bit as i32 / 8, y, place.as_str())
        );
    }
}

#[test]
fn neighbours_end_up_close_and_a_seed_gives_one_placement() {
    let design = mesh();
    let cells = design.fit(1).unwrap();
    let at = |x: u32, y: u32| site(&cells[&format!("lut {x} {y}")]);
    let gaps = (0..SIDE * SIDE).filter(|it| it % SIDE > 0).map(|it| {
        let (a, b) = (at(it % SIDE, it / SIDE), at(it % SIDE - 1, it / SIDE));
        (a.0 - b.0).abs() + (a.1 - b.1).abs()
    });
    // At random they would be 16 tiles apart.
    assert!(gaps.sum::<i32>() < 2 * (SIDE * SIDE) as i32);
    assert!(design.fit(1).unwrap() == cells && design.fit(2).unwrap() != cells);
}

#[test]
fn a_chip_full_of_multipliers_has_each_on_a_site_for_one() {
    let mut design = Design::default();
    for it in 0..156 {
        let (factor, product) = ([("A0", it)], [("P0", 1000 + it)]);
        design.add(&format!("times {it}"), "MULT18X18D", "", &factor, &product);
        let (product, next) = ([("M", 1000 + it)], [("Q", it + 1)]);
        design.add(&format!("kept {it}"), "TRELLIS_FF", "", &product, &next);
    }
    let cells = design.fit(1).unwrap();
    let sites = BTreeSet::from_iter((0..156).map(|it| site(&cells[&format!("times {it}")])));
    assert_eq!(sites.len(), 156);
    assert!(sites.iter().all(|it| [10, 34, 58].contains(&it.1)));
    assert!(sites.contains(&(4, 10, "MULT18_0")) && sites.contains(&(119, 58, "MULT18_5")));
}

#[test]
fn a_block_ram_takes_its_flip_flops_in_only_if_all_of_them_just_delay() {
    let packs = |name: &str, second_reader: &str, its_inputs: &[(&str, u32)]| {
        let mut design = Design::default();
        let data = [("DOB0", 10), ("DOB1", 11), ("DOB2", 12)];
        design.add(name, "DP16KD", "", &[("CLKB", 1)], &data);
        design.add(
            "first",
            "TRELLIS_FF",
            "",
            &[("CLK", 1), ("M", 10)],
            &[("Q", 20)],
        );
        design.add("second", second_reader, "", its_inputs, &[("Q", 21)]);
        let cells = design.fit(1).unwrap();
        let is_packed = cells[name]["parameters"]["REGMODE_B"] == "OUTREG";
        let driven = if is_packed { 21 } else { 11 };
        assert_eq!(cells[name]["connections"]["DOB1"], json!([driven]));
        assert_eq!(cells.len(), if is_packed { 1 } else { 3 });
        is_packed
    };
    let (ram, plain) = ("rows.block_ram.mem", [("CLK", 1), ("M", 11)]);
    assert!(packs(ram, "TRELLIS_FF", &plain));
    assert!(!packs("rows.mem", "TRELLIS_FF", &plain));
    assert!(!packs(ram, "TRELLIS_COMB", &[("A", 11)]));
    assert!(!packs(ram, "TRELLIS_FF", &[("CLK", 2), ("M", 11)]));
    assert!(!packs(
        ram,
        "TRELLIS_FF",
        &[("CLK", 1), ("M", 11), ("CE", 3)]
    ));
    assert!(!packs(ram, "TRELLIS_FF", &[("CLK", 1), ("M", 10)]));
}

#[test]
fn what_cannot_be_fitted_is_named() {
    let fault = |design: Design| design.fit(1).unwrap_err().to_string();
    let mut design = Design::default();
    design.add("sum", "ALU54B", "", &[], &[]);
    assert_eq!(fault(design), "cannot fit the ALU54B sum");

    let mut design = Design::default();
    design.add("times", "MULT18X18D", "", &[], &[]);
    design.0["times"]["parameters"]["REG_OUTPUT_CLK"] = "CLK0".into();
    assert!(fault(design).ends_with("times, which has registers"));

    let mut design = Design::default();
    (0..157).for_each(|it| design.add(&it.to_string(), "MULT18X18D", "", &[], &[]));
    assert!(fault(design).ends_with("all the multipliers"));

    let mut design = Design::default();
    design.add("ring", "TRELLIS_COMB", "", &[("A", 1)], &[("F", 1)]);
    assert_eq!(fault(design), "cannot fit a logic loop");

    let mut design = Design::default();
    (0..209).for_each(|it| design.add(&it.to_string(), "DP16KD", "", &[], &[]));
    assert!(fault(design).ends_with("all the block RAMs"));

    let mut dice = fastrand::Rng::with_seed(1);
    for length in (0..4000).step_by(40) {
        let noise =
            Vec::from_iter((0..length).map(|_| if dice.u8(..4) == 0 { dice.u8(..) } else { 0 }));
        assert!(matches!(Database::read(&noise), Err(FitError::Database)));
    }
}
