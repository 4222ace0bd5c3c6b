//! Distances by the cell queue. An entry's tag is its cell's distance.

use super::{Entry, Overflow, Queue, Stride};
use crate::search::shape::Shape;
use crate::search::tile::Word;
use crate::search::tiles::Field;

#[inline(never)]
pub(in crate::search) fn distances(
    shape: Shape,
    open: &[Word],
    scratch: &mut [u8],
    stride: impl Stride,
    field: &mut Field,
) -> Result<(), Overflow> {
    if shape.cells() >= Entry::MAX_TAG as usize {
        return Err(Overflow);
    }
    let mut queue = Queue::new(shape, open, scratch, stride);
    field.sources.iter().try_for_each(|&source| queue.start_from(source, 0))?;
    let (padding, max, out) = (queue.plan.pitch - shape.cols as usize, field.max, &mut *field.out);
    queue.run(|entry: Entry, _: &mut u8, _| {
        let (place, steps) = (entry.place(), entry.tag());
        (steps <= max).then(|| {
            let row = shape.divide_by_stride(place / 8);
            out[place - row * padding] = steps;
            steps + 1
        })
    })?;
    Ok(())
}
