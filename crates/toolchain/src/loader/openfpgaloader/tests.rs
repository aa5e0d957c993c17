use cellchess_boards::{BUILT_IN, Board};

use super::*;
use crate::loader::Loader;

const FT231X: (u16, u16) = (FTDI, 0x6015);
const DAPLINK: (u16, u16) = (0x0d28, 0x0204);

fn loading_of(board: &str) -> &'static Loading {
    &Board::named(board).unwrap().ecp5().unwrap().loading
}

fn bridge(id: (u16, u16), is_alone: bool) -> Bridge<'static> {
    Bridge {
        id,
        serial: Some("K00042"),
        is_alone,
    }
}

/// The real loader, aimed at a USB product that does not exist, so that no board is touched.
fn aimed_at_nothing(loading: &Loading, id: (u16, u16)) -> Command {
    let loader = Loader {
        loading,
        is_fujprog: false,
    };
    let mut command = loader.command(Some(&bridge(id, true))).unwrap();
    command.arg("--pid=65535");
    command
}

/// It opens the cable only once it has taken every option.
#[track_caller]
fn assert_options_are_taken(command: Command) {
    let (call, said) = (format!("{command:?}"), printed_by(command));
    assert!(said.contains("JTAG init failed"), "{call}\n{said}");
}

#[test]
#[ignore = "needs openFPGALoader"]
fn the_real_loader_takes_our_options_for_every_built_in_board() {
    let flash = |address, unprotect| Destination::Flash { address, unprotect };
    for chip in BUILT_IN.iter().filter_map(Board::ecp5) {
        let command = || aimed_at_nothing(&chip.loading, chip.usb_id.unwrap());
        assert_eq!(identify(command(), &chip.loading).unwrap(), None);
        let behind_bootloader = flash(chip.loading.bootloader_bytes, true);
        for destination in [Destination::Chip, behind_bootloader, flash(0, false)] {
            let mut command = command();
            command.args(writing(destination)).arg("absent.bit");
            assert_options_are_taken(command);
        }
    }
}

#[test]
#[ignore = "needs openFPGALoader"]
fn the_real_loader_takes_our_options_for_every_cable_with_ftdis_id() {
    let mut list = Command::new(OPENFPGALOADER.require().unwrap());
    list.arg("--list-cables");
    let table = printed_by(list);
    let names = table.lines().filter_map(|it| it.split_whitespace().next());
    let cables = names.filter_map(|name| Some((name, usb_id(&listed(&table, name)?)?)));
    let cables = Vec::from_iter(cables.filter(|(_, id)| id.0 == FTDI));
    assert!(cables.len() > 10, "{table}");
    for (name, id) in cables {
        let loading = Loading {
            target: ["--cable".to_owned(), name.to_owned()],
            ..loading_of("ulx3s-85f").clone()
        };
        let mut command = aimed_at_nothing(&loading, id);
        command.arg("--detect");
        assert_options_are_taken(command);
    }
}

#[test]
#[ignore = "needs openFPGALoader"]
fn a_serial_number_picks_only_a_cable_of_ftdis_that_is_the_serial_port_too() {
    let program = OPENFPGALOADER.require().unwrap();
    let select = |board, id, alone| selection(&program, loading_of(board), &bridge(id, alone));
    for board in ["ulx3s-85f", "icepi-zero"] {
        let options = select(board, FT231X, false).unwrap();
        assert!(matches!(&options[..], [one] if one.ends_with("=K00042")));
    }
    for (board, id, is_alone) in [
        ("colorlight-i5", DAPLINK, true),
        ("colorlight-i5", FT231X, false),
        ("ulx3s-85f", (FTDI, 0x6001), false),
    ] {
        assert_eq!(select(board, id, is_alone).unwrap(), [""; 0]);
    }
    let refused = select("colorlight-i9", DAPLINK, false).unwrap_err();
    assert!(refused.to_string().contains("0d28:0204, so unplug"));
}

#[test]
fn the_deprecated_option_is_only_for_a_loader_that_lacks_the_new_one() {
    assert_eq!(serial_option("  --ftdi-serial arg"), "--ftdi-serial");
    let both = "  --ftdi-serial arg\n  --usb-serial-num arg";
    assert_eq!(serial_option(both), "--usb-serial-num");
}
