//! Criterion timings of bestfirst alone, for seeing what a change does.

#[path = "../searches/contest.rs"]
mod contest;
#[allow(dead_code)]
#[path = "../searches/everyday.rs"]
mod everyday;

use std::time::Duration;

use bestfirst_benches::race::{Judge, ONE_CALL, REUSED, Race, Table};
use criterion::{Criterion, SamplingMode};

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let mut timings = Timings(criterion.configure_from_args());
    everyday::run(&mut timings);
    timings.0.final_summary();
}

struct Timings(Criterion);

impl Judge for Timings {
    fn wants(&self, table: Table, _: &str) -> bool {
        table == everyday::CORE
    }

    fn judge(&mut self, table: Table, name: &str, mut race: Race<'_>) {
        race.contenders.retain(|one| matches!(one.side, ONE_CALL | REUSED));
        let mut group = self.0.benchmark_group(format!("{}/{name}", table.key));
        group.sampling_mode(SamplingMode::Flat);
        for contender in &mut race.contenders {
            let side = contender.side.to_string();
            group.bench_function(side, |bencher| bencher.iter(&mut contender.run));
        }
    }
}
