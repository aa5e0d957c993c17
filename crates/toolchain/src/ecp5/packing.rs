//! From the chip's configuration to a bitstream.

use anyhow::Result;

use super::CONFIGURATION;
use super::tools::ECPPACK;
use crate::folder::{DRAFT_BITSTREAM, Folder};
use crate::progress::Progress;

/// The clock at which the chip reads its flash memory. At the default 2.4 MHz an 85F takes seconds
/// to boot. The next step, 38.8, is beyond the plain read command of some memories.
const BOOT_CLOCK_MHZ: &str = "19.4";

pub fn pack_bitstream(folder: &Folder, progress: &Progress) -> Result<()> {
    progress.step("packing the bitstream with ecppack");
    let files = ["--compress", CONFIGURATION, DRAFT_BITSTREAM];
    let arguments = files.into_iter().chain(["--freq", BOOT_CLOCK_MHZ]);
    folder.run(&ECPPACK, arguments, "ecppack.log", progress)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs ecppack"]
    fn the_bitstream_raises_the_clock_at_which_it_is_read() {
        let path = tempfile::tempdir().unwrap();
        let folder = Folder::take(path.path()).unwrap().unwrap();
        folder.write(CONFIGURATION, ".device LFE5U-25F\n").unwrap();
        pack_bitstream(&folder, &Progress::start()).unwrap();

        // LSC_PROG_CNTRL0, whose last byte is 0 for 2.4 MHz and 0x30 for 19.4.
        let sets_clock = [0x22, 0, 0, 0, 0x40, 0, 0, 0x30];
        let bitstream = std::fs::read(path.path().join(DRAFT_BITSTREAM)).unwrap();
        assert!(bitstream[..64].windows(8).any(|it| it == sets_clock));
    }
}
