//! The syntax tree that the parser builds.

use crate::labs::language::error::SourceSpan;
use crate::labs::language::operator::Operator;
use crate::labs::language::value::Value;

#[derive(Clone)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: SourceSpan,
}

/// `import static java.lang.Thread.sleep;`. The `member` may be `*`.
pub struct StaticImport<'a> {
    pub class: &'a str,
    pub member: &'a str,
}

/// A type as written, such as `int[]`, `List<Integer>` or `Outer.Inner`.
#[derive(Clone)]
pub struct TypeName<'a> {
    pub path: Vec<Name<'a>>,
    /// `true` if the name began with a package, such as `java.util`, which is left out of `path`.
    pub is_of_the_jdk: bool,
    /// The types between `<` and `>`. The list is empty for `<>`.
    pub arguments: Option<Vec<TypeName<'a>>>,
    pub dimensions: usize,
    /// A plain `?` is read as `? extends Object`.
    pub wildcard: Option<Wildcard>,
    pub span: SourceSpan,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wildcard {
    Extends,
    Super,
}

#[derive(Clone, Default)]
pub struct Modifiers<'a> {
    pub words: Vec<Name<'a>>,
    /// The text of the annotation `@Shown`, which only our own library uses.
    pub shown: Option<&'a str>,
}

pub enum Member<'a> {
    Fields(Declaration<'a>),
    Method(MethodDeclaration<'a>),
    Class(ClassDeclaration<'a>),
    Initialiser {
        is_static: bool,
        block: CodeBlock<'a>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClassKeyword {
    Class,
    Interface,
    Enum,
}

pub struct ClassDeclaration<'a> {
    pub modifiers: Modifiers<'a>,
    pub keyword: ClassKeyword,
    pub name: Name<'a>,
    pub type_parameters: Vec<TypeParameter<'a>>,
    /// The types after `extends` and `implements`.
    pub supertypes: Vec<TypeName<'a>>,
    /// An enum's constants come first, as fields.
    pub members: Vec<Member<'a>>,
    pub start: usize,
}

pub struct TypeParameter<'a> {
    pub name: Name<'a>,
    pub bound: Option<TypeName<'a>>,
}

pub struct MethodDeclaration<'a> {
    pub modifiers: Modifiers<'a>,
    pub type_parameters: Vec<TypeParameter<'a>>,
    /// `None` for a constructor.
    pub result: Option<TypeName<'a>>,
    pub name: Name<'a>,
    pub parameters: Vec<Variable<'a>>,
    /// `true` if the last parameter is like `Object... values`.
    pub is_variadic: bool,
    pub body: Option<CodeBlock<'a>>,
}

/// One or more variables, as in `int a = 1, b[];`.
pub type Declaration<'a> = Vec<Variable<'a>>;

pub struct Variable<'a> {
    pub modifiers: Modifiers<'a>,
    pub type_name: TypeName<'a>,
    pub name: Name<'a>,
    pub value: Option<Expression<'a>>,
}

pub struct CodeBlock<'a> {
    pub statements: Vec<Statement<'a>>,
    /// From the opening brace to the closing brace.
    pub span: SourceSpan,
}

pub struct Statement<'a> {
    pub kind: Box<StatementKind<'a>>,
    pub span: SourceSpan,
}

pub enum StatementKind<'a> {
    Empty,
    Block(CodeBlock<'a>),
    Declaration(Declaration<'a>),
    Expression(Expression<'a>),
    If {
        condition: Expression<'a>,
        then: Statement<'a>,
        otherwise: Option<Statement<'a>>,
    },
    /// A `for` loop, or a `while` loop, which has no `first` and no `updates`.
    Loop {
        first: Vec<Statement<'a>>,
        condition: Option<Expression<'a>>,
        updates: Vec<Statement<'a>>,
        body: Statement<'a>,
    },
    DoWhile {
        body: Statement<'a>,
        condition: Expression<'a>,
    },
    ForEach {
        variable: Variable<'a>,
        items: Expression<'a>,
        body: Statement<'a>,
    },
    Switch(Switch<'a>),
    Labelled(Name<'a>, Statement<'a>),
    Break(Option<Name<'a>>),
    Continue(Option<Name<'a>>),
    Return(Option<Expression<'a>>),
    Throw(Expression<'a>),
    Try(Try<'a>),
    Synchronized {
        monitor: Expression<'a>,
        body: CodeBlock<'a>,
    },
    Assert {
        condition: Expression<'a>,
        message: Option<Expression<'a>>,
    },
    /// Java that labs do not take. The parser has noted the refusal.
    Refused,
}

pub struct Switch<'a> {
    pub value: Expression<'a>,
    pub cases: Vec<Case<'a>>,
}

pub struct Case<'a> {
    /// Empty for `default`.
    pub labels: Vec<Expression<'a>>,
    /// `true` for `case 1 ->`, which never falls through.
    pub has_arrow: bool,
    pub statements: Vec<Statement<'a>>,
}

pub struct Try<'a> {
    pub body: CodeBlock<'a>,
    pub catches: Vec<Catch<'a>>,
    pub finally: Option<CodeBlock<'a>>,
}

pub struct Catch<'a> {
    pub classes: Vec<TypeName<'a>>,
    pub name: Name<'a>,
    pub body: CodeBlock<'a>,
}

pub struct Expression<'a> {
    pub kind: Box<ExpressionKind<'a>>,
    pub span: SourceSpan,
}

pub enum ExpressionKind<'a> {
    /// A number, a character, a boolean or null.
    Literal(Value),
    /// A number such as `0.5`, rounded down.
    Fraction(i64),
    Text(Vec<u16>),
    This,
    /// `Outer.this`.
    OuterThis(TypeName<'a>),
    Super,
    /// `Counter.class`.
    ClassLiteral(TypeName<'a>),
    Name(Name<'a>),
    /// A class that is named with its package, such as `java.util.List`.
    JdkClass(Name<'a>),
    InBrackets(Expression<'a>),
    Member {
        object: Expression<'a>,
        name: Name<'a>,
    },
    Element {
        array: Expression<'a>,
        index: Expression<'a>,
    },
    /// A call of a method. `this(...)` and `super(...)` are calls with those names.
    Call(Call<'a>),
    New(New<'a>),
    /// The value of an enum's constant.
    EnumConstant {
        name: Name<'a>,
        ordinal: i32,
        arguments: Vec<Expression<'a>>,
    },
    /// Such as `new int[3][]`. `array_type` counts every dimension, including dimensions with a length.
    NewArray {
        array_type: TypeName<'a>,
        lengths: Vec<Expression<'a>>,
    },
    /// `{1, 2}`, or with its type, `new int[] {1, 2}`.
    ArrayOf {
        array_type: Option<TypeName<'a>>,
        elements: Vec<Expression<'a>>,
    },
    /// `+`, `-`, `!` or `~`.
    Unary {
        symbol: &'a str,
        operand: Expression<'a>,
    },
    Binary {
        operator: Operator,
        left: Expression<'a>,
        right: Expression<'a>,
    },
    Cast(TypeName<'a>, Expression<'a>),
    InstanceOf(Expression<'a>, TypeName<'a>),
    Conditional {
        condition: Expression<'a>,
        then: Expression<'a>,
        otherwise: Expression<'a>,
    },
    Switch(Switch<'a>),
    /// An assignment. `operator` is given for a compound assignment such as `+=`.
    Assign {
        target: Expression<'a>,
        operator: Option<Operator>,
        value: Expression<'a>,
    },
    Increment {
        target: Expression<'a>,
        by: i32,
        gives_old_value: bool,
    },
    Lambda(Lambda<'a>),
    /// `object::name`, where the name may be `new`.
    MethodReference {
        object: Expression<'a>,
        name: Name<'a>,
    },
    /// Java that labs do not take. The parser has noted the refusal.
    Refused,
}

pub struct Call<'a> {
    pub object: Option<Expression<'a>>,
    pub name: Name<'a>,
    pub arguments: Vec<Expression<'a>>,
}

pub struct New<'a> {
    /// The `outer` of `outer.new Inner()`.
    pub outer: Option<Expression<'a>>,
    pub class: TypeName<'a>,
    pub arguments: Vec<Expression<'a>>,
    /// The members of an anonymous class.
    pub body: Option<Vec<Member<'a>>>,
}

pub struct Lambda<'a> {
    /// Each parameter's name, with its type if that is written.
    pub parameters: Vec<(Name<'a>, Option<TypeName<'a>>)>,
    pub body: LambdaBody<'a>,
}

pub enum LambdaBody<'a> {
    Expression(Expression<'a>),
    Block(CodeBlock<'a>),
}

impl Modifiers<'_> {
    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|it| it.text == word)
    }
}

impl<'a> TypeName<'a> {
    pub fn of(name: Name<'a>) -> TypeName<'a> {
        TypeName {
            span: name.span.clone(),
            path: vec![name],
            is_of_the_jdk: false,
            arguments: None,
            dimensions: 0,
            wildcard: None,
        }
    }

    pub fn is_void(&self) -> bool {
        self.path[0].text == "void" && self.dimensions == 0
    }

    pub fn is_var(&self) -> bool {
        self.path[0].text == "var"
    }
}

impl CodeBlock<'_> {
    /// Returns the place of the closing brace.
    pub fn end(&self) -> SourceSpan {
        self.span.end - 1..self.span.end
    }
}

impl<'a> Expression<'a> {
    pub fn without_brackets(&self) -> &Expression<'a> {
        match &*self.kind {
            ExpressionKind::InBrackets(inner) => inner.without_brackets(),
            _ => self,
        }
    }

    /// Returns `true` if Java allows this expression as a statement.
    pub fn is_a_statement(&self) -> bool {
        use ExpressionKind::{Assign, Call, Increment, New, Refused};
        matches!(
            *self.kind,
            Assign { .. } | Increment { .. } | Call(_) | New(_) | Refused
        )
    }
}
