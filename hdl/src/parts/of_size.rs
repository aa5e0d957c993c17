use cellchess_protocol::Size;

/// A block whose make-up depends on how large the fabric is. A part that only some sizes have is in a
/// `Vec`, over which its kernel loops.
pub(crate) trait OfSize {
    fn of(size: Size) -> Self;
}

/// Implements that for a block: by naming the children that are `OfSize` too, or by giving their values.
macro_rules! of_size {
    ($block:ty: $($child:ident),+) => {
        of_size!($block, |size| $($child),+);
    };
    ($block:ty, |$size:ident| $($child:ident $(: $value:expr)?),+) => {
        impl $crate::parts::OfSize for $block {
            fn of($size: cellchess_protocol::Size) -> Self {
                Self {
                    $($child: of_size!(@child $size $($value)?),)+
                    ..Self::default()
                }
            }
        }
    };
    (@child $size:ident) => { $crate::parts::OfSize::of($size) };
    (@child $size:ident $value:expr) => { $value };
}
pub(crate) use of_size;

/// So many new blocks. With `true`, one.
pub(crate) fn some<B: Default>(count: impl Into<usize>) -> Vec<B> {
    (0..count.into()).map(|_| B::default()).collect()
}
