//! The syntax tree that the parser builds.

use crate::labs::language::error::SourceSpan;
use crate::labs::language::operator::Operator;

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: SourceSpan,
}

/// A type as written, such as `int[]` or `ArrayBlockingQueue<Integer>`.
#[derive(Clone)]
pub struct TypeName {
    pub name: Name,
    /// The text between `<` and `>`, which is empty for `<>`.
    pub argument: Option<String>,
    pub dimensions: usize,
}

pub enum Member {
    Fields(Declaration),
    Method(MethodDeclaration),
}

pub struct MethodDeclaration {
    pub modifiers: Vec<Name>,
    pub result: TypeName,
    pub name: Name,
    /// Each parameter is a declaration of exactly one variable.
    pub parameters: Vec<Declaration>,
    pub end_of_heading: usize,
    pub body: CodeBlock,
}

pub struct Declaration {
    pub modifiers: Vec<Name>,
    pub type_name: TypeName,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: Name,
    pub value: Option<Expression>,
}

pub struct CodeBlock {
    pub statements: Vec<Statement>,
    /// The closing brace.
    pub end: SourceSpan,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: SourceSpan,
}

pub enum StatementKind {
    Empty,
    Block(CodeBlock),
    Declaration(Declaration),
    Expression(Expression),
    If {
        condition: Expression,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    /// A `for` loop, or a `while` loop, which has no `first` and no `updates`.
    Loop {
        first: Vec<Statement>,
        condition: Option<Expression>,
        updates: Vec<Statement>,
        body: Box<Statement>,
    },
    DoWhile {
        body: Box<Statement>,
        condition: Expression,
    },
    ForEach {
        variable: Declaration,
        array: Expression,
        body: Box<Statement>,
    },
    Break,
    Continue,
    Return(Option<Expression>),
    Try {
        body: CodeBlock,
        finally: CodeBlock,
    },
    Synchronized {
        monitor: Expression,
        body: CodeBlock,
    },
    Assert {
        condition: Expression,
        message: Option<Expression>,
    },
}

#[derive(Clone)]
pub struct Expression {
    pub kind: Box<ExpressionKind>,
    pub span: SourceSpan,
}

#[derive(Clone)]
pub enum ExpressionKind {
    /// A number's digits, as written.
    Number(String),
    /// A string literal as written, without its quotes.
    Text(String),
    Boolean(bool),
    Null,
    This,
    Name(Name),
    InBrackets(Expression),
    Member {
        object: Expression,
        name: Name,
    },
    Element {
        array: Expression,
        index: Expression,
    },
    Call(Call),
    New {
        class: TypeName,
        arguments: Vec<Expression>,
    },
    /// Such as `new int[3][]`. `array_type` counts every dimension, including dimensions with a length.
    NewArray {
        array_type: TypeName,
        lengths: Vec<Expression>,
    },
    /// `{1, 2}`, or with its type, `new int[] {1, 2}`.
    ArrayOf {
        array_type: Option<TypeName>,
        elements: Vec<Expression>,
    },
    /// `+`, `-`, `!` or `~`.
    Unary {
        symbol: String,
        operand: Expression,
    },
    Binary {
        operator: Operator,
        left: Expression,
        right: Expression,
    },
    Conditional {
        condition: Expression,
        then: Expression,
        otherwise: Expression,
    },
    /// An assignment. `operator` is given for a compound assignment such as `+=`.
    Assign {
        target: Expression,
        operator: Option<Operator>,
        value: Expression,
    },
    Increment {
        target: Expression,
        by: i32,
        gives_old_value: bool,
    },
    Lambda(Expression),
}

#[derive(Clone)]
pub struct Call {
    pub object: Option<Expression>,
    pub name: Name,
    pub arguments: Vec<Expression>,
}

impl Expression {
    pub fn new(kind: ExpressionKind, span: impl Into<SourceSpan>) -> Expression {
        Expression {
            kind: Box::new(kind),
            span: span.into(),
        }
    }
}
