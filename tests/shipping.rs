//! What a user receives: the committed headers, and the library that the command carries.

mod common;
use common::*;
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

#[test]
fn committed_headers_are_current() {
    for name in ["ringmaze.h", "ringmaze_bind.h", "ringmaze_dialect.h", "ringmaze_legacy.h"] {
        let generated =
            fs::read_to_string(Path::new(env!("OUT_DIR")).join("include").join(name)).unwrap();
        let committed = Path::new("include").join(name);
        if env::var_os("RINGMAZE_REFRESH").is_some() {
            fs::write(&committed, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(committed).unwrap() == generated,
            "{name} is stale; run: RINGMAZE_REFRESH=1 cargo test --test shipping headers"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_harness_fails_if_its_output_cannot_be_written() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_ringmaze")).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
}

fn library(folder: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_ringmaze")).arg("library").arg(folder).output().unwrap()
}

fn assert_refused(folder: &Path, culprit: &str) {
    let output = library(folder);
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{errors}");
    assert!(errors.contains(culprit) && errors.contains("nothing was written"), "{errors}");
}

#[test]
fn library_writes_every_header_and_an_archive_that_leaves_libm_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/and deep");
    for _ in 0..2 {
        assert!(library(&folder).status.success());
    }
    for header in fs::read_dir("include").unwrap() {
        let header = header.unwrap().path();
        assert_eq!(fs::read(folder.join(&header)).unwrap(), fs::read(&header).unwrap());
    }
    let archive = folder.join("lib/libringmaze.a");
    assert!(fs::metadata(&archive).unwrap().len() < 2_000_000);

    let program = scratch.path().join("program.exe");
    let mut cc = compiler();
    cc.args(STRICT).arg("-I").arg(folder.join("include")).arg("c_tests/consumer/libm.c");
    stdout(cc.arg(archive).args(["-lm", "-o"]).arg(&program));
    assert_eq!(stdout(&mut Command::new(program)), "ok\n");
}

#[test]
fn library_replaces_no_file_that_it_did_not_write() {
    for name in ["lib/libringmaze.a", "include/ringmaze_legacy.h", "lib/.ringmaze-written"] {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, file) = (scratch.path(), scratch.path().join(name));
        fs::create_dir(file.parent().unwrap()).unwrap();
        fs::write(&file, "mine").unwrap();
        assert_refused(folder, name);
        assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
        assert!(!folder.join("include/ringmaze.h").exists());

        // Nor one of its own that has been edited.
        fs::remove_file(&file).unwrap();
        assert!(library(folder).status.success());
        fs::write(&file, "edited").unwrap();
        assert_refused(folder, name);
        assert_eq!(fs::read_to_string(&file).unwrap(), "edited");
    }
}

#[cfg(unix)]
#[test]
fn library_writes_through_no_link() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::create_dir(folder.join("lib")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", folder.join("lib/libringmaze.a")).unwrap();
    assert_refused(folder, "libringmaze.a");
    assert!(folder.join("lib/libringmaze.a").is_symlink() && !folder.join("elsewhere").exists());
}

#[test]
fn library_replaces_what_an_earlier_release_wrote() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::create_dir(folder.join("lib")).unwrap();
    // CRC-32's own check value.
    fs::write(folder.join("lib/libringmaze.a"), "123456789").unwrap();
    let record =
        "Written by `ringmaze library`: CRC-32, size and name\ncbf43926 9 lib/libringmaze.a\n";
    fs::write(folder.join("lib/.ringmaze-written"), record).unwrap();
    assert!(library(folder).status.success());
    assert!(fs::read(folder.join("lib/libringmaze.a")).unwrap().starts_with(b"!<arch>"));
}

/// `compare`, started as a shell would after `setup`, by a copy of the command that stands alone.
#[cfg(unix)]
fn compare_after(setup: &str, folder: &Path, source: &str) -> Command {
    fs::write(folder.join("maze.c"), source).unwrap();
    let script = format!("cp \"$0\" . && {setup} && exec ./ringmaze compare maze.c --mazes 2");
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_ringmaze")]);
    shell.current_dir(folder).env_remove("RINGMAZE_ARCHIVE");
    shell
}

#[cfg(unix)]
#[test]
fn the_command_needs_no_file_beside_it_nor_a_signal_at_its_default() {
    let folder = tempfile::tempdir().unwrap();
    let said = stdout(&mut compare_after("trap '' CHLD", folder.path(), &harness()));
    assert!(said.contains("identical"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_hangup_stops_a_run_unless_it_is_ignored() {
    let hangs_up = format!(
        "#include <signal.h>\n#include <stdlib.h>\n\
         __attribute__((constructor)) static void hang_up(void)\n\
         {{ kill(atoi(getenv(\"COMMAND_ID\")), SIGHUP); }}\n{}",
        harness()
    );
    let status = |setup: &str| {
        let (folder, setup) =
            (tempfile::tempdir().unwrap(), format!("export COMMAND_ID=$$; {setup}"));
        compare_after(&setup, folder.path(), &hangs_up).output().unwrap().status.code()
    };
    assert_eq!(status("trap '' HUP"), Some(0));
    // Under `nohup cargo test`, no shell can undo the ignoring.
    let is_ignored = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    assert_eq!(status("true"), Some(if is_ignored { 0 } else { 130 }));
}

#[cfg(target_os = "linux")]
#[test]
fn the_readme_shows_what_check_and_compare_print() {
    let readme = fs::read_to_string("README.md").unwrap().replace("\r\n", "\n");
    for args in [&["check"][..], &["compare", "--mazes", "300"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringmaze"));
        let said = command.args(args).arg("c_tests/maze.c").output().unwrap().stdout;
        let said = String::from_utf8(said).unwrap();
        assert!(readme.contains(&format!("\n{said}```")) && !said.is_empty(), "{said}");
    }
}
