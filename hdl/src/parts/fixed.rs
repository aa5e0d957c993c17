//! Constants that need no constructor, so that a block which holds them can derive `Default`.

use rust_hdl::prelude::*;

/// A Rust constant as hardware can use it: a kernel cannot name one.
#[derive(Clone, Copy)]
pub(crate) struct Fixed<const BITS: usize, const VALUE: u64>(Constant<Bits<BITS>>);

/// A struct of signals with every bit low.
#[derive(Clone, Copy)]
pub(crate) struct Zero<T: Synth>(Constant<T>);

/// A constant that depends on how large the fabric is.
#[derive(Clone, Copy)]
pub(crate) struct Setting<T: Synth>(Constant<T>);

impl<T: Synth> From<T> for Setting<T> {
    fn from(value: T) -> Self {
        Self(Constant::new(value))
    }
}

macro_rules! constant {
    ([$($generics:tt)*] $name:ty, $value:ty, $default:expr) => {
        impl<$($generics)*> $name {
            pub fn val(&self) -> $value {
                self.0.val()
            }
        }

        impl<$($generics)*> Default for $name {
            fn default() -> Self {
                Self(Constant::new($default))
            }
        }

        impl<$($generics)*> Logic for $name {
            fn update(&mut self) {}
        }

        impl<$($generics)*> Block for $name {
            fn connect_all(&mut self) {}

            fn update_all(&mut self) {}

            fn has_changed(&self) -> bool {
                false
            }

            fn accept(&self, name: &str, probe: &mut dyn Probe) {
                self.0.accept(name, probe);
            }
        }
    };
}

constant!([const BITS: usize, const VALUE: u64] Fixed<BITS, VALUE>, Bits<BITS>, bits(VALUE));
constant!([T: Synth] Zero<T>, T, T::default());
constant!([T: Synth] Setting<T>, T, T::default());
