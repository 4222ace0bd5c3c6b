//! A file's lines. They are read afresh for each pass, as the text of a maze can be 25 times the
//! size of its cells.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::iter;
use std::path::Path;
use tempfile::SpooledTempFile;

/// The most bytes in a maze file.
const MAX_FILE: u64 = 1 << 30;
const TOO_LARGE: &str = "the file is larger than the limit of 1 GiB";

/// Bytes that can be read more than once.
pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

/// Opens `file`, or standard input for `-`.
pub fn open(file: &Path) -> Result<Box<dyn Source>> {
    if file == "-" {
        return keep(io::stdin());
    }
    let file = File::open(file)?;
    let metadata = file.metadata()?;
    ensure!(!metadata.is_dir(), "this is a folder");
    ensure!(metadata.len() <= MAX_FILE, TOO_LARGE);
    if metadata.is_file() { Ok(Box::new(file)) } else { keep(file) }
}

fn keep(pipe: impl Read) -> Result<Box<dyn Source>> {
    let mut copy = spool();
    let length = io::copy(&mut pipe.take(MAX_FILE + 1), &mut copy);
    ensure!(length.context("cannot copy it to a temporary file")? <= MAX_FILE, TOO_LARGE);
    Ok(Box::new(copy))
}

/// Bytes in memory, which move to a temporary file once they are many.
pub fn spool() -> SpooledTempFile {
    SpooledTempFile::new(4 << 20)
}

#[derive(Clone, Default)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

pub struct Text {
    source: Box<dyn Source>,
    newline: u8,
    /// For text that was taken out of a file, the line that each of its own came from.
    origins: Vec<usize>,
}

impl Text {
    pub fn new(source: Box<dyn Source>) -> Result<Self> {
        let mut text = Self::excerpt(source, Vec::new());
        if !text.has_any(b"\n")? {
            text.newline = b'\r';
        }
        Ok(text)
    }

    pub fn excerpt(source: Box<dyn Source>, origins: Vec<usize>) -> Self {
        Self { source, newline: b'\n', origins }
    }

    /// Whether one of these ASCII characters is anywhere in the text.
    pub fn has_any(&mut self, wanted: &[u8]) -> Result<bool> {
        let mut reader = decode(&mut self.source)?;
        loop {
            let chunk = reader.fill_buf()?;
            let length = chunk.len();
            if length == 0 || wanted.iter().any(|&byte| memchr::memchr(byte, chunk).is_some()) {
                return Ok(length > 0);
            }
            reader.consume(length);
        }
    }

    pub fn lines(&mut self) -> Result<impl Iterator<Item = Result<Line>>> {
        let (mut reader, newline) = (decode(&mut self.source)?, self.newline);
        let mut numbers = self.origins.iter().copied().chain(1..);
        Ok(iter::from_fn(move || {
            let number = numbers.next()?;
            let text = read_text(&mut reader, newline).with_context(|| format!("line {number}"));
            Some(text.transpose()?.map(|text| Line { number, text }))
        }))
    }

    /// Whether every line passes `test`. Quicker than [`Self::lines`], as each is only lent.
    pub fn all_lines(&mut self, mut test: impl FnMut(&[u8]) -> Result<bool>) -> Result<bool> {
        let (mut reader, mut line) = (decode(&mut self.source)?, Vec::new());
        while read_line(&mut reader, self.newline, &mut line)? {
            if !test(&line)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// As UTF-8, from the start.
fn decode(source: &mut Box<dyn Source>) -> Result<impl BufRead> {
    source.rewind()?;
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    Ok(BufReader::with_capacity(1 << 16, builder.build(source)))
}

/// Replaces `line` by the next, without its ending, and says whether there was one. Unlike with
/// `BufRead::read_until`, a line that memory cannot hold is an error and no abort.
fn read_line(reader: &mut impl BufRead, newline: u8, line: &mut Vec<u8>) -> Result<bool> {
    line.clear();
    while line.last() != Some(&newline) {
        let chunk = reader.fill_buf()?;
        let length = memchr::memchr(newline, chunk).map_or(chunk.len(), |end| end + 1);
        if length == 0 {
            break;
        }
        if line.try_reserve(length).is_err() {
            bail!("there is not enough memory for a line of more than {} bytes", line.len());
        }
        line.extend_from_slice(&chunk[..length]);
        reader.consume(length);
    }
    let has_line = !line.is_empty();
    while line.pop_if(|byte| matches!(byte, b'\r' | b'\n')).is_some() {}
    Ok(has_line)
}

fn read_text(reader: &mut impl BufRead, newline: u8) -> Result<Option<String>> {
    let mut line = Vec::new();
    let has_line = read_line(reader, newline, &mut line)?;
    ensure!(
        memchr::memchr(0, &line).is_none(),
        "a zero byte: this is not text, PNG or PNM, or it is UTF-16 with no byte-order mark"
    );
    Ok(has_line.then_some(String::from_utf8(line)?))
}

/// Blanks out C comments, a line at a time.
#[derive(Default)]
pub struct Comments {
    /// The line of a `/*` that is not yet closed.
    pub open: Option<usize>,
}

impl Comments {
    /// Whether the line had a comment.
    pub fn blank(&mut self, Line { number, text }: &mut Line) -> bool {
        let (mut at, mut found) = (0, false);
        loop {
            let mut inside = at;
            if self.open.is_none() {
                let mut slashes = text[at..].match_indices('/').map(|(slash, _)| at + slash);
                let is_start = |&at: &usize| text[at + 1..].starts_with(['/', '*']);
                let Some(start) = slashes.find(is_start) else { return found };
                if text[start..].starts_with("//") {
                    text.truncate(start);
                    return true;
                }
                (at, inside, self.open) = (start, start + 2, Some(*number));
            }
            let Some(end) = text[inside..].find("*/").map(|end| inside + end + 2) else {
                text.truncate(at);
                return true;
            };
            text.replace_range(at..end, &" ".repeat(end - at));
            (at, found, self.open) = (end, true, None);
        }
    }
}
