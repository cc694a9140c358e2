//! Reads SPDX expressions, and finds each licence's names and text.

use itertools::Itertools;
use spdx::expression::{ExprNode, Operator};
use spdx::{Expression, LicenseReq};

use crate::catalog::*;

/// Licences that all hold, each a choice among some.
pub type Terms = Vec<Vec<String>>;

/// More alternatives than this come only from an expression that was made to explode.
const MAX_TERMS: usize = 256;

/// The licences of an expression, by SPDX id.
pub fn terms(known: &Named<License>, expression: &str) -> Result<(Terms, Map<String, License>)> {
    // The table may name a licence that SPDX does not have.
    let parts = expression.split(" AND ").map(str::trim);
    let listed = parts.map(|id| Some((id.to_owned(), (**known.get(id)?).clone())));
    if let Some(licenses) = listed.collect::<Option<Map<_, _>>>() {
        for word in licenses.keys().flat_map(|id| id.split(' ')) {
            Syntax::NAME.check(word)?;
        }
        return Ok((
            licenses.keys().map(|id| vec![id.clone()]).collect(),
            licenses,
        ));
    }

    let unknown = |id: &str| {
        let fault =
            format!("unknown licence `{id}` (a file in profiles/ can add one under `licenses`)");
        let all = spdx::identifiers::LICENSES
            .iter()
            .map(|license| license.name);
        Error::new(fault).suggest(id, known.keys().chain(all).unique())
    };
    let parsed = Expression::parse(expression).map_err(|fault| match fault.reason {
        spdx::error::Reason::UnknownTerm | spdx::error::Reason::UnknownLicense => {
            unknown(&expression[fault.span])
        }
        reason => fault!("the licence is no SPDX expression: {reason}"),
    })?;
    let (mut operands, mut licenses) = (Vec::<Terms>::new(), Map::default());
    for node in parsed.iter() {
        let terms = match node {
            ExprNode::Req(requirement) => {
                let id = requirement.req.to_string();
                let license = known
                    .get(&id)
                    .map(|it| (**it).clone())
                    .or_else(|| from_spdx(&requirement.req));
                licenses.insert(id.clone(), license.ok_or_else(|| unknown(&id))?);
                vec![vec![id]]
            }
            ExprNode::Op(operator) => {
                let (right, left) = (
                    operands.pop().unwrap_or_default(),
                    operands.pop().unwrap_or_default(),
                );
                match operator {
                    Operator::And => [left, right].concat(),
                    Operator::Or => itertools::iproduct!(&left, &right)
                        .map(|(a, b)| [&a[..], b].concat())
                        .collect(),
                }
            }
        };
        ensure!(
            terms.len() <= MAX_TERMS,
            "the licence has more than the limit of {MAX_TERMS} terms"
        );
        operands.push(terms);
    }
    Ok((operands.concat(), licenses))
}

fn from_spdx(requirement: &LicenseReq) -> Option<License> {
    let license = requirement.license.id()?;
    let (mut deb, mut text) = (requirement.license.to_string(), license.text().to_owned());
    if let Some(addition) = &requirement.addition {
        let exception = addition.id()?;
        deb += &format!(
            " with {} exception",
            exception.name.replace("-exception", "")
        );
        text += &format!("\n{}", exception.text());
    }
    Some(License {
        deb,
        nix: Names::default(),
        text,
    })
}
