// Cuts source text into tokens, one ahead of the parser.
//
// What `/`, a backtick or `}` starts depends on the grammar, so the scanner returns them as punctuation
// and the parser asks for the regular expression or the template text. Scanning reports nothing: a bad
// token is `Token::Illegal` and carries its complaint, so looking ahead and going back are harmless.
#pragma once

#include <cstdint>
#include <string>

#include "base/poll.h"
#include "base/text/text.h"
#include "syntax/names.h"
#include "syntax/token.h"

namespace i6::internal {

struct SourceRange {
  uint32_t start = 0;
  uint32_t end = 0;
};

struct Complaint {
  const char* message = nullptr;
  SourceRange range;
};

struct Lexeme : SourceRange {
  Token kind = Token::End;
  bool follows_newline = false;
  bool has_escape = false;
  Name* name = nullptr;  // Of identifiers, keywords, private names and BigInts (their digits).
  double number = 0;
  // Why an illegal token is illegal, or why strict code refuses a number or a string.
  Complaint complaint;
};

// The text between two of a template's delimiters.
struct TemplatePart {
  Name* cooked = nullptr;  // Null if an escape is bad, which only a tagged template tolerates.
  Name* raw = nullptr;
  Complaint bad_escape;
  bool is_last = true;
};

enum class HtmlComments : uint8_t { Allowed, Forbidden };

class Scanner {
 public:
  Scanner(Text source, SourceRange range, NameTable& names, HtmlComments html_comments, const Poll& poll,
          size_t memory_limit);

  const Lexeme& token() const { return token_; }
  uint32_t previous_end() const { return previous_end_; }

  void advance() {
    previous_end_ = token_.end;
    if (source_.is_latin1()) {
      scan(source_.latin1().data());
    } else {
      scan(source_.utf16().data());
    }
  }
  // A token after the current one.
  Lexeme peek(int distance = 1);
  // Makes the first token at or after `position` current.
  void seek(uint32_t position);
  // From now on there is only `Token::End`, which brings every loop and recursion in the parser to a halt.
  void stop();
  // Whether it has stopped by itself, in a token that is too long for the memory limit or for
  // `Poll::must_stop`.
  bool has_given_up() const { return has_given_up_; }

  // The value of the current token, a string. Most are in discarded functions and are never asked for.
  Name* string_value();
  // Extends the current token, `/` or `/=`, to a whole literal, or makes it illegal.
  void rescan_as_regexp(Text& pattern, Text& flags);
  // Extends the current token, a backtick or `}`, over the next delimiter, or makes it illegal.
  TemplatePart rescan_as_template();

 private:
  static constexpr char32_t end_of_input = 0x110000;

  enum class EscapeIn : uint8_t { String, Template };

  template <typename Unit>
  void scan(const Unit* units);
  template <typename Unit>
  Token scan_token(const Unit* units);
  template <typename Unit>
  Token scan_identifier(const Unit* units);
  template <typename Unit>
  Token scan_string(const Unit* units);
  template <typename Unit>
  void skip_indentation(const Unit* units);
  template <typename Unit>
  void skip_line(const Unit* units);
  template <typename Unit>
  bool skip_block_comment(const Unit* units);

  Token scan_unusual_identifier();
  Token scan_private_name();
  Token scan_number();
  Token scan_radix_number(int bits_per_digit);
  Token scan_decimal_number();
  Token finish_number(Token kind);
  bool scan_digits(int radix);
  Token scan_escaped_string();
  Complaint scan_escape(EscapeIn place);
  Complaint scan_legacy_escape(EscapeIn place);
  Complaint scan_unicode_escape(char32_t& point);
  bool scan_hex_digits(int count, char32_t& value);

  char32_t unit_at(uint32_t position) const { return position < end_ ? source_[position] : end_of_input; }
  char32_t unit() const { return unit_at(position_); }
  char32_t code_point() const;
  bool accept(char32_t expected) {
    if (unit() != expected) return false;
    ++position_;
    return true;
  }
  bool accept(std::string_view expected);
  void append(char32_t point);
  void take_digit();
  void check_copied(size_t units);
  Token with_optional_assign(Token binary) { return accept('=') ? assignment_of(binary) : binary; }
  Token illegal(Complaint complaint);
  Token illegal();

  Text source_;
  NameTable& names_;
  const Poll& poll_;
  size_t memory_limit_;
  bool has_given_up_ = false;
  uint32_t position_;
  uint32_t end_;
  uint32_t previous_end_ = 0;
  HtmlComments html_comments_;
  Lexeme token_;
  std::u16string buffer_;
  std::string digits_;
};

}  // namespace i6::internal
