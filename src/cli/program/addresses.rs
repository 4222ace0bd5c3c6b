//! Gives our own C the addresses of a program's variables and functions, static ones included.
//!
//! Each address is taken at the end of the file that defines the symbol, where it is in scope. Our
//! C sees them all as the array `regions`.

use super::symbols::Symbol;
use std::fmt::Write;

const REGION: &str =
    "struct ringmaze_region { void *ringmaze_start; __SIZE_TYPE__ ringmaze_size; };\n";

#[derive(Clone)]
pub struct Addresses(pub Vec<Symbol>);

impl Addresses {
    /// The place of `symbol` in `regions`, or -1 for none. If it is listed twice, the later place.
    pub fn index(&self, symbol: Option<&Symbol>) -> i32 {
        self.0.iter().rposition(|listed| Some(listed) == symbol).map_or(-1, |index| index as i32)
    }

    /// C for the end of the program's file numbered `unit`.
    pub fn definitions(&self, unit: usize) -> String {
        let mut text = REGION.to_owned();
        for (index, symbol) in self.0.iter().enumerate().filter(|(_, it)| it.unit() == unit) {
            let mut name = symbol.name.clone();
            if symbol.is_block_scoped() {
                let size = symbol.size;
                _ = writeln!(
                    text,
                    "extern char ringmaze_local_{index}[{size}] __asm__(\"{name}\");"
                );
                name = format!("ringmaze_local_{index}");
            }
            // In C++, a `const` that was not first declared `extern` would be static.
            let region = format!("const struct ringmaze_region ringmaze_region_{index}");
            _ = writeln!(
                text,
                "extern {region};\n{region} = {{ (void *)&{name}, sizeof {name} }};"
            );
        }
        text
    }

    /// C for the start of our own file.
    pub fn declarations(&self) -> String {
        let (mut text, mut list) = (String::new(), String::new());
        for index in 0..self.0.len() {
            _ = writeln!(text, "extern const struct region ringmaze_region_{index};");
            _ = write!(list, "&ringmaze_region_{index}, ");
        }
        format!(
            "struct region {{ char *start; __SIZE_TYPE__ size; }};\n{text}\
             static const struct region *const regions[] = {{ {list}0 }};\n"
        )
    }
}
