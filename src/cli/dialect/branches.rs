//! Accounts for every branch in the functions: a call has taken it, or none ever can.

use super::plan::Planner;
use super::reachable::Reachable;
use crate::driver::{Driver, Parts, Record, TrialCall};
use crate::program::{Role, Symbols, refuse};
use anyhow::Result;

pub struct Branches<'a> {
    pub symbols: &'a Symbols,
    pub parts: &'a Parts,
    pub traced: &'a Driver<'a>,
}

impl Branches<'_> {
    /// Whether the calls behind `records` took every branch of the functions with these roles.
    pub fn are_all_taken(&self, roles: &[Role], records: &[Record]) -> bool {
        let reach = self.symbols.reach(roles.iter().filter_map(|&role| self.parts.function(role)));
        let all = reach.imports().filter(|name| name.starts_with("__sanitizer_cov_")).count();
        records.last().map_or(0, |record| record.sites) >= all
    }

    /// The roles of the functions with a branch that their own `calls` do not take.
    pub fn untried(&self, calls: &[TrialCall]) -> Result<Vec<Role>> {
        let mut untried = Vec::new();
        for (role, function) in self.parts.functions() {
            let own: Vec<_> = calls.iter().filter(|call| call.role == role).cloned().collect();
            if self.are_all_taken(&[role], &self.traced.run(self.parts, &own)?) {
                continue;
            }
            // Nothing changes it today, but it is there to be changed.
            let reach = self.symbols.reach([function]);
            if let Some(switch) = self.parts.watched.iter().find(|variable| reach.has(variable)) {
                refuse!(role =>
                    "`{}` depends on `{}`, and the library's would not",
                    function.name, switch.source_name();
                    "make it a plain const if it never changes"
                );
            }
            untried.push(role);
        }
        Ok(untried)
    }

    /// The reachable states must take no branch that the agreed `calls` do not, and must show that
    /// points and cells play no part in any comparison.
    pub fn check_rest_is_dead(
        &self,
        role: Role,
        planner: &mut Planner,
        reachable: &Reachable,
        calls: &[TrialCall],
    ) -> Result<()> {
        let records =
            self.traced.run(self.parts, &[calls, &reachable.passes(planner, role)].concat())?;
        let (agreed, passes) = records.split_at(calls.len());
        let known = agreed.last().map_or(0, |record| record.sites);
        if passes.iter().any(|pass| pass.sites > known || pass.trail != passes[0].trail) {
            return self.refuse_untried(role);
        }
        Ok(())
    }

    pub fn refuse_untried(&self, role: Role) -> Result<()> {
        refuse!(role =>
            "`{}` tests for a case that no experiment brought about, so what it does then is \
             unknown", self.parts.name(role);
            "remove that test, or for an `assert` pass `-- -DNDEBUG`"
        )
    }
}
