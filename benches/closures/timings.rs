//! Criterion timings of bestfirst alone, for comparing one version with the last.

use std::time::Duration;

use bestfirst_benches::problems::maps::{Tiles, crossings};
use bestfirst_benches::problems::roads::road_like;
use bestfirst_benches::race::{ONE_CALL, REUSED, Race};
use bestfirst_benches::sides::{dense_astar, dense_bfs, dense_dijkstra};
use criterion::{Criterion, SamplingMode};

pub fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let mut time = |name: &str, race: Race<'_>| {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for mut one in race.contenders {
            if [ONE_CALL, REUSED].contains(&one.side) {
                group.bench_function(one.side.0, |bencher| bencher.iter(&mut one.run));
            }
        }
    };
    for (size, side, count) in [("small", 12, 200), ("large", 300, 2)] {
        time(&format!("dijkstra/{size}"), dense_dijkstra(&road_like(side).random_drives(count)));
        time(&format!("astar/{size}"), dense_astar(&Tiles::scattered(side, 0).trips(count)));
        time(&format!("bfs/{size}"), dense_bfs(&crossings(side, count as u64)));
    }
    criterion.final_summary();
}
