; The outline of a Rust file. syntax/elements.rs describes each capture.

(function_item name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(closure_expression parameters: (_) @parameters body: _ @body) @closure
(function_signature_item name: (_) @name parameters: (_) @parameters) @prototype
(macro_definition name: (_) @name) @macro

(struct_item name: (_) @name body: (_)? @body) @class
(enum_item name: (_) @name body: (_) @body) @enum
(trait_item name: (_) @name body: (_) @body) @trait
(impl_item type: (_) @name body: (_)? @body) @impl
(mod_item name: (_) @name body: (_)? @body) @module

[(use_declaration) (extern_crate_declaration)] @import
[(for_expression) (while_expression) (loop_expression)] @loop
(call_expression function: (_) @name arguments: (_) @arguments) @call
