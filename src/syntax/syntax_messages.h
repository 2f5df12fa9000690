// The wording of early errors, which follows V8's. A `%` stands for the culprit.
#pragma once

namespace i6::internal::syntax_message {

inline constexpr const char* argument_list_unclosed = "missing ) after argument list";
inline constexpr const char* arguments_in_initializer =
    "'arguments' is not allowed in class field initializer or static initialization block";
inline constexpr const char* async_function_as_statement =
    "Async functions can only be declared at the top level or inside a block.";
inline constexpr const char* await_in_parameters =
    "Illegal await-expression in formal parameters of async function";
inline constexpr const char* await_outside_async =
    "await is only valid in async functions and the top level bodies of modules";
inline constexpr const char* catch_or_finally_missing = "Missing catch or finally after try";
inline constexpr const char* constructor_is_accessor = "Class constructor may not be an accessor";
inline constexpr const char* constructor_is_async = "Class constructor may not be an async method";
inline constexpr const char* constructor_is_field = "Classes may not have a field named 'constructor'";
inline constexpr const char* constructor_is_generator = "Class constructor may not be a generator";
inline constexpr const char* constructor_is_private = "Classes may not have a field named '#constructor'";
inline constexpr const char* declaration_without_initializer = "Missing initializer in % declaration";
inline constexpr const char* delete_of_identifier = "Delete of an unqualified identifier in strict mode.";
inline constexpr const char* delete_of_private_field = "Private fields can not be deleted";
inline constexpr const char* duplicate_attribute = "Import attribute has duplicate key '%'";
inline constexpr const char* duplicate_constructor = "A class may only have one constructor";
inline constexpr const char* duplicate_default = "More than one default clause in switch statement";
inline constexpr const char* duplicate_export = "Duplicate export of '%'";
inline constexpr const char* duplicate_label = "Label '%' has already been declared";
inline constexpr const char* duplicate_parameter = "Duplicate parameter name not allowed in this context";
inline constexpr const char* duplicate_proto =
    "Duplicate __proto__ fields are not allowed in object literals";
inline constexpr const char* element_after_rest = "Rest element must be last element";
inline constexpr const char* escaped_keyword = "Keyword must not contain escaped characters";
inline constexpr const char* export_name_is_malformed =
    "Invalid module export name: contains unpaired surrogate";
inline constexpr const char* export_name_without_from = "Invalid module export name without 'from' clause";
inline constexpr const char* export_undefined = "Export '%' is not defined in module";
inline constexpr const char* for_each_initializer =
    "% loop variable declaration may not have an initializer.";
inline constexpr const char* for_each_multiple_bindings =
    "Invalid left-hand side in % loop: Must have a single binding.";
inline constexpr const char* for_in_using = "Invalid 'using' in for-in loop";
inline constexpr const char* for_of_async = "The left-hand side of a for-of loop may not be 'async'.";
inline constexpr const char* for_of_let = "The left-hand side of a for-of loop may not be 'let'.";
inline constexpr const char* function_name_missing = "Function statements require a function name";
inline constexpr const char* generator_as_statement =
    "Generators can only be declared at the top level or inside a block.";
inline constexpr const char* getter_parameters = "Getter must not have any formal parameters.";
inline constexpr const char* illegal_break = "Illegal break statement";
inline constexpr const char* illegal_continue =
    "Illegal continue statement: '%' does not denote an iteration statement";
inline constexpr const char* illegal_return = "Illegal return statement";
inline constexpr const char* illegal_use_strict =
    "Illegal 'use strict' directive in function with non-simple parameter list";
inline constexpr const char* import_call_with_new = "Cannot use new with import";
inline constexpr const char* import_call_without_specifier = "import() requires a specifier";
inline constexpr const char* import_meta_outside_module = "Cannot use 'import.meta' outside a module";
inline constexpr const char* import_outside_module = "Cannot use import statement outside a module";
inline constexpr const char* invalid_assignment_target = "Invalid left-hand side in assignment";
inline constexpr const char* invalid_code_point = "Undefined Unicode code-point";
inline constexpr const char* invalid_destructuring_target = "Invalid destructuring assignment target";
inline constexpr const char* invalid_for_target = "Invalid left-hand side in for-loop";
inline constexpr const char* invalid_hex_escape = "Invalid hexadecimal escape sequence";
inline constexpr const char* invalid_postfix_target =
    "Invalid left-hand side expression in postfix operation";
inline constexpr const char* invalid_prefix_target = "Invalid left-hand side expression in prefix operation";
inline constexpr const char* invalid_regexp_flags = "Invalid regular expression flags";
inline constexpr const char* invalid_rest_assignment =
    "`...` must be followed by an assignable reference in assignment contexts";
inline constexpr const char* invalid_rest_binding =
    "`...` must be followed by an identifier in declaration contexts";
inline constexpr const char* invalid_shorthand_initializer = "Invalid shorthand property initializer";
inline constexpr const char* invalid_token = "Invalid or unexpected token";
inline constexpr const char* invalid_unicode_escape = "Invalid Unicode escape sequence";
inline constexpr const char* let_as_lexical_name = "let is disallowed as a lexically bound name";
inline constexpr const char* lexical_declaration_as_statement =
    "Lexical declaration cannot appear in a single-statement context";
inline constexpr const char* malformed_arrow_parameters = "Malformed arrow function parameter list";
inline constexpr const char* new_target_outside_function = "new.target expression is not allowed here";
inline constexpr const char* newline_after_throw = "Illegal newline after throw";
inline constexpr const char* no_loop_to_continue =
    "Illegal continue statement: no surrounding iteration statement";
inline constexpr const char* optional_chain_with_new = "Invalid optional chain from new expression";
inline constexpr const char* optional_chain_with_template = "Invalid tagged template on optional chain";
inline constexpr const char* parameter_after_rest = "Rest parameter must be last formal parameter";
inline constexpr const char* parameters_end_early = "Arg string terminates parameters early";
inline constexpr const char* private_name_undeclared =
    "Private field '%' must be declared in an enclosing class";
inline constexpr const char* redeclaration = "Identifier '%' has already been declared";
inline constexpr const char* rest_with_initializer = "Rest parameter may not have a default initializer";
inline constexpr const char* separator_after_zero = "Numeric separator can not be used after leading 0.";
inline constexpr const char* separator_at_end =
    "Numeric separators are not allowed at the end of numeric literals";
inline constexpr const char* separator_repeated = "Only one underscore is allowed as numeric separator";
inline constexpr const char* setter_parameters = "Setter must have exactly one formal parameter.";
inline constexpr const char* setter_rest_parameter = "Setter function argument must not be a rest parameter";
inline constexpr const char* sloppy_function_as_statement =
    "In non-strict mode code, functions can only be declared at top level, inside a block, or as the body of "
    "an if statement.";
inline constexpr const char* static_prototype = "Classes may not have a static property named 'prototype'";
inline constexpr const char* strict_eight_or_nine_escape = "\\8 and \\9 are not allowed in strict mode.";
inline constexpr const char* strict_eval_or_arguments = "Unexpected eval or arguments in strict mode";
inline constexpr const char* strict_function_as_statement =
    "In strict mode code, functions can only be declared at top level or inside a block.";
inline constexpr const char* strict_leading_zero =
    "Decimals with leading zeros are not allowed in strict mode.";
inline constexpr const char* strict_octal_escape = "Octal escape sequences are not allowed in strict mode.";
inline constexpr const char* strict_octal_literal = "Octal literals are not allowed in strict mode.";
inline constexpr const char* strict_with = "Strict mode code may not include a with statement";
inline constexpr const char* template_eight_or_nine_escape =
    "\\8 and \\9 are not allowed in template strings.";
inline constexpr const char* template_expression_unclosed = "Missing } in template expression";
inline constexpr const char* template_octal_escape =
    "Octal escape sequences are not allowed in template strings.";
inline constexpr const char* unary_before_exponent =
    "Unary operator used immediately before exponentiation expression. Parenthesis must be used to "
    "disambiguate operator precedence";
inline constexpr const char* undefined_label = "Undefined label '%'";
inline constexpr const char* colliding_names = "Too many names have the same hash";
inline constexpr const char* unexpected_end = "Unexpected end of input";
inline constexpr const char* unexpected_identifier = "Unexpected identifier '%'";
inline constexpr const char* unexpected_number = "Unexpected number";
inline constexpr const char* unexpected_private_field = "Unexpected private field";
inline constexpr const char* unexpected_reserved_word = "Unexpected reserved word";
inline constexpr const char* unexpected_strict_reserved_word = "Unexpected strict mode reserved word";
inline constexpr const char* unexpected_string = "Unexpected string";
inline constexpr const char* unexpected_super = "'super' keyword unexpected here";
inline constexpr const char* unexpected_template = "Unexpected template string";
inline constexpr const char* unexpected_token = "Unexpected token '%'";
inline constexpr const char* unterminated_regexp = "Invalid regular expression: missing /";
inline constexpr const char* using_not_allowed_here =
    "'using' declarations are not allowed at the top level of a script or directly in a switch case";
inline constexpr const char* yield_in_parameters = "Yield expression not allowed in formal parameter";

}  // namespace i6::internal::syntax_message
