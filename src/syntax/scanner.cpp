// White space, comments, punctuation and names. The loops that see most of the text are compiled once for
// each width of source.
#include "syntax/scanner.h"

#include <bit>
#include <limits>

#include "base/check.h"
#include "base/unicode/unicode.h"
#include "syntax/syntax_messages.h"

namespace i6::internal {

namespace {

constexpr auto ascii_identifier_parts = [] {
  std::array<bool, max_latin1 + 1> table{};
  for (char32_t unit = 0; unit <= max_ascii; ++unit)
    table[unit] = is_ascii_word_character(unit) || unit == '$';
  return table;
}();

bool is_ascii_identifier_part(char32_t unit) { return unit <= max_latin1 && ascii_identifier_parts[unit]; }

template <typename Unit>
bool ends_line(Unit unit) {
  if (unit <= '\r') return unit == '\n' || unit == '\r';
  return sizeof(Unit) > 1 && is_line_terminator(unit);
}

}  // namespace

Scanner::Scanner(Text source, SourceRange range, NameTable& names, HtmlComments html_comments,
                 const Poll& poll, size_t memory_limit)
    : source_(source),
      names_(names),
      poll_(poll),
      memory_limit_(memory_limit),
      position_(range.start),
      end_(range.end),
      html_comments_(html_comments) {
  if (position_ == 0 && accept("#!")) source_.visit([&](auto units) { skip_line(units.data()); });
  advance();
}

Lexeme Scanner::peek(int distance) {
  const Lexeme current = token_;
  const uint32_t previous_end = previous_end_;
  for (; distance > 0; --distance) advance();
  position_ = current.end;
  previous_end_ = previous_end;
  return std::exchange(token_, current);
}

void Scanner::seek(uint32_t position) {
  position_ = token_.end = position;
  advance();
}

void Scanner::stop() {
  end_ = 0;
  token_.kind = Token::End;
}

char32_t Scanner::code_point() const {
  return position_ < end_ ? code_point_at(source_, position_) : end_of_input;
}

bool Scanner::accept(std::string_view expected) {
  for (uint32_t i = 0; i < expected.size(); ++i) {
    if (unit_at(position_ + i) != static_cast<char32_t>(expected[i])) return false;
  }
  position_ += expected.size();
  return true;
}

void Scanner::append(char32_t point) {
  append_code_point(buffer_, point);
  check_copied(buffer_.size());
}

void Scanner::take_digit() {
  digits_ += static_cast<char>(source_[position_++]);
  check_copied(digits_.size());
}

void Scanner::check_copied(size_t units) {
  constexpr size_t trivial_units = 1 << 14;
  // The buffer doubles, and the table of names makes a copy.
  constexpr size_t bytes_per_unit = 6;
  if (I6_LIKELY(units < trivial_units) || (units * bytes_per_unit <= memory_limit_ && !poll_.is_stopping()))
    return;
  has_given_up_ = true;
  end_ = 0;
}

Token Scanner::illegal(Complaint complaint) {
  token_.complaint = complaint;
  return token_.kind = Token::Illegal;
}

Token Scanner::illegal() { return illegal({syntax_message::invalid_token, {token_.start, position_}}); }

template <typename Unit>
void Scanner::scan(const Unit* units) {
  token_.follows_newline = position_ == 0;
  token_.has_escape = false;
  token_.complaint.message = nullptr;
  token_.kind = scan_token(units);
  token_.end = position_;
}

template void Scanner::scan(const uint8_t*);
template void Scanner::scan(const char16_t*);

template <typename Unit>
I6_INLINE Token Scanner::scan_token(const Unit* units) {
  for (;;) {
    uint32_t start = position_;
    while (start < end_ && units[start] == ' ') ++start;
    token_.start = position_ = start;
    if (start >= end_) return Token::End;
    const Unit first = units[start];
    if (is_ascii_identifier_part(first))
      return is_decimal_digit(first) ? scan_number() : scan_identifier(units);
    ++position_;
    switch (first) {
      case '\n':
      case '\r':
        token_.follows_newline = true;
        skip_indentation(units);
        continue;
      case '\t': continue;
      case '(': return Token::LeftParen;
      case ')': return Token::RightParen;
      case '[': return Token::LeftBracket;
      case ']': return Token::RightBracket;
      case '{': return Token::LeftBrace;
      case '}': return Token::RightBrace;
      case ';': return Token::Semicolon;
      case ',': return Token::Comma;
      case ':': return Token::Colon;
      case '~': return Token::BitNot;
      case '`': return Token::Backtick;
      case '"':
      case '\'': return scan_string(units);
      case '#': return scan_private_name();
      case '.':
        if (!is_decimal_digit(unit())) return accept("..") ? Token::Ellipsis : Token::Dot;
        --position_;
        return scan_number();
      case '?':
        if (accept('?')) return with_optional_assign(Token::Nullish);
        return !is_decimal_digit(unit_at(position_ + 1)) && accept('.') ? Token::QuestionDot
                                                                        : Token::Question;
      case '=':
        if (accept('=')) return accept('=') ? Token::StrictEqual : Token::Equal;
        return accept('>') ? Token::Arrow : Token::Assign;
      case '!':
        if (accept('=')) return accept('=') ? Token::StrictNotEqual : Token::NotEqual;
        return Token::Not;
      case '+': return accept('+') ? Token::Increment : with_optional_assign(Token::Plus);
      case '*': return with_optional_assign(accept('*') ? Token::StarStar : Token::Star);
      case '&': return with_optional_assign(accept('&') ? Token::And : Token::BitAnd);
      case '|': return with_optional_assign(accept('|') ? Token::Or : Token::BitOr);
      case '^': return with_optional_assign(Token::BitXor);
      case '%': return with_optional_assign(Token::Percent);
      case '>':
        if (accept('>'))
          return with_optional_assign(accept('>') ? Token::ShiftRightUnsigned : Token::ShiftRight);
        return accept('=') ? Token::GreaterEqual : Token::Greater;
      case '<':
        if (accept('<')) return with_optional_assign(Token::ShiftLeft);
        if (accept('=')) return Token::LessEqual;
        if (html_comments_ == HtmlComments::Forbidden || !accept("!--")) return Token::Less;
        skip_line(units);
        continue;
      case '-':
        if (!accept('-')) return with_optional_assign(Token::Minus);
        if (html_comments_ == HtmlComments::Forbidden || !token_.follows_newline || !accept('>')) {
          return Token::Decrement;
        }
        skip_line(units);
        continue;
      case '/':
        if (accept('/')) {
          skip_line(units);
          continue;
        }
        if (!accept('*')) return with_optional_assign(Token::Slash);
        if (!skip_block_comment(units)) return illegal();
        continue;
      default:
        if (is_line_terminator(first)) {
          token_.follows_newline = true;
        } else if (!is_white_space(first)) {
          --position_;
          return scan_unusual_identifier();
        }
    }
  }
}

// A word at a time: indentation is much of any source that is not minified.
template <typename Unit>
I6_INLINE void Scanner::skip_indentation(const Unit* units) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint32_t units_in_word = sizeof(uint64_t) / sizeof(Unit);
  constexpr uint64_t spaces = UINT64_MAX / std::numeric_limits<Unit>::max() * ' ';
  for (; position_ + units_in_word <= end_; position_ += units_in_word) {
    uint64_t word = 0;
    std::memcpy(&word, units + position_, sizeof(word));
    if (word == spaces) continue;
    position_ += std::countr_zero(word ^ spaces) / std::numeric_limits<Unit>::digits;
    return;
  }
}

template <typename Unit>
void Scanner::skip_line(const Unit* units) {
  uint32_t position = position_;
  while (position < end_ && !ends_line(units[position])) ++position;
  position_ = position;
}

template <typename Unit>
bool Scanner::skip_block_comment(const Unit* units) {
  bool has_newline = false;
  for (uint32_t position = position_; position + 1 < end_; ++position) {
    if (units[position] == '*' && units[position + 1] == '/') {
      position_ = position + 2;
      token_.follows_newline |= has_newline;
      return true;
    }
    has_newline = has_newline || ends_line(units[position]);
  }
  position_ = end_;
  return false;
}

template <typename Unit>
I6_INLINE Token Scanner::scan_identifier(const Unit* units) {
  const uint32_t start = position_;
  uint32_t position = start;
  uint32_t hash = 0;
  for (; position < end_; ++position) {
    const Unit next = units[position];
    if (!is_ascii_identifier_part(next)) {
      if (I6_UNLIKELY(next == '\\' || next > max_ascii)) return scan_unusual_identifier();
      break;
    }
    hash = extend_name_hash(hash, next);
  }
  position_ = position;
  token_.name = names_.intern(Text(units + start, position - start), hash);
  return token_.name->token;
}

Token Scanner::scan_private_name() {
  const Token kind = scan_unusual_identifier();
  return kind == Token::Illegal ? kind : Token::PrivateName;
}

// A name with an escape, a character beyond ASCII or a leading `#`.
Token Scanner::scan_unusual_identifier() {
  buffer_.assign(position_ - token_.start, u'#');
  const size_t prefix = buffer_.size();
  const auto fits = [&](char32_t point) {
    if (point == end_of_input) return false;
    return buffer_.size() == prefix ? is_identifier_start(point) : is_identifier_part(point);
  };
  for (;;) {
    char32_t point = code_point();
    if (point == '\\') {
      ++position_;
      if (!accept('u')) return illegal();
      if (const Complaint bad = scan_unicode_escape(point); bad.message != nullptr) return illegal(bad);
      if (!fits(point)) return illegal();
      token_.has_escape = true;
    } else if (fits(point)) {
      position_ += utf16_length(point);
    } else {
      break;
    }
    append(point);
  }
  if (buffer_.size() == prefix) {
    position_ = token_.start + 1;
    return illegal();
  }
  token_.name = names_.intern_copy(std::u16string_view(buffer_));
  const bool is_escaped_keyword = token_.has_escape && token_.name->word == Word::Keyword;
  return is_escaped_keyword ? Token::EscapedKeyword : token_.name->token;
}

template <typename Unit>
Token Scanner::scan_string(const Unit* units) {
  const Unit quote = units[token_.start];
  for (uint32_t position = position_; position < end_; ++position) {
    const Unit next = units[position];
    if (next == quote) {
      position_ = position + 1;
      return Token::String;
    }
    if (next == '\\' || next == '\n' || next == '\r') break;
  }
  return scan_escaped_string();
}

}  // namespace i6::internal
