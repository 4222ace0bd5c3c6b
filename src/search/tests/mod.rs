//! Each kernel by itself, and each choice between kernels.

mod plain;
mod unit;
mod weighted;
