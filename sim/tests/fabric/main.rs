//! The whole fabric, driven through its link: against the rules, and in lockstep with the twin.

mod evaluation;
mod line;
mod lockstep;
mod moves;
mod networks;
mod positions;
mod random_jobs;
mod rig;
mod second;
