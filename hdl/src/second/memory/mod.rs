//! What the searches share, and what each keeps by ply.

mod corrections;
mod counters;
mod forgetter;
mod marks;
mod repetitions;
mod slots;
mod transpositions;
mod variations;

pub(super) use corrections::{Corrected, CorrectionRequest, Corrections};
pub(super) use counters::Counters;
pub(super) use forgetter::{Forgetter, Wipe};
pub(super) use marks::{MarkRequest, Marks};
pub(super) use repetitions::{EarlierKey, RepetitionRequest, Repetitions};
pub(super) use slots::{Access, Fetched, Slots};
pub(super) use transpositions::{Probed, TableRequest, Transpositions};
pub(super) use variations::{VariationRequest, Variations};
