//! Makes a LaTeX statement readable in a terminal. It knows the commands that statements commonly
//! use; any other is shown as it was written.

use super::config::Constants;

/// Groups nested deeper than this are shown as they were written.
const MAX_DEPTH: usize = 32;

/// LaTeX commands that take no argument, each followed by the symbol that is shown for it. For
/// example, `le ≤` shows `\le` as `≤`.
const SYMBOLS: &str = "le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > cdot · \
    times × div ÷ pm ± dots … ldots … cdots … vdots ⋮ infty ∞ in ∈ notin ∉ cup ∪ cap ∩ subset ⊂ \
    subseteq ⊆ sum Σ prod Π to → rightarrow → leftarrow ← Rightarrow ⇒ equiv ≡ approx ≈ sim ~ \
    oplus ⊕ land ∧ wedge ∧ lor ∨ vee ∨ circ ° lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ \
    mid | vert | lvert | rvert | ell ℓ pi π alpha α beta β gamma γ delta δ Delta Δ epsilon ε \
    varepsilon ε theta θ lambda λ mu μ sigma σ phi φ omega ω sqrt √ min min max max log log \
    not not choose choose gcd gcd sin sin cos cos mod mod bmod mod textbackslash \\\\ backslash \\\\";
/// Commands that only change the look of the text, and so are dropped.
const LOOKS: &str = "noindent centering left right big Big displaystyle small footnotesize large \
    Large bf it em tt rm sl newpage clearpage medskip bigskip smallskip hline hfill vfill limits \
    text textrm textsf textsc textnormal mathrm mathbf mathit mathbb mathcal mathtt mathsf mbox \
    texttt operatorname underline emph textit textbf url nextsample remainingsamples nobreak linebreak \
    raggedright raggedleft";

/// Returns the problem's name, if the LaTeX gives it, and the statement in Markdown.
pub fn to_markdown(latex: &str, constants: &Constants) -> (Option<String>, String) {
    let lines: Vec<_> = latex.lines().filter(|line| !line.trim_start().starts_with('%')).collect();
    let mut reader = Converter::new(constants);
    let markdown = reader.convert(&lines.join("\n"));
    (reader.title, markdown)
}

/// Rewrites each `$formula$` in a Markdown text as plain text.
pub fn with_plain_formulas(markdown: &str) -> String {
    use pulldown_cmark::{Event, Options, Parser};
    let (mut plain, mut done) = (String::new(), 0);
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_MATH).into_offset_iter() {
        if let Event::InlineMath(formula) | Event::DisplayMath(formula) = event {
            plain += &markdown[done..range.start];
            plain += &Converter::new(&Constants::default()).convert(&formula);
            done = range.end;
        }
    }
    plain + &markdown[done..]
}

struct Converter<'a> {
    constants: &'a Constants,
    title: Option<String>,
    depth: usize,
    /// The item marker of each list that has begun and not yet ended.
    lists: Vec<&'static str>,
}

impl<'a> Converter<'a> {
    fn new(constants: &'a Constants) -> Self {
        Self { constants, title: None, depth: 0, lists: Vec::new() }
    }

    fn convert(&mut self, mut rest: &str) -> String {
        if self.depth == MAX_DEPTH {
            return rest.to_owned();
        }
        self.depth += 1;
        let mut text = String::new();
        while let Some(c) = rest.chars().next() {
            let ligatures = [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘")];
            if let Some((written, shown)) = ligatures.iter().find(|(own, _)| rest.starts_with(own))
            {
                text += shown;
                rest = &rest[written.len()..];
                continue;
            }
            rest = &rest[c.len_utf8()..];
            match c {
                '\\' => text += &self.command(&mut rest),
                '%' => rest = &rest[rest.find('\n').unwrap_or(rest.len())..],
                // Markdown would take an indented line for code.
                '\n' => (text, rest) = (text + "\n", rest.trim_start_matches([' ', '\t'])),
                '^' | '_' => {
                    let script = argument(&mut rest, '{', '}').map(|script| self.convert(script));
                    text += &format!("\\{c}{}", bracketed(script.unwrap_or_default()));
                }
                '*' | '<' | '[' => text.extend(['\\', c]),
                '~' | '&' | '\t' => text.push(' '),
                '$' | '{' | '}' => {}
                _ => text.push(c),
            }
        }
        self.depth -= 1;
        text
    }

    /// Takes the command that follows a backslash from `rest`, and returns the text to show for it.
    fn command(&mut self, rest: &mut &str) -> String {
        let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
        let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
        *rest = if letters > 0 { after.strip_prefix('*').unwrap_or(after) } else { after };
        let mut next = || self.convert(argument(rest, '{', '}').unwrap_or_default());
        match name {
            "problemname" => {
                self.title = Some(next());
                String::new()
            }
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                format!("\n\n## {}\n\n", next())
            }
            "caption" => format!("\n\n(Figure: {})\n\n", next()),
            "footnote" => format!(" ({})", next()),
            "pmod" => format!("(mod {})", next()),
            "frac" | "dfrac" | "tfrac" => format!("{}/{}", bracketed(next()), bracketed(next())),
            "constant" => {
                let name = argument(rest, '{', '}').unwrap_or_default();
                self.convert(self.constants.get(name).unwrap_or(name))
            }
            "verb" => {
                let mut chars = rest.chars();
                let fence = chars.next().unwrap_or('|');
                let code;
                (code, *rest) = chars.as_str().split_once(fence).unwrap_or((chars.as_str(), ""));
                format!("`{code}`")
            }
            "illustration" => skip(rest, 3),
            "includegraphics" | "label" | "vspace" | "hspace" | "href" | "ref" => skip(rest, 1),
            "begin" => self.begin(rest),
            "end" => {
                if matches!(argument(rest, '{', '}'), Some("itemize" | "enumerate" | "description"))
                {
                    self.lists.pop();
                }
                "\n\n".to_owned()
            }
            "item" => format!("\n{} ", self.lists.last().unwrap_or(&"*")),
            "\\" | "newline" | "par" => "  \n".to_owned(),
            "," | ";" | ":" | " " | "\n" | "quad" | "qquad" => " ".to_owned(),
            "(" | ")" | "[" | "]" | "!" | "-" | "@" | "/" | "'" | "\"" => String::new(),
            _ if LOOKS.split(' ').any(|look| look == name) => String::new(),
            _ => {
                let mut symbols = SYMBOLS.split(' ');
                let mut pairs = std::iter::from_fn(|| symbols.next().zip(symbols.next()));
                let symbol = pairs.find(|(own, _)| *own == name);
                symbol.map_or_else(|| format!("\\{name}"), |(_, symbol)| symbol.to_owned())
            }
        }
    }

    fn begin(&mut self, rest: &mut &str) -> String {
        let name = argument(rest, '{', '}').unwrap_or_default();
        let mut body = || {
            let body;
            (body, *rest) = rest.split_once(&format!("\\end{{{name}}}")).unwrap_or((*rest, ""));
            body
        };
        match name {
            "Input" | "Output" | "Interaction" => return format!("\n\n## {name}\n\n"),
            "verbatim" | "lstlisting" => {
                return format!("\n\n```\n{}\n```\n\n", body().trim_matches('\n'));
            }
            "tikzpicture" | "comment" => drop(body()),
            "itemize" | "description" => self.lists.push("*"),
            "enumerate" => self.lists.push("1."),
            _ => {}
        }
        let arguments = match name {
            "wrapfigure" => 2,
            "tabular" | "array" | "minipage" | "subfigure" => 1,
            _ => 0,
        };
        skip(rest, arguments) + "\n\n"
    }
}

/// Takes a balanced `{argument}` from the start of `rest`.
fn argument<'a>(rest: &mut &'a str, open: char, close: char) -> Option<&'a str> {
    let inner = rest.trim_start_matches(' ').strip_prefix(open)?;
    let (mut depth, mut escaped) = (1, false);
    let end = inner.find(|c| {
        if !escaped {
            depth += i32::from(c == open) - i32::from(c == close);
        }
        escaped = !escaped && c == '\\';
        depth == 0
    });
    *rest = end.map_or("", |end| &inner[end + 1..]);
    Some(&inner[..end.unwrap_or(inner.len())])
}

/// Drops a command's options and arguments.
fn skip(rest: &mut &str, arguments: usize) -> String {
    argument(rest, '[', ']');
    for _ in 0..arguments {
        argument(rest, '{', '}');
    }
    String::new()
}

fn bracketed(term: String) -> String {
    if term.trim_start_matches('-').chars().all(char::is_alphanumeric) {
        term
    } else {
        format!("({term})")
    }
}
