//! Criterion timings of bestfirst alone, for seeing what a change does.

mod workloads;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use workloads::race::{Judge, Race, Side, Table};

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2_000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let mut timings = Timings(criterion.configure_from_args());
    workloads::run_all(&mut timings);
    timings.0.final_summary();
}

struct Timings(Criterion);

impl Judge for Timings {
    fn wants(&self, table: Table, _: &str) -> bool {
        table.is_timed_alone
    }

    fn judge(&mut self, table: Table, name: &str, mut race: Race<'_>) {
        race.contenders.retain(|one| matches!(one.side, Side::OneCall | Side::Reused));
        let mut group = self.0.benchmark_group(format!("{}/{name}", table.key));
        group.sampling_mode(SamplingMode::Flat);
        for contender in &mut race.contenders {
            let side = contender.side.to_string();
            group.bench_function(side, |bencher| bencher.iter(&mut contender.run));
        }
    }
}
