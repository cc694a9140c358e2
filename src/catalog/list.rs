//! Lists as people write them: one line of words, or a YAML sequence.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::StrDeserializer;
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};

use super::error;
use super::written::Written;

/// A list whose one-line form is split at spaces, and at `,` and `;` too if `COMMAS`.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct List<T, const COMMAS: bool = true>(pub Vec<T>);

/// Flags or paths, which may hold commas.
pub type Words = List<String, false>;

/// Ids or target names.
pub type Names = List<String>;

/// Splits a line of names at spaces, commas and semicolons.
pub fn split_names(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ',' || c == ';' || c.is_whitespace())
        .filter(|name| !name.is_empty())
}

/// The names on all of `lines`.
pub fn names_in(lines: &[String]) -> impl Iterator<Item = &str> {
    lines.iter().flat_map(|line| split_names(line))
}

impl<const COMMAS: bool> Written<List<String, COMMAS>> {
    /// Works on each item, and blames its place for any error.
    pub fn read_each(
        &self,
        mut work: impl FnMut(&Written<String>) -> error::Result<()>,
    ) -> error::Result<()> {
        self.iter().try_for_each(|item| {
            let done = work(&Written::new(item.clone(), self.origin()));
            done.map_err(|error| error.at_item(self.origin(), item))
        })
    }
}

impl<T, const COMMAS: bool> Default for List<T, COMMAS> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const COMMAS: bool> Deref for List<T, COMMAS> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: DeserializeOwned, const COMMAS: bool> Deserialize<'de> for List<T, COMMAS> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T, const COMMAS: bool>(PhantomData<T>);
        impl<'de, T: DeserializeOwned, const COMMAS: bool> Visitor<'de> for Items<T, COMMAS> {
            type Value = Vec<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a line of words, or a list")
            }
            fn visit_str<E: de::Error>(self, line: &str) -> Result<Vec<T>, E> {
                let item = |word| T::deserialize(StrDeserializer::new(word));
                match COMMAS {
                    true => split_names(line).map(item).collect(),
                    false => line.split_whitespace().map(item).collect(),
                }
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect()
            }
        }
        deserializer
            .deserialize_any(Items::<T, COMMAS>(PhantomData))
            .map(Self)
    }
}

impl<T: JsonSchema, const COMMAS: bool> JsonSchema for List<T, COMMAS> {
    fn inline_schema() -> bool {
        true
    }
    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": generator.subschema_for::<T>() })
    }
}
