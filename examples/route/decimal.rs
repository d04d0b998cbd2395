//! Costs with decimals, held as whole numbers of their last place, so that sums and ties are exact.

use crate::records::Row;
use crate::support::cli;
use crate::support::input::{Fault, quoted};

/// An `i128` has 38 digits.
const MOST_PLACES: u32 = 30;

/// `digits` times ten to the power of minus `places`.
#[derive(Clone, Copy)]
pub struct Decimal {
    pub digits: i128,
    pub places: u32,
    /// The `.` or `,` that it was written with.
    mark: Option<char>,
    is_cut: bool,
}

/// Whether a word is meant as a number, even as one that `parse` refuses.
pub fn is_numeric(word: &str) -> bool {
    let mut chars = word.trim().trim_start_matches(['+', '-', '.', ',']).chars();
    chars.next().is_some_and(|c| c.is_ascii_digit())
        && chars.all(|c| c.is_ascii_digit() || "+-.,eE".contains(c))
}

/// Whether its mark could as well set off thousands, as in `1,234`.
fn may_be_thousands(word: &str) -> bool {
    word.trim().trim_start_matches(['+', '-']).split_once(['.', ',']).is_some_and(
        |(whole, rest)| {
            (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
        },
    )
}

pub fn parse(word: &str) -> Result<Decimal, String> {
    let bad = |cause: &str| format!("the cost {} {cause}", quoted(word));
    let (mantissa, exponent) = word.trim().split_once(['e', 'E']).unwrap_or((word.trim(), "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    if is_numeric(word) && fraction.contains(['.', ',']) {
        return Err(bad("has two marks; write it with no separators of thousands"));
    }
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, whole) = whole.split_at(usize::from(whole.starts_with(['+', '-'])));
    let exponent = exponent.parse::<i16>().ok();
    let exponent = exponent.filter(|_| is_numeric(word) && is_digits(whole) && is_digits(fraction));
    let exponent = exponent.ok_or_else(|| bad("is not a number"))?;

    let fraction = fraction.trim_end_matches('0');
    let places = fraction.len() as i64 - i64::from(exponent);
    let too_long = || bad("has more digits than the limit allows");
    let digits = format!("{sign}0{whole}{fraction}").parse::<i128>().map_err(|_| too_long())?;
    let digits = shifted(digits, u32::try_from(-places).unwrap_or(0)).ok_or_else(too_long)?;
    let places = u32::try_from(places).unwrap_or(0);
    let mark = mantissa.chars().find(|c| matches!(c, '.' | ','));
    // What float arithmetic leaves over, like 5.551115123125783e-17, can have more places than fit.
    let excess = places.saturating_sub(MOST_PLACES);
    let digits = shifted(1, excess).map_or(0, |unit| digits / unit);
    Ok(Decimal { digits, places: places - excess, mark, is_cut: excess > 0 })
}

/// The same number, with this many more places.
pub fn shifted(digits: i128, places: u32) -> Option<i128> {
    digits.checked_mul(10_i128.checked_pow(places)?)
}

/// With a point, and with no zeros at the end of its fraction.
pub fn format(digits: i128, places: u32) -> String {
    if places == 0 {
        return digits.to_string();
    }
    let (size, unit) = (digits.unsigned_abs(), 10_u128.pow(places));
    let sign = if digits < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:0width$}", size / unit, size % unit, width = places as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Makes sure that a `.` or `,` in a cost is a decimal mark.
#[derive(Default)]
pub struct Marks {
    seen: Option<char>,
    /// While every mark so far may set off thousands, the first of them.
    pub doubt: Option<Fault>,
    has_warned: bool,
}

impl Marks {
    pub fn note(&mut self, row: &Row, word: &str, cost: &Decimal) -> Result<(), String> {
        if cost.is_cut && !std::mem::replace(&mut self.has_warned, true) {
            cli::note(&format!("warning: some costs are cut off after {MOST_PLACES} places\n"));
        }
        let Some(mark) = cost.mark else { return Ok(()) };
        let earlier = self.seen.replace(mark);
        let usual = if row.delimiter == ';' { ',' } else { '.' };
        if let Some(seen) = earlier.filter(|&seen| seen != mark) {
            let cause = format!("has a `{mark}` and an earlier one a `{seen}`");
            return Err(format!("the cost {} {cause}; use one, for decimals only", quoted(word)));
        } else if mark == usual || !may_be_thousands(word) {
            self.doubt = None;
        } else if earlier.is_none() {
            let cause = format!("the `{mark}` in the cost {} may mark decimals", quoted(word));
            let advice = format!("write decimals with `{usual}`, and thousands with nothing");
            self.doubt = Some(row.fault(format!("{cause} or thousands; {advice}")));
        }
        Ok(())
    }
}
