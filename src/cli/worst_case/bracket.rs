//! Closes in on the highest peak from both sides: by a search, and by a proof.

use super::anneal::{ROUNDS, anneal};
use super::board::Board;
use super::bound;
use super::exhaust::exhaust;
use super::history::History;
use crate::output::progress_bar;
use crate::rig::check_interrupt;
use anyhow::Result;

/// For an effort of 1, trying every maze is given up after this many floods: a few seconds' worth.
const FLOODS: f64 = 6e6;

/// How long to work, where 1 is what `ringmaze worst` does.
#[derive(Clone, Copy)]
pub struct Budget {
    pub search: f64,
    pub proof: f64,
}

impl Budget {
    /// About two seconds of one core from 16x16 up, and far less below.
    pub const QUICK: Self = Self { search: 0.05, proof: 0.0 };
}

pub struct Bracket<'a> {
    /// The worst maze found. Only the steps that its flood takes are open.
    pub found: History<'a>,
    /// No maze has a higher peak.
    pub safe: usize,
}

impl<'a> Bracket<'a> {
    pub fn new(board: &'a Board, seed: u64, budget: Budget) -> Result<Self> {
        let mut found = anneal(board, seed, budget.search, &progress_bar(ROUNDS.into())?);
        let (bound, floods) = (bound::safe(board), (FLOODS * budget.proof) as u64);
        let is_exact =
            found.peak() == bound || exhaust(board, &mut found, floods, &progress_bar(floods)?);
        // Both stop short after Ctrl-C.
        check_interrupt()?;
        found.close_unused_steps();
        Ok(Self { safe: if is_exact { found.peak() } else { bound }, found })
    }
}
