//! The system's allocator, under the control of the current thread.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// How many more requests are granted before one is refused.
    static UNTIL_REFUSAL: Cell<Option<usize>> = const { Cell::new(None) };
    static LARGEST_GROWN: Cell<usize> = const { Cell::new(0) };
}

struct Controlled;

#[global_allocator]
static ALLOCATOR: Controlled = Controlled;

fn is_refused() -> bool {
    UNTIL_REFUSAL.replace(UNTIL_REFUSAL.get().and_then(|left| left.checked_sub(1))) == Some(0)
}

// SAFETY: every request is passed on unchanged, or refused with a null pointer.
unsafe impl GlobalAlloc for Controlled {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_refused() { std::ptr::null_mut() } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size > layout.size() {
            LARGEST_GROWN.set(LARGEST_GROWN.get().max(layout.size()));
        }
        if is_refused() {
            std::ptr::null_mut()
        } else {
            unsafe { System.realloc(block, layout, size) }
        }
    }
}

/// Refuses request number `turn` of `work`, from 0. Also says whether there was such a request.
pub fn refusing<T>(turn: usize, work: impl FnOnce() -> T) -> (T, bool) {
    UNTIL_REFUSAL.set(Some(turn));
    let outcome = work();
    (outcome, UNTIL_REFUSAL.take().is_none())
}

/// The bytes of the largest block that `work` grows, which an allocator may have to copy.
#[cfg(feature = "std")]
pub fn largest_grown(work: impl FnOnce()) -> usize {
    LARGEST_GROWN.set(0);
    work();
    LARGEST_GROWN.get()
}
