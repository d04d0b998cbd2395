use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Listed, Version};
use crate::cost::Cost;
use crate::spaces::{Graph, GraphBuilder, NodeIds};
use crate::state::State;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields)]
struct Form<Edges, Closed> {
    version: Version,
    nodes: u32,
    /// Each is `(from, to, cost)`, and its place is its id.
    edges: Edges,
    closed: Closed,
}

impl<C: Cost + Serialize> Serialize for Graph<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = Listed(self.edges().map(|edge| (edge.from, edge.to, edge.cost)));
        let closed = Listed((0..self.edge_count()).filter(|&edge| !self.is_open(edge)));
        Form { version: Version, nodes: self.node_count(), edges, closed }.serialize(serializer)
    }
}

impl<'de, C: Cost + Deserialize<'de>> Deserialize<'de> for Graph<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { nodes, edges, closed, .. } =
            Form::<Vec<(u32, u32, C)>, Vec<u32>>::deserialize(deserializer)?;
        let mut graph = Self::from_edges(nodes, edges).map_err(D::Error::custom)?;
        closed
            .into_iter()
            .try_for_each(|edge| graph.set_open(edge, false))
            .map_err(D::Error::custom)?;
        Ok(graph)
    }
}

impl<I: State + Serialize> Serialize for NodeIds<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

impl<'de, I: State + Deserialize<'de>> Deserialize<'de> for NodeIds<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut builder: GraphBuilder<I, u32> = GraphBuilder::new();
        for (place, id) in (0..).zip(Vec::deserialize(deserializer)?) {
            let node = builder.add_node(id).map_err(D::Error::custom)?;
            if node != place {
                return Err(D::Error::custom(format_args!(
                    "nodes {node} and {place} have the same id"
                )));
            }
        }
        Ok(builder.build().map_err(D::Error::custom)?.1)
    }
}
