/// Near enough to e^-x for x from 0 up, and unlike `f32::exp` the same on every machine.
#[inline]
pub fn decay(x: f32) -> f32 {
    // Past this the powers would be denormal, which is slow.
    const NEGLIGIBLE: f32 = 14.0;
    let base = 1.0 - x.min(NEGLIGIBLE) / 32.0;
    (0..5).fold(base, |power, _| power * power)
}
