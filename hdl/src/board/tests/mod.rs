//! The blocks between the fabric and the pins. Whole boards are tested through the host.

mod pipes;
mod reset;
mod uart;
