//! From Verilog to a netlist, with yosys.

use anyhow::{Context, Result};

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
# Small memories would else go into LUTs, which are scarcer.
setattr -set ram_style \"block\" *$block_ram/m:*
hierarchy -top top
proc
# Each column of the network has its own copy of these, since one would have too far to go.
setattr -set keep 1 *$own_calls$*/t:$dff
# Before flattening, or yosys merges the tree's adders into LUTs, at twice the size of carry chains.
alumacc *tree*
flatten
opt_expr
opt_clean -purge
# A carry chain takes four LUTs to enter and leave, so a comparison with a constant is smaller without.
opt -nodffe -nosdff
wreduce
# This map is off by one if the constant is on the left, so it gets only those with a wire there.
techmap -map +/cmp2softlogic.v w:* %co1:+$lt,$le,$gt,$ge[A]
# Wide LUTs make the cell array larger. No RAM is read where it is being written, so none needs a bypass.
synth_ecp5 -top top -nowidelut -no-rw-check -run :map_ram
# A bit that is always written as zero needs no block RAM.
opt_expr -mux_undef -fine
opt_clean
opt_mem
# So is a narrow sum.
techmap t:$alu r:Y_WIDTH<8 %i
synth_ecp5 -top top -nowidelut -no-rw-check -run map_ram:map_ffs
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
hierarchy -top top -check
blackbox =A:whitebox
tee -o cells.txt stat
";

pub fn write_script(folder: &Folder) -> Result<()> {
    let script = format!("read_verilog {VERILOG}\n{STEPS}write_json {NETLIST}\n");
    folder.write(SCRIPT, script)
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
        write_script(&folder)?;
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
