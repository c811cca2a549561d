//! The methods that the machine itself calls: `main`, `work`, `check`, the goal, and the setting up.

use super::Compiler;
use super::symbols::{CONSTRUCTOR, ClassKind, Declared, MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceError;
use crate::labs::language::syntax::tree::{Expression, Member, MethodDeclaration};
use crate::labs::language::value::{ClassId, STATICS, Value};

/// Returns `true` for `main(String[] args)`.
fn is_an_ordinary_main(method: &MethodDeclaration) -> bool {
    let takes_strings = matches!(&method.parameters[..], [it] if it.type_name.path[0].text == "String" && it.type_name.dimensions == 1);
    method.name.text == "main" && takes_strings
}

impl<'a> Compiler<'a> {
    /// Returns a class of `origin` with a wanted method, and that method. A public class is preferred.
    fn class_with(
        &self,
        origin: Origin,
        is_wanted: fn(&MethodDeclaration) -> bool,
    ) -> Option<(ClassId, &'a MethodDeclaration<'a>)> {
        let with_method = |class: ClassId| {
            self.symbols[class]
                .members
                .iter()
                .find_map(|member| match member {
                    Member::Method(method) if is_wanted(method) => Some((class, method)),
                    _ => None,
                })
        };
        let classes = self
            .symbols
            .class_ids()
            .filter(|&it| self.symbols[it].origin == origin);
        let rank = |&(class, _): &(ClassId, _)| {
            (
                self.symbols[class].outer.is_some(),
                !self.symbols[class].has("public"),
            )
        };
        classes.filter_map(with_method).min_by_key(rank)
    }

    /// Chooses `root` and `main_class`. `implicit` has any members that stand outside every class.
    pub(super) fn choose_main_class(&mut self, implicit: ClassId) {
        let ordinary = self.class_with(Origin::Own, is_an_ordinary_main);
        let of_a_lab = self.class_with(Origin::Own, |it| it.name.text == "main");
        let of_a_lab = of_a_lab.or(self.class_with(Origin::Own, |it| it.name.text == "work"));
        let is_top_level = |&(class, _): &(ClassId, _)| {
            self.symbols[class].outer.is_none() && self.symbols[class].kind == ClassKind::Class
        };
        self.program.is_whole_file = ordinary.is_some();
        (self.main_class, self.root) = match ordinary {
            Some((class, main)) if main.modifiers.has("static") => (class, implicit),
            _ => ordinary
                .or(of_a_lab)
                .filter(is_top_level)
                .map_or((implicit, implicit), |(class, _)| (class, class)),
        };
    }

    /// Returns the class of a lab's `check`. In an ordinary source file, `check` is an ordinary method.
    pub(super) fn class_with_check(&self, origin: Origin) -> Option<ClassId> {
        let found = self.class_with(origin, |it| {
            it.name.text == "check" && it.parameters.is_empty()
        });
        let found = found.filter(|_| self.class_with(origin, is_an_ordinary_main).is_none());
        found
            .map(|(class, _)| class)
            .filter(|&it| self.symbols[it].outer.is_none())
    }

    pub(super) fn compile_entries(&mut self, goal: Option<&'a Expression<'a>>) {
        let class = self.main_class;
        self.scope.class = class;
        let checker = match self.program.is_a_repair {
            true => self.lab_class,
            false => self.class_with_check(Origin::Own).filter(|&it| it == class),
        };
        let check = checker.and_then(|it| self.entry(it, "check", &[], "void check()"));
        self.program.entries.check = check.map(|it| self.caller_of(it, |_| {}, |_| {}));

        let end = self.symbols.known_method(Known::Thread, "end");
        let end_thread = |compiler: &mut Self| {
            compiler.push(Value::Null);
            compiler.call_directly(end);
        };
        let strings = self.symbols.type_of(Known::String).array();
        if self.program.is_whole_file {
            let main = self.entry(
                class,
                "main",
                &[strings],
                "public static void main(String[] args)",
            );
            self.program.entries.main =
                main.map(|it| self.caller_of(it, Self::set_up_root, end_thread));
        } else if self.candidates(&Type::raw(class), "main").is_empty() {
            let work = self.entry(class, "work", &[Type::INT], "void work(int row)");
            self.program.entries.work = work.map(|it| self.caller_of(it, |_| {}, end_thread));
        } else {
            let main = self.entry(class, "main", &[], "void main()");
            self.program.entries.main = main.map(|it| self.caller_of(it, |_| {}, end_thread));
        }
        if self.errors.is_empty()
            && self
                .program
                .entries
                .main
                .or(self.program.entries.work)
                .is_none()
        {
            let advice = "write `public static void main(String[] args)`, or `void work(int row)` for a thread for each row";
            self.errors.push(SourceError::new(
                &(0..0),
                "the program has nothing to run",
                advice,
            ));
        }
        let live = self.symbols.known_method(Known::Thread, "live");
        self.need(live);
        self.program.entries.thread = live.0;
        self.program.entries.goal = goal.map(|it| self.goal(it));
    }

    /// Returns the method of `class` that the machine calls, if there is a method with this name.
    fn entry(
        &mut self,
        class: ClassId,
        name: &str,
        parameters: &[Type],
        heading: &str,
    ) -> Option<MethodId> {
        let named = self.candidates(&Type::raw(class), name);
        let fits = |&it: &MethodId| {
            self.symbols[it].parameters == parameters
                && self.symbols[it].result == Type::Void
                && !self.symbols[it].is_abstract
        };
        let found = named.iter().copied().find(fits);
        if let (None, Some(wrong)) = (found, self.symbols[*named.first()?].declaration) {
            self.complain(
                &wrong.name.span,
                format!("`{name}` has the wrong parameters or result"),
                format!("write `{heading}`"),
            );
        }
        found
    }

    /// Returns a method that calls `entry`, with the code of `before` and `after` around the call.
    fn caller_of(
        &mut self,
        entry: MethodId,
        before: fn(&mut Self),
        after: impl FnOnce(&mut Self),
    ) -> usize {
        let symbol = &self.symbols[entry];
        let (class, is_static, parameter) = (
            symbol.class,
            symbol.is_static,
            symbol.parameters.first().cloned(),
        );
        let row = Vec::from_iter(parameter.clone().filter(|it| *it == Type::INT));
        let caller = self
            .symbols
            .add_hidden_method(self.symbols.known(Known::Primitives), row);
        self.compile_body(caller, |compiler| {
            before(compiler);
            compiler.use_class(class);
            compiler.emit_all((!is_static).then_some(Instruction::Push(STATICS)));
            match parameter {
                Some(Type::INT) => compiler.emit(Instruction::GetLocal(0)),
                Some(strings) => {
                    let class = compiler.symbols.run_time_class(&strings);
                    compiler.emit(Instruction::ArrayOf(class, 0));
                }
                None => {}
            }
            compiler.call_directly(entry);
            after(compiler);
            compiler.emit(Instruction::Return);
        });
        caller.0
    }

    /// Emits code that runs the initialisers and the constructor of the object `STATICS`.
    fn set_up_root(&mut self) {
        self.use_class(self.root);
        if let Some(constructor) = self.constructor_of_root() {
            self.push(STATICS);
            self.call_directly(constructor);
            self.pop(1);
        }
    }

    fn constructor_of_root(&self) -> Option<MethodId> {
        let constructors = self.symbols[self.root].methods.iter().copied();
        let mut constructors = constructors.filter(|&it| self.symbols[it].name == CONSTRUCTOR);
        constructors.find(|&it| self.symbols[it].parameters.is_empty())
    }

    fn goal(&mut self, goal: &'a Expression<'a>) -> usize {
        let method = self.symbols.add_hidden_method(self.main_class, Vec::new());
        self.symbols[method].result = Type::BOOLEAN;
        self.compile_body(method, |compiler| {
            compiler.scope.is_judging = true;
            compiler.return_statement(Some(goal), &goal.span);
        });
        method.0
    }

    pub(super) fn compile_own_methods(&mut self) {
        self.expect_objects_of(self.root);
        if self.constructor_of_root().is_none() {
            let span = self.symbols[self.root].span.clone();
            self.complain(
                &span,
                "a lab makes the one object of this class, and passes no arguments",
                "add a constructor with no parameters",
            );
        }
        for class in self.symbols.class_ids() {
            let symbol = &self.symbols[class];
            if symbol.origin == Origin::Own && symbol.outer_method.is_none() {
                self.compile_class(class);
            }
        }
        self.note_facts_of_own_code();
    }

    /// Writes the method that runs before any thread. Call this when all other code has been compiled.
    pub(super) fn compile_set_up(&mut self) {
        let mut fields = self.symbols.statics.clone();
        fields.sort();
        let initialisers = fields.iter().filter_map(|&it| self.symbols[it].initialiser);
        let is_of_the_library =
            |it: &MethodId| self.symbols[self.symbols[*it].class].origin == Origin::Library;
        let (mut first, of_the_lab): (Vec<MethodId>, Vec<MethodId>) =
            initialisers.partition(is_of_the_library);
        first.extend(
            self.early_classes
                .in_order
                .iter()
                .filter_map(|&it| self.symbols[it].set_up),
        );
        let call_each = |compiler: &mut Self, methods: Vec<MethodId>| {
            for method in methods {
                compiler.emit_all([Instruction::Call(method.0), Instruction::Pop(1)]);
            }
        };
        let set_up = self
            .symbols
            .add_hidden_method(self.symbols.known(Known::Primitives), Vec::new());
        self.compile_body(set_up, |compiler| {
            call_each(compiler, first);
            if !compiler.program.is_whole_file {
                compiler.set_up_root();
            }
            call_each(compiler, of_the_lab);
            compiler.end_body("", &(0..0));
        });
        self.program.entries.set_up = set_up.0;
    }
}
