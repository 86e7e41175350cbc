; The outline of a JavaScript file. syntax/elements.rs describes each capture.

(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(generator_function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(method_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function

; These are expressions, but they are a usual way to define a function, so they are not closures.
(function_expression name: (_)? @name parameters: (_) @parameters body: (_) @body) @function
(generator_function name: (_)? @name parameters: (_) @parameters body: (_) @body) @function
(arrow_function parameters: (_)? @parameters body: (_) @body) @function

(class_declaration name: (_) @name body: (_) @body) @class
(class name: (_)? @name body: (_) @body) @class

(import_statement) @import
[(for_statement) (for_in_statement) (while_statement) (do_statement)] @loop
(call_expression function: (_) @name arguments: (_) @arguments) @call
