//! The C boundary: every raw pointer is handled here. The doc comments are the C headers' text.

mod binding;
mod handle;
mod legacy;
mod search;
mod sizing;
mod status;
