//! Times the contenders of one race, in turns, and checks that their answers agree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::race::{Contender, Side};

/// How long a race lasts.
pub struct Pace {
    fewest_rounds: usize,
    most_rounds: usize,
    /// A race stops after this long, once it has had its fewest rounds.
    longest_race: Duration,
    shortest_turn: Duration,
}

impl Pace {
    /// `BESTFIRST_QUICK` asks for a quicker and rougher run.
    pub fn from_environment() -> Self {
        let (fewest_rounds, race_ms, turn_ms) = match std::env::var_os("BESTFIRST_QUICK") {
            Some(_) => (2, 150, 2),
            None => (3, 1_000, 10),
        };
        Self {
            fewest_rounds,
            most_rounds: 9,
            longest_race: Duration::from_millis(race_ms),
            shortest_turn: Duration::from_millis(turn_ms),
        }
    }
}

/// An entry that takes this many times as long as another of its side has no chance to count.
const OUTCLASSED: f64 = 1.2;

/// The least time so far of each entry.
pub struct Times(Vec<(Side, Duration)>);

impl Times {
    /// The time of the side's best entry.
    pub fn of(&self, side: Side) -> Option<Duration> {
        self.0.iter().filter(|entry| entry.0 == side).map(|entry| entry.1).min()
    }

    fn is_outclassed(&self, entry: usize) -> bool {
        let (side, time) = self.0[entry];
        self.of(side).is_some_and(|best| time.div_duration_f64(best) > OUTCLASSED)
    }
}

/// Each contender's fastest turn counts, since a cold cache or a busy machine only ever adds time.
pub fn time(name: &str, contenders: &mut [Contender<'_>], pace: &Pace) -> Times {
    let mut times = Times(contenders.iter().map(|one| (one.side, Duration::MAX)).collect());
    let mut first_answer = None;
    let start = Instant::now();
    for round in 1..=pace.most_rounds {
        for (entry, contender) in contenders.iter_mut().enumerate() {
            if round >= pace.fewest_rounds && times.is_outclassed(entry) {
                continue;
            }
            let (time, answer) = take_turn(contender, pace.shortest_turn);
            times.0[entry].1 = times.0[entry].1.min(time);
            let (first, expected) = *first_answer.get_or_insert((contender.side, answer));
            assert_eq!(answer, expected, "{name}: `{}` and `{first}` disagree", contender.side);
        }
        if round >= pace.fewest_rounds && start.elapsed() > pace.longest_race {
            break;
        }
    }
    times
}

fn take_turn(contender: &mut Contender<'_>, shortest: Duration) -> (Duration, u64) {
    let (start, mut runs, mut answer) = (Instant::now(), 0, 0);
    while runs == 0 || start.elapsed() < shortest {
        answer = black_box((contender.run)());
        runs += 1;
    }
    (start.elapsed() / runs, answer)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::{BY_HAND, ONE_CALL, Race};

    #[test]
    #[should_panic(expected = "`by hand` and `one call` disagree")]
    fn a_wrong_answer_stops_the_race() {
        let mut race =
            Race::new(1).enter(ONE_CALL, &[()], |_| Some(1)).enter(BY_HAND, &[()], |_| None);
        time("race", &mut race.contenders, &Pace::from_environment());
    }
}
