//! Dijkstra, A* and BFS, against `pathfinding`, `petgraph` and the loop written by hand.

mod contest;
mod everyday;
mod hostile;

fn main() {
    bestfirst_benches::report::print(|judge| {
        everyday::run(judge);
        everyday::run_keyless(judge);
        everyday::run_growing(judge);
        hostile::run(judge);
    });
}
