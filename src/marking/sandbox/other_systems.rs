//! On macOS and Windows a program is started directly, and is not confined.

use std::io;
use std::marker::PhantomData;
use std::process::{ExitCode, ExitStatus};

use super::Wishes;
use super::launch::{LaunchPlan, Variables};
use crate::host::child::Child;

pub fn can_confine_files() -> bool {
    false
}

pub fn act_as_init_if_asked() -> Option<ExitCode> {
    None
}

pub struct Confinement;

impl Confinement {
    pub(super) fn find(_wishes: Wishes, _variables: &Variables) -> io::Result<Confinement> {
        Ok(Confinement)
    }

    pub fn confines_files(&self) -> bool {
        false
    }

    pub fn has_namespaces(&self) -> bool {
        false
    }

    pub fn refuses_renames(&self) -> bool {
        false
    }

    pub(super) fn start(&self, plan: LaunchPlan) -> io::Result<Launched<'_>> {
        Ok(Launched {
            child: Child::spawn(&mut plan.command()?)?,
            confinement: PhantomData,
        })
    }
}

pub struct Launched<'a> {
    pub child: Child,
    confinement: PhantomData<&'a Confinement>,
}

impl Launched<'_> {
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.process.try_wait()
    }
}
