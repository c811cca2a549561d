//! Values that files, traces and options spell as one word.

use strum::VariantArray;

/// An enum whose values have names. Deriving `IntoStaticStr` and `VariantArray` is enough to get this
/// trait.
pub(crate) trait Named: Copy + Into<&'static str> + VariantArray {
    const ALL: &'static [Self] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }

    fn from_name(name: &str) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|value| value.name().eq_ignore_ascii_case(name))
    }

    /// Like `from_name`, with an error that lists the names.
    fn parse(name: &str) -> Result<Self, NameError> {
        Self::from_name(name.trim()).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|value| value.name()).collect();
            NameError {
                found: name.to_owned(),
                expected: names.join(", "),
            }
        })
    }
}

impl<T: Copy + Into<&'static str> + VariantArray> Named for T {}

/// Text that is not the name of an [`Engine`](crate::Engine), or of a kind of
/// [`Edges`](crate::Edges).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found '{found}'; expected one of {expected}")]
pub struct NameError {
    found: String,
    expected: String,
}
