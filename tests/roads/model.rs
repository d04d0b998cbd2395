//! A graph beside a plain list of its edges, which is relaxed to check every answer.

use std::collections::HashSet;
use std::fmt::Debug;

use bestfirst::spaces::{Graph, GraphSearch};
use bestfirst::{Cost, Error, Path};

pub type Route<C> = Path<u32, C, u32>;

pub struct Model<C> {
    pub graph: Graph<C>,
    pub search: GraphSearch<C>,
    edges: Vec<(u32, u32, C)>,
    open: Vec<bool>,
    /// Whether two sums count as equal.
    pub agree: fn(&C, &C) -> bool,
}

impl<C: Cost + Debug + Send + Sync> Model<C> {
    pub fn new(nodes: u32, edges: Vec<(u32, u32, C)>) -> Self {
        let graph = Graph::from_edges(nodes, edges.clone()).unwrap();
        Self {
            graph,
            search: GraphSearch::new(),
            open: vec![true; edges.len()],
            edges,
            agree: C::eq,
        }
    }

    pub fn set_cost(&mut self, edge: u32, cost: C) {
        self.graph.set_cost(edge, cost.clone()).unwrap();
        self.edges[edge as usize].2 = cost;
        assert!(!self.graph.is_prepared());
    }

    pub fn set_open(&mut self, edge: u32, open: bool) {
        self.graph.set_open(edge, open).unwrap();
        self.open[edge as usize] = open;
        assert!(!self.graph.is_prepared());
    }

    /// The least cost of each node. No sum may overflow.
    pub fn relax(&self, starts: &[(u32, C)]) -> Vec<Option<C>> {
        let mut costs = vec![None; self.graph.node_count() as usize];
        let offer = |costs: &mut [Option<C>], node: u32, cost: C| {
            let is_better = costs[node as usize].as_ref().is_none_or(|known| cost < *known);
            if is_better {
                costs[node as usize] = Some(cost);
            }
            is_better
        };
        for (node, cost) in starts {
            offer(&mut costs, *node, cost.clone());
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for ((from, to, cost), _) in self.edges.iter().zip(&self.open).filter(|edge| *edge.1) {
                if let Some(before) = costs[*from as usize].clone() {
                    has_changed |= offer(&mut costs, *to, before.checked_plus(cost).unwrap());
                }
            }
        }
        costs
    }

    /// `first` and the path's edges added up. They must be open, join its nodes, and make no cycle.
    pub fn retrace(&self, path: &Route<C>, first: C) -> C {
        let nodes = path.states();
        assert_eq!(nodes.iter().collect::<HashSet<_>>().len(), nodes.len(), "{path:?}");
        assert_eq!(path.labels().len() + 1, nodes.len());
        path.labels().iter().zip(nodes.windows(2)).fold(first, |sum, (&id, ends)| {
            let (from, to, cost) = &self.edges[id as usize];
            assert!(self.open[id as usize] && [*from, *to] == ends, "{path:?}");
            sum.checked_plus(cost).unwrap()
        })
    }

    #[track_caller]
    fn expect(&self, found: Option<C>, want: &Option<C>) {
        let is_right = match (&found, want) {
            (Some(found), Some(want)) => (self.agree)(found, want),
            (found, want) => found == want,
        };
        assert!(is_right, "found {found:?}, want {want:?}");
    }

    /// The cost of a path between two nodes, once it has been retraced.
    pub fn path_cost(&mut self, start: u32, goal: u32) -> Result<Option<C>, Error> {
        Ok(self.search.shortest_path(&self.graph, start, goal)?.map(|path| {
            assert_eq!((*path.start(), *path.end()), (start, goal));
            assert_eq!(self.retrace(&path, C::identity()), path.cost());
            path.cost()
        }))
    }

    /// Checks the table, and the cost and the path of each of its cells.
    pub fn check_trips(&mut self, sources: &[u32], targets: &[u32]) {
        let table = self.search.cost_table(&self.graph, sources, targets).unwrap();
        assert_eq!((table.row_count(), table.column_count()), (sources.len(), targets.len()));
        for (row, &start) in sources.iter().enumerate() {
            let costs = self.relax(&[(start, C::identity())]);
            for (column, &goal) in targets.iter().enumerate() {
                let cost = self.search.cost(&self.graph, start, goal).unwrap();
                for found in [table.get(row, column), cost, self.path_cost(start, goal).unwrap()] {
                    self.expect(found, &costs[goal as usize]);
                }
            }
        }
    }

    pub fn check_all_trips(&mut self) {
        let nodes = Vec::from_iter(0..self.graph.node_count());
        self.check_trips(&nodes, &nodes);
    }

    pub fn check_trip_between(&mut self, starts: &[(u32, C)], goals: &[(u32, C)]) {
        let costs = self.relax(starts);
        let total = |(goal, last): &(u32, C)| costs[*goal as usize].as_ref()?.checked_plus(last);
        let extra = |ends: &[(u32, C)], node: &u32| {
            ends.iter().filter(|end| end.0 == *node).map(|end| end.1.clone()).min().unwrap()
        };
        let path = self.search.shortest_path_between(&self.graph, starts.to_vec(), goals.to_vec());
        let found = path.unwrap().map(|path| {
            let sum = self.retrace(&path, extra(starts, path.start()));
            assert!((self.agree)(
                &sum.checked_plus(&extra(goals, path.end())).unwrap(),
                &path.cost()
            ));
            path.cost()
        });
        self.expect(found, &goals.iter().filter_map(total).min());
    }

    /// Checks the searches that use no hierarchy, and the closures.
    pub fn check_plain_searches(&mut self, start: u32) {
        let (graph, source) = (&self.graph, [(start, C::identity())]);
        let all = bestfirst::dijkstra_all(start, graph.neighbors(), None).unwrap();
        for (goal, want) in (0..).zip(self.relax(&source)) {
            let back = graph.reversed();
            let paths = [
                self.search.dijkstra(graph, start, goal).unwrap(),
                self.search.dijkstra_all(graph, source.clone(), None).unwrap().path_to(&goal),
                all.path_to(&goal),
                bestfirst::bidirectional_dijkstra(start, graph.neighbors(), back.neighbors(), goal)
                    .unwrap(),
            ];
            for path in paths {
                self.expect(path.map(|path| self.retrace(&path, C::identity())), &want);
            }
            let onward = bestfirst::bfs(start, graph.steps(), |&node| node == goal).unwrap();
            let backward = bestfirst::bfs(goal, back.steps(), |&node| node == start).unwrap();
            assert_eq!([onward.is_some(), backward.is_some()], [want.is_some(); 2]);
        }
    }

    pub fn check_listing(&self) {
        let want = (0..).zip(&self.edges).zip(&self.open);
        let want = Vec::from_iter(want.map(|((id, edge), &open)| (id, edge.clone(), open)));
        let plain = |it: bestfirst::spaces::Edge<C>| (it.id, (it.from, it.to, it.cost), it.is_open);
        assert_eq!(Vec::from_iter(self.graph.edges().map(plain)), want);
        for (id, edge, open) in &want {
            assert_eq!(
                (self.graph.edge(*id).as_ref(), self.graph.is_open(*id)),
                (Some(edge), *open)
            );
        }
        for node in 0..self.graph.node_count() {
            let leaving = want.iter().filter(|(_, edge, _)| edge.0 == node).cloned();
            assert!(self.graph.edges_from(node).unwrap().map(plain).eq(leaving));
            let entering = want.iter().filter(|(_, edge, _)| edge.1 == node).cloned();
            assert!(self.graph.edges_into(node).unwrap().map(plain).eq(entering));
        }
    }
}
