//! JSON values between white space or commas, as they are pasted from a problem's page.

use std::ops::RangeInclusive;

use serde_core::de::IgnoredAny;
use serde_json::value::RawValue;

use super::input::{self, Fault};

/// A value that is still text, and so knows its line.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    input: &'a str,
    text: &'a str,
}

/// Splits the input into exactly the values that `names` lists.
pub fn values<'a, const N: usize>(
    input: &'a str,
    names: [&str; N],
) -> Result<[Value<'a>; N], Fault> {
    let form = names.join(" ");
    let mut values = [Value { input, text: input }; N];
    let mut rest = Value { input, text: input.trim_start_matches(input::is_separator) };
    for (value, name) in values.iter_mut().zip(names) {
        let mut stream = serde_json::Deserializer::from_str(rest.text).into_iter::<&RawValue>();
        value.text = match stream.next() {
            Some(Ok(raw)) => raw.get(),
            Some(Err(error)) => return Err(rest.not_json(name, &error)),
            None => {
                return Err(format!("the input ends before `{name}`; its form is `{form}`").into());
            }
        };
        rest.text = rest.text[stream.byte_offset()..].trim_start_matches(input::is_separator);
    }
    if !rest.text.is_empty() {
        return Err(rest.fault(format!("{} is left over after `{form}`", input::quoted(rest.text))));
    }
    Ok(values)
}

impl<'a> Value<'a> {
    pub fn number(self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        input::number(self.text, name, range).map_err(|message| self.fault(message))
    }

    /// The items of a list whose length is in `lengths`.
    pub fn list(self, name: &str, lengths: RangeInclusive<usize>) -> Result<Vec<Self>, Fault> {
        let not_a_list = |_| {
            self.fault(format!("{name} is {}, but it must be a list", input::quoted(self.text)))
        };
        // Counting first allocates nothing.
        let len = serde_json::from_str::<Vec<IgnoredAny>>(self.text).map_err(not_a_list)?.len();
        if !lengths.contains(&len) {
            let (least, most) = lengths.into_inner();
            let wanted =
                if least == most { most.to_string() } else { format!("{least} to {most}") };
            return Err(self.fault(format!("{name} has {len} items, but it must have {wanted}")));
        }
        let items: Vec<&'a RawValue> = serde_json::from_str(self.text).map_err(not_a_list)?;
        Ok(items.into_iter().map(|item| Self { text: item.get(), ..self }).collect())
    }

    pub fn fault(self, message: String) -> Fault {
        Fault::on_line(self.line(), message)
    }

    fn line(self) -> usize {
        let offset = self.text.as_ptr().addr() - self.input.as_ptr().addr();
        1 + self.input[..offset].matches('\n').count()
    }

    fn not_json(self, name: &str, error: &serde_json::Error) -> Fault {
        if error.is_eof() {
            let last_line = self.input.trim_end().lines().count();
            return Fault::on_line(last_line, format!("the input is cut off inside `{name}`"));
        }
        // The parser's own position counts from the start of this value.
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        let line = self.line() + error.line().saturating_sub(1);
        Fault::on_line(line, format!("`{name}` is not JSON: {cause}"))
    }
}
