use super::model::{Cell, Forest};
use crate::support::input::{self, Fault};

const LONGEST_SIDE: u64 = 1_000;

pub fn forest(text: &str) -> Result<Forest, Fault> {
    let mut words = input::words(text);
    let mut side = |name: &str| {
        let (line, word) = words.next().ok_or(format!("the input ends before {name}"))?;
        let side = input::number(word, name, 1..=LONGEST_SIDE);
        side.map(|side| side as u32).map_err(|message| Fault::on_line(line, message))
    };
    let (height, width) = (side("the number of rows")?, side("the number of columns")?);

    let mut words = words.peekable();
    let (mut start, mut flower): (Option<Cell>, Option<Cell>) = (None, None);
    let mut garbage: Vec<bool> = Vec::new();
    for y in 0..height {
        let Some(&(line, _)) = words.peek() else {
            let message = format!("the input ends after {y} of its {height} rows");
            return Err(Fault::on_line(text.trim_end().lines().count(), message));
        };
        let fault = |message: String| Fault::on_line(line, format!("row {} has {message}", y + 1));
        let row = std::iter::from_fn(|| words.next_if(|&(on, _)| on == line));
        let mut x = 0;
        for symbol in row.flat_map(|(_, word)| word.chars()) {
            match symbol.to_ascii_lowercase() {
                's' if start.replace((x, y)).is_some() => {
                    return Err(fault("a second start S".into()));
                }
                'f' if flower.replace((x, y)).is_some() => {
                    return Err(fault("a second flower F".into()));
                }
                known @ ('s' | 'f' | 'g' | '.') => garbage.push(known == 'g'),
                _ => return Err(fault(format!("the cell {symbol:?}; a cell is one of S F g ."))),
            }
            x += 1;
        }
        if x != width {
            return Err(fault(format!("{x} cells, but the header says {width}")));
        }
    }
    if let Some((line, _)) = words.next() {
        return Err(Fault::on_line(
            line,
            format!("there are more rows than the header's {height}"),
        ));
    }
    let start = start.ok_or("the forest has no start S".to_owned())?;
    let flower = flower.ok_or("the forest has no flower F".to_owned())?;
    Ok(Forest::new(width, height, start, flower, |(x, y)| garbage[(y * width + x) as usize]))
}
