//! What a user can ask of the tools, and what they achieve.

use serde::{Deserialize, Serialize};

/// Choices for someone who is tuning the design.
#[derive(Default)]
pub struct Tuning {
    /// In place of the board's recorded seed and those after it.
    pub placer_seeds: Vec<u32>,
    /// Passed on to each run of nextpnr.
    pub nextpnr_options: Vec<String>,
}

/// What the tools made of a design that met timing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figures {
    /// The fastest clock that it could take.
    pub fmax_mhz: Option<f64>,
    /// The LUTs that it uses.
    pub luts: Option<u32>,
    /// The LUTs that the chip has.
    pub luts_available: Option<u32>,
    /// The seed that it was placed with.
    pub placer_seed: Option<u32>,
}
