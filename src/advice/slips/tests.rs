//! Each slip has a sample, which it must find and whose fix it must accept.

use std::collections::HashSet;

use harness_base::source::{SourceFile, Sources};
use harness_languages::{ALL, Language, Remark};

use super::search::{FoundSlip, find, slips_of};
use crate::advice::evidence::{Evidence, Symptom};

type Numbers = Option<(f64, f64)>;

fn found(file: &str, text: &str, symptom: Symptom, numbers: Numbers) -> Vec<Remark> {
    slips_in(file, text, symptom, numbers).into_iter().map(|found| found.remark).collect()
}

fn slips_in(file: &str, text: &str, symptom: Symptom, numbers: Numbers) -> Vec<FoundSlip> {
    let sources = Sources::single(SourceFile { name: file.to_owned(), text: text.to_owned() });
    let is_sample = file.starts_with("a.");
    let evidence = Evidence {
        symptom,
        numbers,
        is_about_numbers: numbers.is_some(),
        stdin: if is_sample { "Ada Lovelace 2" } else { "" }.to_owned(),
        is_input_large: true,
        has_empty_argument: is_sample,
        is_input_positive: is_sample,
        has_extra_space: text.contains("'#'"),
        is_silent: text.contains("def main") && is_sample,
        is_stdin_only: true,
        api: None,
        flags: &[],
    };
    find(Language::of_file(file).unwrap(), &sources, &evidence)
}

/// A file's extension, code in which `«slip»fix»` marks the mistake, and a phrase of the advice.
type Sample = (&'static str, &'static str, &'static str);

/// The samples are grouped by the failure that they are tried under.
#[rustfmt::skip]
const SAMPLES: &[(Symptom, Numbers, &[Sample])] = &[
    (Symptom::WrongAnswer, Some((7.0, 4.0)), &[
        ("c", "int f(int n) { if (n > 0)«;»» { n++; } return n; }", "`;` ends this `if`"),
        ("java", "int f(int n) { for (int i = 0; i < 3; i++)«;»» { n++; } return n; }", "`;` ends this `for`"),
        ("cpp", "int f(int n) {\n  if (n)\n    n++;\n«    »  »n--;\n  return n;\n}", "line 4 is no part"),
        ("c", "void f(int c) { while («c = g() != EOF»(c = g()) != EOF») h(c); }", "`(c = g()) != EOF`"),
        ("c", "void f(int *a) { int n = 0; while (g()) a[n++] = 1; for (int i = 0; i < n / 2; i++) g(a[n - i«» - 1»]); }", "one past"),
        ("cpp", "class A { int n; A(int m) { «int »»n = m; } };", "makes a new `n`"),
        ("cpp", "int f(vector<int>& v) { int m = «0»v[0]»; for (int x : v) { if (x < m) m = x; g(m); } return 1; }", "no value is below"),
        ("java", "boolean f(char[] a, char[] b) { return «a.equals(b)»Arrays.equals(a, b)»; }", "`Arrays.equals(a, b)`"),
        ("py", "def f(c):\n  if c.isupper«»()»: g()", "`c.isupper()`"),
        ("c", "void f(int n) { if (n % 3 == 0) g(); else if (n % 5 == 0) g(); «else if (n % 3 == 0 && n % 5 == 0) g();»» }", "`n % 3 == 0`"),
        ("py", "class A:\n  def «_init_»__init__»(self):\n    self.n = 0", "two underscores"),
        ("c", "int *f(int n) { int *p = malloc(n«» * sizeof(int)»); return p; }", "`n * sizeof(int)`"),
        ("py", "print('.' * 2«,» +» '#')", "a space at each comma"),
        ("c", "void f(FILE *p) { while («!feof(p)»g(p)») { int c = fgetc(p); g(c); } }", "one round too many"),
        ("cpp", "void f(vector<int>& v, int k) { int n = v.size(); for (int i = k; i «<=»<» n; i++) v[i] = 0; }", "one past"),
        ("js", "function f(n) { if (n «=»===» 0) return 1; return 2; }", "assigns"),
        ("c", "int f(int n) { return «0 < n < 9»0 < n && n < 9»; }", "0 < n && n < 9"),
        ("py", "def f(c):\n  return c == 'a' or «»c == »'e'", "or c == 'e'"),
        ("java", "boolean f(int c) { return c != 1 «||»&&» c != 2; }", "always true"),
        ("c", "int f(int n) { switch (n) { case 1: n = 5; «»break;» case 2: n = 6; } return n; }", "no `break`"),
        ("java", "int f(int n) { switch (n) { case 1: n = 5; «»break;» case 2: n = 6; } return n; }", "no `break`"),
        ("cpp", "int f(vector<int>& v) { int s = 0; for (int i = 0; i «<=»<» v.size(); i++) s += v[i]; return s; }", "one past"),
        ("py", "def f(a):\n  for i in range(len(a)« + 1»»):\n    g(a[i])", "one past"),
        ("java", "void f(String s) { for (int i = s.length()«» - 1»; i >= 0; i--) g(s.charAt(i)); }", "one past"),
        ("c", "void f(char *s) { int n = strlen(s); for (int i = 0; i < n; i++) g(s[n - i«» - 1»]); }", "one past"),
        ("py", "def f(a):\n  s = «0»a[0]»\n  for i in range(1, len(a)):\n    s += a[i]\n  return s", "skips the first"),
        ("java", "void f(int[] a) { for (int i = 0; i < a.length - 1; i++) g(a[i]«», a[i + 1]»); }", "skips the last"),
        ("c", "int f(int n) { int s = 0; for (int i = 1; i «<»<=» n; i++) s += i; return s; }", "`n` itself is left out"),
        ("py", "a = [1, 0]\nfor i in «a»range(len(a))»:\n  g(a[i])", "are its items"),
        ("py", "def f(n):\n  if n % «3»4» == 0: g()\n  elif n % 7 == 0: g()\n  elif n % 15 == 0: g()", "never reached"),
        ("c", "void f(int n) { if (n >= «60»80») g(); else if (n >= 70) g(); }", "never reached"),
        ("java", "void f(int n) { if (n == 1) g(); else if (n == «1»2» && h()) g(); }", "never reached"),
        ("c", "void f(int *a) { int t = a[0]; a[0] = a[1]; a[1] = «a[0]»t»; }", "third variable"),
        ("py", "def f(a):\n  for x in a:\n    if x: ok = True\n«    else: ok = False\n»»  return ok", "only the last one"),
        ("py", "def f(a, b):\n  return «a + b»(a + b)» / 2", "only `b` is divided"),
        ("java", "void f(int a, int b) { g(\"Sum \" + «a + b»(a + b)»); }", "joins the numbers"),
        ("py", "n = 0\ndef f():\n  «»global n»\n  n = 1", "`global`"),
        ("py", "def f(n):\n  print(«»f»'Hi {n}')", "an `f` before"),
        ("py", "def f(a):\n  b = a«»[:]»\n  b.reverse()\n  return a == b", "second name"),
        ("c", "int main() { char s[9]; scanf(\"«%s»%[^!]»\", s); }", "first space"),
        ("c", "int main() { int a, b; scanf(\"%d«,» »%d\", &a, &b); }", "wants a `,`"),
        ("c", "int main() { char s[9]; fgets(s, 9, stdin); «»s[strlen(s) - 1] = 0;» printf(\"%s!\", s); }", "keeps the newline"),
        ("cpp", "int main() { int x; while («!cin.eof()) { cin >> x;»cin >> x) {» g(x); } }", "one round too many"),
        ("c", "void f(FILE *p) { int c; while («!feof(p)) { c = fgetc(p);»(c = fgetc(p)) != EOF) {» g(c); } }", "one round too many"),
        ("c", "int f(int k) { int c[9]«» = {0}»; c[k]++; return c[0]; }", "`= {0}`"),
        ("cpp", "void f() { int n = 3; vector<int> v«(n)»»; for (int i = 0; i < n; i++) v.push_back(i); }", "already has"),
        ("cpp", "void f(vector<int>& v) { for (int i = 0; «i < v.size() - 1»i + 1 < v.size()»; i++) g(); }", "huge number"),
        ("c", "void f(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; «i»j»++) g(); }", "tests `j`"),
        ("py", "def f(xs):\n  for x in xs:\n    if x: return 1\n«    else: »  »return 0", "second round"),
        ("java", "int f(int[] a) { for (int x : a) { if (x > 0) return 1; «else return 0;»» } return 0; }", "second round"),
        ("py", "def f(xs):\n  s = 0\n  for x in xs:\n«    s = 0\n»»    s += x\n  return s", "starts again"),
        ("c", "int f(int n) { int s = 0; for (int i = 0; i < n; i++) s «=+»+=» i; return s; }", "write `+=`"),
        ("py", "def f(path, out):\n  out.append(path«»[:]»)\n  path.pop()", "keep a copy"),
        ("c", "double f(int s, int n) { return «»(double)»s / n; }", "`s / n` divides whole"),
        ("java", "double f(int[] a) { int s = a[0]; double m = s «»* 1.0»/ a.length; return m; }", "divides whole"),
        ("cpp", "double f(double c) { return c * (9«».0» / 5) + 32; }", "divides whole"),
        ("c", "double f(double *a) { «int»double» s = 0; s += a[0]; return s; }", "loses the fraction"),
        ("py", "def f(x):\n  return x «^»**» 2", "not a power"),
        ("java", "int n; A(int n) { «»this.»n = n; }", "to itself"),
        ("c", "int f(int n) { int m = 1; if (n) { «int »»m = n; } return m; }", "makes a new `m`"),
        ("py", "def f(xs):\n  for x in xs:\n    «x = 2»print(x)»", "loop's own"),
        ("cpp", "void f(int «»&»a) { a = 1; }", "function's own `a`"),
        ("cpp", "void f(vector<int>«»&» a) { a[0] = 1; }", "is a copy"),
        ("py", "def f(n):\n  if n < 1:\n    return 0\n  «»return »f(n - 1)", "put `return`"),
        ("java", "String f(String s) { «»s = »s.toUpperCase(); return s; }", "thrown away"),
        ("py", "def f(n):\n  return n + 1\n«f(2)»print(f(2))»", "thrown away"),
        ("java", "boolean f(String a, String b) { return a« == b».equals(b)»; }", "a.equals(b)"),
        ("java", "boolean f(List<Integer> a) { return a.get(0) == «a.get(1)»1»; }", "boxed"),
        ("c", "int f(char *s) { return «s == \"a\"»!strcmp(s, \"a\")»; }", "strcmp"),
        ("java", "void f(Scanner in) { int n = in.nextInt(); «»in.nextLine();» String s = in.nextLine(); }", "rest of that"),
        ("cpp", "int main() { int n; string s; cin >> n«» >> ws»; getline(cin, s); }", "rest of that"),
        ("c", "int main() { int n; char c; scanf(\"%d\", &n); scanf(\"«» »%c\", &c); }", "rest of that"),
        ("java", "void f() { g(new Scanner(System.in)); «g(new Scanner(System.in));»» }", "second Scanner"),
        ("py", "a = «input()»int(input())»\nif a == 0: print(1)", "`a` holds text"),
        ("py", "a, b = «input().split()»map(int, input().split())»\nprint(a + b)", "`a` holds text"),
        ("py", "xs = «input().split()»[1]»\nprint(max(xs))", "`xs` holds text"),
        ("py", "def f(xs):\n  «return »»xs.sort()", "returns None"),
        ("py", "def f(n):\n  «print»return »(n)\nprint(f(1))", "gets None"),
        ("py", "def f(n):\n  n «==»=» 1\n  return n", "only compares"),
        ("py", "g = «[[0] * 3] * 3»[[0] * 3 for _ in range(3)]»", "same row"),
        ("py", "def f(out=«[]»None»):\n  out.append(1)", "default list"),
        ("py", "def f(xs):\n  for x in xs«»[:]»:\n    xs.remove(x)", "skips some"),
        ("js", "function f(a) { a.sort(«»(x, y) => x - y»); return a; }", "as text"),
        ("py", "import sys\nprint(«sys.argv[1]»input()»)", "command line"),
        ("py", "print(open(«'in.txt'»0»).read())", "opens a file"),
        ("java", "void main(String[] args) { g(«args[0]»args.length»); }", "command line"),
        ("cpp", "int main() { std::ifstream in(\"a\"); «»std::cin >> x;» }", "opens a file"),
        ("c", "int main() {\n#«ifndef»ifdef» A\nfreopen(\"a\", \"r\", stdin);\n#endif\n}", "freopen"),
        ("go", "package main\nfunc main() { g(«os.Args[1]»os.Stdin») }", "command line"),
        ("rs", "fn main() { g(«std::env::args()»std::io::stdin()»); }", "command line"),
        ("js", "require('fs').readFileSync(«'in.txt'»'/dev/stdin'»);", "opens a file"),
        ("py", "class A:\n  def f(self, n):\n    «»self.»total = self.total + n", "write `self.total`"),
        ("py", "def main():\n  print(1)\n«»main()»", "never called"),
        ("py", "def f(n):\n  return n «is»==» 1000", "write `==`"),
        ("java", "boolean f(Deque<Integer> a, Stack<Integer> b) { return a.peek() == «»(int) »b.pop(); }", "boxed"),
        ("cpp", "void f(int n, vector<int> v, set<int>«»&» all) { all.insert(v[0]); v.push_back(n); if (n) f(n - 1, v, all); }", "`all` is a copy"),
    ]),
    (Symptom::WrongAnswer, None, &[
        ("java", "String f(char c, int k) { String s = \"\"; s += «(c + k)»(char) (c + k)»; return s; }", "`(char)`"),
        ("cpp", "void f(int k) { cout << «»(char)»('a' + k % 26); }", "`(char)`"),
    ]),
    (Symptom::WrongAnswer, Some((6e9, 5.0)), &[
        ("java", "long f(int a, int b) { return «»(long)» a * b; }", "can overflow"),
        ("java", "long f(int[] a) { «int»long» s = 0; for (int x : a) s += x; return s; }", "overflows above"),
    ]),
    (Symptom::WrongAnswer, Some((3.0, 99.0)), &[
        ("c", "int f(char *s) { int t = 0; t += s[0]«» - '0'»; return t; }", "adds its code"),
    ]),
    (Symptom::WrongAnswer, Some((-3.0, 0.0)), &[
        ("py", "def f(xs):\n  m = «0»xs[0]»\n  for x in xs:\n    if x > m: m = x\n  return m", "no value is above"),
        ("c", "int f(int n) { int p = «0»1»; while (n--) p *= n; return p; }", "start it at 1"),
    ]),
    (Symptom::Limit, None, &[
        ("py", "def f(n):\n  i = 0\n  while i < n:\n    print(g(i))\n«»    i += 1»", "changes `i` or `n`"),
        ("py", "def f(xs):\n  while len(xs) > 0:\n    xs«[0]».pop()»", "changes `xs`"),
        ("py", "i = 0\ndef g():\n  «»global i»\n  i = 1\nwhile i < 1:\n  g()", "changes `i`"),
        ("c", "void f(int n) { while (n > 0) { «n / 10»g(&n)»; } }", "changes `n`"),
        ("cpp", "void f(Node *p) { int n = 0; while (p != nullptr) { n++; «»p = p->next;» } }", "changes `p`"),
        ("cpp", "void g(int «»&»n) {} void f(int n) { while (n) g(n); }", "changes `n`"),
        ("java", "void f(int[] a) { int i = 0; while (i < a.length) { g(a[i«»++»]); } }", "changes `i`"),
        ("cpp", "int main() { int n = 0; while (n < 1) { «cin >> n;»if (!(cin >> n)) break;» } }", "fails on `Ada`"),
        ("java", "void f(int n) { for (int i = n; i > 0; i«++»--») g(); }", "away from the end"),
        ("cpp", "void f(int n) { for («size_t»int» i = n; i >= 0; i--) g(); }", "always true"),
        ("py", "def f(i):\n  while i < 9:\n    if i % 2: «continue»pass»\n    i += 1", "skips line 4"),
        ("py", "def f(s, i):\n  while i < len(s):\n    c = s[i]\n    if c.isalpha(): «continue»pass»\n    i += 1", "skips line 5"),
        ("py", "def f(a, b):\n  while a < b:\n    m = (a + b) // 2\n    if g(m): b = m\n    else: a = m«» + 1»", "never ends"),
        ("py", "def f(a):\n  p = a[«0»len(a) // 2»]\n  return f([x for x in a if x < p]) + f([x for x in a if x > p])", "one side"),
        ("c", "int g(int *a, int l, int h) { int p = a[«h»(l + h) / 2»]; while (a[l] < p) l++; return l; } void f(int *a, int l, int h) { int m = g(a, l, h); f(a, l, m); f(a, m + 1, h); }", "one side"),
    ]),
];

#[test]
fn each_slip_is_found_in_a_sample_and_none_once_that_is_fixed() {
    let (mut faults, mut sampled) = (Vec::new(), HashSet::new());
    for &(symptom, numbers, samples) in SAMPLES {
        for (extension, code, phrase) in samples {
            let [before, slip, fix, after] = code.split(['«', '»']).collect::<Vec<_>>()[..]
            else {
                panic!("no mistake is marked in {code}");
            };
            let [faulty, fixed] = [slip, fix].map(|part| {
                let code = [before, part, after].concat();
                let code =
                    if *extension == "java" { format!("class A {{ {code} }}") } else { code };
                slips_in(&format!("a.{extension}"), &code, symptom, numbers)
            });
            match faulty.iter().find(|found| found.remark.words.contains(phrase)) {
                Some(found) => _ = sampled.insert(found.slip.id),
                None => faults.push(format!("nothing says {phrase:?} of {code}")),
            }
            faults.extend(fixed.iter().map(|it| format!("{} is in the fix of {code}", it.slip.id)));
        }
    }
    // This slip needs a function exercise, so tests/suite/advice.rs has its sample.
    sampled.insert("function-reads-stdin");
    for language in ALL {
        let mut ids = HashSet::new();
        for slip in slips_of(language) {
            assert!(ids.insert(slip.id), "two slips are called {}", slip.id);
            if !sampled.contains(slip.id) {
                faults.push(format!("{} has no sample", slip.id));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The reference solutions are correct, so no slip may be reported in them, whichever kind of
/// failure is assumed.
#[test]
fn nothing_is_said_of_the_references() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut files, mut said) = (0, Vec::new());
    let folders =
        ["reference", "tests/conformance"].map(|name| walkdir::WalkDir::new(root.join(name)));
    for file in folders.into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy();
        if Language::of_file(&name).is_some() && !file.path().iter().any(|part| part == "wrong") {
            files += 1;
            let text = std::fs::read_to_string(file.path()).unwrap();
            let exercise = file.path().parent().unwrap().file_name().unwrap();
            let spec = root.join("exercises").join(exercise).join("exercise.toml");
            let takes_arguments =
                std::fs::read_to_string(spec).is_ok_and(|it| it.contains("argv ="));
            for symptom in [Symptom::WrongAnswer, Symptom::Limit, Symptom::Pass] {
                let mut remarks = found(&name, &text, symptom, Some((7.0, 4.0)));
                remarks.retain(|it| !(takes_arguments && it.words.contains("command line")));
                said.extend(remarks.iter().map(|it| format!("{}: {it}", file.path().display())));
            }
        }
    }
    assert!(files > 50 && said.is_empty(), "{files} files:\n{}", said.join("\n"));
}

/// The search for an earlier slip runs out of steps on 2000 uses of one parameter. A later slip
/// must still be found.
#[test]
fn a_slip_that_would_take_too_long_leaves_the_others_their_turn() {
    let writes = "    n = n + 1\n".repeat(2000);
    let code = format!("def f(n, s):\n{writes}    s.upper()\n    return n\n");
    let remarks = found("long.py", &code, Symptom::WrongAnswer, None);
    let words: Vec<_> = remarks.iter().map(|remark| &remark.words).collect();
    assert!(matches!(words[..], [only] if only.contains("`upper` changes nothing")), "{words:?}");
}
