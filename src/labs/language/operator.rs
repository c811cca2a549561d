//! Java's operators, and their results.

use strum::{Display, EnumString};

use super::code::Value;

#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString)]
pub(super) enum Operator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    #[strum(serialize = "%")]
    Remainder,
    #[strum(serialize = "<<")]
    ShiftLeft,
    #[strum(serialize = ">>")]
    ShiftRight,
    #[strum(serialize = ">>>")]
    ShiftRightUnsigned,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = "<=")]
    LessOrEqual,
    #[strum(serialize = ">")]
    Greater,
    #[strum(serialize = ">=")]
    GreaterOrEqual,
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    NotEqual,
    #[strum(serialize = "&")]
    And,
    #[strum(serialize = "|")]
    Or,
    #[strum(serialize = "^")]
    Xor,
    #[strum(serialize = "&&")]
    AndThen,
    #[strum(serialize = "||")]
    OrElse,
    #[strum(serialize = "min")]
    Min,
    #[strum(serialize = "max")]
    Max,
}

impl Operator {
    /// Returns the result, or `None` for a division by 0. The compiler has already checked the types.
    pub fn apply(self, left: Value, right: Value) -> Option<Value> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => self.on_ints(left, right),
            _ => Some(Value::Boolean(self.on_others(left, right))),
        }
    }

    /// As in Java, a result wraps round, and a shift uses only the low five bits of its distance.
    fn on_ints(self, left: i32, right: i32) -> Option<Value> {
        use Value::{Boolean, Int};
        Some(match self {
            Operator::Divide | Operator::Remainder if right == 0 => return None,
            Operator::Add => Int(left.wrapping_add(right)),
            Operator::Subtract => Int(left.wrapping_sub(right)),
            Operator::Multiply => Int(left.wrapping_mul(right)),
            Operator::Divide => Int(left.wrapping_div(right)),
            Operator::Remainder => Int(left.wrapping_rem(right)),
            Operator::ShiftLeft => Int(left.wrapping_shl(right as u32)),
            Operator::ShiftRight => Int(left.wrapping_shr(right as u32)),
            Operator::ShiftRightUnsigned => Int((left as u32).wrapping_shr(right as u32) as i32),
            Operator::Less => Boolean(left < right),
            Operator::LessOrEqual => Boolean(left <= right),
            Operator::Greater => Boolean(left > right),
            Operator::GreaterOrEqual => Boolean(left >= right),
            Operator::Equal => Boolean(left == right),
            Operator::NotEqual => Boolean(left != right),
            Operator::And | Operator::AndThen => Int(left & right),
            Operator::Or | Operator::OrElse => Int(left | right),
            Operator::Xor => Int(left ^ right),
            Operator::Min => Int(left.min(right)),
            Operator::Max => Int(left.max(right)),
        })
    }

    fn on_others(self, left: Value, right: Value) -> bool {
        match self {
            Operator::Equal => left == right,
            Operator::And | Operator::AndThen => left.is_true() && right.is_true(),
            Operator::Or | Operator::OrElse => left.is_true() || right.is_true(),
            _ => left != right,
        }
    }
}
