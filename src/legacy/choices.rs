//! Every choice that a dialect can make, as one row: its number, which is part of the ABI, its name
//! after `RINGMAZE_`, its C, and its meaning.
//!
//! The `#define`s of ringmaze_dialect.h, the reading of a dialect's record, and what
//! `ringmaze fit` tries and prints all come from these rows. Where two rows explain a program
//! equally well, `fit` takes the earlier.

use core::ffi::c_int;

/// How a choice is written.
#[derive(Clone, Copy)]
pub struct Row {
    pub number: c_int,
    pub name: &'static str,
    pub c: &'static str,
}

pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    fn row(self) -> Row;
    fn from_number(number: c_int) -> Option<Self>;

    /// Whether its C has `word` in it.
    fn mentions(self, word: &str) -> bool {
        self.row().c.contains(word)
    }
}

macro_rules! choices {
    (
        $(#[$doc:meta])*
        $kind:ident($($input:ident),*) -> $output:ty {
            $($choice:ident = $number:literal, $name:ident, $c:literal => $meaning:expr;)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind {
            $($choice = $number,)*
        }

        impl Choice for $kind {
            const ALL: &[Self] = &[$(Self::$choice),*];

            // Inline, so that no program links the text.
            #[inline]
            fn row(self) -> Row {
                match self {
                    $(Self::$choice => Row { number: $number, name: stringify!($name), c: $c },)*
                }
            }

            #[inline]
            fn from_number(number: c_int) -> Option<Self> {
                match number {
                    $($number => Some(Self::$choice),)*
                    _ => None,
                }
            }
        }

        impl $kind {
            #[inline]
            fn meaning(self, $($input: c_int),*) -> $output {
                match self {
                    $(Self::$choice => $meaning,)*
                }
            }
        }
    };
}

choices! {
    /// How `head` or `tail`, here `i`, picks one of `N` slots, and what it becomes.
    IndexStep(i, grown, reduced, following) -> (c_int, c_int) {
        Linear = 0, LINEAR, "queue[i++]" => (i, grown);
        LinearAhead = 1, LINEAR_AHEAD, "queue[++i]" => (i.wrapping_add(1), grown);
        Wrapping = 4, WRAPPING, "queue[i]; i = (i + 1) % N" => (i, following);
        WrappingAhead = 5, WRAPPING_AHEAD, "i = (i + 1) % N; queue[i]" => (following, following);
        WrappingLate = 6, WRAPPING_LATE, "i %= N; queue[i++]" => (reduced, reduced + 1);
        Growing = 2, GROWING, "queue[i++ % N]" => (reduced, grown);
        GrowingAhead = 3, GROWING_AHEAD, "queue[++i % N]" => (following, grown);
        Pop = 7, POP, "queue[--tail]" => (i.wrapping_sub(1), i.wrapping_sub(1));
        PopAfter = 8, POP_AFTER, "queue[tail--]" => (i, i.wrapping_sub(1));
    }
}

choices! {
    /// A condition on a queue of `N` slots, as two numbers that are equal when it holds.
    Test(head, tail, next, count, n) -> (c_int, c_int) {
        Never = 0, NEVER, "0" => (0, 1);
        CountIs0 = 1, COUNT_IS_0, "counter == 0" => (count, 0);
        CountIsN = 2, COUNT_IS_N, "counter == N" => (count, n);
        CountIsLast = 3, COUNT_IS_LAST, "counter == N - 1" => (count, n - 1);
        TailIsHead = 4, TAIL_IS_HEAD, "tail == head" => (tail, head);
        NextIsHead = 10, NEXT_IS_HEAD, "(tail + 1) % N == head" => (modulo(next, n), head);
        TailIsN = 5, TAIL_IS_N, "tail == N" => (tail, n);
        TailIsLast = 6, TAIL_IS_LAST, "tail == N - 1" => (tail, n - 1);
        SpanIsN = 7, SPAN_IS_N, "tail - head == N" => (tail.wrapping_sub(head), n);
        SpanIsLast = 8, SPAN_IS_LAST, "tail - head == N - 1" => (tail.wrapping_sub(head), n - 1);
        TailBeforeHead = 9, TAIL_BEFORE_HEAD, "tail + 1 == head" => (next, head);
        NextSlotIsHeads = 11, NEXT_SLOT_IS_HEADS, "(tail + 1) % N == head % N" =>
            (modulo(next, n), modulo(head, n));
        SameSlot = 12, SAME_SLOT, "tail % N == head % N" => (modulo(tail, n), modulo(head, n));
        TailIs0 = 13, TAIL_IS_0, "tail == 0" => (tail, 0);
        TailIsMinusOne = 14, TAIL_IS_MINUS_ONE, "tail == -1" => (next, 0);
    }
}

choices! {
    /// What `visit` puts in one `int` of a point. Those about `head` link it to its predecessor.
    Field(row, col, head, n) -> c_int {
        Row = 1, ROW, "row" => row;
        Col = 2, COL, "col" => col;
        BeforeHead = 4, BEFORE_HEAD, "head - 1" => head.wrapping_sub(1);
        AtHead = 3, AT_HEAD, "head" => head;
        BeforeHeadModN = 5, BEFORE_HEAD_MOD_N, "(head - 1) % N" => modulo(head.wrapping_sub(1), n);
        SlotBeforeHead = 6, SLOT_BEFORE_HEAD, "(head + N - 1) % N" =>
            modulo(head.wrapping_add(n - 1), n);
        Zero = 7, ZERO, "0" => 0;
        MinusOne = 8, MINUS_ONE, "-1" => -1;
    }
}

/// The numbers that tests and fields are worked out from. One that a program lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueState {
    pub head: c_int,
    pub tail: c_int,
    pub count: c_int,
    pub capacity: c_int,
}

impl IndexStep {
    /// The slot that `index` picks, and its next value. `None` if the slot is outside the array.
    #[inline(never)]
    pub fn take(self, index: c_int, capacity: c_int) -> Option<(usize, c_int)> {
        let reduced = index.checked_rem_euclid(capacity)?;
        let following = if reduced + 1 == capacity { 0 } else { reduced + 1 };
        // Where `index + 1` overflows, a small count names the same slot as it would.
        let grown = index.checked_add(1).unwrap_or(reduced + 1);
        let (slot, next) = self.meaning(index, grown, reduced, following);
        (0..capacity).contains(&slot).then_some((slot as usize, next))
    }

    /// Whether it takes from the tail, which makes the queue a stack, with no head.
    #[inline]
    pub fn pops(self) -> bool {
        matches!(self, Self::Pop | Self::PopAfter)
    }
}

impl Test {
    #[inline]
    pub fn sides(self, QueueState { head, tail, count, capacity }: QueueState) -> (c_int, c_int) {
        self.meaning(head, tail, tail.wrapping_add(1), count, capacity)
    }

    #[inline]
    pub fn holds(self, state: QueueState) -> bool {
        let (left, right) = self.sides(state);
        left == right
    }

    #[inline]
    pub fn needs_counter(self) -> bool {
        matches!(self, Self::CountIs0 | Self::CountIsN | Self::CountIsLast)
    }
}

impl Field {
    #[inline(never)]
    pub fn value(self, row: c_int, col: c_int, state: QueueState) -> c_int {
        self.meaning(row, col, state.head, state.capacity)
    }
}

/// C's `index % N`, or `index` if there are no slots.
#[inline]
fn modulo(index: c_int, capacity: c_int) -> c_int {
    if capacity > 0 { index % capacity } else { index }
}
