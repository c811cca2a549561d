//! The errors for a name that is not known: a typo, or a part of Java that labs do not take.

use super::Compiler;
use super::symbols::{CONSTRUCTOR, Declared, Origin};
use super::types::{OBJECT, Type};
use crate::labs::language::class::Known;
use crate::labs::language::error::{SourceError, suggestion};
use crate::labs::language::syntax::tree::Name;
use crate::labs::language::value::ClassId;

const NO_CLOCK: &str = "leave out the timing, since a lab has no clock. If the time decides what the program does, that changes the program";
const OWN_OR_JAVAS: &str = "if it is your own class, copy it into this file. If it is Java's, see which classes labs have in docs/lab-language.md";

/// Advice that keeps a program's meaning, or else says how the meaning changes.
#[rustfmt::skip]
const ADVICE: &[(&[&str], &str)] = &[
    (&["double", "float", "Double", "Float", "BigDecimal"], "count in a `long`, such as in cents. Division then rounds toward 0"),
    (&["byte", "short", "Byte", "Short"], "use `int`, which overflows much later"),
    (&["Map", "HashMap", "TreeMap", "LinkedHashMap", "Set", "HashSet", "TreeSet"], "use a `List`, which is not thread-safe either, and does not sort. For a set, call `contains` before `add`; for a map, keep a list of keys and a list of values"),
    (&["Vector", "Stack", "Hashtable", "StringBuffer"], "write a class whose methods are all `synchronized`, as those of Java's class are"),
    (&["ConcurrentHashMap", "ConcurrentMap", "CopyOnWriteArrayList"], "write a class whose methods are all `synchronized`. Your class's lock adds happens-before edges that Java's class may not have, so it can hide a data race"),
    (&["ConcurrentLinkedQueue"], "use a `LinkedBlockingQueue`, whose `offer` and `poll` do the same"),
    (&["AtomicIntegerArray"], "use an array of `AtomicInteger`"),
    (&["LongAdder"], "use `AtomicLong`. Its `get` is atomic and `LongAdder.sum` is not, so this can hide a bug"),
    (&["Phaser"], "if the number of threads never changes, `CyclicBarrier.await` does what `arriveAndAwaitAdvance` does"),
    (&["ThreadLocal"], "use a local variable of the thread's own method, and pass it on"),
    (&["Arrays", "IntStream", "Stream", "System.arraycopy"], "write a loop that does the same"),
    (&["Collections"], "write a loop that does the same. For `synchronizedList`, put each call on the list in a `synchronized (list)` block"),
    (&["Objects"], "write the test yourself, with `== null` and `equals`"),
    (&["Runtime"], "a lab has no cores to count, so write a number of threads, such as 2"),
    (&["Object.hashCode", "System.identityHashCode"], "a lab has no hash codes. To put objects in an order, give each a number of its own"),
    (&["Enum.valueOf"], "write a loop over `values()`, which compares each `name()`"),
    (&["Scanner", "BufferedReader", "System.in"], "a lab has no input, so write the values into the program"),
    (&["Date", "Instant", "Duration", "LocalTime", "LocalDateTime", "System.currentTimeMillis", "System.nanoTime"], NO_CLOCK),
    (&["Math.random", "Random.nextDouble"], "a random fraction works only as the time of a `sleep`. Elsewhere use `new Random().nextInt(n)` with a small n, which gives a whole number from 0 to n - 1"),
    (&["Thread.State", "Thread.getState"], "labs do not show a thread's state; `isAlive()` says whether it has started and not ended"),
    (&["Thread.getId", "Thread.threadId"], "use `getName()`, or keep a number in a field"),
    (&["Executors.newCachedThreadPool"], "use `newFixedThreadPool`, with a thread for each task. Unlike a cached pool, it never ends unless it is shut down"),
];

fn advice_for(name: &str) -> Option<&'static str> {
    Some(ADVICE.iter().find(|(names, _)| names.contains(&name))?.1)
}

fn did_you_mean<'a>(name: &Name, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    suggestion(name.text, known).map(|meant| format!("did you mean `{meant}`?"))
}

impl Compiler<'_> {
    pub(super) fn unknown_class(&self, name: &Name) -> SourceError {
        if ["void", "var"].contains(&name.text) {
            return SourceError::new(
                &name.span,
                format!("the type here cannot be `{}`", name.text),
                "write a type such as `int`",
            );
        }
        if let Some(advice) = advice_for(name.text) {
            return SourceError::not_taken(&name.span, &format!("`{}`", name.text), advice);
        }
        let classes = self
            .symbols
            .classes
            .iter()
            .filter(|it| it.origin == Origin::Own || it.has("public"));
        let mut imports = self.file().tokens_in(&self.file().imports).iter();
        let is_imported = imports.any(|token| token.text == name.text);
        let is_close = |it: &&str| it.len().abs_diff(name.text.len()) <= 2 && !is_imported;
        let advice = did_you_mean(
            name,
            classes
                .map(|it| &*it.name)
                .chain(["int", "boolean"])
                .filter(is_close),
        );
        SourceError {
            is_not_taken: true,
            ..SourceError::new(
                &name.span,
                format!(
                    "`{}` is not a class of this file, nor one of Java's classes that labs have",
                    name.text
                ),
                advice.unwrap_or(OWN_OR_JAVAS.to_owned()),
            )
        }
    }

    /// Returns the error for a name after a dot. `kind` is "field", "method" or "class".
    pub(super) fn unknown_member(&self, owner: &Type, name: &Name, kind: &str) -> SourceError {
        let written = self.symbols.written(&owner.erased());
        let class = self.symbols.class_type(owner).and_then(|it| it.class());
        let Some(class) = class.filter(|_| owner.element().is_none()) else {
            let advice = match owner.element() {
                Some(_) => "an array has `length`, with no `()`, and `clone()`",
                None => "check the type of what is before the dot",
            };
            return SourceError::new(
                &name.span,
                format!("{written} has no {kind} called `{}`", name.text),
                advice,
            );
        };
        let names = self.member_names(class);
        let mut ancestors = self.symbols.ancestors(class).map(|it| &self.symbols[it]);
        let advice = ancestors.find_map(|it| advice_for(&format!("{}.{}", it.name, name.text)));
        let is_of_the_library = self.symbols[class].origin == Origin::Library;
        let is_javas = is_of_the_library || advice.is_some();
        let advice = match (advice, did_you_mean(name, names.iter().copied())) {
            (Some(advice), _) => advice.to_owned(),
            _ if names.contains(&name.text) => {
                "a method needs its `()`, and a field has none".to_owned()
            }
            (None, _) if is_of_the_library => format!("labs have only these: {}", names.join(", ")),
            (None, Some(question)) => question,
            (None, None) => "declare it, or check the type of what is before the dot".to_owned(),
        };
        let limit = if is_javas {
            "in the part of Java that labs use, "
        } else {
            ""
        };
        SourceError {
            is_not_taken: is_javas
                || self
                    .symbols
                    .is_subclass(class, self.symbols.known(Known::Thread)),
            ..SourceError::new(
                &name.span,
                format!("{limit}{written} has no {kind} called `{}`", name.text),
                advice,
            )
        }
    }

    /// Returns the sorted names of the fields and methods that a program can use on `class`.
    fn member_names(&self, class: ClassId) -> Vec<&str> {
        let is_listed = |name: &str| name != CONSTRUCTOR && !name.ends_with("ForSleep");
        let methods = self
            .symbols
            .methods_of(&Type::raw(class), Origin::Own, is_listed)
            .into_iter();
        let methods = methods
            .map(|it| &self.symbols[it])
            .filter(|it| it.class == class || it.class != OBJECT);
        let fields = self
            .symbols
            .ancestors(class)
            .flat_map(|it| &self.symbols[it].fields)
            .map(|&it| self.symbols[it].name);
        let fields =
            fields.filter(|name| self.symbols.field_named(class, name, Origin::Own).is_some());
        let mut names = Vec::from_iter(methods.map(|it| it.name).chain(fields));
        names.sort();
        names.dedup();
        names
    }

    /// Returns the error for a name with no dot before it. `kind` is "variable" or "method".
    pub(super) fn unknown_name(&self, name: &Name, kind: &str) -> SourceError {
        let scopes = self.outer_scopes.iter().chain([&self.scope]);
        let locals = scopes
            .flat_map(|scope| &scope.locals)
            .filter_map(|local| local.name);
        let life = (!self.program.is_whole_file).then(|| self.symbols.known(Known::Life));
        let classes = self.symbols.outwards(self.scope.class).chain(life);
        let known = locals.chain(classes.flat_map(|class| self.member_names(class)));
        let advice =
            did_you_mean(name, known.filter(|it| *it != name.text)).unwrap_or_else(|| match kind {
                "variable" => "declare it first, with its type".to_owned(),
                _ => "write that method, or put an object and a dot before the name".to_owned(),
            });
        SourceError::new(
            &name.span,
            format!("there is no {kind} called `{}` here", name.text),
            advice,
        )
    }

    /// Returns `true` if the code here may inherit members from a class that was refused.
    pub(super) fn may_inherit_anything(&self) -> bool {
        self.symbols
            .outwards(self.scope.class)
            .any(|class| self.symbols[class].is_incomplete)
    }
}
