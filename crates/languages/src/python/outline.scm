; The outline of a Python file. syntax/elements.rs describes each capture.

(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(lambda parameters: (_)? @parameters body: (_) @body) @closure

(class_definition name: (_) @name body: (_) @body) @class

[(import_statement) (import_from_statement)] @import
[(for_statement) (while_statement)] @loop
(call function: (_) @name arguments: (_) @arguments) @call
