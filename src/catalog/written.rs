//! A value that knows where it was written.

use std::borrow::{Borrow, Cow};
use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::{fmt, ops};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_saphyr::{Location, Spanned};

use super::error::Result;
use super::origin::{Origin, SourceFile};

thread_local! {
    /// The file that is being parsed. Serde has no other way to hand it to a value.
    pub static CURRENT_FILE: RefCell<Arc<SourceFile>> = RefCell::default();
}

/// A value with its origin. It compares and prints as the value, and a copy shares it.
pub struct Written<T>(Arc<(T, Origin)>);

impl<T> Written<T> {
    /// A value that stands for what was written at `origin`.
    pub fn new(value: T, origin: &Origin) -> Self {
        Self(Arc::new((value, origin.clone())))
    }

    /// Where it was written.
    pub fn origin(&self) -> &Origin {
        &self.0.1
    }

    /// Whether the user wrote it.
    pub fn is_project(&self) -> bool {
        self.origin().file.is_project
    }

    /// Works on the value, and blames its place for any error.
    pub fn read<'a, R>(&'a self, work: impl FnOnce(&'a T) -> Result<R>) -> Result<R> {
        work(self).map_err(|error| error.at(self.origin()))
    }
}

/// [`Written::read`] for a value that a profile may leave out.
pub trait ReadStated<T> {
    /// Works on the value if there is one, and blames its place for any error.
    fn read<'a, R>(&'a self, work: impl FnOnce(&'a T) -> Result<R>) -> Result<Option<R>>
    where
        T: 'a;
}

impl<T> ReadStated<T> for Option<Written<T>> {
    fn read<'a, R>(&'a self, work: impl FnOnce(&'a T) -> Result<R>) -> Result<Option<R>> {
        self.as_ref().map(|value| value.read(work)).transpose()
    }
}

/// A place in the file that is being parsed.
pub fn origin_of(place: Location) -> Origin {
    Origin {
        file: CURRENT_FILE.with_borrow(Arc::clone),
        line: place.line() as usize,
        column: place.column() as usize,
        length: place.span().len() as usize,
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> std::result::Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(yaml)?;
        Ok(Self(Arc::new((value, origin_of(defined)))))
    }
}

impl<T> From<T> for Written<T> {
    fn from(value: T) -> Self {
        Self::new(value, &Origin::default())
    }
}

impl<T> Clone for Written<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> ops::Deref for Written<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl Borrow<str> for Written<String> {
    fn borrow(&self) -> &str {
        self
    }
}

impl<T: PartialEq> PartialEq for Written<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Written<T> {}

impl<T: Hash> Hash for Written<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: fmt::Display> fmt::Display for Written<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Written<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: Serialize> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<T: JsonSchema> JsonSchema for Written<T> {
    fn inline_schema() -> bool {
        true
    }
    fn schema_name() -> Cow<'static, str> {
        format!("Written_{}", T::schema_name()).into()
    }
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
