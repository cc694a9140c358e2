//! The one merge rule.
//!
//! Profiles are layers. A later layer replaces a plain value. In a map it replaces the entries
//! that it names. `null` removes a value or an entry.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::written::Written;

/// A map that keeps the order of insertion.
pub type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// A plain value of a profile.
pub type Stated<T> = Option<Written<T>>;

type Entries<V> = Map<Written<String>, Stated<V>>;

/// Entries by name, in the order written. A removal stays on record, so that no rule undoes it.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, bound = "V: JsonSchema")]
pub struct Named<V>(
    #[schemars(with = "std::collections::BTreeMap<String, Option<V>>")] Option<Arc<Entries<V>>>,
);

impl<V> Default for Named<V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<V> Clone for Named<V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<V> Named<V> {
    /// Every entry, with `None` for a removal.
    pub fn entries(&self) -> impl Iterator<Item = (&Written<String>, &Stated<V>)> + Clone {
        self.0.as_deref().map(Map::iter).unwrap_or_default()
    }

    /// The entries that are not removals.
    pub fn iter(&self) -> impl Iterator<Item = (&Written<String>, &Written<V>)> + Clone {
        (self.entries()).filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// The names of those.
    pub fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| name.as_str())
    }

    /// Their values.
    pub fn values(&self) -> impl Iterator<Item = &Written<V>> {
        self.iter().map(|(_, value)| value)
    }

    /// The value that `name` is set to.
    pub fn get(&self, name: &str) -> Option<&Written<V>> {
        self.0.as_ref()?.get(name)?.as_ref()
    }

    /// Whether nothing is set.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The entries, to change them.
    pub fn edit(&mut self) -> &mut Entries<V> {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    /// Sets an entry that no file has.
    pub fn insert(&mut self, name: &str, value: V) -> Stated<V> {
        let name = name.to_owned().into();
        self.edit().insert(name, Some(value.into())).flatten()
    }
}

/// The value of one key of a profile.
pub trait Mergeable {
    /// Applies what a later layer says.
    fn merge(&mut self, later: &Self)
    where
        Self: Sized;
    /// The name of each entry, and whether it is a removal; none for a plain value.
    fn mentions(&self) -> Vec<(&Written<String>, bool)> {
        Vec::new()
    }
}

impl<T> Mergeable for Stated<T> {
    fn merge(&mut self, later: &Self) {
        self.clone_from(later);
    }
}

impl<V> Mergeable for Named<V> {
    fn merge(&mut self, later: &Self) {
        if self.0.is_none() {
            return self.clone_from(later);
        }
        for (name, value) in later.entries() {
            let entries = self.edit();
            match entries.get_index_of(name) {
                Some(index) => {
                    entries.replace_index(index, name.clone()).ok();
                    entries[index].clone_from(value);
                }
                None => drop(entries.insert(name.clone(), value.clone())),
            }
        }
    }

    fn mentions(&self) -> Vec<(&Written<String>, bool)> {
        let entries = self.entries();
        entries.map(|(name, it)| (name, it.is_none())).collect()
    }
}

/// Tells a key that is there, even with no value, from one that is not.
pub fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

/// Declares a layer and what layers merge into from one list of keys, so that none can be forgotten.
macro_rules! layered {
    (
        $(#[$layer_about:meta])*
        layer $layer:ident { $($(#[$own_about:meta])* $own_key:ident: $own_type:ty,)* }
        $(#[$about:meta])*
        merges into $merged:ident { $($(#[$key_about:meta])* $key:ident: $type:ty,)* }
    ) => {
        #[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields, default)]
        $(#[$layer_about])*
        pub struct $layer {
            $($(#[$own_about])* pub $own_key: $own_type,)*
            $(
                $(#[$key_about])*
                #[serde(deserialize_with = "super::layer::given")]
                pub $key: Option<$type>,
            )*
        }

        $(#[$about])*
        #[derive(Debug, Default, Clone)]
        pub struct $merged {
            $($(#[$key_about])* pub $key: $type,)*
        }

        impl $merged {
            /// Merges layers, the earliest first. Their conditions must have been decided.
            pub fn of<'a>(layers: impl IntoIterator<Item = &'a $layer>) -> Self {
                let mut merged = Self::default();
                for $layer { $($own_key: _,)* $($key,)* } in layers {
                    $(if let Some(later) = $key {
                        super::layer::Mergeable::merge(&mut merged.$key, later);
                    })*
                }
                merged
            }
        }

        impl $layer {
            /// The keys that it sets, with their values.
            pub fn keys(&self) -> impl Iterator<Item = (&'static str, &dyn super::layer::Mergeable)> {
                [$((stringify!($key), self.$key.as_ref().map(|it| it as &dyn super::layer::Mergeable)),)*]
                    .into_iter()
                    .filter_map(|(key, value)| Some((key, value?)))
            }
        }
    };
}
pub(super) use layered;
