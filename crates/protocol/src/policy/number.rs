use std::ops::RangeInclusive;

/// One number of a policy.
#[derive(Clone, Debug)]
pub struct Number {
    pub name: &'static str,
    pub default: i16,
    pub range: RangeInclusive<i16>,
}

impl Number {
    /// A value for it.
    pub fn parse(&self, text: &str) -> Result<i16, BadPolicy> {
        let value = text.parse().ok().filter(|value| self.range.contains(value));
        value.ok_or(BadPolicy::Value(
            self.name,
            *self.range.start(),
            *self.range.end(),
        ))
    }
}

/// Text that is no [`Policy`](super::Policy).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPolicy {
    #[error("`{0}` is not one of {1}")]
    Name(String, &'static str),
    #[error("expected {0}=N, with N from {1} to {2}")]
    Value(&'static str, i16, i16),
}
