//! Writes a dialect as the header that ringmaze_dialect.h reads.

use super::infer::PLAINEST;
use super::model::Hypothesis;
use crate::program::{Parts, Role, point};
use ringmaze::legacy::dialect::{Field, Guard, Layout, Stream, Test};
use ringmaze::ring::Step;
use std::fmt::{Display, Write};

/// The header's text so far. A setting that has its default is left out.
struct Header(String);

pub fn write(parts: &Parts, hypothesis: &Hypothesis) -> String {
    let dialect = &hypothesis.dialect;
    let mut header = Header(String::new());
    header.comment("The functions that the library replaces. All others stay in C.");
    for (role, function) in parts.functions() {
        header.line(&function.name, format!("RINGMAZE_{}", role.name().to_uppercase()), "");
    }

    header.comment("The queue, of N slots.");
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
        header.choose(setting, step_words(step));
    }
    header.guard("FULL", &dialect.full);
    header.guard("EMPTY", &dialect.empty);
    if let Some(entry) = dialect.empty_point {
        header.set("EMPTY_POINT", point(entry, parts), "");
    }

    header.visit(hypothesis, parts.function(Role::Visit).is_some());
    if parts.function(Role::Print).is_some() {
        header.layout(&dialect.layout);
    }
    format!(
        "/*\n * A program's dialect, found by `ringmaze fit`. Fit again if its functions change.\n \
         * Build with:  cc -include THIS_FILE PROGRAM.c -lringmaze\n */\n{}\n\
         #include \"ringmaze_dialect.h\"\n",
        header.0
    )
}

impl Header {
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

    fn choose(&mut self, setting: &str, (constant, meaning): Words) {
        self.set(setting, format!("RINGMAZE_{constant}"), meaning);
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
        self.choose(&format!("{name}_WHEN"), test_words(guard.when));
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
                self.choose(&format!("FIELD_{}", int + 1), field_words(field));
            }
        }
        if dialect.mark != PLAINEST.mark {
            self.set("MARK", dialect.mark, "in the maze");
        }
    }

    fn layout(&mut self, layout: &Layout) {
        let default = PLAINEST.layout;
        if *layout != default {
            self.comment("How the maze is printed.");
        }
        self.text("FRAME_START", layout.frame_start, default.frame_start);
        self.text("ROW_START", layout.row_start, default.row_start);
        if layout.cell_width != default.cell_width {
            self.set("CELL_WIDTH", layout.cell_width, "");
        }
        self.text("CELL_GAP", layout.cell_gap, default.cell_gap);
        self.text("ROW_END", layout.row_end, default.row_end);
        self.text("FRAME_END", layout.frame_end, default.frame_end);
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

/// A constant's name without `RINGMAZE_`, and what it means in C.
type Words = (&'static str, &'static str);

fn step_words(step: Step) -> Words {
    match step {
        Step::Linear => ("LINEAR", "queue[i++]"),
        Step::LinearAhead => ("LINEAR_AHEAD", "queue[++i]"),
        Step::Growing => ("GROWING", "queue[i++ % N]"),
        Step::GrowingAhead => ("GROWING_AHEAD", "queue[++i % N]"),
        Step::Wrapping => ("WRAPPING", "queue[i]; i = (i + 1) % N"),
        Step::WrappingAhead => ("WRAPPING_AHEAD", "i = (i + 1) % N; queue[i]"),
        Step::WrappingLate => ("WRAPPING_LATE", "i %= N; queue[i++]"),
    }
}

fn test_words(test: Test) -> Words {
    match test {
        Test::Never => ("NEVER", ""),
        Test::CountIs0 => ("COUNT_IS_0", ""),
        Test::CountIsN => ("COUNT_IS_N", ""),
        Test::CountIsLast => ("COUNT_IS_LAST", "count == N - 1"),
        Test::TailIsHead => ("TAIL_IS_HEAD", ""),
        Test::TailIsN => ("TAIL_IS_N", ""),
        Test::TailIsLast => ("TAIL_IS_LAST", "tail == N - 1"),
        Test::SpanIsN => ("SPAN_IS_N", "tail - head == N"),
        Test::SpanIsLast => ("SPAN_IS_LAST", "tail - head == N - 1"),
        Test::TailBeforeHead => ("TAIL_BEFORE_HEAD", "tail + 1 == head"),
        Test::NextIsHead => ("NEXT_IS_HEAD", "(tail + 1) % N == head"),
        Test::NextSlotIsHeads => ("NEXT_SLOT_IS_HEADS", "(tail + 1) % N == head % N"),
        Test::SameSlot => ("SAME_SLOT", "tail % N == head % N"),
    }
}

fn field_words(field: Field) -> Words {
    match field {
        Field::Row => ("ROW", ""),
        Field::Col => ("COL", ""),
        Field::AtHead => ("AT_HEAD", "head"),
        Field::BeforeHead => ("BEFORE_HEAD", "head - 1"),
        Field::BeforeHeadModN => ("BEFORE_HEAD_MOD_N", "(head - 1) % N"),
        Field::SlotBeforeHead => ("SLOT_BEFORE_HEAD", "(head + N - 1) % N"),
        Field::Zero => ("ZERO", ""),
        Field::MinusOne => ("MINUS_ONE", ""),
    }
}
