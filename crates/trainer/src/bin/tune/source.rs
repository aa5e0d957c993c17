//! Writes weights as the Rust file that the rules crate compiles.

use cellchess_platform::FileKind;
use cellchess_rules::{Parameter, Weights};

const HEAD: &str = "\
//! The weights for chess, as `[middlegame, endgame]` in centipawns. Written by `make tune`.

use super::weights::PARAMETERS;

#[rustfmt::skip]
pub(super) const STANDARD: [[i16; 2]; PARAMETERS] = [
";

pub const FILE_KIND: FileKind = FileKind {
    name: "a file of weights",
    recognises: |head| head.starts_with(b"//! The weights for chess"),
};

pub fn write(weights: &Weights) -> String {
    let mut rest = weights.values();
    let tables = Parameter::tables().into_iter().map(|(name, length, row)| {
        let values;
        (values, rest) = rest.split_at(length);
        let pair = |[middlegame, endgame]: &[i16; 2]| format!(" [{middlegame:4}, {endgame:4}],");
        let line = |row: &[[i16; 2]]| format!("   {}\n", String::from_iter(row.iter().map(pair)));
        let lines = String::from_iter(values.chunks(row).map(line));
        format!("    // {name}\n{lines}")
    });
    format!("{HEAD}{}];\n", Vec::from_iter(tables).join("\n"))
}
