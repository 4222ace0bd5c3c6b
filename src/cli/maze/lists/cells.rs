//! Parses the one array that is the maze. Whatever is not a cell or a row is an error.

use super::arrays::{Array, Form, is_row};
use super::expression::{NotConstant, Value};
use super::names::Names;
use super::tokens::{Class, Tokens};
use crate::maze::grid::{Format, SymbolGrid, within_limits};
use crate::maze::input::{InputFile, spool};
use crate::maze::masks;
use crate::maze::symbol::{CellSymbol, excerpt};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{BufWriter, Write};
use std::iter;
use std::ops::Range;

type Span = Range<usize>;

pub struct ArrayParser<'a> {
    pub tokens: &'a Tokens,
    pub names: &'a Names<'a>,
    pub array: &'a Array,
}

impl ArrayParser<'_> {
    /// An array with an item for each cell.
    pub fn cells(&self) -> Result<SymbolGrid> {
        let (&Array { line, form, .. }, mut grid) = (self.array, SymbolGrid::new(Format::Lists));
        let sizes = self.array.sizes().iter().map(|size| self.size(size, &mut grid.warnings));
        let sizes: Vec<Option<usize>> = sizes.collect::<Result<_>>()?;
        ensure!(sizes.len() <= 2, "line {line}: the array has more than two dimensions");
        let [rows, cols] = sizes[..].try_into().unwrap_or([None; 2]);
        within_limits(line, rows.unwrap_or(1), cols.unwrap_or(1))?;

        let mut body = self.array.body.clone();
        while let Some(inner) = self.only_list(&body)
            && (form == Form::LooseRows
                || self.items(inner.clone()).any(|it| self.list(&it).is_some()))
        {
            body = inner;
        }
        let is_flat = self.items(body.clone()).next().is_none_or(|item| self.list(&item).is_none());
        // The lines of a list of wall masks can end anywhere.
        let side = masks::contest_side(self.items(body.clone()).take(masks::MAX_BYTES + 1).count());
        let cols = cols.or(side.filter(|&side| is_flat && self.holds_masks(body.clone(), side)));
        if is_flat {
            self.flat(body, cols, &mut grid)?;
        } else {
            self.items(body).try_for_each(|item| self.row(item, &mut grid))?;
        }

        grid.agree(line, rows, cols).map_err(|error| anyhow!("{error}; write out every cell"))?;
        if let [Some(count)] = sizes[..] {
            let found = if is_flat { grid.rows * grid.cols } else { grid.rows };
            ensure!(count == found, "line {line}: the header says {count}, but there are {found}");
        }
        let is_one_column = grid.cols == 1 && grid.rows > 1;
        let is_unclear =
            grid.rows == 1 && form != Form::LooseRows || is_one_column && sizes.is_empty();
        ensure!(
            !is_flat || rows.or(cols).is_some() || !is_unclear,
            "line {line}: cannot tell where the rows end: put each on a line of its own"
        );
        if is_flat && cols.is_none() {
            self.check_line_length(&mut grid)?;
        }
        grid.finish()
    }

    /// Holds rows that were taken from the lines to a product such as `maze[row * WIDTH + col]`.
    fn check_line_length(&self, grid: &mut SymbolGrid) -> Result<()> {
        let (tokens, &Array { line, ref name, ref body, .. }) = (self.tokens, self.array);
        let mentions = (1..body.start).chain(body.end..tokens.end());
        let factors: Vec<usize> = mentions
            .filter(|&at| tokens.get(at).last_part() == name)
            .map(|at| at + 1 + usize::from(tokens.code(at + 1) == ":"))
            .filter(|&open| tokens.code(open) == "[")
            .flat_map(|open| tokens.inside(open).take(32).filter(|&at| tokens.code(at) == "*"))
            .flat_map(|at| [tokens.partner(at - 1)..at, at + 1..tokens.partner(at + 1) + 1])
            .filter_map(|factor| self.names.value(factor).ok()?.into_word().parse().ok())
            .filter(|&factor| factor > 2 && grid.cells.len().is_multiple_of(factor))
            .collect();
        ensure!(
            factors.is_empty() || factors.iter().any(|it| [grid.rows, grid.cols].contains(it)),
            "line {line}: the lines have {} cells, but the program counts in {}: put each row on a \
             line of its own",
            grid.cols,
            factors[0]
        );
        if grid.cols == 1 && grid.rows > 1 {
            let has_bits =
                grid.symbols.iter().any(|it| matches!(it.symbol, CellSymbol::Number(4..)));
            ensure!(!has_bits, "line {line}: rows of bits cannot be read: write out every cell");
            grid.warnings.push("With one cell on each line, the maze is one cell wide.".to_owned());
        }
        Ok(())
    }

    fn holds_masks(&self, body: Span, side: usize) -> bool {
        let mut grid = SymbolGrid::new(Format::Lists);
        let grid =
            self.flat(body, Some(side), &mut grid).and_then(|()| masks::interpret(grid.finish()?));
        grid.is_ok_and(|grid| grid.format == Format::WallMasks || !grid.warnings.is_empty())
    }

    /// `None` for `[]`, and for a size that is left to another file.
    fn size(&self, size: &Span, warnings: &mut Vec<String>) -> Result<Option<usize>> {
        let (line, shown) = (self.array.line, excerpt(&self.tokens.spelling(size.clone())));
        let mut tokens = size.clone().map(|at| self.tokens.get(at));
        if size.is_empty() || tokens.clone().all(|token| token.code() == ",") {
            return Ok(None);
        } else if tokens
            .any(|token| token.is_name() && token.code() != "sizeof" && !self.names.has(token))
        {
            warnings.push(format!(
                "The size `{shown}` is not in this file: the rows count as written."
            ));
            return Ok(None);
        }
        match self
            .names
            .value(size.clone())
            .with_context(|| format!("line {line}: the size `{shown}`"))?
        {
            Value::Number(number @ 1..) => Ok(Some(usize::try_from(number)?)),
            _ => bail!("line {line}: `{shown}` is no size"),
        }
    }

    /// Between the commas, or as NumPy prints them, with only spaces between.
    fn items(&self, Span { mut start, end }: Span) -> impl Iterator<Item = Span> {
        let (tokens, has_commas) = (self.tokens, self.array.contents.has_commas);
        iter::from_fn(move || {
            start += usize::from(start < end && tokens.code(start) == ";");
            let (first, mut angles) = (start, 0);
            while start < end && tokens.code(start) != ";" {
                start = tokens.partner(start) + 1;
                let (last, next) = (tokens.get(start - 1), tokens.get(start));
                angles += i32::from(last.code() == "<") - i32::from(last.code() == ">");
                let is_parted = match (last.class, next.class) {
                    _ if last.has_comma => angles <= 0,
                    (Class::Close, Class::Open) if next.indent.is_some() => true,
                    _ if has_commas || last.class == Class::Sign && last.code() != "," => false,
                    (Class::Quoted, Class::Quoted) => self.array.target.is_none(),
                    (_, Class::Sign) => next.code() == "-" && self.array.target.is_none(),
                    _ => !last.is_name() || next.is_name() && last.code() != "new",
                };
                if is_parted {
                    break;
                }
            }
            (first < end).then_some(first..start)
        })
    }

    /// The inside of an item that is a list, perhaps after `new int[]`, `vec!` or `List.of`.
    fn list(&self, item: &Span) -> Option<Span> {
        let tokens = self.tokens;
        let open = tokens.partner(item.end - 1);
        let is_type = |at: usize| {
            tokens.get(at).class != Class::Sign || matches!(tokens.code(at), "<" | ">" | "!" | "&")
        };
        let is_list = match tokens.code(open) {
            "(" => is_row(tokens, open),
            "[" => open == item.start || tokens.get(open - 1).class == Class::Sign,
            bracket => bracket == "{",
        };
        (is_list && open >= item.start && (item.start..open).all(is_type))
            .then(|| open + 1..item.end - 1)
    }

    /// The inside of the list that is all of `body`.
    fn only_list(&self, body: &Span) -> Option<Span> {
        self.items(body.clone())
            .next()
            .filter(|item| item.end == body.end)
            .and_then(|it| self.list(&it))
    }

    fn row(&self, item: Span, grid: &mut SymbolGrid) -> Result<()> {
        let line = self.tokens.line(item.start);
        let Some(mut row) = self.list(&item) else {
            self.cell(item, line, grid)?;
            grid.ensure_no_ellipsis()?;
            bail!("line {line}: a cell is outside its row's brackets");
        };
        while let Some(inner) = self.only_list(&row) {
            row = inner;
        }
        self.items(row).try_for_each(|item| self.cell(item, line, grid))?;
        grid.end_row(line)
    }

    /// With no inner lists, a row is the declared number of columns, or else a line.
    fn flat(&self, body: Span, cols: Option<usize>, grid: &mut SymbolGrid) -> Result<()> {
        let mut line = self.tokens.line(body.start);
        for item in self.items(body) {
            let starts_line = self.tokens.get(item.start).indent.is_some()
                || self.tokens.code(item.start - 1) == ";";
            if grid.pending > 0 && cols.map_or(starts_line, |cols| grid.pending == cols) {
                grid.end_row(line)?;
                line = self.tokens.line(item.start);
            }
            self.cell(item, line, grid)?;
        }
        grid.end_row(line)
    }

    fn cell(&self, item: Span, line: usize, grid: &mut SymbolGrid) -> Result<()> {
        let token = self.tokens.get(item.start);
        // A name that the file says nothing of is a symbol, unless it could come from another.
        let is_symbol = || {
            let is_foreign = self.names.imports_all || !self.array.sizes().is_empty();
            token.is_name()
                && !is_foreign
                && !self.names.has(token)
                && !token.text.starts_with("np.")
        };
        let is_plain = matches!(token.text.as_bytes(), [b'0'..=b'9'] | b"...");
        if item.len() == 1 && (is_plain || token.class == Class::Quoted || is_symbol()) {
            grid.push(line, &token.text);
            return Ok(());
        }
        let value =
            self.names.value(item.clone()).map_err(|error| self.not_a_cell(item, &error))?;
        grid.push(line, &value.into_word());
        Ok(())
    }

    fn not_a_cell(&self, item: Span, error: &anyhow::Error) -> anyhow::Error {
        let (line, shown) =
            (self.tokens.line(item.start), excerpt(&self.tokens.spelling(item.clone())));
        match self.list(&item) {
            _ if item.is_empty() || shown.starts_with(',') => {
                anyhow!("line {line}: a cell is empty")
            }
            Some(_) => anyhow!("line {line}: the array has more than two dimensions"),
            None if error.is::<NotConstant>() => anyhow!(
                "line {line}: \"{shown}\" is not a cell: write out every cell, with commas between"
            ),
            None => anyhow!("line {line}: the maze depends on a name: {error}"),
        }
    }

    /// An array with a string for each row, set out as the lines of a file.
    pub fn strings(&self) -> Result<InputFile> {
        let (tokens, Array { form, body, contents, .. }) = (self.tokens, self.array);
        let (mut lines, mut origins) = (BufWriter::new(spool()), Vec::new());
        // In parentheses, one long string with no newlines is meant as a row on each line.
        let is_by_lines =
            contents.items == 1 && !contents.has_newline && tokens.code(body.start - 1) == "(";
        let rows: Box<dyn Iterator<Item = Span>> = match form {
            Form::String => Box::new(iter::once(body.clone())),
            _ if is_by_lines => Box::new(body.clone().map(|at| at..at + 1)),
            _ => Box::new(self.items(self.only_list(body).unwrap_or(body.clone()))),
        };
        // C ends a list of strings with a null pointer.
        for item in rows.filter(|item| !matches!(tokens.code(item.start), "NULL" | "nullptr" | "0"))
        {
            let mut is_mid_line = false;
            for at in self.literal(item)?.filter(|&at| tokens.get(at).class == Class::Quoted) {
                let (text, line) = (&tokens.get(at).text, tokens.line(at));
                for (below, piece) in text.split_inclusive('\n').enumerate() {
                    origins
                        .extend((!is_mid_line).then_some((line + below).min(tokens.line(at + 1))));
                    lines.write_all(piece.as_bytes())?;
                    is_mid_line = !piece.ends_with('\n');
                }
            }
            lines.write_all(if is_mid_line { b"\n" } else { b"" })?;
        }
        Ok(InputFile::new(lines.into_inner()?, origins))
    }

    /// The strings that join to make an item such as `list("S." "#.")`.
    fn literal(&self, item: Span) -> Result<Span> {
        let tokens = self.tokens;
        let is_string = |at: usize| tokens.get(at).class == Class::Quoted;
        let start = item.clone().find(|&at| is_string(at)).unwrap_or(item.end);
        let goes_on = |&at: &usize| is_string(at) || tokens.code(at) == "+" && is_string(at + 1);
        let end = start + (start..item.end).take_while(goes_on).count();
        let is_opener = |at: usize| tokens.code(at) == "[" && at == item.start;
        let is_plain =
            |at: usize| is_opener(at) || tokens.only_converts(at..at + 1, |name| name == "string");
        if start < end && (item.start..start).chain(end..item.end).all(is_plain) {
            return Ok(start..end);
        }
        Err(self.not_a_cell(item, &anyhow!(NotConstant)))
    }
}
