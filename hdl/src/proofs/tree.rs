//! From any state and for any leaves, the root is their sum once they have passed through.

use std::fs;

use super::{Workshop, verilog_of};
use crate::evaluation::{AdderTree, PipelinedTree};

/// A tree beside a plain sum of `sum_bits`, which is as many `cycles` late.
fn statement([leaf_bits, root_bits, sum_bits]: [usize; 3], cycles: usize) -> String {
    let leaf = |square: usize| format!("leaves[{} +: {leaf_bits}]", square * leaf_bits);
    let wires = String::from_iter((0..64).map(|it| format!(", .leaves${it}({})", leaf(it))));
    let terms = String::from_iter((0..64).map(|it| format!(" + {}", leaf(it))));
    format!(
        "module statement (input clock, input [64 * {leaf_bits} - 1:0] leaves, output wrong);
            wire [{root_bits} - 1:0] root;
            top tree (.clock, .root {wires});
            wire [{sum_bits} - 1:0] sum = {sum_bits}'d0 {terms};
            reg [{cycles} * {sum_bits} - 1:0] sums;
            always @(posedge clock) sums <= {{sums, sum}};
            assign wrong = root != sums[{cycles} * {sum_bits} - 1 -: {sum_bits}];
        endmodule"
    )
}

/// Can it be wrong so many `cycles` after any state? The states are numbers, so that Z3 can put each
/// register's input in its place, and then sort the terms of both sums.
fn question(cycles: usize) -> String {
    let states = (0..=cycles).map(|it| format!("(define-const s{it} Int {it})\n"));
    let steps = (0..cycles).map(|it| format!("(assert (|statement_t| s{it} s{}))\n", it + 1));
    let tactics = "then simplify reduce-args simplify solve-eqs simplify smt";
    let last = format!("(assert (|statement_n wrong| s{cycles}))\n(check-sat-using ({tactics}))");
    states.chain(steps).chain([last]).collect()
}

/// Bit by bit, no solver can reorder 64 terms. So Z3 is told to reason about them as integers.
fn holds(tree: &str, bits: [usize; 3], cycles: usize) -> bool {
    let statement = &statement(bits, cycles);
    let shop = Workshop::with(&[("design.v", tree), ("statement.sv", statement)]);
    shop.yosys("opt_clean -purge; dffunmap; write_smt2 statement.smt2");
    let path = shop.0.path().join("statement.smt2");
    let (sort, numbers) = (
        "(declare-sort |statement_s| 0)",
        "(define-sort |statement_s| () Int)",
    );
    let text = fs::read_to_string(&path).unwrap().replace(sort, numbers);
    fs::write(&path, text + &question(cycles)).unwrap();
    match shop
        .run("z3", &["-T:600", "smt.bv.solver=2", "statement.smt2"])
        .trim()
    {
        "unsat" => true,
        "sat" => false,
        other => panic!("{other}"),
    }
}

#[test]
#[ignore = "needs yosys and Z3"]
fn the_tree_of_terms_is_the_sum_of_its_leaves_and_never_wraps() {
    let tree = verilog_of(AdderTree::default());
    assert!(holds(&tree, [11, 17, 24], 1));
    let (right, twice) = ("pairs$20$b = leaves$41;", "pairs$20$b = leaves$40;");
    assert!(tree.contains(right) && !holds(&tree.replace(right, twice), [11, 17, 24], 1));
}

#[test]
#[ignore = "needs yosys and Z3"]
fn the_tree_of_neurons_is_the_sum_of_its_leaves() {
    let tree = verilog_of(PipelinedTree::default());
    assert!(holds(&tree, [24; 3], 6));
    let (right, twice) = ("leaves$40 + leaves$41;", "leaves$40 + leaves$40;");
    assert!(tree.contains(right) && !holds(&tree.replace(right, twice), [24; 3], 6));
}
