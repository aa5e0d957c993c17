/// Why a netlist cannot be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// It is not what `nextpnr-ecp5 --pack-only --write` writes.
    #[error("cannot read the packed netlist: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// It has something that the fitter does not know.
    #[error("cannot fit {0}")]
    Unsupported(String),
    /// The chip is too small.
    #[error("there is no room on the chip for all the {0}")]
    Full(&'static str),
    /// The database is damaged, or is of another chip or format.
    #[error("this is not nextpnr's database of the chip, in the format of the pinned version")]
    Database,
    /// The router gave up. Another seed may do.
    #[error("{0} wires are still wanted by more than one net")]
    Congested(usize),
}
