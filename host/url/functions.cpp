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
  explicit Workspace(Isolate& js) : input_(js), output_(js) {}

  // `base` may be null.
  Result<bool> parse(const Value& string, const url::Parts* base) {
    I6_TRY(input_.append_string(string));
    return url::parse(input_.bytes(), base, parts);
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
  TextBuffer input_;
  TextBuffer output_;
};

// Parses the first argument, relative to the second unless that is undefined.
Result<bool> parse_arguments(const Call& call, Workspace& target, Workspace& base) {
  if (argument(call, 1).is_undefined()) return target.parse(argument(call, 0), nullptr);
  if (!I6_TRY(base.parse(argument(call, 1), nullptr))) return false;
  const std::optional<url::Layout> layout = I6_TRY(base.write());
  if (!layout) return false;
  base.parts = url::Parts::of(base.serialized(), *layout);
  return target.parse(argument(call, 0), &base.parts);
}

// Returns the serialized URL, or undefined. That is often the string that it was made from.
Result<Value> finish(Isolate& js, Workspace& target, const Value& original, const Value& layout_array) {
  const std::optional<url::Layout> layout = I6_TRY(target.write());
  if (!layout) return Value();
  if (!layout_array.is_undefined()) I6_TRY(write_record(layout_array, *layout));
  const std::string_view text = target.serialized();
  const CodeUnits units = I6_TRY(borrow_code_units(original));
  if (units.is_latin1 && text == std::string_view(static_cast<const char*>(units.data), units.length)) return original;
  return make_latin1_string(js, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

}  // namespace

Result<Value> parse_url(const Call& call) {
  Workspace target(call.isolate);
  Workspace base(call.isolate);
  if (!I6_TRY(parse_arguments(call, target, base))) return Value();
  return finish(call.isolate, target, argument(call, 0), argument(call, 2));
}

Result<Value> can_parse_url(const Call& call) {
  Workspace target(call.isolate);
  Workspace base(call.isolate);
  return I6_TRY(parse_arguments(call, target, base)) && I6_TRY(target.can_write());
}

Result<Value> set_url_part(const Call& call) {
  TextBuffer serialized(call.isolate);
  I6_TRY(serialized.append_string(argument(call, 0)));
  Workspace target(call.isolate);
  target.parts = url::Parts::of(serialized.text(), I6_TRY(read_record<url::Layout>(argument(call, 1))));
  if (!I6_TRY(target.change(I6_TRY(argument(call, 2).to_string()), argument(call, 3)))) return Value();
  return finish(call.isolate, target, argument(call, 0), argument(call, 1));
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
