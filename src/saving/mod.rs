//! The `serde` forms. They are a stored format, which `docs/saving.md` describes: a form that has
//! been released must load for good. Loading goes through the constructors, and so checks what they do.

mod costs;
mod depths;
mod graph;
mod grid;
mod path;

use serde::de::Error as _;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version of a form, from 1 to the newest that this release knows of that form. It is the first
/// field, so that a later version is named as the cause before any field that it has changed.
#[derive(Clone, Copy)]
struct Version<const NEWEST: u32 = 1>(u32);

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u32::deserialize(deserializer)?;
        if (1..=NEWEST).contains(&number) {
            return Ok(Self(number));
        }
        let known = if NEWEST == 1 { "version" } else { "versions 1 to" };
        Err(D::Error::custom(format_args!(
            "the data has version {number}, but this release of bestfirst reads only {known} {NEWEST}"
        )))
    }
}

/// Saves the items of an iterator as a list, without collecting them.
struct Listed<T>(T);

impl<T: Iterator<Item: Serialize> + Clone> Serialize for Listed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length first.
        let len = match self.0.size_hint() {
            (least, Some(most)) if least == most => most,
            _ => self.0.clone().count(),
        };
        let mut list = serializer.serialize_seq(Some(len))?;
        self.0.clone().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}
