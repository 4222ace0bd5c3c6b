//! What a function may take from outside its program, if the library is to stand in for it.

use super::parts::Parts;
use super::refusal::refuse;
use super::symbols::{Kind, Symbols};
use anyhow::Result;

/// Printing, exiting and handling plain memory: experiments see all that these do. They cannot see
/// when a buffer is written, so `fflush` is not here. The library never aborts, so the last three
/// pass only in a branch that is shown to be dead.
const OBSERVED: &str = "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf \
    puts fputs putc _IO_putc fputc putchar fwrite stdout stderr exit \
    memcpy memmove memset memcmp strlen strcpy strcat abs \
    abort __assert __assert_fail";
/// The starts of names that the compiler uses by itself.
const COMPILERS_OWN: [&str; 3] = ["__sanitizer_cov_", "__aeabi_", "_GLOBAL_OFFSET_TABLE_"];

fn is_observed(import: &str) -> bool {
    OBSERVED.split(' ').any(|name| name == import)
        || COMPILERS_OWN.iter().any(|start| import.starts_with(start))
}

/// Comes before any call, so that no function gets to read input or run a command.
pub fn check(symbols: &Symbols, parts: &Parts) -> Result<()> {
    for (role, function) in parts.functions() {
        let (name, reach) = (&function.name, symbols.reach([function]));
        let import = reach.imports().find(|name| !is_observed(name)).map(source_name);
        let thread_local = reach.symbols(Kind::ThreadLocal).first().map(|it| it.source_name());
        if function.is_static {
            refuse!(role =>
                "`{name}` is static, so the library cannot replace it"; "remove that keyword"
            );
        } else if let Some(used) = thread_local.or(import) {
            refuse!(role =>
                "`{name}` uses `{used}`, and the library's would not"; "move that to its callers"
            );
        }
    }
    Ok(())
}

fn source_name(import: &str) -> &str {
    match import {
        "__errno_location" => "errno",
        _ => import.trim_start_matches("__isoc99_").trim_start_matches("__isoc23_"),
    }
}
