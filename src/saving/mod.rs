//! The `serde` forms. They are a stored format, which `docs/saving.md` describes: a form that has
//! been released must load for good. Loading goes through the constructors, and so checks what they do.

mod costs;
mod graph;
mod grid;
mod path;

use serde::de::Error as _;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version of the form of a map or a graph. It is the first field, so that a later version is
/// named as the cause before any field that it has changed.
struct Version;

impl Version {
    const NUMBER: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::NUMBER.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::NUMBER => Ok(Self),
            other => Err(D::Error::custom(format_args!(
                "the data has version {other}, but this release of bestfirst reads only version {}",
                Self::NUMBER
            ))),
        }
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
