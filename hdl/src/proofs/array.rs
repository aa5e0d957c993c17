//! For every board and every movement, the mesh answers as the rules do.
//!
//! The rules are stated for pairs of squares, and take nothing from the mesh's tables.

use std::fmt::Write;

use super::{Workshop, verilog_of};
use crate::array::CellArray;

/// By bit of a movement: files aside and ranks north. Five steps, four leaps, and five slides.
const STEPS: [(i32, i32); 5] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
const LEAPS: [(i32, i32); 4] = [(1, 2), (2, 1), (2, -1), (1, -2)];
const FIRST_SLIDE: usize = 9;

/// A bit of a movement that takes a piece `from` one square `to` another, if those `between` are empty.
struct Way {
    from: i32,
    to: i32,
    bit: usize,
    between: Vec<i32>,
}

fn ways() -> Vec<Way> {
    let mut ways = Vec::new();
    for (from, to) in (0..64 * 64).map(|pair| (pair / 64, pair % 64)) {
        let apart = (i32::abs(to % 8 - from % 8), to / 8 - from / 8);
        let mut add = |bit, between| {
            ways.push(Way {
                from,
                to,
                bit,
                between,
            })
        };
        if let Some(bit) = STEPS.iter().chain(&LEAPS).position(|&hop| hop == apart) {
            add(bit, Vec::new());
        }
        for (line, (files, ranks)) in STEPS.into_iter().enumerate() {
            if let Some(length) = (1..8).find(|n| (n * files, n * ranks) == apart) {
                let between = (1..length).map(|n| from + n * (to - from) / length);
                add(FIRST_SLIDE + line, between.collect());
            }
        }
    }
    ways
}

impl Way {
    /// Whether the piece has it among its `ways`, and nothing is in between.
    fn is_open(&self) -> String {
        let empty = self.between.iter().map(|it| format!(" & ~solids[{it}]"));
        format!("on[{}].ways[{}]", self.from, self.bit) + &String::from_iter(empty)
    }

    fn ends_at_beacon(&self) -> String {
        format!("beacon[{}] & {}", self.to, self.is_open())
    }
}

fn rules() -> String {
    let (ways, mut text) = (ways(), String::new());
    for square in 0..64 {
        let mut define = |set: &str, case: &dyn Fn(&Way) -> Option<String>| {
            let cases = String::from_iter(ways.iter().filter_map(case).map(|it| it + " | "));
            writeln!(text, "assign {set}[{square}] = {cases} 1'b0;").unwrap();
        };
        define("reached", &|it| (it.to == square).then(|| it.is_open()));
        define("reaching", &|it| {
            (it.from == square).then(|| it.ends_at_beacon())
        });
    }
    text
}

/// ABC finds the registers that always agree by induction, and settles the rest by SAT.
fn holds(array: &str) -> bool {
    let shop = Workshop::with(&[
        ("design.v", array),
        ("statement.sv", include_str!("array.sv")),
        ("rules.vh", &rules()),
    ]);
    shop.yosys(
        "techmap; dffunmap; aigmap; opt_clean; setundef -anyseq; write_aiger -zinit statement.aig",
    );
    let said = shop.run("yosys-abc", &["-c", "read statement.aig; dprove"]);
    let is_proved = said.contains("Networks are equivalent");
    assert!(
        is_proved || said.to_lowercase().contains("networks are not equivalent"),
        "{said}"
    );
    is_proved
}

#[test]
#[ignore = "needs yosys"]
fn the_array_reaches_what_the_rules_say_and_one_crossed_wire_would_show() {
    let array = verilog_of(CellArray::default());
    assert!(holds(&array));
    let (right, crossed) = ("= cells$27$rays_out$1;", "= cells$27$rays_out$7;");
    assert!(array.contains(right) && !holds(&array.replace(right, crossed)));
}
