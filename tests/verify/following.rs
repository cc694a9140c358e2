//! Without running it, `verify` must take the branches that the real CMake takes.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::demo::{Demo, TOP};

const SETTINGS: &str = r#"
cmake_policy(VERSION 3.16)
set(YES_ ON)
set(NO_ OFF)
set(WORD text)
set(LOST a-NOTFOUND)
set(NUMBER 10)
set(THINGS a text)
list(APPEND THINGS 10)
list(LENGTH THINGS COUNT)
math(EXPR LAST "${COUNT} - 1")
list(GET THINGS ${LAST} PICKED)
string(TOUPPER ${WORD} UPPER)
function(parse)
  cmake_parse_arguments(ARG "FLAG;OTHER" "ONE" "MANY" ${ARGN})
  set(HIDDEN 1)
  set(FLAG ${ARG_FLAG} PARENT_SCOPE)
  set(OTHER ${ARG_OTHER} PARENT_SCOPE)
  set(ONE ${ARG_ONE} PARENT_SCOPE)
endfunction()
parse(MANY a b ONE 3.10 FLAG)
macro(assign name)
  set(${name} ${ARGV1})
endmacro()
foreach(item IN LISTS THINGS)
  if(item STREQUAL 10)
    break()
  endif()
  assign(LOOPED ${item})
endforeach()
"#;
const OPERANDS: &str = r#"YES_ NO_ WORD LOST NUMBER UNSET COUNT PICKED UPPER HIDDEN FLAG OTHER ONE LOOPED
    1 0 3 3.9 text "WORD" "${WORD}" "${YES_}" "" [[text]]"#;
const RELATIONS: &str = "STREQUAL STRLESS VERSION_LESS VERSION_GREATER_EQUAL";

fn condition() -> impl Strategy<Value = String> {
    let one_of = |words: &'static str| prop::sample::select(words.split_whitespace().collect_vec());
    let operand = || one_of(OPERANDS);
    let test = prop_oneof![
        operand().prop_map(str::to_owned),
        operand().prop_map(|it| format!("DEFINED {it}")),
        operand().prop_map(|it| format!("{it} IN_LIST THINGS")),
        operand().prop_map(|it| format!("{it} MATCHES \"^t.x\"")),
        (
            one_of("NUMBER COUNT WORD 3"),
            one_of("LESS EQUAL GREATER_EQUAL"),
            one_of("NUMBER 3")
        )
            .prop_map(|(a, relation, b)| format!("{a} {relation} {b}")),
        (operand(), one_of(RELATIONS), operand())
            .prop_map(|(a, relation, b)| format!("{a} {relation} {b}")),
    ];
    test.prop_recursive(3, 8, 2, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|it| format!("NOT ({it})")),
            (inner.clone(), one_of("AND OR"), inner)
                .prop_map(|(a, joint, b)| format!("{a} {joint} {b}")),
        ]
    })
}

#[test]
fn conditions_are_decided_as_cmake_decides_them() {
    let mut runner = TestRunner::deterministic();
    let conditions = (0..300).map(|_| condition().new_tree(&mut runner).unwrap().current());
    let conditions = conditions.collect_vec();
    let script = |level: &str| {
        let branch = |it| format!("if({it})\nmessage({level} [=[{it}]=])\nendif()\n");
        SETTINGS.to_owned() + &conditions.iter().map(branch).join("")
    };
    let demo = Demo::new(&script("FATAL_ERROR"), "").with("real.cmake", &script("STATUS"));
    let real = demo.scratch.sh("cmake -P real.cmake");
    let real = real
        .lines()
        .map(|line| line.trim_start_matches("-- "))
        .collect_vec();
    assert!((50..250).contains(&real.len()));

    let report = demo.run().exits(1).json();
    let messages = report["findings"].as_array().unwrap().iter();
    let ours = messages.map(|it| {
        it["message"]
            .as_str()
            .unwrap()
            .trim_start_matches("CMake stops here: ")
    });
    let ours = ours.collect_vec();
    let differing = conditions
        .iter()
        .filter(|it| ours.contains(&it.as_str()) != real.contains(&it.as_str()));
    assert_eq!(differing.collect_vec(), [""; 0]);
}

#[test]
fn endless_and_broken_files_come_to_an_end() {
    let endless = [
        "include(CMakeLists.txt)",
        "function(f)\nf()\nf()\nendfunction()\nf()",
        "set(A a)\nforeach(i RANGE 99999999999)\nset(A ${A}${A})\nendforeach()",
        "if(A)\n@TEMPLATE@ (((",
    ];
    for cmake in endless {
        Demo::new(cmake, "").doubts("only in part");
    }
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_gives_the_same() {
    let saved = format!("\u{feff}{TOP}add_compile_options(-Werror)\n").replace('\n', "\r\n");
    let demo = Demo::new("", "").with("demo/CMakeLists.txt", &saved);
    demo.mends(
        "flags CMakeLists.txt:8",
        "find: add_compile_options(-Werror)\n",
    );
    demo.is_sound();
}
