//! Grid search for C programs, and an exact drop-in for a ring-queue maze solver.

#![no_std]

// A static library needs a panic handler. Nothing else is taken from `std`.
extern crate std;

#[allow(unsafe_code)]
mod ffi;
pub mod legacy;
pub mod ring;
