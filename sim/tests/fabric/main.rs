//! The whole fabric, driven through its link: against the rules, and in lockstep with the twin.

mod corners;
mod line;
mod lockstep;
mod networks;
mod pair;
mod positions;
mod random_jobs;
mod rig;
mod rtl;
mod twin;
