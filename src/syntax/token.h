// The kinds of token, and the words that the grammar treats specially.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace i6::internal {

// Name and precedence. Each has a compound assignment form.
#define I6_ASSIGNABLE_OPERATORS(V) \
  V(Nullish, 1)                    \
  V(Or, 2)                         \
  V(And, 3)                        \
  V(BitOr, 4)                      \
  V(BitXor, 5)                     \
  V(BitAnd, 6)                     \
  V(ShiftLeft, 9)                  \
  V(ShiftRight, 9)                 \
  V(ShiftRightUnsigned, 9)         \
  V(Plus, 10)                      \
  V(Minus, 10)                     \
  V(Star, 11)                      \
  V(Slash, 11)                     \
  V(Percent, 11)                   \
  V(StarStar, 12)

#define I6_COMPARISON_OPERATORS(V) \
  V(Equal, 7)                      \
  V(NotEqual, 7)                   \
  V(StrictEqual, 7)                \
  V(StrictNotEqual, 7)             \
  V(Less, 8)                       \
  V(Greater, 8)                    \
  V(LessEqual, 8)                  \
  V(GreaterEqual, 8)

// Never identifiers.
#define I6_KEYWORDS(V)        \
  V(Break, "break")           \
  V(Case, "case")             \
  V(Catch, "catch")           \
  V(Class, "class")           \
  V(Const, "const")           \
  V(Continue, "continue")     \
  V(Debugger, "debugger")     \
  V(Default, "default")       \
  V(Delete, "delete")         \
  V(Do, "do")                 \
  V(Else, "else")             \
  V(Enum, "enum")             \
  V(Export, "export")         \
  V(Extends, "extends")       \
  V(False, "false")           \
  V(Finally, "finally")       \
  V(For, "for")               \
  V(Function, "function")     \
  V(If, "if")                 \
  V(Import, "import")         \
  V(In, "in")                 \
  V(Instanceof, "instanceof") \
  V(New, "new")               \
  V(Null, "null")             \
  V(Return, "return")         \
  V(Super, "super")           \
  V(Switch, "switch")         \
  V(This, "this")             \
  V(Throw, "throw")           \
  V(True, "true")             \
  V(Try, "try")               \
  V(Typeof, "typeof")         \
  V(Var, "var")               \
  V(Void, "void")             \
  V(While, "while")           \
  V(With, "with")

// Identifiers only in sloppy code.
#define I6_STRICT_RESERVED_WORDS(V) \
  V(Implements, "implements")       \
  V(Interface, "interface")         \
  V(Let, "let")                     \
  V(Package, "package")             \
  V(Private, "private")             \
  V(Protected, "protected")         \
  V(Public, "public")               \
  V(Static, "static")               \
  V(Yield, "yield")

// Ordinary names that mean something in some places. A leading dot keeps a hidden variable out of a
// script's reach.
#define I6_CONTEXTUAL_WORDS(V)          \
  V(Arguments, "arguments")             \
  V(As, "as")                           \
  V(Async, "async")                     \
  V(Await, "await")                     \
  V(Constructor, "constructor")         \
  V(Defer, "defer")                     \
  V(Eval, "eval")                       \
  V(From, "from")                       \
  V(Get, "get")                         \
  V(Length, "length")                   \
  V(Meta, "meta")                       \
  V(Of, "of")                           \
  V(PrivateConstructor, "#constructor") \
  V(Proto, "__proto__")                 \
  V(Prototype, "prototype")             \
  V(Set, "set")                         \
  V(Source, "source")                   \
  V(Target, "target")                   \
  V(Undefined, "undefined")             \
  V(Using, "using")                     \
  V(HiddenDefault, ".default")          \
  V(HiddenFunction, ".function")        \
  V(HiddenHome, ".home")                \
  V(HiddenNewTarget, ".new.target")     \
  V(HiddenThis, ".this")

// clang-format off
#define I6_ENUMERATOR(name, detail) name,
#define I6_ASSIGN_ENUMERATOR(name, detail) name##Assign,
enum class Token : uint8_t {
  End, Illegal,
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
  Dot, QuestionDot, Ellipsis, Backtick, Semicolon, Comma, Colon, Question, Arrow,
  Not, BitNot, Increment, Decrement,
  I6_ASSIGNABLE_OPERATORS(I6_ENUMERATOR)
  I6_COMPARISON_OPERATORS(I6_ENUMERATOR)
  Assign,
  I6_ASSIGNABLE_OPERATORS(I6_ASSIGN_ENUMERATOR)
  Number, BigInt, String, PrivateName,
  // From here on, every token can name a property.
  Identifier, EscapedKeyword,
  I6_KEYWORDS(I6_ENUMERATOR)
};

enum class Word : uint8_t {
  None,
  Keyword,
  I6_STRICT_RESERVED_WORDS(I6_ENUMERATOR)
  I6_CONTEXTUAL_WORDS(I6_ENUMERATOR)
};
#undef I6_ENUMERATOR
#undef I6_ASSIGN_ENUMERATOR
// clang-format on

constexpr bool is_identifier_name(Token token) { return token >= Token::Identifier; }
constexpr bool is_assignment(Token token) { return token >= Token::Assign && token <= Token::StarStarAssign; }
constexpr bool is_logical(Token token) { return token >= Token::Nullish && token <= Token::And; }
constexpr bool is_strict_reserved(Word word) { return word >= Word::Implements && word <= Word::Yield; }
constexpr bool is_eval_or_arguments(Word word) { return word == Word::Eval || word == Word::Arguments; }

inline constexpr int compound_assignment_distance =
    static_cast<int>(Token::NullishAssign) - static_cast<int>(Token::Nullish);

// `+` for `+=`, and the reverse.
constexpr Token operator_of(Token assignment) {
  return static_cast<Token>(static_cast<int>(assignment) - compound_assignment_distance);
}
constexpr Token assignment_of(Token binary) {
  return static_cast<Token>(static_cast<int>(binary) + compound_assignment_distance);
}

inline constexpr auto binary_precedences = [] {
  std::array<uint8_t, static_cast<size_t>(Token::With) + 1> table{};
#define I6_PRECEDENCE(name, precedence) table[static_cast<size_t>(Token::name)] = precedence;
  I6_ASSIGNABLE_OPERATORS(I6_PRECEDENCE)
  I6_COMPARISON_OPERATORS(I6_PRECEDENCE)
  I6_PRECEDENCE(In, table[static_cast<size_t>(Token::Less)])
  I6_PRECEDENCE(Instanceof, table[static_cast<size_t>(Token::Less)])
#undef I6_PRECEDENCE
  return table;
}();

// Zero for a token that is no binary operator.
constexpr int precedence_of(Token token) { return binary_precedences[static_cast<size_t>(token)]; }

}  // namespace i6::internal
