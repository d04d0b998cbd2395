//! Routes leave the queue in lexicographic order, so one that left earlier is no worse in the first
//! part, and dominance is decided by the other parts alone. With two parts, that leaves one number
//! to keep for each state, which is the check of BOA*.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::cost::{Criteria, check_valid};
use crate::edges::{Edges, Outcome, list_edges};
use crate::engine::memory::{prefetch, try_push};
use crate::engine::queue::Queue;
use crate::engine::store::Store;
use crate::engine::tree::{Node, Tree};
use crate::engine::{Id, next_id};
use crate::error::Error;
use crate::path::Path;
use crate::search::Search;
use crate::state::State;

/// What the caller asks of a route.
pub(super) struct Rules<'a, C: Criteria, H> {
    pub(super) heuristic: &'a mut Option<H>,
    pub(super) limits: &'a Option<C::Limits>,
}

impl<C: Criteria, H> Rules<'_, C, H> {
    fn place<S>(&mut self, state: &S) -> Result<Place<C>, Error>
    where
        H: FnMut(&S) -> C,
    {
        let estimate =
            self.heuristic.as_mut().map_or_else(C::identity, |heuristic| heuristic(state));
        check_valid(&estimate)?;
        Ok(Place { estimate: estimate.part_max(&C::identity()), passed: Tails::new() })
    }

    #[inline]
    fn allow(&self, cost: &C) -> bool {
        self.limits.as_ref().is_none_or(|limits| cost.at_most(&cost.replaced_by(limits), 0))
    }
}

/// Costs of which none beats another once the first part is left out.
struct Tails<C>(SmallVec<[C; 1]>);

impl<C: Criteria> Tails<C> {
    fn new() -> Self {
        Self(SmallVec::new())
    }

    #[inline]
    fn beat(&self, cost: &C) -> bool {
        self.0.iter().rev().any(|kept| kept.at_most(cost, 1))
    }

    fn insert(&mut self, cost: C) {
        self.0.retain(|kept| !cost.at_most(kept, 1));
        self.0.push(cost);
    }
}

/// What is kept for each state.
struct Place<C> {
    estimate: C,
    /// The routes to it that have left the queue.
    passed: Tails<C>,
}

struct Route<C, L> {
    place: Id,
    cost: C,
    /// The route that this one extends, and by which edge.
    step: Option<(Id, L)>,
}

pub(super) struct Routes<S, C, L> {
    places: Tree<S, Place<C>, ()>,
    all: Vec<Route<C, L>>,
    queue: Queue<C>,
    front: Vec<C>,
    front_tails: Tails<C>,
    /// A lower bound for each route whose estimate overflowed. None of them can reach a goal at a
    /// cost that fits, which matters only if the front does not beat it.
    overflowed: Vec<C>,
}

impl<S: State, C: Criteria, L: Clone> Routes<S, C, L> {
    pub(super) fn new(
        store: &impl Store<S>,
        start: S,
        rules: &mut Rules<'_, C, impl FnMut(&S) -> C>,
    ) -> Result<Self, Error> {
        if let Some(limits) = rules.limits {
            check_valid(&C::identity().replaced_by(limits))?;
        }
        let mut routes = Self {
            places: Tree::new(),
            all: Vec::new(),
            queue: Queue::new(),
            front: Vec::new(),
            front_tails: Tails::new(),
            overflowed: Vec::new(),
        };
        routes.queue.reset();
        let first = rules.place(&start)?;
        let place = routes.places.restart(store, start, first)?;
        routes.offer(Route { place, cost: C::identity(), step: None }, rules)?;
        Ok(routes)
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn next_path<I: Store<S>, R: Outcome>(
        &mut self,
        Search { reached, meter, edges, .. }: &mut Search<S, C, L, I>,
        neighbors: &mut impl FnMut(&S, &mut Edges<'_, S, C, L>) -> R,
        is_goal: &mut impl FnMut(&S) -> bool,
        rules: &mut Rules<'_, C, impl FnMut(&S) -> C>,
    ) -> Result<Option<Path<S, C, L>>, Error<R::Error>> {
        while let Some(id) =
            self.queue.pop(|soon| prefetch(&self.all, soon as usize)).map_err(Error::widen)?
        {
            let Route { place, cost, .. } = &self.all[id as usize];
            let Node { state, cost: Place { estimate, passed }, .. } = self.places.node_mut(*place);
            let total = cost.checked_plus(estimate);
            if passed.beat(cost) || total.is_some_and(|total| self.front_tails.beat(&total)) {
                continue;
            }
            passed.insert(cost.clone());
            if is_goal(state) {
                if *estimate != C::identity() {
                    return Err(Error::InconsistentHeuristic);
                }
                self.front.push(cost.clone());
                self.front_tails.insert(cost.clone());
                return Ok(Some(self.path(id)));
            }
            meter.charge(self.all.len()).map_err(Error::widen)?;
            list_edges(neighbors, state, cost, edges)?;
            meter.count_edges(edges.len());
            for edge in edges.drain(..) {
                self.extend(id, edge, &reached.store, rules).map_err(Error::widen)?;
            }
        }
        let is_beaten = |bound: &C| self.front.iter().any(|found| found.at_most(bound, 0));
        if self.overflowed.iter().all(is_beaten) { Ok(None) } else { Err(Error::CostOverflow) }
    }

    #[inline]
    fn extend(
        &mut self,
        id: Id,
        (state, edge, label): (S, C, L),
        store: &impl Store<S>,
        rules: &mut Rules<'_, C, impl FnMut(&S) -> C>,
    ) -> Result<(), Error> {
        check_valid(&edge)?;
        if !C::identity().at_most(&edge, 0) {
            return Err(Error::NegativeEdge);
        }
        let route = &self.all[id as usize];
        let cost = route.cost.checked_plus(&edge).ok_or(Error::CostOverflow)?;
        let place = match self.places.locate(store, &state)? {
            (_, Some(place)) => place,
            (slot, None) => {
                let new = rules.place(&state)?;
                self.places.add(store, slot, (state, new, ()), route.place)?
            }
        };
        let estimate_at = |place: Id| &self.places.node(place).cost.estimate;
        if !estimate_at(route.place).at_most_sum(&edge, estimate_at(place)) {
            return Err(Error::InconsistentHeuristic);
        }
        self.offer(Route { place, cost, step: Some((id, label)) }, rules)
    }

    /// Queues a route, unless it is already beaten or must pass a limit.
    #[inline]
    fn offer<H>(&mut self, route: Route<C, L>, rules: &Rules<'_, C, H>) -> Result<(), Error> {
        let Place { estimate, passed } = &self.places.node(route.place).cost;
        if passed.beat(&route.cost) {
            return Ok(());
        }
        let Some(total) = route.cost.checked_plus(estimate) else {
            let bound = route.cost.part_max(estimate);
            return if rules.allow(&bound) {
                try_push(&mut self.overflowed, bound)
            } else {
                Ok(())
            };
        };
        if rules.allow(&total) && !self.front_tails.beat(&total) {
            self.queue.push(total, next_id(self.all.len())?)?;
            try_push(&mut self.all, route)?;
        }
        Ok(())
    }

    fn path(&self, id: Id) -> Path<S, C, L> {
        let last = &self.all[id as usize];
        let back = core::iter::successors(Some(last), |route| {
            route.step.as_ref().map(|(shorter, _)| &self.all[*shorter as usize])
        });
        let (mut states, mut labels) = (Vec::new(), Vec::new());
        for route in back {
            states.push(self.places.node(route.place).state.clone());
            labels.extend(route.step.as_ref().map(|(_, label)| label.clone()));
        }
        states.reverse();
        labels.reverse();
        Path::new(states, last.cost.clone(), labels)
    }
}
