//! A GTKWave layout for a [`trace`](super::trace): the signals to start with, and squares by name.

use std::fmt::Write;
use std::path::Path;

use cellchess_rules::{Square, printable};

// GTKWave's flags for the traces that follow.
const DECIMAL: &str = "@24";
const SIGNED: &str = "@420";
const HEXADECIMAL: &str = "@22";
const TRANSLATED: &str = "@2024";
const HEADING: &str = "@200";
const CLOSED_GROUP: &str = "@c00200";
const GROUP_END: &str = "@1401200";

/// The file that turns a square's number into its name.
pub fn square_names() -> String {
    String::from_iter(Square::all().map(|it| format!("{} {it}\n", it.index())))
}

/// The text of the save file `layout`, for the files `waveform` and `square_names`. GTKWave finds
/// them again if the three are moved together.
pub fn gtkwave_layout(layout: &Path, waveform: &Path, square_names: &Path) -> String {
    let [layout, waveform, names] =
        [layout, waveform, square_names].map(|it| printable(&it.to_string_lossy()));
    let mut text = format!(
        "[dumpfile] \"{waveform}\"\n[savefile] \"{layout}\"\n[signals_width] 260\n[timestart] 7000000\n*-15.0 0\n"
    );
    let mut line = |line: String| writeln!(text, "{line}").expect("a String grows");

    line(format!(
        "{HEADING}\n-Search\n{DECIMAL}\ncore.clock\ncore.step\ncore.move"
    ));
    line(
        "+{ply} core.maker.request.ply[5:0]\n+{nodes} core.control.stack.thread.nodes[30:0]".into(),
    );
    line(format!("{HEADING}\n-Answers\n{DECIMAL}"));
    for answer in [
        "maker.made",
        "evaluation.evaluated",
        "transpositions.probed",
        "assessor.assessed",
        "lister.found",
        "picker.picked",
        "exchanger.loses",
    ] {
        line(format!("+{{{answer}}} core.{answer}.valid"));
    }
    line(format!(
        "{HEADING}\n-Cell array\n{DECIMAL}\n+{{asked}} core.array.pass.valid"
    ));
    line(format!(
        "+{{question}} core.array.pass.question\n{TRANSLATED}"
    ));
    for square in ["from", "square"] {
        line(format!(
            "^1 {names}\n+{{{square}}} core.array.pass.{square}[5:0]"
        ));
    }
    for (set, signal) in [
        ("talkers", "cells.talkers"),
        ("heard", "cells.heard"),
        ("answer", "answer.set"),
    ] {
        line(format!(
            "{HEXADECIMAL}\n+{{{set}}} core.array.{signal}[63:0]"
        ));
        line(format!("{CLOSED_GROUP}\n-{set}, by square\n{DECIMAL}"));
        // GTKWave counts a vector's bits from the top.
        for square in Square::all() {
            line(format!(
                "+{{{square}}} ({})core.array.{signal}[63:0]",
                63 - square.index()
            ));
        }
        line(format!("{GROUP_END}\n-group_end"));
    }
    line(format!(
        "{HEADING}\n-Adder tree\n{SIGNED}\n+{{score}} core.evaluation.evaluated.score[23:0]"
    ));
    text
}
