use super::parse::MAX_BRACKET_DEPTH;
use super::*;

/// Describes each element as its role, its name, and the initials of the other parts that it has.
fn described(grammar: &'static Grammar, text: &str) -> Vec<String> {
    let parsed = grammar.parse(text).unwrap();
    let describe = |element: &Element| {
        let name = element.name_in(text).unwrap_or("_");
        let parts = [element.receiver, element.parameters, element.arguments, element.body];
        let present = parts.iter().zip("rpab".chars()).filter(|(part, _)| part.is_some());
        let initials: String = present.map(|(_, initial)| initial).collect();
        format!("{:?} {name} {initials}", element.role).trim_end().to_owned()
    };
    parsed.elements().iter().map(describe).collect()
}

#[test]
fn c_has_its_names_inside_declarators() {
    let text = "#include <a.h>\n#define N 3\n#define SQ(x) x * x\nstruct P { int (*cb)(int); };\n\
        int n, *find(int);\nchar **split(char *s);\n\
        int (*pick(int k))(void) { while (k) go(k); }";
    let expected = [
        "Import _",
        "Macro N",
        "Macro SQ p",
        "Struct P b",
        "Prototype split p",
        "Function pick pb",
        "Loop _",
        "Call go a",
    ];
    assert_eq!(described(&grammars::C, text), expected);
}

#[test]
fn cpp_has_scopes_and_optional_bodies() {
    let text = "using std::map;\nnamespace hw { class A { A() = default; int &at(int); }; }\n\
        struct B;\nint &hw::A::at(int i) { for (int x : xs) [] { f(); }; }";
    let expected = [
        "Import _",
        "Module hw b",
        "Class A b",
        "Function A p",
        "Prototype at p",
        "Class B",
        "Function hw::A::at pb",
        "Loop _",
        "Closure _ b",
        "Call f a",
    ];
    assert_eq!(described(&grammars::CPP, text), expected);
}

#[test]
fn go_methods_have_receivers() {
    let text = "package p\nimport \"fmt\"\ntype S interface { Len() int }\n\
        func (s *T) Pop() { for { func() {}() } }\nfunc New() {}";
    let expected = [
        "Import _",
        "Type S b",
        "Prototype Len p",
        "Function Pop rpb",
        "Loop _",
        "Call func() {} a",
        "Closure _ pb",
        "Function New pb",
    ];
    assert_eq!(described(&grammars::GO, text), expected);
}

#[test]
fn java_tells_constructors_from_methods() {
    let text = "import a.B;\ninterface I { int f(); }\nenum E {}\nrecord R(int x) { R {} }\n\
        class A { A() { do { g(); a.h(); } while (true); } }";
    let expected = [
        "Import _",
        "Interface I b",
        "Function f p",
        "Enum E b",
        "Record R b",
        "Constructor R b",
        "Class A b",
        "Constructor A pb",
        "Loop _",
        "Call g a",
        "Call h ra",
    ];
    assert_eq!(described(&grammars::JAVA, text), expected);
}

#[test]
fn javascript_functions_may_be_expressions() {
    let text = "import a from 'a';\nclass A { m() {} }\nconst f = x => g(x);\n\
        function* h() { for (x of y) (function k() {}); }";
    let expected = [
        "Import _",
        "Class A b",
        "Function m pb",
        "Function _ b",
        "Call g a",
        "Function h pb",
        "Loop _",
        "Function k pb",
    ];
    assert_eq!(described(&grammars::JAVASCRIPT, text), expected);
}

#[test]
fn python_lambdas_are_closures() {
    let text =
        "import a\nclass A:\n  def m(self):\n    while b:\n      f(lambda: 1, lambda x: x)\n";
    let expected = [
        "Import _",
        "Class A b",
        "Function m pb",
        "Loop _",
        "Call f a",
        "Closure _ b",
        "Closure _ pb",
    ];
    assert_eq!(described(&grammars::PYTHON, text), expected);
}

#[test]
fn a_rust_impl_is_named_for_its_type() {
    let text = "use a::b;\nmod m;\nstruct S;\nenum E {}\ntrait T { fn t(); }\nmacro_rules! q { () => {} }\n\
        impl T for S { fn t() { loop { f(|x| x) } } }";
    let expected = [
        "Import _",
        "Module m",
        "Class S",
        "Enum E b",
        "Trait T b",
        "Prototype t p",
        "Macro q",
        "Impl S b",
        "Function t pb",
        "Loop _",
        "Call f a",
        "Closure _ pb",
    ];
    assert_eq!(described(&grammars::RUST, text), expected);
}

#[test]
fn an_element_knows_its_holder_and_what_is_around_it() {
    let text = "class A { m() { const twice = x => 2 * x; } }";
    let parsed = grammars::JAVASCRIPT.parse(text).unwrap();
    let elements = parsed.elements();
    let arrow = elements.iter().last().unwrap();
    assert_eq!(text_of(arrow.own_or_given_name().unwrap(), text), "twice");
    let around: Vec<_> = elements.around(arrow).map(|outer| outer.role).collect();
    assert_eq!(around, [Role::Function, Role::Class]);
    assert!(elements.is_callable(arrow.node) && !elements.is_callable(arrow.parent));
}

#[test]
fn no_element_is_lost_in_deep_nesting_or_in_a_long_list() {
    let depth = MAX_BRACKET_DEPTH - 1;
    let nested = "function f(){".repeat(depth) + &"}".repeat(depth);
    assert_eq!(described(&grammars::JAVASCRIPT, &nested), vec!["Function f pb"; depth]);

    let commented = format!("struct A {} {{}};", "/**/".repeat(20_000));
    assert_eq!(described(&grammars::CPP, &commented), ["Class A b"]);
}

#[test]
fn a_declarator_without_a_name_still_has_a_type() {
    let text = "void f(int *const, char *[8], int (*rows)[8]);";
    let parsed = grammars::C.parse(text).unwrap();
    let list = parsed.elements().iter().next().unwrap().parameters.unwrap();
    let describe = |parameter| {
        let found = Declarator::in_declaration(parameter);
        (found.name.map(|name| text_of(name, text)), found.pointers, found.arrays)
    };
    let found: Vec<_> = children(list).into_iter().map(describe).collect();
    assert_eq!(found, [(None, 1, 0), (None, 1, 1), (Some("rows"), 1, 1)]);
}

#[test]
fn brackets_past_the_limit_are_not_parsed_unless_they_are_in_a_string() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let is_parsed = |text: &str| grammars::PYTHON.parse(text).is_some();
    assert!(is_parsed(&nested(MAX_BRACKET_DEPTH)));
    assert!(!is_parsed(&nested(MAX_BRACKET_DEPTH + 1)));
    assert!(is_parsed(&format!("'{}'", nested(MAX_BRACKET_DEPTH + 1))));
}
