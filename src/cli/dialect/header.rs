//! Writes a dialect as the header that ringmaze_dialect.h reads.

use super::infer::PLAINEST;
use super::model::Hypothesis;
use crate::driver::{Parts, point};
use crate::program::Role;
use ringmaze::internal::choices::{Choice, Row, Test};
use ringmaze::internal::dialect::{FrameFormat, Guard, Stream};
use std::fmt::{Display, Write};

/// The header's text so far. A setting that has its default is left out.
struct HeaderText(String);

/// `left_in_c` names functions that a reader might expect to be replaced.
pub fn write(parts: &Parts, hypothesis: &Hypothesis, left_in_c: &[&str]) -> String {
    let dialect = &hypothesis.dialect;
    let mut header = HeaderText(String::new());
    header.comment("The functions that the library replaces. All others stay in C.");
    for (role, function) in parts.functions() {
        header.line(&function.name, format!("RINGMAZE_{}", role.name().to_uppercase()), "");
    }
    for name in left_in_c {
        let _ = writeln!(header.0, "/* {name} stays in C. */");
    }

    header.comment(match parts.is_stack() {
        true => "The stack, as a queue of N slots whose one index is its tail.",
        false => "The queue, of N slots.",
    });
    let [head, tail, counter] = parts.counters.each_ref().map(Option::as_ref);
    let maze = parts.maze.as_ref().map(|maze| &maze.symbol);
    let globals = [
        ("QUEUE", Some(&parts.queue.symbol)),
        ("HEAD", head),
        ("TAIL", tail),
        ("COUNTER", counter),
        ("MAZE", maze),
    ];
    for (setting, symbol) in globals {
        if let Some(symbol) =
            symbol.filter(|symbol| symbol.name != setting.to_lowercase() || setting == "COUNTER")
        {
            header.set(setting, &symbol.name, "");
        }
    }
    if maze.is_none() {
        header.set("NO_MAZE", "", "");
    }
    if hypothesis.capacity as usize != parts.queue.len {
        header.set("CAPACITY", hypothesis.capacity, "N is less than the array's length");
    }
    for (setting, step) in [("TAIL_STEP", dialect.tail_step), ("HEAD_STEP", dialect.head_step)] {
        header.choose(setting, step);
    }
    header.guard("FULL", &dialect.full);
    header.guard("EMPTY", &dialect.empty);
    if let Some(entry) = dialect.empty_point {
        header.set("EMPTY_POINT", point(entry, parts), "");
    }

    header.visit(hypothesis, parts.function(Role::Visit).is_some());
    if parts.function(Role::Print).is_some() {
        header.format(&dialect.format);
    }
    format!(
        "/*\n * A program's dialect, found by `ringmaze fit`. Fit again if its functions change.\n \
         * Build with:  cc -include THIS_FILE PROGRAM.c -lringmaze\n */\n{}\n\
         #include \"ringmaze_dialect.h\"\n",
        header.0
    )
}

impl HeaderText {
    fn comment(&mut self, text: &str) {
        let _ = writeln!(self.0, "\n/* {text} */");
    }

    fn line(&mut self, name: &str, value: impl Display, remark: &str) {
        let line = format!("#define {name} {value}");
        let _ = match remark {
            "" => writeln!(self.0, "{}", line.trim_end()),
            _ => writeln!(self.0, "{line:<52} /* {remark} */"),
        };
    }

    fn set(&mut self, setting: &str, value: impl Display, remark: &str) {
        self.line(&format!("RINGMAZE_{setting}"), value, remark);
    }

    fn choose(&mut self, setting: &str, choice: impl Choice) {
        let Row { name, c, .. } = choice.row();
        self.set(setting, format!("RINGMAZE_{name}"), c);
    }

    fn text(&mut self, setting: &str, text: &[u8], default: &[u8]) {
        if text != default {
            self.set(setting, literal(text), "");
        }
    }

    fn guard(&mut self, name: &str, guard: &Guard) {
        if guard.when == Test::Never {
            return;
        }
        self.choose(&format!("{name}_WHEN"), guard.when);
        self.text(&format!("{name}_MESSAGE"), guard.message, b"");
        if guard.stream == Stream::Stderr {
            self.set(&format!("{name}_STDERR"), "", "");
        }
        if guard.goes_on {
            self.set(&format!("{name}_GOES_ON"), "", "");
        }
        if let Some(status) = guard.exit {
            self.set(&format!("{name}_EXIT"), status, "");
        }
    }

    fn visit(&mut self, Hypothesis { dialect, .. }: &Hypothesis, has_visit: bool) {
        if (dialect.fields, dialect.mark) == (PLAINEST.fields, PLAINEST.mark) {
            return;
        }
        self.comment(if has_visit { "What a visit stores." } else { "A point has three ints." });
        for (int, (field, default)) in dialect.fields.into_iter().zip(PLAINEST.fields).enumerate() {
            if let Some(field) = field.filter(|_| field != default) {
                self.choose(&format!("FIELD_{}", int + 1), field);
            }
        }
        if dialect.mark != PLAINEST.mark {
            self.set("MARK", dialect.mark, "in the maze");
        }
    }

    fn format(&mut self, format: &FrameFormat) {
        let default = PLAINEST.format;
        if *format != default {
            self.comment("How the maze is printed.");
        }
        self.text("FRAME_START", format.frame_start, default.frame_start);
        self.text("ROW_START", format.row_start, default.row_start);
        if format.cell_width != default.cell_width {
            self.set("CELL_WIDTH", format.cell_width, "");
        }
        self.text("CELL_GAP", format.cell_gap, default.cell_gap);
        self.text("ROW_END", format.row_end, default.row_end);
        self.text("FRAME_END", format.frame_end, default.frame_end);
    }
}

/// A C string in ASCII alone, so that no compiler's idea of the charset can change its bytes.
fn literal(text: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'\n' | b'\r' | b'\t' | b'"' | b'\\' => byte.escape_ascii().to_string(),
        // Two in a row could start a trigraph.
        b'?' => "\\?".into(),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.iter().map(escape).collect::<String>())
}
