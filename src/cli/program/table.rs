//! A global two-dimensional array of integers, which may be the program's maze.

use super::sources::Sources;
use super::symbols::{Kind, Symbol};
use anyhow::Result;
use ringmaze::Cell;
use std::fmt::Write;

#[derive(Clone)]
pub struct Table {
    pub symbol: Symbol,
    /// Rows and columns.
    pub size: (u32, u32),
    /// As in C, without `const`.
    pub cell_type: &'static str,
}

impl Table {
    /// The table of `int` that one of the files declares as `name`. This needs no list of symbols,
    /// so it works for C++ and with any object format.
    pub fn declared(sources: &Sources, name: &str) -> Result<Option<Self>> {
        for unit in 0..sources.files.len() {
            let parts = [name, &format!("{name}[0]"), &format!("{name}[0][0]")];
            if let Some([whole, row, 4]) = sources.sizes(unit, parts)? {
                let symbol = Symbol::declared(name, unit, whole as u64);
                let size = ((whole / row) as u32, (row / 4) as u32);
                return Ok(Some(Self { symbol, size, cell_type: "int" }));
            }
        }
        Ok(None)
    }

    pub fn is_const(&self) -> bool {
        self.symbol.kind == Kind::Constant
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.size.0 as usize * self.size.1 as usize
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (rows, cols) = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// The place of `cell` among [`Self::cells`], if it is inside.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (rows, cols) = self.size;
        (cell.row < rows && cell.col < cols).then(|| (cell.row * cols + cell.col) as usize)
    }

    /// The table's memory, with these values in its cells.
    pub fn encode(&self, values: &[i32]) -> Vec<u8> {
        let values = values.iter();
        match self.symbol.size as usize / self.len() {
            1 => values.map(|&it| it as u8).collect(),
            2 => values.flat_map(|&it| (it as i16).to_ne_bytes()).collect(),
            4 => values.flat_map(|it| it.to_ne_bytes()).collect(),
            _ => values.flat_map(|&it| i64::from(it).to_ne_bytes()).collect(),
        }
    }

    /// The reverse of [`Self::encode`].
    pub fn decode(&self, bytes: &[u8]) -> Vec<i32> {
        fn read<const N: usize>(bytes: &[u8], value: fn([u8; N]) -> i32) -> Vec<i32> {
            bytes.as_chunks().0.iter().copied().map(value).collect()
        }
        match self.symbol.size as usize / self.len() {
            1 => read(bytes, |it| i8::from_ne_bytes(it).into()),
            2 => read(bytes, |it| i16::from_ne_bytes(it).into()),
            4 => read(bytes, i32::from_ne_bytes),
            _ => read(bytes, |it| i64::from_ne_bytes(it) as i32),
        }
    }

    /// A definition with these values, to paste into the program. Rows of characters become
    /// strings.
    pub fn to_c(&self, values: &[i32]) -> String {
        let as_string = |row: &[i32]| -> Option<String> {
            let length = row.iter().rposition(|&cell| cell != 0)? + 1;
            let is_plain = |it: &u8| matches!(it, b' '..=b'~') && !b"\"\\?".contains(it);
            let letter = |&cell: &i32| u8::try_from(cell).ok().filter(is_plain).map(char::from);
            Some(format!("\"{}\"", row[..length].iter().map(letter).collect::<Option<String>>()?))
        };
        let Self { symbol, size: (rows, cols), cell_type } = self;
        let mut text = format!("{cell_type} {}[{rows}][{cols}] = {{\n", symbol.name);
        for row in values.chunks(*cols as usize) {
            let numbers =
                || format!("{{{}}}", Vec::from_iter(row.iter().map(i32::to_string)).join(", "));
            let row =
                as_string(row).filter(|_| cell_type.ends_with("char")).unwrap_or_else(numbers);
            _ = writeln!(text, "    {row},");
        }
        text + "};"
    }
}
