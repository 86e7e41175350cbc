; The outline of a C file. syntax/elements.rs describes each capture.

(function_definition declarator: (_) @declarator body: (_) @body) @function
(declaration declarator: (_) @declarator) @prototype
(field_declaration declarator: (_) @declarator) @prototype
(type_definition declarator: (_) @declarator) @prototype
(preproc_function_def name: (_) @name parameters: (_) @parameters) @macro
(preproc_def name: (_) @name) @macro

(struct_specifier name: (_)? @name body: (_)? @body) @struct

(preproc_include) @import
[(for_statement) (while_statement) (do_statement)] @loop
(call_expression function: (_) @name arguments: (_) @arguments) @call
