//! Lists that grow with an error, not an abort, when memory runs out.

mod prefetch;
mod rows;

pub(crate) use prefetch::prefetch;
pub(crate) use rows::Rows;

use alloc::vec::Vec;

use crate::error::Error;

/// Pushes, with an error and not an abort when memory runs out.
#[inline]
pub(crate) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), Error> {
    // The loop lets the compiler see that `push` has room, and drop its own test.
    while list.len() == list.capacity() {
        grow(list, 1)?;
    }
    list.push(item);
    Ok(())
}

#[inline]
pub(crate) fn try_reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if list.capacity() - list.len() < more { grow(list, more) } else { Ok(()) }
}

/// Collects `len` items, with an error and not an abort when memory runs out.
pub(crate) fn try_collect<T>(len: usize, items: impl Iterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(Error::refused)?;
    list.extend(items);
    Ok(list)
}

/// How much room to add to a full list. A short one doubles, to save copies, and a long one grows
/// slowly, to save memory.
pub(crate) fn growth(len: usize) -> usize {
    match len {
        0..4 => 4,
        4 => 12,
        5..65_536 => len,
        _ => len / 4,
    }
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, at_least: usize) -> Result<(), Error> {
    list.try_reserve_exact(growth(list.len()).max(at_least)).map_err(Error::refused)
}

/// Spares a list that is getting long the copies that would stall a call under a time budget.
///
/// An allocator copies a block of middling size when it grows, and only moves the pages of a huge
/// one. So the list skips the middle; the pages that it does not touch cost nothing.
pub(crate) fn skip_slow_copies<T>(list: &mut Vec<T>) {
    const QUICK_TO_COPY: usize = 1 << 20;
    const HUGE: usize = 33 << 20;
    if size_of_val(&list[..]) > QUICK_TO_COPY {
        // If this much is refused, the list can still grow as it needs to.
        let _ = list.try_reserve_exact((HUGE / size_of::<T>()).saturating_sub(list.len()));
    }
}

/// `vec![item; len]`, with an error and not an abort when memory runs out.
pub(crate) fn try_filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, Error> {
    const TRIAL_MARGIN: usize = 256 << 10;
    if len.saturating_mul(size_of::<T>()) <= TRIAL_MARGIN {
        return try_collect(len, core::iter::repeat_n(item, len));
    }
    // Only `vec!` gets zeroed pages without touching them, so ask first and then let it allocate.
    // The trial is a little larger, since the allocator may pad the second block differently, and
    // `black_box` keeps the compiler from dropping it.
    let mut trial: Vec<T> = Vec::new();
    trial
        .try_reserve_exact(len.saturating_add(TRIAL_MARGIN / size_of::<T>().max(1)))
        .map_err(Error::refused)?;
    drop(core::hint::black_box(trial));
    Ok(alloc::vec![item; len])
}
