//! Generates calls that follow the C convention, where an array is passed as a pointer and its
//! lengths are separate parameters:
//!
//! `int **f(int **grid, int gridSize, int *gridColSize, int *returnSize, int **returnColumnSizes)`
//!
//! Each further level of nesting adds one more length parameter, with one more `*`. An older
//! convention returns lists of strings without `returnColumnSizes`. Each list is then taken to be a
//! square grid, with as many strings as a string has characters.

use harness_base::value::{MAX_DEPTH, Signature, Type};

use super::nodes;
use super::outline::{CType, Outline};
use crate::nodes::{LIST, Shape, TREE};

/// The innermost element type of a value, such as `Whole` for `list<list<int>>`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leaf {
    Whole,
    Real,
    Bool,
    Char,
    /// An optional string may be a null pointer.
    String,
    Node(&'static Shape),
    Nothing,
}

impl Leaf {
    /// Finds the innermost element type of `kind`. If C has no convention for the type, the error
    /// names it, as in "maps".
    pub(crate) fn of(kind: &Type) -> Result<Self, &'static str> {
        match kind {
            Type::Int | Type::Long => Ok(Leaf::Whole),
            Type::Double => Ok(Leaf::Real),
            Type::Bool => Ok(Leaf::Bool),
            Type::Char => Ok(Leaf::Char),
            Type::String => Ok(Leaf::String),
            Type::ListNode => Ok(Leaf::Node(&LIST)),
            Type::TreeNode => Ok(Leaf::Node(&TREE)),
            Type::Nothing => Ok(Leaf::Nothing),
            Type::List(item) => Self::of(item),
            Type::Optional(item) if **item == Type::String => Ok(Leaf::String),
            Type::Optional(_) => Err("optional values other than strings"),
            Type::Map(..) => Err("maps"),
        }
    }

    fn is_pointer(self) -> bool {
        matches!(self, Leaf::String | Leaf::Node(_))
    }
}

/// The pieces of generated code for one call in the C convention. They are valid in both C and C++.
#[derive(Default)]
pub(crate) struct Plan {
    /// This code must stand outside the calling function.
    pub declarations: String,
    /// This code makes the arguments, and the variables in which the function leaves its result's
    /// lengths.
    pub setup: String,
    pub arguments: Vec<String>,
    /// Code that sends an argument's value after the call, if the harness needs to see whether the
    /// function changed it.
    pub watch: String,
    result: ResultForm,
}

#[derive(Default)]
enum ResultForm {
    #[default]
    Void,
    /// The result cannot be read, and these words describe it.
    Other(&'static str),
    /// The result can be read. The fields are the C type of a variable to hold it, and the
    /// statements that send that variable in the reply.
    Read(String, String),
}

/// Describes the student's function that serves as the entry with this index.
pub(crate) struct Callee<'a> {
    pub index: usize,
    pub signature: &'a Signature,
    /// The parameters do not include a method's object.
    pub params: &'a [CType],
    pub returns: &'a CType,
    pub outline: &'a Outline,
}

impl Plan {
    /// Returns `None` if the function's parameters do not follow the convention.
    pub(crate) fn new(callee: &Callee) -> Option<Self> {
        let Callee { signature, outline, .. } = callee;
        let mut plan = Self::default();
        let returns = outline.resolve(callee.returns);
        let watched = super::reported_argument(signature, &returns);
        let mut params = callee.params.iter().map(|param| outline.resolve(param)).peekable();
        for (index, wanted) in signature.params.iter().enumerate() {
            let depth = wanted.kind.depth();
            // The lengths may come first, as in `int n, int a[n]`.
            let before = if params.peek()?.pointers == 0 { depth } else { 0 };
            let is_watched = watched == Some(index);
            for level in 0..before {
                plan.add_lengths(index, level, &params.next()?, is_watched)?;
            }
            let param = params.next()?;
            let layout = plan.add_argument(callee, index, &param)?;
            for level in before..depth {
                plan.add_lengths(index, level, &params.next()?, is_watched)?;
            }
            if is_watched {
                plan.watch += &format!(
                    "harness_watched();\nharness_write_variable(&harness_{index}, {layout});\n"
                );
            }
        }
        plan.add_result(callee, &returns, &params.collect::<Vec<_>>())?;
        Some(plan)
    }

    /// Adds the code that reads and passes the argument at `index`. Returns the C expression that
    /// describes its memory layout to the driver, or `None` if `param` cannot hold it.
    fn add_argument(&mut self, callee: &Callee, index: usize, param: &CType) -> Option<String> {
        let wanted = &callee.signature.params[index].kind;
        let (leaf, depth) = (Leaf::of(wanted).ok()?, wanted.depth());
        let pointers = depth + usize::from(leaf.is_pointer());
        // An argument may be passed by address, as in `int *count`, or in `struct ListNode **head`,
        // whose first node may be replaced.
        let may_change =
            callee.signature.modified() == Some(index) || matches!(leaf, Leaf::Node(_));
        let by_address = may_change && depth == 0 && param.pointers == pointers + 1;
        let fits = (param.pointers == pointers || by_address) && !param.has_inline_rows;
        if !fits || (leaf == Leaf::String && !is_char(param)) {
            return None;
        }
        let (value, name) = (format!("harness_argument({index})"), format!("harness_{index}"));
        let layout = self.layout(callee, &index.to_string(), leaf, depth, param);
        let read = if leaf == Leaf::Real { "harness_real" } else { "harness_integer" };
        let address = if by_address { "&" } else { "" };
        if pointers == 0 {
            let exact = format!("__typeof__({read}(0))");
            let kind = if may_change { &param.base } else { &exact };
            self.setup += &format!("{kind} {name} = {read}({value});\n");
            self.arguments.push(format!("{address}{name}"));
        } else {
            self.setup += &format!("void *{name} = harness_array({value}, {layout});\n");
            self.arguments.push(format!("HARNESS_POINTER({address}{name})"));
        }
        Some(layout)
    }

    /// Passes the lengths of the lists that are nested `level` deep in an argument. If the
    /// parameter is a plain integer, the rows are assumed to be equally long, and it gets the
    /// length of the first.
    fn add_lengths(
        &mut self,
        index: usize,
        level: usize,
        param: &CType,
        is_watched: bool,
    ) -> Option<()> {
        let (value, name) =
            (format!("harness_argument({index})"), format!("harness_{index}_lengths_{level}"));
        let layout = if param.pointers == 0 {
            let first = (0..level).fold(value, |list, _| format!("harness_item({list}, 0)"));
            self.setup += &format!("harness_size {name} = harness_length({first});\n");
            self.arguments.push(name.clone());
            numbers(0, "harness_size")
        } else if param.pointers == level {
            let layout = numbers(level, &param.base);
            self.setup += &format!("void *{name} = harness_lengths({value}, {layout});\n");
            self.arguments.push(format!("HARNESS_POINTER({name})"));
            layout
        } else {
            return None;
        };
        if is_watched {
            self.watch += &format!("harness_lengths_in({level}, &{name}, {layout});\n");
        }
        Some(())
    }

    /// Adds the code that reads the result. `outputs` are the parameters left over after the
    /// arguments. They must be the out-parameters for the result's lengths.
    fn add_result(&mut self, callee: &Callee, returns: &CType, outputs: &[CType]) -> Option<()> {
        let signature = callee.signature;
        // A function with the wrong return type is still called, so that the report can show what
        // it returned.
        let wanted = match signature.modified() {
            Some(index) if signature.returns == Type::Nothing && returns.pointers > 0 => {
                &signature.params[index].kind
            }
            _ => &signature.returns,
        };
        let leaf = Leaf::of(wanted).ok()?;
        let is_record = callee.outline.is_record(&returns.base);
        let is_node = matches!(leaf, Leaf::Node(_));
        let is_string =
            is_char(returns) && (leaf == Leaf::String || returns.pointers > wanted.depth());
        let lists = returns.pointers.saturating_sub(usize::from(is_string || is_record));
        let mut levels: Vec<_> = outputs.iter().map(|output| output.pointers).collect();
        levels.sort_unstable();
        let is_complete = levels.into_iter().eq(1..=outputs.len()) && outputs.len() <= MAX_DEPTH;
        let are_squares = is_string && (lists, outputs.len()) == (2, 1);
        let counts = [lists, wanted.depth(), signature.returns.depth()];
        let changes_instead = returns.is_void() && outputs.is_empty();
        if !is_complete || !(are_squares || changes_instead || counts.contains(&outputs.len())) {
            return None;
        }

        let mut write = String::new();
        for CType { base, pointers, .. } in outputs {
            let (level, name) = (pointers - 1, format!("harness_lengths_{pointers}"));
            self.setup += &format!("{base} {}{name} = 0;\n", "*".repeat(level));
            self.arguments.push(format!("&{name}"));
            write += &format!("harness_lengths_in({level}, &{name}, {});\n", numbers(level, base));
        }
        let has_lengths = are_squares || lists <= outputs.len();
        self.result = if returns.is_void() {
            ResultForm::Void
        } else if returns.pointers == 0 && is_record {
            ResultForm::Other("a struct")
        } else if returns.pointers > 0
            && (!has_lengths || is_record != is_node || returns.base == "void")
        {
            ResultForm::Other("a pointer")
        } else {
            let leaf = match leaf {
                _ if is_string && returns.pointers > 0 => Leaf::String,
                Leaf::String => Leaf::Char,
                Leaf::Node(_) if !is_record => Leaf::Whole,
                leaf => leaf,
            };
            let layout = self.layout(callee, "result", leaf, lists, returns);
            let kind = if returns.pointers > 0 { "const void *" } else { &returns.base };
            write += &format!("harness_write_variable(&harness_result, {layout});\n");
            ResultForm::Read(kind.to_owned(), write)
        };
        Some(())
    }

    fn layout(
        &mut self,
        callee: &Callee,
        role: &str,
        leaf: Leaf,
        depth: usize,
        kind: &CType,
    ) -> String {
        let base = &kind.base;
        let of_base = |code: &str| format!("harness_layout_of({depth}, {code}, sizeof({base}), 0)");
        match leaf {
            Leaf::String => format!("harness_layout_of({depth}, 's', sizeof(void *), 0)"),
            Leaf::Node(shape) => {
                let name = format!("harness_nodes_{}_{role}", callee.index);
                let fields = nodes::fields_of(callee.outline, shape, base).join(", ");
                self.declarations += &format!(
                    "HARNESS_NODES({name}, {}, {base}, {fields})\n",
                    nodes::name_in_driver(shape)
                );
                format!("harness_layout_of({depth}, 'n', sizeof(void *), &{name})")
            }
            Leaf::Char if is_char(kind) => of_base("'c'"),
            // C code often uses an int for true and false.
            Leaf::Bool => of_base(&format!("HARNESS_KIND({base}) == 'd' ? 'd' : 'b'")),
            Leaf::Whole | Leaf::Real | Leaf::Char | Leaf::Nothing => numbers(depth, base),
        }
    }

    /// Writes the statements that make the call and send its result.
    pub(crate) fn reply(&self, call: &str) -> String {
        match &self.result {
            ResultForm::Void => format!("{call};\nharness_returned_void();\n"),
            ResultForm::Other(words) => {
                format!("{call};\nharness_returned();\nharness_write_other(\"{words}\");\n")
            }
            ResultForm::Read(kind, write) => {
                format!("{kind} harness_result = {call};\nharness_returned();\n{write}")
            }
        }
    }
}

fn is_char(kind: &CType) -> bool {
    kind.base.ends_with("char")
}

fn numbers(depth: usize, base: &str) -> String {
    format!("harness_layout_of({depth}, HARNESS_KIND({base}), sizeof({base}), 0)")
}
