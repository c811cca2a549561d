//! A program as the parser gives it.

use crate::labs::language::error::SourceSpan;
use crate::labs::language::operator::Operator;

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: SourceSpan,
}

/// Such as `int[]` or `ArrayBlockingQueue<Integer>`.
#[derive(Clone)]
pub struct TypeName {
    pub name: Name,
    /// What stands between `<` and `>`. It is empty in `<>`.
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
    /// Each has one variable.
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
    /// A `for`, or a `while`, which has only a condition.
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
    /// As it is written.
    Number(String),
    /// As it is written, without its quotes.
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
    /// The type has all the dimensions, also those with a length.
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
    /// The operator is that of `+=` and the like.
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
