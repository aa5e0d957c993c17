//! From Verilog to a netlist, with yosys.

use anyhow::{Context, Result};
use cellchess_hdl::evaluation::Evaluator;

use super::tools::YOSYS;
use crate::fingerprint;
use crate::folder::{Folder, VERILOG};
use crate::progress::Progress;

pub const NETLIST: &str = "netlist.json";
/// Says what the netlist was made from, so that another seed need not make it again.
const NETLIST_STAMP: &str = "netlist.stamp";
const SCRIPT: &str = "synthesis.ys";

/// The user finds these in the script, comments and all.
const STEPS: &str = "\
hierarchy -top top
proc
# Before flattening, or yosys merges the tree's adders into LUTs, at twice the size of carry chains.
alumacc *tree* *leaves*
# Each is one LUT for a signal that ABC does not know to be late.
setattr -mod -set keep_hierarchy 1 *$late
flatten
opt_expr
opt_clean -purge
# Wide LUTs make the cell array larger. No RAM is read where it is being written, so none needs a bypass.
synth_ecp5 -top top -nowidelut -no-rw-check -run :map_ffs
# Look for latches and loops here: earlier, a bus that feeds its own other bits looks like a loop,
# and later they are hidden in LUTs.
select -assert-none t:$_DLATCH* t:$_SR_*
check -assert
synth_ecp5 -top top -nowidelut -run map_ffs:map_luts
# Our wires are twice as slow as ABC's usual script assumes, and that script also restructures the
# cell array for the worse.
abc9 -maxlut 4 -W 700 -script +&dch,-f,-r;&if,-W,700,-C,16,-F,3,-A,4
clean
synth_ecp5 -top top -nowidelut -run map_cells:check
setattr -mod -unset keep_hierarchy
flatten
hierarchy -top top -check
blackbox =A:whitebox
tee -o cells.txt stat
";

pub fn write_script(folder: &Folder, verilog: &str, evaluator: Evaluator) -> Result<()> {
    let mut script = format!("read_verilog {VERILOG}\n");
    script += "# A network leaves few block RAMs, and a memory in LUTs answers sooner.\n\
               setattr -set ram_style \"block\" *$cores$*$stack$memory/m:* *$journal/m:* *$keys$line*/m:* *$killers$memory/m:*\n";
    if verilog.contains("$block_ram") {
        script += "setattr -set ram_style \"block\" *$block_ram/m:*\n";
    }
    for memory in memories_in_luts(evaluator) {
        script += &format!("setattr -set ram_style \"distributed\" *${memory}/m:*\n");
    }
    if let [first, others @ ..] = core_modules(verilog).as_slice() {
        script +=
            "# rust-hdl writes each core as a module of its own. Synthesise one, and copy it.\n";
        for other in others {
            script += &format!("chtype -map {other} {first}\n");
        }
        script += &format!("setattr -mod -set keep_hierarchy 1 {first}\n");
    }
    folder.write(SCRIPT, format!("{script}{STEPS}write_json {NETLIST}\n"))
}

fn memories_in_luts(evaluator: Evaluator) -> &'static [&'static str] {
    match evaluator {
        Evaluator::Terms => &[],
        _ => &["mover$stack$memory", "journal", "turn$stack$memory"],
    }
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

fn stamp(folder: &Folder) -> Result<String> {
    let inputs = (folder.read(VERILOG)?, folder.read(SCRIPT)?, YOSYS.version());
    Ok(fingerprint::of(inputs))
}

/// Whether the folder's netlist was made from its Verilog and script, by this yosys.
pub fn is_current(folder: &Folder) -> Result<bool> {
    let old = folder.read(NETLIST_STAMP).unwrap_or_default();
    Ok(old == stamp(folder)? && folder.path.join(NETLIST).is_file())
}

pub fn synthesise(folder: &Folder, progress: &Progress) -> Result<()> {
    let stamp = stamp(folder)?;
    progress.step("synthesising with yosys");
    folder.remove(NETLIST_STAMP)?;
    let ran = folder.run(&YOSYS, [SCRIPT], "yosys.log", progress);
    if ran.is_err() {
        let log = folder.read("yosys.log").unwrap_or_default();
        for (sign, fault) in [
            ("ERROR: Latch inferred", "a latch"),
            ("selection is not empty", "a latch"),
            ("found logic loop", "a logic loop"),
        ] {
            if log.contains(sign) {
                return ran.context(format!("the design has {fault}"));
            }
        }
    }
    ran.and_then(|()| folder.write(NETLIST_STAMP, &stamp))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn synthesis_of(body: &str) -> Result<()> {
        let ports = "input clock, input a, input b, output reg y";
        let verilog = format!("module top({ports});\n{body}\nendmodule\n");
        let out = tempfile::tempdir()?;
        let folder = Folder::take(out.path())?.unwrap();
        folder.write(VERILOG, &verilog)?;
        write_script(&folder, &verilog, Evaluator::Terms)?;
        synthesise(&folder, &Progress::start())
    }

    #[test]
    #[ignore = "needs yosys"]
    fn a_latch_or_a_logic_loop_stops_the_build() {
        let fault = |body| synthesis_of(body).unwrap_err().to_string();
        assert_eq!(fault("always @* if (a) y = b;"), "the design has a latch");
        let a_loop = "wire x = y ^ a; always @* y = x & b;";
        assert_eq!(fault(a_loop), "the design has a logic loop");
        let ripple = "wire [2:0] r = {r[1:0] & {a, b}, a}; always @(posedge clock) y <= r[2];";
        synthesis_of(ripple).unwrap();
    }
}
