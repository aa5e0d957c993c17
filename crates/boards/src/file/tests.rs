use crate::Board;

const ULX3S: &str = include_str!("../../../../constraints/ulx3s-85f.toml");

#[test]
fn each_mistake_is_refused_with_its_line_and_cause() {
    for (right, wrong, cause) in [
        ("version = 1", "version = 2", "version 1 only"),
        ("\"ulx3s-85f\"", "\"../up\"", "a name is"),
        ("LFE5U-85F", "iCE40UP5K", "one of LFE5U-12F"),
        ("LFE5U-85F", "XC6SLX45", "the XEM6010"),
        ("CABGA381", "CABGA256", "packages are CABGA381"),
        ("speed = 6", "speed = 9", "6, 7 or 8"),
        ("speed = 6", "speed = -1", "a whole number"),
        ("speed = 6", "sped = 6", "unknown field `sped`"),
        ("mhz = 25", "mhz = 8", "10 to 400 MHz"),
        ("mhz = 25", "mhz = 25000000", "megahertz"),
        ("mhz = 25", "mhz = nan", "megahertz"),
        ("mhz = 25", "mhz = \"25\"", "expected a number"),
        ("\"M1\"", "M1", "quoted"),
        ("\"M1\"", "'M1\"; BLOCK'", "not the name of a pin"),
        ("\"L4\"", "\"g2\"", "G2 is already used, by line 11"),
        ("3_000_000", "9600", "115200"),
        ("0403:6015", "ftdi", "USB id"),
        ("\"ULX3S\"", "\" \"", "every device"),
        ("\"D1\"]", "\"D1\", \"E2\"]", "5 LEDs at most"),
        (", \"G20\", \"G19\"]", "]", "13 pins, not 11"),
        ("\"ulx3s\"", "\"--bulk-erase\"", "a name is"),
        ("0x20_0000", "1000", "multiples of 0x10000"),
        ("neurons = 256", "neurons = 48", "32"),
        ("neurons = 0", "neurons = 256", "an earlier"),
        ("cores = 8", "cores = 0", "1 to 8 cores"),
        ("mhz = 90", "mhz = 61", "the nearest is"),
    ] {
        let line = 1 + ULX3S[..ULX3S.find(right).unwrap()].matches('\n').count();
        let error = Board::from_file(&ULX3S.replacen(right, wrong, 1)).unwrap_err();
        assert_eq!(error.line, line, "{wrong}: {error}");
        assert!(error.cause.contains(cause), "{wrong}: {error}");
    }
}

#[test]
fn a_file_replaces_whole_tables_of_the_board_that_it_is_based_on() {
    let text = "version = 1\nname = 'mine'\nbased_on = 'ulx3s-25f'\n\
                [serial]\nrx = 'b11'\ntx = ' C11 '\nbaud = 921600";
    let board = Board::from_file(text).unwrap();
    let chip = board.ecp5().unwrap();
    assert_eq!((chip.part.size, chip.surroundings.baud), (25, 921_600));
    assert_eq!((chip.usb_id, chip.surroundings.has_sdram), (None, true));
    assert!(chip.constraints().contains("COMP \"rx\" SITE \"B11\";"));

    let clash = Board::from_file(&text.replace("b11", "F19")).unwrap_err();
    assert_eq!(
        clash.to_string(),
        "line 5: pin F19 is already used, by line 3"
    );
    let unknown = Board::from_file(&text.replace("ulx3s-25f", "arty")).unwrap_err();
    assert_eq!(unknown.line, 3);
}

#[test]
fn no_cut_or_missing_line_panics_and_a_missing_table_is_named() {
    let lines = Vec::from_iter(ULX3S.lines());
    let last_needed = lines.iter().position(|it| *it == "mhz = 90").unwrap();
    for end in 0..lines.len() {
        let cut = Board::from_file(&lines[..end].join("\n"));
        assert!(cut.is_err() || end > last_needed);
    }
    let (chip_only, _) = ULX3S.split_once("[oscillator]").unwrap();
    let error = Board::from_file(chip_only).unwrap_err();
    assert_eq!(error.cause, "the file has no [oscillator]");
}
