// Packages and the web's globals: include/i6/packages.h and web.h, built on the public API alone.
//
// Most of this layer is JavaScript, in scripts/, embedded in the library. Whatever has state is there, since
// the heap goes into a snapshot and C++ objects do not. The scripts are CommonJS modules that `require` each
// other. Each runs when it is first needed, once in a realm, and stack traces leave out its functions.
//
// The C++ is a few stateless functions, for what needs speed or the system. A family of them is one host
// function that takes a name first, so that setting up stays cheap and creates every host function that a
// snapshot must bind again. A script requires the family by the name of the .d.ts file that gives its types.
//
// To add a global: a script that exports it, and a line in the table of web.cpp.
#pragma once

#include <i6/i6.h>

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

// Lets the scripts of the current realm require a family of C++ functions. `run` gets the name of one, and
// the arguments after it.
using Dispatcher = std::function<Result<Value>(std::string_view function, const Call& call)>;
Result<void> provide_functions(Isolate& js, std::string_view family, Dispatcher run);

struct NamedFunction {
  std::string_view name;
  Result<Value> (*run)(const Call&);
};
Result<Value> dispatch(std::span<const NamedFunction> functions, std::string_view name, const Call& call);

// The ASCII form of an internationalized domain name, by UTS #46 as URLs use it. Nothing if it is invalid.
Result<std::optional<std::string>> domain_to_ascii(const std::string& domain);

}  // namespace i6::host
