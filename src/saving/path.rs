use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::path::Path;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
struct Form<States, C, Labels> {
    states: States,
    cost: C,
    labels: Labels,
}

impl<S: Serialize, C: Serialize + Clone, L: Serialize> Serialize for Path<S, C, L> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        Form { states: self.states(), cost: self.cost(), labels: self.labels() }
            .serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>, C: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de>
    for Path<S, C, L>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { states, cost, labels } = Form::<Vec<S>, C, Vec<L>>::deserialize(deserializer)?;
        if states.len().checked_sub(1) != Some(labels.len()) {
            return Err(D::Error::custom(format_args!(
                "a path has one more state than labels, but this one has {} and {}",
                states.len(),
                labels.len()
            )));
        }
        Ok(Self::new(states, cost, labels))
    }
}
