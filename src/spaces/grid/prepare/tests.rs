//! A bound that is only weak gives no wrong path, so the rows themselves are checked here.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use fastrand::Rng;

use super::Preparation;
use super::landmarks::{FAR, LANDMARKS, step_weight};
use crate::spaces::grid::bitmap::Cells;
use crate::spaces::grid::layout::Layout;
use crate::spaces::grid::moves::Moves;
use crate::spaces::grid::point::{Point, point_at};
use crate::spaces::grid::terrain::Terrain;

const SIDE: u32 = 14;

/// The distances from some cells, by plain relaxation.
fn distances(layout: &Layout, weight: impl Fn(Point) -> u32, from: &[usize]) -> Vec<Option<u64>> {
    let mut distances = vec![None; layout.cells()];
    let mut offers = VecDeque::from_iter(from.iter().map(|&cell| (point_at(SIDE, cell), 0)));
    while let Some((near, distance)) = offers.pop_front() {
        if distances[layout.index(near)].is_none_or(|known| distance < known) {
            distances[layout.index(near)] = Some(distance);
            offers.extend(layout.headings(near).map(|heading| {
                let far = heading.advance(near, 1);
                (far, distance + step_weight(weight(near), weight(far), heading.is_diagonal()))
            }));
        }
    }
    distances
}

fn check(layout: &Layout, Preparation { landmarks, regions, costs, .. }: &Preparation) {
    let weight = |cell| landmarks.weight(layout.entry_cost(cell));
    let cells = || 0..layout.cells();
    for cell in cells() {
        assert_eq!(landmarks.region(cell).is_some(), layout.open.contains(point_at(SIDE, cell)));
        assert_eq!(costs.get(cell), layout.cost_at(cell));
    }
    for (number, region) in (1..).zip(regions) {
        let members = Vec::from_iter(cells().filter(|&it| landmarks.region(it) == Some(number)));
        assert_eq!(members.len(), region.cells as usize);
        let joined = distances(layout, |_| 1, &members[..members.len().min(1)]);
        assert!(cells().filter(|&cell| joined[cell].is_some()).eq(members.iter().copied()));
        for column in 0..LANDMARKS {
            let stored = |cell: usize| landmarks.rows[cell].0[column];
            let sources = Vec::from_iter(members.iter().copied().filter(|&it| stored(it) == 0));
            assert!(sources.len() == 1 || members.len() < 16);
            let want = distances(layout, weight, &sources);
            assert!(members.iter().all(|&it| want[it].unwrap_or(FAR as u64) == stored(it) as u64));
        }
    }
}

#[test]
fn a_repair_leaves_exact_regions_and_distances_or_else_changes_nothing() {
    let (mut rng, mut repairs) = (Rng::with_seed(1), 0);
    for round in 0..24 {
        let (mut open, clutter) = (Cells::none(SIDE, SIDE).unwrap(), 10 + round * 3 / 2);
        for cell in 0..SIDE * SIDE {
            open.set(point_at(SIDE, cell as usize), rng.usize(..100) >= clutter);
        }
        let moves = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners][round % 3];
        let terrain = Terrain::level(SIDE, SIDE, &open).ok();
        let mut layout = Layout { width: SIDE, height: SIDE, moves, open, terrain };
        let mut preparation = Preparation::new(&layout).unwrap();
        for _ in 0..30 {
            for _ in 0..rng.u32(1..5) {
                let cell = rng.usize(..layout.cells());
                let (point, former) = (point_at(SIDE, cell), layout.cost_at(cell));
                let (open, terrain) = (&mut layout.open, layout.terrain.as_mut().unwrap());
                if rng.u32(..4) == 0 {
                    let cost = [1, 2, 5, 70_000][rng.usize(..4)];
                    terrain.set_cost(open, point, cost);
                    preparation.follow_cost(cell, former, cost);
                } else {
                    open.set(point, !open.contains(point));
                    terrain.follow_edit(open, point);
                    preparation.follow_opening(cell, open.contains(point));
                }
            }
            let rows = |it: &Preparation| Vec::from_iter(it.landmarks.rows.iter().map(|row| row.0));
            let before = rows(&preparation);
            if preparation.repair(&layout).unwrap() {
                check(&layout, &preparation);
                repairs += 1;
            } else {
                assert!(rows(&preparation) == before);
                preparation = Preparation::new(&layout).unwrap();
            }
        }
    }
    assert!(repairs > 300, "{repairs}");
}
