#include "functions.h"

#include <i6/text.h>

#include "../host.h"
#include "characters.h"
#include "url.h"

namespace i6::host {
namespace {

// The text that the parts of a URL refer to, and that it is written to.
class Workspace {
 public:
  explicit Workspace(Isolate& js) : original_(js), input_(js), output_(js) {}

  // `base` may be null.
  Result<bool> parse(const Value& string, const url::Parts* base) {
    I6_TRY(input_.append_string(string));
    return url::parse(input_.bytes(), base, parts);
  }

  // A base's parts must be normalized.
  Result<bool> parse_as_base(const Value& string) {
    if (const std::optional<url::Layout> layout = url::layout_if_serialized(borrow_short_latin1(string))) {
      I6_TRY(take_serialized(string, *layout));
      return true;
    }
    if (!I6_TRY(parse(string, nullptr))) return false;
    const std::optional<url::Layout> layout = I6_TRY(write());
    if (layout) parts = url::Parts::of(output_.text(), *layout);
    return layout.has_value();
  }

  Result<void> take_serialized(const Value& string, const url::Layout& layout) {
    I6_TRY(original_.append_string(string));
    parts = url::Parts::of(original_.text(), layout);
    return {};
  }

  Result<bool> change(std::string_view setter, const Value& string) {
    I6_TRY(input_.append_string(string));
    return url::change(parts, setter, input_.bytes());
  }

  Result<bool> can_write() {
    const bool is_valid = url::can_write(parts, output_);
    I6_TRY(output_.status());
    return is_valid;
  }

  Result<std::optional<url::Layout>> write() {
    const std::optional<url::Layout> layout = url::write(parts, output_);
    I6_TRY(output_.status());
    return layout;
  }

  std::string_view serialized() const { return output_.text(); }

  url::Parts parts;

 private:
  TextBuffer original_;  // A serialized URL to start from.
  TextBuffer input_;
  TextBuffer output_;
};

// Parses the first argument, relative to the second unless that is undefined.
Result<bool> parse_arguments(const Call& call, Workspace& target, Workspace& base) {
  if (argument(call, 1).is_undefined()) return target.parse(argument(call, 0), nullptr);
  if (!I6_TRY(base.parse_as_base(argument(call, 1)))) return false;
  return target.parse(argument(call, 0), &base.parts);
}

Result<void> give_layout(const url::Layout& layout, const Value& array) {
  if (array.is_undefined()) return {};
  return write_record(array, layout);
}

// Returns the serialized URL, or undefined.
Result<Value> finish(Isolate& js, Workspace& target, const Value& layout_array) {
  const std::optional<url::Layout> layout = I6_TRY(target.write());
  if (!layout) return Value();
  I6_TRY(give_layout(*layout, layout_array));
  const std::string_view text = target.serialized();
  return make_latin1_string(js, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

}  // namespace

Result<Value> parse_url(const Call& call) {
  if (argument(call, 1).is_undefined()) {
    if (const std::optional<url::Layout> layout =
            url::layout_if_serialized(borrow_short_latin1(argument(call, 0)))) {
      I6_TRY(give_layout(*layout, argument(call, 2)));
      return argument(call, 0);
    }
  }
  Workspace target(call.isolate);
  Workspace base(call.isolate);
  if (!I6_TRY(parse_arguments(call, target, base))) return Value();
  return finish(call.isolate, target, argument(call, 2));
}

Result<Value> can_parse_url(const Call& call) {
  if (argument(call, 1).is_undefined() && url::layout_of_plain_origin(borrow_short_latin1(argument(call, 0))))
    return true;
  Workspace target(call.isolate);
  Workspace base(call.isolate);
  return I6_TRY(parse_arguments(call, target, base)) && I6_TRY(target.can_write());
}

Result<Value> set_url_part(const Call& call) {
  Workspace target(call.isolate);
  I6_TRY(target.take_serialized(argument(call, 0), I6_TRY(read_record<url::Layout>(argument(call, 1)))));
  const std::string setter(borrow_short_latin1(argument(call, 2)));
  if (!I6_TRY(target.change(setter, argument(call, 3)))) return Value();
  return finish(call.isolate, target, argument(call, 1));
}

Result<Value> encode_form_text(const Call& call) {
  TextBuffer input(call.isolate);
  I6_TRY(input.append_string(argument(call, 0)));
  TextBuffer output(call.isolate);
  url::percent_encode(input.text(), url::form_set, output, url::Spaces::ArePluses);
  return output.to_string();
}

Result<Value> decode_form_text(const Call& call) {
  TextBuffer input(call.isolate);
  I6_TRY(input.append_string(argument(call, 0)));
  TextBuffer output(call.isolate);
  url::percent_decode(input.text(), output, url::Spaces::ArePluses);
  return output.to_string();
}

}  // namespace i6::host
