//! Three ways to trade the shortest solution for time. The board must be solvable.

use std::time::{Duration, Instant};

use bestfirst::{Budget, Edges, Error, Search, beam, weighted_astar};

use super::model::{Board, Estimate, SOLVED, Slide, Slides};

/// How many boards of each level the beam keeps.
const WIDTH: usize = 10_000;
/// How long the anytime search looks for better solutions.
const PATIENCE: Duration = Duration::from_millis(700);

fn slides(board: &Board, out: &mut Edges<'_, Board, u32, Slide>) {
    out.extend(board.slides().map(|(next, slide)| (next, 1, slide)));
}

fn is_solved(&board: &Board) -> bool {
    board == SOLVED
}

/// Twice the estimate gives a solution that is at most twice as long as the best.
pub fn by_weighted_astar(board: Board) -> Result<Option<Slides>, Error> {
    let estimate = Estimate::new();
    weighted_astar(board, slides, |&board| 2 * estimate.of(board), is_solved)
}

/// It promises nothing, and mostly finds the best.
pub fn by_beam(board: Board) -> Result<Option<Slides>, Error> {
    let estimate = Estimate::new();
    beam(board, slides, |&board| estimate.of(board), is_solved, WIDTH)
}

/// The best solution when the time is up, and whether it is proven the best of all.
pub fn by_anytime_astar(board: Board) -> Result<(Option<Slides>, bool), Error> {
    let (started, estimate) = (Instant::now(), Estimate::new());
    let mut search = Search::new();
    // Each `next` comes back after this long, with a better solution or without.
    search.set_budget(Budget::new().time(Duration::from_millis(10)));
    let lower_bound = |&board: &Board| estimate.of(board);
    let greedy = |board: &Board| 2 * lower_bound(board);

    let mut best = None;
    for next in search.anytime_astar([(board, 0)], slides, lower_bound, greedy, is_solved) {
        match next {
            Ok(better) => best = Some(better),
            Err(Error::BudgetExhausted) => {}
            Err(error) => return Err(error),
        }
        if best.is_some() && started.elapsed() > PATIENCE {
            return Ok((best, false));
        }
    }
    Ok((best, true))
}
