//! Each kernel by itself, and each choice between kernels.

mod unit;
mod weighted;
