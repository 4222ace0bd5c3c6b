//! Shows a maze and its path: as text for a terminal, or as a PNG.

pub mod drawing;
pub mod fences;
pub mod image_file;
pub mod picture;
