//! What yosys is told. The script is written beside the bitstream, comments and all.

use super::VERILOG;
use super::ecp5::NETLIST;

const STEPS: &str = "\
hierarchy -top top
proc
# Before flattening, or yosys merges the tree's adders into LUTs, at twice the size of carry chains.
alumacc *tree* *leaves*
flatten
opt_expr
opt_clean -purge
# Wide LUTs bloat the array. No block uses a word that is being written, so none needs a bypass.
synth_ecp5 -top top -nowidelut -no-rw-check -run :map_ffs
# Sooner, a word that feeds its own other bits looks like a loop; later, LUTs hide latches and loops.
select -assert-none t:$_DLATCH* t:$_SR_*
check -assert
synth_ecp5 -top top -nowidelut -run map_ffs:map_luts
# A wire costs twice what the usual script assumes, and its rewriting undoes the cells' structure.
abc9 -maxlut 4 -W 700 -script +&dch,-f,-r;&if,-W,700,-C,16,-F,3,-A,4
clean
synth_ecp5 -top top -nowidelut -run map_cells:check
setattr -mod -unset keep_hierarchy
flatten
hierarchy -top top -check
blackbox =A:whitebox
tee -o cells.txt stat
";

/// The script for this design.
pub(super) fn script(verilog: &str) -> String {
    let mut script = format!("read_verilog {VERILOG}\n");
    if let [first, others @ ..] = core_modules(verilog).as_slice() {
        script +=
            "# rust-hdl writes each core as a module of its own. Synthesise one, and copy it.\n";
        for other in others {
            script += &format!("chtype -map {other} {first}\n");
        }
        script += &format!("setattr -mod -set keep_hierarchy 1 {first}\n");
    }
    format!("{script}{STEPS}write_json {NETLIST}\n")
}

fn core_modules(verilog: &str) -> Vec<&str> {
    let names = verilog
        .lines()
        .filter_map(|line| line.strip_prefix("module ")?.split('(').next());
    let is_core = |name: &&str| {
        let number = name.rsplit_once("$cores$").map(|(_, number)| number);
        number.is_some_and(|number| number.parse::<usize>().is_ok())
    };
    names.filter(is_core).collect()
}
