// Packages and the web's globals: include/i6/packages.h and web.h, built on the public API alone.
//
// Most of this layer is JavaScript, in scripts/, embedded in the library. Whatever has state is there, since
// the heap goes into a snapshot and C++ objects do not. The scripts are CommonJS modules that `require` each
// other. Each runs when it is first needed, once in a realm, and stack traces leave out its functions.
//
// The C++ is stateless functions, for work on bytes and text, and for the system. A family of them is one
// host function that takes a name first, so that setting up stays cheap and creates every host function that
// a snapshot must bind again. A script requires the family by the name of the .d.ts file that gives its
// types.
//
// To add a global: a script that exports it, and a line in the table of web.cpp.
#pragma once

#include <i6/i6.h>

#include <cstring>
#include <initializer_list>

namespace i6::host {

// Runs a script of scripts/, such as "./url.js", unless the current realm has already. Returns its exports.
Result<Value> require_script(Isolate& js, std::string_view name);
// Undefined if it has not run.
Result<Value> find_script(Isolate& js, std::string_view name);
// Calls a function that a script exports.
Result<Value> call_script(Isolate& js, std::string_view name, std::string_view function,
                          std::initializer_list<Value> arguments = {});

// All realms share this one, as the isolate has one queue of tasks.
inline constexpr std::string_view tasks_script = "./tasks.js";

// Lets the scripts of the current realm require a family of C++ functions.
Result<void> provide_functions(Isolate& js, std::string_view family, HostFunction run);

struct NamedFunction {
  std::string_view name;
  Result<Value> (*run)(const Call&);
};
// Runs the function that the first argument names, with the arguments after it.
//
// A script can spare the search: the name "positionOf" gives a function's position, which then stands for its
// name.
Result<Value> dispatch(std::span<const NamedFunction> functions, const Call& call);

// As `call[index]`, without the cost of a new handle.
inline const Value& argument(const Call& call, size_t index) {
  static const Value missing;
  return index < call.arguments.size() ? call.arguments[index] : missing;
}

// Several integers cross between a script and C++ in a typed array, which is quicker than an object.
template <typename Record>
Result<std::span<uint8_t>> bytes_of_record(const Value& array) {
  Result<std::span<uint8_t>> bytes = array.bytes();
  if (bytes && bytes->size() != sizeof(Record))
    return Error("The array has the wrong length", Error::Type::TypeError);
  return bytes;
}
template <typename Record>
Result<void> write_record(const Value& array, const Record& record) {
  std::memcpy(I6_TRY(bytes_of_record<Record>(array)).data(), &record, sizeof(record));
  return {};
}
template <typename Record>
Result<Record> read_record(const Value& array) {
  Record record;
  std::memcpy(&record, I6_TRY(bytes_of_record<Record>(array)).data(), sizeof(record));
  return record;
}

}  // namespace i6::host
