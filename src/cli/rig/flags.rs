//! Compiler flags that say nothing of what a program does, by how they start.

use std::ffi::OsStr;

/// These write files about the code itself, which two builds never share. Every build drops them.
const PROFILING: &str = "-pg -coverage --coverage -fprofile -ftest-coverage -fcoverage \
    -fcondition-coverage -fpath-coverage -mfentry -mrecord-mcount -mnop-mcount";

/// These add calls and branches to a function, or take symbols out of the program.
const INSTRUMENTING: &str = "-ftrapv -fexceptions -fnon-call-exceptions -finstrument -fxray \
    -fpatchable -fsanitize -fstack-protector -fstack-check -fsplit-stack -fharden \
    -mindirect-branch -mfunction-return -mretpoline -Wl,--strip";

pub(super) fn only_profiles(flag: &OsStr) -> bool {
    flag == "-p" || starts_with_any(flag, PROFILING)
}

pub(super) fn only_instruments(flag: &OsStr) -> bool {
    flag == "-s" || flag == "-Wl,-s" || starts_with_any(flag, INSTRUMENTING)
}

fn starts_with_any(flag: &OsStr, starts: &str) -> bool {
    starts.split(' ').any(|start| flag.as_encoded_bytes().starts_with(start.as_bytes()))
}
