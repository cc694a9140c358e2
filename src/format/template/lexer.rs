//! Prepares a template's text for Tera, keeping its line numbers.
//!
//! A tag or comment that has a line to itself leaves no line behind.

/// The text to compile. `guard` rewrites what lies inside a statement (true) or an expression.
pub fn prepare(text: &str, guard: Option<impl Fn(&str, bool) -> String>) -> String {
    let text = text.replace("\r\n", "\n");
    let mut out = String::with_capacity(text.len() + 256);
    let mut rest = text.as_str();
    while let Some((start, end)) = next_tag(rest) {
        let (before, tag, mut after) = (&rest[..start], &rest[start..end], &rest[end..]);
        let (open, body, close) = parts(tag);
        if open.starts_with("{%") && body.trim() == "raw" {
            let raw_end = end + after.find("endraw").unwrap_or(after.len());
            out.push_str(&rest[..raw_end]);
            rest = &rest[raw_end..];
            continue;
        }
        let unindented = before.trim_end_matches([' ', '\t']);
        let line_start = text.len() - rest.len() + unindented.len();
        let alone = !open.starts_with("{{")
            && (line_start == 0 || text[..line_start].ends_with('\n'))
            && after.starts_with('\n');
        out.push_str(if alone { unindented } else { before });
        out.push_str(open);
        match guard.as_ref().filter(|_| !open.starts_with("{#")) {
            Some(guard) => out.push_str(&guard(body, open.starts_with("{%"))),
            None => out.push_str(body),
        }
        if alone {
            out.push('\n');
            after = &after[1..];
        }
        out.push_str(close);
        rest = after;
    }
    out + rest
}

/// Where the first whole tag, expression or comment starts and ends.
fn next_tag(text: &str) -> Option<(usize, usize)> {
    let bytes = text.as_bytes();
    let (start, close) =
        memchr::memchr_iter(b'{', bytes).find_map(|at| match bytes.get(at + 1)? {
            b'{' => Some((at, b"}}")),
            b'%' => Some((at, b"%}")),
            b'#' => Some((at, b"#}")),
            _ => None,
        })?;
    let mut at = start + 2;
    while !bytes.get(at..)?.starts_with(close) {
        at += match bytes.get(at)? {
            b'"' | b'\'' | b'`' if close != b"#}" => string_length(&text[at..]),
            _ => 1,
        };
    }
    Some((start, at + 2))
}

/// The length of the string literal that `text` starts with.
pub fn string_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while bytes.get(at).is_some_and(|byte| *byte != bytes[0]) {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// A tag's two delimiters, each with its `-` if it has one, and what lies between them.
fn parts(tag: &str) -> (&str, &str, &str) {
    let (open, rest) = tag.split_at(2 + usize::from(tag[2..].starts_with('-')));
    let body = &rest[..rest.len() - 2];
    let body = body.strip_suffix('-').unwrap_or(body);
    (open, body, &rest[body.len()..])
}
