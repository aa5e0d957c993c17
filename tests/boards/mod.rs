//! All of a board that can be proved without one: its pins, its netlist, its build and its loading.

mod bitstream;
mod build;
mod embedded;
mod files;
mod flash;
mod frontpanel;
mod jtag;
mod pins;
mod routed;
mod scripts;
mod ulx3s;
mod xem6010;
