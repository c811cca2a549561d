//! Java's operators, and their results.

use strum::{Display, EnumString};

use super::value::Value;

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
}

impl Operator {
    /// Returns the result, or `None` for a division by 0. The compiler has given both operands one type.
    pub fn apply(self, left: Value, right: Value) -> Option<Value> {
        match (self, left, right) {
            (Operator::Equal, ..) => Some(Value::Boolean(left == right)),
            (Operator::NotEqual, ..) => Some(Value::Boolean(left != right)),
            (_, Value::Int(left), Value::Int(right)) => {
                self.on_numbers(left.into(), right.into(), 32)
            }
            (Operator::And | Operator::AndThen, Value::Boolean(left), Value::Boolean(right)) => {
                Some(Value::Boolean(left && right))
            }
            (Operator::Or | Operator::OrElse, Value::Boolean(left), Value::Boolean(right)) => {
                Some(Value::Boolean(left || right))
            }
            (Operator::Xor, Value::Boolean(left), Value::Boolean(right)) => {
                Some(Value::Boolean(left != right))
            }
            _ => self.on_numbers(left.number()?, right.number()?, 64),
        }
    }

    /// As in Java, a result wraps round, and a shift uses only the low bits of its distance.
    fn on_numbers(self, left: i64, right: i64, bits: u32) -> Option<Value> {
        let distance = right as u32 % bits;
        let number = match self {
            Operator::Less => return Some(Value::Boolean(left < right)),
            Operator::LessOrEqual => return Some(Value::Boolean(left <= right)),
            Operator::Greater => return Some(Value::Boolean(left > right)),
            Operator::GreaterOrEqual => return Some(Value::Boolean(left >= right)),
            Operator::Divide | Operator::Remainder if right == 0 => return None,
            Operator::Add => left.wrapping_add(right),
            Operator::Subtract => left.wrapping_sub(right),
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide => left.wrapping_div(right),
            Operator::Remainder => left.wrapping_rem(right),
            Operator::ShiftLeft => left << distance,
            Operator::ShiftRight => left >> distance,
            Operator::ShiftRightUnsigned => {
                ((left as u64 & u64::MAX >> (64 - bits)) >> distance) as i64
            }
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            Operator::Equal | Operator::NotEqual | Operator::AndThen | Operator::OrElse => {
                return None;
            }
        };
        Some(if bits == 32 {
            Value::Int(number as i32)
        } else {
            Value::long(number)
        })
    }

    pub fn is_a_shift(self) -> bool {
        matches!(
            self,
            Operator::ShiftLeft | Operator::ShiftRight | Operator::ShiftRightUnsigned
        )
    }

    /// Returns `true` if the result is a boolean, whatever the operands are.
    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(
            self,
            Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
        )
    }
}
