; The outline of a C++ file. syntax/elements.rs describes each capture.
; This grammar is the largest, so every pattern with children adds noticeably to the time of compiling.

(function_definition declarator: (_) @declarator body: (_)? @body) @function
(lambda_expression body: (_) @body) @closure
(declaration declarator: (_) @declarator) @prototype
(field_declaration declarator: (_) @declarator) @prototype
(type_definition declarator: (_) @declarator) @prototype
(preproc_function_def name: (_) @name parameters: (_) @parameters) @macro
(preproc_def name: (_) @name) @macro

(class_specifier name: (_)? @name body: (_)? @body) @class
(struct_specifier name: (_)? @name body: (_)? @body) @class
(namespace_definition name: (_)? @name body: (_) @body) @module

[(preproc_include) (using_declaration)] @import
[(for_statement) (for_range_loop) (while_statement) (do_statement)] @loop
(call_expression function: (_) @name arguments: (_) @arguments) @call
