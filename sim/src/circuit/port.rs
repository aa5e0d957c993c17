//! Reading and writing rust-hdl's typed signals as plain numbers.

use rust_hdl::prelude::*;

/// A type that an input can be set to from its bits.
pub trait FromBits: Synth {
    /// The value with these bits, of which there are no more than the type has.
    fn from_bits(bits: u128) -> Self;
}

impl FromBits for Bit {
    fn from_bits(bits: u128) -> Self {
        bits == 1
    }
}

impl FromBits for Clock {
    fn from_bits(bits: u128) -> Self {
        Self { clk: bits == 1 }
    }
}

impl<const N: usize> FromBits for Bits<N> {
    fn from_bits(bits: u128) -> Self {
        let ones = (0..N.min(128)).filter(|&bit| bits >> bit & 1 == 1);
        ones.fold(Self::default(), |value, bit| value.replace_bit(bit, true))
    }
}

impl<const N: usize> FromBits for Signed<N> {
    fn from_bits(bits: u128) -> Self {
        signed_cast(Bits::from_bits(bits))
    }
}

/// A field of a block that is a port, or an array or `Vec` of ports.
pub trait Port {
    /// Appends the name, width and direction (true for an input) of each signal.
    fn list(&self, name: &str, signals: &mut Vec<(String, usize, bool)>);
    /// Sets the signal at this place in the list.
    fn write(&mut self, place: usize, bits: u128);
    /// The bits of the signal at this place in the list.
    fn read(&self, place: usize) -> u128;
}

impl<T: FromBits> Port for Signal<In, T> {
    fn list(&self, name: &str, signals: &mut Vec<(String, usize, bool)>) {
        signals.push((name.to_owned(), T::BITS, true));
    }

    fn write(&mut self, _: usize, bits: u128) {
        self.next = T::from_bits(bits);
        self.connect();
    }

    fn read(&self, _: usize) -> u128 {
        bits_of(self.val())
    }
}

impl<T: Synth> Port for Signal<Out, T> {
    fn list(&self, name: &str, signals: &mut Vec<(String, usize, bool)>) {
        signals.push((name.to_owned(), T::BITS, false));
    }

    fn write(&mut self, _: usize, _: u128) {
        unreachable!("only inputs are written");
    }

    fn read(&self, _: usize) -> u128 {
        bits_of(self.val())
    }
}

macro_rules! port_for_sequence {
    ($($header:tt)*) => {
        impl $($header)* {
            fn list(&self, name: &str, signals: &mut Vec<(String, usize, bool)>) {
                for (place, signal) in self.iter().enumerate() {
                    signal.list(&format!("{name}${place}"), signals);
                }
            }

            fn write(&mut self, place: usize, bits: u128) {
                self[place].write(0, bits);
            }

            fn read(&self, place: usize) -> u128 {
                self[place].read(0)
            }
        }
    };
}

port_for_sequence!(<D: Direction, T: Synth> Port for Vec<Signal<D, T>> where Signal<D, T>: Port);
port_for_sequence!(
    <D: Direction, T: Synth, const N: usize> Port for [Signal<D, T>; N] where Signal<D, T>: Port
);

/// The low 128 bits. A Verilog literal is the one view that enums and structs share with numbers.
fn bits_of<T: Synth>(value: T) -> u128 {
    let literal = format!("{:x}", value.verilog());
    let (_, number) = literal
        .split_once("'h")
        .expect("a literal has a width and digits");
    let digits = number.chars().filter_map(|digit| digit.to_digit(16));
    let magnitude = digits.fold(0u128, |bits, digit| bits << 4 | u128::from(digit));
    let bits = if number.starts_with('-') {
        magnitude.wrapping_neg()
    } else {
        magnitude
    };
    bits & u128::MAX >> (128 - T::BITS.clamp(1, 128))
}
