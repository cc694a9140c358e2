//! Values that mix literal text with a recipe's own code.

use serde::{Deserialize, Serialize};

/// A value of a plan. In JSON and in templates it is a string, or a list of pieces.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Text {
    /// Text alone.
    Literal(String),
    /// Text and code.
    Pieces(Vec<Piece>),
}

/// A part of a [`Text`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Piece {
    /// Text, which a recipe must escape.
    Literal(String),
    /// A variable of the distro's profile.
    Code {
        /// What a recipe writes. It is shell or make code if it starts with `$`, and else an rpm
        /// macro or a Nix expression.
        code: String,
        /// What it stands for today, in the macro syntax of CMake presets.
        value: String,
    },
}

impl Text {
    /// Joins pieces, merging neighbouring literals.
    pub fn from_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut merged = Vec::new();
        for piece in pieces {
            match (merged.last_mut(), piece) {
                (_, Piece::Literal(text)) if text.is_empty() => {}
                (Some(Piece::Literal(last)), Piece::Literal(text)) => last.push_str(&text),
                (_, piece) => merged.push(piece),
            }
        }
        match merged.as_mut_slice() {
            [] => Self::Literal(String::new()),
            [Piece::Literal(text)] => Self::Literal(std::mem::take(text)),
            _ => Self::Pieces(merged),
        }
    }

    /// The text with today's value in place of all code, and `literal` applied to the rest.
    fn spelt_out(&self, literal: impl Fn(&str) -> String) -> String {
        match self {
            Self::Literal(text) => literal(text),
            Self::Pieces(pieces) => pieces
                .iter()
                .map(|piece| match piece {
                    Piece::Literal(text) => literal(text),
                    Piece::Code { value, .. } => value.clone(),
                })
                .collect(),
        }
    }

    /// The pieces.
    pub fn pieces(&self) -> Vec<Piece> {
        match self {
            Self::Literal(text) => vec![Piece::Literal(text.clone())],
            Self::Pieces(pieces) => pieces.clone(),
        }
    }

    /// The whole as code, for text that a distro's profile wrote as such.
    pub fn code(&self) -> String {
        let code = |piece| match piece {
            Piece::Literal(code) | Piece::Code { code, .. } => code,
        };
        self.pieces().into_iter().map(code).collect()
    }

    /// The value for people to read.
    pub fn value(&self) -> String {
        self.spelt_out(str::to_owned)
    }

    /// Whether CMake takes the value for true.
    pub fn is_true(&self) -> bool {
        let value = self.value().to_uppercase();
        ["ON", "YES", "TRUE", "Y"].contains(&&*value)
            || value.parse::<f64>().is_ok_and(|it| it != 0.0)
    }

    /// The value in the macro syntax of CMake presets.
    pub fn preset_value(&self) -> String {
        self.spelt_out(|text| text.replace('$', "${dollar}"))
    }
}
