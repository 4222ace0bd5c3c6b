//! The Makefile's way to the lean archive: `make-lib FOLDER ARCHIVE [TARGET]`.

mod lean_archive;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let built = match args.as_slice() {
        [folder, archive, target @ ..] => {
            let target = target.first().map(String::as_str);
            lean_archive::build(target, folder.as_ref(), archive.as_ref())
        }
        _ => Err("usage: make-lib FOLDER ARCHIVE [TARGET]".into()),
    };
    if let Err(error) = built {
        eprintln!("cannot build the archive: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
