//! One call against `pathfinding`, on many kinds of state.

use bestfirst_benches::problems::puzzles::lock;
use bestfirst_benches::race::{ONE_CALL, PATHFINDING, Table, hold};
use bestfirst_benches::{report, sides};

const SHAPES: Table = Table::new("shapes", "Kinds of state", &[(ONE_CALL, PATHFINDING)]);

fn main() {
    report::print(|judge| hold(judge, (SHAPES, "String"), || lock(3), |all| sides::bfs(all)));
}
