// Where the host has stored one of its functions. That tells namesakes apart, such as `KV.get` and
// `Secrets.get`, when they are bound again after a snapshot.
#pragma once

#include <string>

#include "runtime/isolate.h"

namespace i6::detail {

struct BindingPath : internal::Record {
  internal::Field<internal::Value> holder;    // Weak.
  internal::Field<internal::Value> property;  // An interned string, or a symbol.
  // How the holder is reached from the globals, such as "env.KV", and empty for the global object itself.
  // Interned. Null until it is known: a host often fills an object first, and names it later or never.
  internal::Field<internal::String> holder_name;

  static BindingPath* create(internal::Isolate& isolate, internal::JSObject* holder,
                             internal::PropertyKey key);
  // For a message. There may be no path.
  static std::string describe(internal::Isolate& isolate, const BindingPath* path);
};

enum class PathMatch : uint8_t { Same, Different, Unknown };
// Either may be null.
PathMatch compare_paths(const BindingPath* first, const BindingPath* second);

// Both give a name to each holder of host functions that they find a few properties deep, and that has none.
// They run no script. The first looks in a value that the host has called `name`. The second looks in all
// global variables, and stops early once the holder of `wanted` has its name.
void name_holders_in(internal::Isolate& isolate, internal::Value value, std::string name);
void name_holders_in_globals(internal::Isolate& isolate, const BindingPath* wanted = nullptr);

}  // namespace i6::detail
