//! What a function may take from outside its program, if the library is to stand in for it.

use super::parts::Parts;
use super::refusal::refuse;
use super::symbols::{Kind, Symbols};
use anyhow::Result;

/// Printing, exiting and handling plain memory. Leading underscores do not count.
const HARMLESS: &str = "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf \
    puts fputs putc fputc putchar fwrite fflush stdout stderr \
    memcpy memmove memset memcmp strlen strcpy strcat abs \
    abort assert assert_fail ringmaze_exit GLOBAL_OFFSET_TABLE_";
/// The starts of names that the compiler calls by itself.
const COMPILERS_OWN: [&str; 2] = ["sanitizer_cov_", "aeabi_"];

fn is_harmless(import: &str) -> bool {
    let import = import.trim_start_matches('_');
    HARMLESS.split(' ').any(|name| name == import)
        || COMPILERS_OWN.iter().any(|start| import.starts_with(start))
}

/// Comes before any call, so that no function gets to read input or run a command.
pub fn check(symbols: &Symbols, parts: &Parts) -> Result<()> {
    for (role, function) in parts.functions() {
        let (name, reach) = (&function.name, symbols.reach([function]));
        if function.is_static {
            refuse!(role =>
                "`{name}` is static, so the library cannot replace it: remove that keyword"
            );
        } else if let Some(import) = reach.imports().find(|name| !is_harmless(name)) {
            let import = import.trim_start_matches("__isoc99_");
            refuse!(role => "`{name}` uses `{import}`, and the library's would not");
        } else if let Some(variable) = reach.symbols(Kind::ThreadLocal).first() {
            refuse!(role =>
                "`{name}` uses `{}`, and the library's would not",
                variable.source_name()
            );
        }
    }
    Ok(())
}
