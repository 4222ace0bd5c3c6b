//! The version of the library, as opposed to the header's.

use core::ffi::c_char;

/// The version of the linked library, such as "1.2.3", as a static string. RINGMAZE_VERSION is
/// the header's.
#[unsafe(no_mangle)]
pub extern "C" fn ringmaze_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
