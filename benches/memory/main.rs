//! Peak heap bytes of one call, beside `pathfinding`. It is apart from `searches` because counting
//! slows the allocator.

#[path = "../searches/contest.rs"]
mod contest;
#[allow(dead_code)]
#[path = "../searches/everyday.rs"]
mod everyday;

use bestfirst_benches::race::{Judge, ONE_CALL, PATHFINDING, Race, Side, Table, filter_words};

fn main() {
    println!("\n### Memory\n\n| peak bytes | one call | pathfinding | share |");
    println!("| --- | --- | --- | --- |");
    everyday::run(&mut Peaks { words: filter_words() });
}

struct Peaks {
    words: Vec<String>,
}

impl Judge for Peaks {
    fn wants(&self, table: Table, name: &str) -> bool {
        table == everyday::CORE && table.matches(name, &self.words)
    }

    fn judge(&mut self, _: Table, name: &str, mut race: Race<'_>) {
        let mut peak = |side: Side| {
            let entries = race.contenders.iter_mut().filter(|one| one.side == side);
            let peaks =
                entries.map(|one| allocation_counter::measure(|| _ = (one.run)()).bytes_max);
            peaks.min().expect("every core workload has this side")
        };
        let (ours, theirs) = (peak(ONE_CALL), peak(PATHFINDING));
        println!("| {name} | {ours} | {theirs} | {}% |", (100 * ours).div_ceil(theirs));
    }
}
