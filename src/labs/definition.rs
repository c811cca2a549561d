//! A lab as the command line sees it: plain facts, and a runner for the parts that need code.

use std::rc::Rc;

use super::{DefaultBoard, ModelLab, ProgramLab, Runner};

pub(crate) struct Lab {
    /// The name of a built-in lab, or the path of a file as the user typed it.
    pub name: String,
    pub question: String,
    pub board: DefaultBoard,
    /// A board that is small enough to search, or to step through by hand.
    pub small_board: DefaultBoard,
    /// Completes "they ..." for failed runs, if the lab can fail in only one way.
    pub meaning_of_failure: Option<&'static str>,
    /// `false` for a lab about speed, which no schedule can break.
    pub is_about_schedules: bool,
    pub has_messages: bool,
    pub has_generations: bool,
    pub uses_the_board: bool,
    /// The default for `--capacity`. `None` if the lab does not take that option.
    pub default_capacity: Option<usize>,
    /// The program that a student can print and repair, if the lab has a program.
    pub program: Option<Rc<ProgramLab>>,
    pub runner: Rc<dyn Runner>,
}

impl Lab {
    pub(super) fn of_model(lab: ModelLab) -> Lab {
        Lab {
            name: lab.name.to_owned(),
            question: lab.question.to_owned(),
            board: lab.board,
            small_board: lab.small_board,
            meaning_of_failure: Some(lab.failure),
            is_about_schedules: lab.goal.is_some(),
            has_messages: lab.has_messages,
            has_generations: true,
            uses_the_board: true,
            default_capacity: lab.default_capacity,
            program: None,
            runner: Rc::new(lab),
        }
    }

    pub fn of_program(lab: ProgramLab) -> Lab {
        let lab = Rc::new(lab);
        Lab {
            name: lab.name.clone(),
            question: lab.settings.question.clone(),
            board: lab.settings.board,
            small_board: lab.settings.board,
            meaning_of_failure: None,
            is_about_schedules: true,
            has_messages: false,
            has_generations: lab.program.has_generations(),
            uses_the_board: lab.program.uses_the_board(),
            default_capacity: None,
            program: Some(lab.clone()),
            runner: lab,
        }
    }
}
