//! Builds the archive for the Makefile: `make-lib FOLDER ARCHIVE [TARGET]`.

mod archive;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let built = match args.as_slice() {
        [folder, archive, target @ ..] => {
            archive::build(target.first().map(String::as_str), folder.as_ref(), archive.as_ref())
        }
        _ => Err("usage: make-lib FOLDER ARCHIVE [TARGET]".into()),
    };
    match built {
        Ok(None) => {}
        Ok(Some(warning)) => eprintln!("warning: {warning}"),
        Err(error) => {
            eprintln!("cannot build the archive: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
