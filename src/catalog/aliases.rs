//! Measures a YAML text with its aliases expanded, before anything is built from it.
//!
//! The parser's own limit grows with the file, so a padded file could still take gigabytes.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The most values, where each [`BYTES_PER_VALUE`] of text count as one more.
const MAX_VALUES: usize = 200_000;
const BYTES_PER_VALUE: usize = 64;

/// Refuses a text that expands past the limit.
pub fn check_expansion(text: &str) -> serde_yaml::Result<()> {
    match text.contains('&') && text.contains('*') {
        true => Count(&Cell::new(0)).deserialize(serde_yaml::Deserializer::from_str(text)),
        false => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Count<'a>(&'a Cell<usize>);

impl<'de> DeserializeSeed<'de> for Count<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.update(|values| values + 1);
        match self.0.get() > MAX_VALUES {
            true => Err(de::Error::custom(format!(
                "aliases expand the file past the limit of {MAX_VALUES} values"
            ))),
            false => value.deserialize_any(self),
        }
    }
}

macro_rules! scalars {
    ($($visit:ident($($kind:ty)?))*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Count<'_> {
    type Value = ();
    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }
    scalars!(visit_unit() visit_none() visit_bool(bool) visit_f64(f64));
    scalars!(visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128));
    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0
            .update(|values| values + text.len() / BYTES_PER_VALUE);
        Ok(())
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(())
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while map.next_entry_seed(self, self)?.is_some() {}
        Ok(())
    }
    fn visit_enum<A: de::EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        de::VariantAccess::newtype_variant_seed(tagged.variant_seed(self)?.1, self)
    }
}
