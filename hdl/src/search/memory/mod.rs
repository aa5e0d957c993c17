//! What the searches share, and what each keeps by ply.

mod corrections;
mod counters;
mod forgetter;
mod marks;
mod repetitions;
mod slots;
#[cfg(test)]
mod tests;
mod transpositions;
mod variations;

pub(crate) use corrections::{Corrected, CorrectionRequest, Corrections};
pub(crate) use counters::Counters;
pub(crate) use forgetter::{Forgetter, Wipe};
pub(crate) use marks::{MarkRequest, Marks};
pub(crate) use repetitions::{EarlierKey, RepetitionRequest, Repetitions};
pub(crate) use slots::{Access, Fetched, Slots};
pub(crate) use transpositions::{Probed, TableRequest, Transpositions};
pub(crate) use variations::{VariationRequest, Variations};
