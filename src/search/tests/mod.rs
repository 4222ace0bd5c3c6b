//! Each kernel by itself, and each choice between kernels.

mod costs;
mod growth;
#[allow(dead_code)]
#[path = "../../../tests/rules/model.rs"]
mod model;
mod plain;
mod unit;
mod weighted;
