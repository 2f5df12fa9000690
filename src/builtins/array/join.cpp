// join and toLocaleString, for arrays and typed arrays.
#include <charconv>

#include "builtins/array/array_like.h"
#include "builtins/string/joined_text.h"

namespace i6::internal {
namespace {

// Marks an object as being joined. An array that contains itself is joined as the empty string there, which
// no specification asks for and every engine does.
class JoinScope {
 public:
  JoinScope(Isolate& isolate, const JSObject* object)
      : innermost_(isolate.service<Chain>(Service::CycleDetection).innermost),
        outer_(innermost_),
        object_(object) {
    innermost_ = this;
  }
  JoinScope(const JoinScope&) = delete;
  JoinScope& operator=(const JoinScope&) = delete;
  ~JoinScope() { innermost_ = outer_; }

  bool is_cycle() const {
    for (const JoinScope* scope = outer_; scope != nullptr; scope = scope->outer_) {
      if (scope->object_ == object_) return true;
    }
    return false;
  }

 private:
  struct Chain {
    explicit Chain(Isolate& /*isolate*/) {}
    const JoinScope* innermost = nullptr;
  };

  const JoinScope*& innermost_;
  const JoinScope* outer_;
  const JSObject* object_;
};

// `append(text, element)` returns a Completion<void>.
template <typename Appender>
Completion<Value> join_with(Isolate& isolate, Subject subject, Text separator, Appender&& append) {
  const JoinScope scope(isolate, subject.object);
  if (scope.is_cycle()) return names::empty;
  if (!separator.empty() && subject.length > (String::max_length / separator.length()) + 1)
    return throw_range_error(isolate, messages::invalid_string_length);
  JoinedText text(isolate);
  for (uint64_t index = 0; index < subject.length && !text.tail().has_overflowed(); ++index) {
    TRY(isolate.check_stack());
    if (index != 0 && separator.length() == 1) {
      text.tail().append(separator[0]);
    } else if (index != 0 && !separator.empty()) {
      text.tail().append(separator);
    }
    const Value element = TRY(get_index(isolate, subject.object, index));
    if (!element.is_nullish()) TRY(append(text, element));
  }
  return text.finish();
}

void append_smi(StringBuilder& text, int32_t number) {
  char digits[sizeof("-1073741824")];
  text.append(Text(std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr)));
}

}  // namespace

Completion<Value> join_elements(Isolate& isolate, Subject subject, Value separator) {
  const Text between = separator.is_undefined() ? Text(",") : TRY(to_flat_string(isolate, separator))->text();
  return join_with(isolate, subject, between, [&](JoinedText& text, Value element) -> Completion<void> {
    if (!element.is_smi()) return text.append(TRY(to_string(isolate, element)));
    append_smi(text.tail(), element.to_smi());
    return {};
  });
}

Completion<Value> join_locale_strings(Isolate& isolate, Subject subject, Value locales, Value options) {
  return join_with(isolate, subject, ",", [&](JoinedText& text, Value element) -> Completion<void> {
    const Value method = TRY(get_value(isolate, element, names::to_locale_string));
    return text.append(TRY(to_string(isolate, TRY(call(isolate, method, element, locales, options)))));
  });
}

}  // namespace i6::internal
