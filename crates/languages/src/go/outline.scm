; The outline of a Go file. syntax/elements.rs describes each capture.

(function_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @function
(method_declaration
  receiver: (_) @receiver name: (_) @name parameters: (_) @parameters body: (_)? @body) @function
(func_literal parameters: (_) @parameters body: (_) @body) @closure
(method_elem name: (_) @name parameters: (_) @parameters) @prototype

(type_spec name: (_) @name type: (_) @body) @type

(import_spec) @import
(for_statement) @loop
(call_expression function: (_) @name arguments: (_) @arguments) @call
