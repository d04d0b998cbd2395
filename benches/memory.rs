//! Peak heap bytes of one call, beside `pathfinding`. It is apart from `peers` because counting
//! slows the allocator.

mod workloads;

use workloads::race::{Judge, Race, Side, Table};

fn main() {
    println!("\n### Memory\n\n| peak bytes | one call | pathfinding | share |");
    println!("| --- | --- | --- | --- |");
    workloads::run_all(&mut Peaks { words: workloads::filter_words() });
}

struct Peaks {
    words: Vec<String>,
}

impl Judge for Peaks {
    fn wants(&self, table: Table, name: &str) -> bool {
        table == workloads::core::CORE && table.matches(name, &self.words)
    }

    fn judge(&mut self, _: Table, name: &str, mut race: Race<'_>) {
        let mut peak = |side: Side| {
            let entries = race.contenders.iter_mut().filter(|one| one.side == side);
            let peaks =
                entries.map(|one| allocation_counter::measure(|| _ = (one.run)()).bytes_max);
            peaks.min().expect("every core workload has this side")
        };
        let (ours, theirs) = (peak(Side::OneCall), peak(Side::Pathfinding));
        println!("| {name} | {ours} | {theirs} | {}% |", (100 * ours).div_ceil(theirs));
    }
}
