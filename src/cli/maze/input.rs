//! A file's bytes and lines. They are read afresh for each pass, as the text of a maze can be 25
//! times the size of its cells.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::{mem, slice};
use tempfile::SpooledTempFile;

/// The most bytes in a maze file.
const MAX_FILE: u64 = 1 << 30;
const TOO_LARGE: &str = "the file is larger than the limit of 1 GiB";

pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// Bytes in memory, which move to a temporary file once they are many.
pub fn spool() -> SpooledTempFile {
    SpooledTempFile::new(1 << 20)
}

pub struct InputFile {
    bytes: Box<dyn ReadSeek>,
    /// For text that was taken out of a program, the line that each of its own came from.
    origins: Vec<usize>,
}

impl InputFile {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            return Self::keep(io::stdin());
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "this is a folder");
        ensure!(metadata.len() <= MAX_FILE, TOO_LARGE);
        if metadata.is_file() { Ok(Self::new(file, Vec::new())) } else { Self::keep(file) }
    }

    fn keep(pipe: impl Read) -> Result<Self> {
        let mut copy = SpooledTempFile::new(4 << 20);
        let length = io::copy(&mut pipe.take(MAX_FILE + 1), &mut copy);
        ensure!(length.context("cannot copy it to a temporary file")? <= MAX_FILE, TOO_LARGE);
        Ok(Self::new(copy, Vec::new()))
    }

    pub(super) fn new(bytes: impl ReadSeek + 'static, origins: Vec<usize>) -> Self {
        Self { bytes: Box::new(bytes), origins }
    }

    pub(super) fn len(&mut self) -> Result<usize> {
        Ok(self.bytes.seek(SeekFrom::End(0))?.try_into()?)
    }

    pub(super) fn rewound(&mut self) -> Result<&mut dyn ReadSeek> {
        self.bytes.rewind()?;
        Ok(&mut *self.bytes)
    }

    pub(super) fn head(&mut self, most: usize) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        self.rewound()?.take(most as u64).read_to_end(&mut head)?;
        Ok(head)
    }

    pub(super) fn lines(&mut self) -> Result<LineReader<'_>> {
        let head = self.head(1 << 16)?;
        let is_mac = !head.contains(&b'\n') && head[..head.len().min(65_000)].contains(&b'\r');
        self.bytes.rewind()?;
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
        let reader =
            BufReader::with_capacity(1 << 16, Box::new(builder.build(&mut self.bytes)) as _);
        let newline = if is_mac { b'\r' } else { b'\n' };
        Ok(LineReader { reader, newline, origins: self.origins.iter(), line: Line::default() })
    }
}

#[derive(Clone, Default)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// Lends one line after another, as UTF-8 and without its ending.
pub struct LineReader<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    newline: u8,
    origins: slice::Iter<'a, usize>,
    pub line: Line,
}

impl LineReader<'_> {
    /// Unlike with `BufRead::read_until`, a line that memory cannot hold is an error and no abort.
    pub fn next(&mut self) -> Result<Option<&mut Line>> {
        let number = self.origins.next().copied().unwrap_or(self.line.number + 1);
        let mut bytes = mem::take(&mut self.line.text).into_bytes();
        bytes.clear();
        while bytes.last() != Some(&self.newline) {
            let chunk = self.reader.fill_buf()?;
            let end = memchr::memchr2(self.newline, 0, chunk);
            let length = end.map_or(chunk.len(), |end| end + 1);
            if length == 0 {
                break;
            } else if chunk[length - 1] == 0 {
                bail!(
                    "line {number}: a zero byte: this is not text, a picture or a .maz, or it is \
                     UTF-16 with no byte-order mark"
                );
            } else if bytes.try_reserve(length).is_err() {
                bail!("line {number}: there is not enough memory for so long a line");
            }
            bytes.extend_from_slice(&chunk[..length]);
            self.reader.consume(length);
        }
        let has_line = !bytes.is_empty();
        // DOS ends a file with 0x1A.
        while bytes.pop_if(|byte| matches!(byte, b'\r' | b'\n' | 0x1A)).is_some() {}
        self.line = Line { number, text: String::from_utf8(bytes)? };
        Ok(has_line.then_some(&mut self.line))
    }
}
