; The outline of a Java file. syntax/elements.rs describes each capture.

(method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @function
(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @constructor

(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @interface
(enum_declaration name: (_) @name body: (_) @body) @enum
(record_declaration name: (_) @name body: (_) @body) @record

(import_declaration) @import
[(for_statement) (enhanced_for_statement) (while_statement) (do_statement)] @loop
(method_invocation object: (_)? @receiver name: (_) @name arguments: (_) @arguments) @call
