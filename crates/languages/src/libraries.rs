//! Well-known libraries that a student's own machine may have and the grading machine may lack.
//!
//! A missing import of one of these says nothing about the student's work. Any other missing
//! import is a misspelling, or a file that was not handed in.

use harness_base::source::SourceFile;

use super::Language;

/// Well-known third-party Python modules. If a module's package on PyPI has a different name, the
/// entry is `module=package`, as in `cv2=opencv-python`.
const PYPI: &str = "aiohttp altair attr=attrs attrs bitarray bokeh bs4=beautifulsoup4 click \
    colorama cryptography cs50 cv2=opencv-python dateutil=python-dateutil django dotenv=python-dotenv \
    emoji fastapi flask fpdf=fpdf2 gmpy2 gradescope_utils=gradescope-utils graphviz httpx \
    hypothesis inflect IPython=ipython jax jinja2 joblib keras lxml matplotlib mock \
    more_itertools=more-itertools mpmath networkx nltk numba numpy openpyxl pandas parameterized \
    PIL=pillow plotly polars prettytable psutil pydantic pyfiglet pygame pyinputplus pylab=matplotlib \
    pyperclip PyQt5 PyQt6 pytest pytz regex requests rich scipy seaborn setuptools shapely six \
    skimage=scikit-image sklearn=scikit-learn sortedcontainers spacy sqlalchemy statsmodels sympy \
    tabulate tensorflow termcolor toolz torch tqdm typer typing_extensions=typing-extensions \
    unidecode xgboost yaml=pyyaml";

/// Some installations leave out these parts of Python's standard library.
const OPTIONAL_IN_PYTHON: &str = "tkinter _tkinter turtle _sqlite3 _curses _bz2 _lzma _ssl _ctypes";

/// `import google.colab` fails with either name, depending on what else is installed.
const COLAB: &str = "google.colab google";

const NPM: &str = "@datastructures-js axios big.js bignumber.js chai chalk commander date-fns \
    dayjs decimal.js dotenv express immutable inquirer jest lodash mathjs mocha moment node-fetch \
    prompt-sync ramda readline-sync underscore uuid yargs";

const JAVA_PACKAGES: &str = "com.fasterxml.jackson com.google.common com.google.gson com.opencsv \
    edu.princeton.cs javafx junit.framework lombok org.apache.commons org.apache.logging \
    org.assertj org.hamcrest org.jetbrains.annotations org.json org.junit org.mockito org.slf4j \
    org.sqlite org.testng";

/// Each header, or folder of headers, is followed by the Debian package that has it.
const HEADERS: &str = "boost=libboost-dev cs50.h=libcs50 curl=libcurl4-openssl-dev \
    curses.h=libncurses-dev Eigen=libeigen3-dev eigen3=libeigen3-dev fmt=libfmt-dev \
    gmp.h=libgmp-dev gmpxx.h=libgmp-dev gsl=libgsl-dev ncurses.h=libncurses-dev \
    nlohmann=nlohmann-json3-dev omp.h=libomp-dev openssl=libssl-dev readline=libreadline-dev \
    sqlite3.h=libsqlite3-dev uthash.h=uthash-dev utarray.h=uthash-dev utlist.h=uthash-dev \
    zlib.h=zlib1g-dev";

const GO_MODULES: &str = "github.com/google/go-cmp github.com/google/uuid github.com/pkg/errors \
    github.com/samber/lo github.com/stretchr/testify golang.org/x gonum.org/v1/gonum";
const GODS: &str = "github.com/emirpasic/gods";

const CRATES: &str = "anyhow chrono clap itertools lazy_static num num_bigint num_traits \
    once_cell proconio rand rayon regex serde serde_json text_io thiserror tokio";

pub struct Library {
    /// The library's name. It comes from this file's fixed lists, never from the student's code.
    pub name: &'static str,
    /// The remedy is an instruction, such as "install it with `pip install numpy`".
    pub remedy: String,
}

/// Finds the well-known library that `import` refers to, such as `numpy` for `numpy.linalg`.
pub fn well_known(language: &Language, import: &str) -> Option<Library> {
    let from = |list: &'static str, remedy: &dyn Fn(&str) -> String| {
        let (name, package) = find(list, import)?;
        Some(Library { name, remedy: remedy(package) })
    };
    let by_hand = |_: &str| {
        "the harness cannot build with it, so write the code without it or grade it by hand".into()
    };
    match language.id {
        "python" => from(PYPI, &|package| format!("install it with `pip install {package}`"))
            .or_else(|| {
                from(OPTIONAL_IN_PYTHON, &|_| {
                    "install a Python that has it (for Tk on Debian, `apt install python3-tk`)"
                        .into()
                })
            })
            .or_else(|| {
                from(COLAB, &|_| {
                    "only Colab has google.colab, so write the code without it or grade it by hand"
                        .into()
                })
            }),
        "javascript" => from(NPM, &|_| {
            "the harness loads no npm packages, so write the code without it or grade it by hand"
                .into()
        }),
        "java" => from(JAVA_PACKAGES, &|_| "add its jar to the exercise's `support`".into()),
        "c" | "cpp" => {
            from(HEADERS, &|package| format!("install it (on Debian, the package {package})"))
        }
        "go" => from(GODS, &|path| format!("install it with `go get {path}`, in any module"))
            .or_else(|| from(GO_MODULES, &by_hand)),
        "rust" => from(CRATES, &by_hand),
        _ => None,
    }
}

/// Tells whether `file` imports or includes `name` or something inside it. For example, `import
/// numpy.linalg` counts for `numpy`.
pub fn is_imported_by(file: &SourceFile, name: &str) -> bool {
    file.text.lines().any(|line| {
        let starts = ["import ", "from ", "use ", "#include <", "#include \""];
        let imported = starts.iter().find_map(|start| line.trim().strip_prefix(start));
        let rest =
            imported.and_then(|imported| imported.trim_start_matches('"').strip_prefix(name));
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    })
}

/// Finds the library in `list` that `import` belongs to, such as `boost` for `boost/any.hpp`.
/// Returns the library's name and the package that installs it.
fn find(list: &'static str, import: &str) -> Option<(&'static str, &'static str)> {
    let mut entries =
        list.split_whitespace().map(|entry| entry.split_once('=').unwrap_or((entry, entry)));
    entries.find(|(name, _)| {
        let Some(rest) = import.strip_prefix(name) else { return false };
        // A student's own file, such as `fmt.h`, must not be mistaken for a part of the library
        // `fmt`.
        let is_file = [".h", ".hpp", ".js"].contains(&rest);
        rest.is_empty() || (rest.starts_with(['.', '/']) && !is_file)
    })
}
