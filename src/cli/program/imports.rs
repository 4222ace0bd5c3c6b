//! Sorts the functions and variables that a program takes from the C library.

/// Printing, exiting and handling plain memory: experiments see all that these do. They cannot see
/// when a buffer is written, so `fflush` is not here. The library never aborts, so `fit` lets the
/// last three pass only in a branch that is shown to be dead.
const OBSERVED: &str = "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf \
    puts fputs putc _IO_putc fputc putchar fwrite stdout stderr exit \
    memcpy memmove memset memcmp strlen strcpy strcat abs \
    abort __assert __assert_fail";
/// The starts of names that the compiler uses by itself.
const COMPILERS_OWN: [&str; 3] = ["__sanitizer_cov_", "__aeabi_", "_GLOBAL_OFFSET_TABLE_"];
/// Further names that bring no value into a program.
const NO_INPUT: &str = "fflush perror fopen freopen fclose setbuf setvbuf setlocale \
    malloc calloc realloc free qsort memchr strcmp strncmp strncpy strchr labs sqrt pow \
    sleep usleep nanosleep system atexit _exit _Exit";

fn is_in(list: &str, import: &str) -> bool {
    list.split(' ').any(|name| name == import)
}

/// Whether a function that uses `import` can still be replaced by the library's.
pub fn is_observed(import: &str) -> bool {
    is_in(OBSERVED, import) || COMPILERS_OWN.iter().any(|start| import.starts_with(start))
}

/// Whether `import` may give the program a value, as `scanf`, `rand` and `time` do. Any name that
/// is not listed may.
pub fn is_input(import: &str) -> bool {
    !is_observed(import) && !is_in(NO_INPUT, import)
}

/// Whether `import` reads text or bytes from a file.
pub fn reads_a_stream(import: &str) -> bool {
    import.contains("scanf") || is_in("fread fgets read", import)
}

/// What the programmer wrote, where the C library has another name for it.
pub fn source_name(import: &str) -> &str {
    match import {
        "__errno_location" => "errno",
        _ => import.trim_start_matches("__isoc99_").trim_start_matches("__isoc23_"),
    }
}
