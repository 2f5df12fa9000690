// Modules from files and from `node_modules`, found as Node finds them. docs/packages.md has the rules.
//
//   i6::Isolate js;
//   i6::enable_packages(js);
//   js.eval<std::string>("require('marked').parse('# Title')");
//
// This lets scripts load any module or JSON file that the process can read.
#pragma once

#include <i6/i6.h>

namespace i6 {

// Sets the isolate's module loader, and defines `require`. Call it while no script is running.
I6_EXPORT Result<void> enable_packages(Isolate& js);
// Extends that to the current realm, if it is a new one.
I6_EXPORT Result<void> enable_packages_in_realm(Isolate& js);

// Runs a file as the main CommonJS module, and returns its exports.
I6_EXPORT Result<Value> run_common_js(Isolate& js, const std::string& path);
// Makes `import.meta.main` true in the module of this name. Call it before the module runs.
I6_EXPORT Result<void> mark_as_main_module(Isolate& js, std::string_view name);

enum class ModuleFormat : uint8_t { Undeclared, EsModule, CommonJs };
// What a file's extension, or the "type" in the package.json above it, says that it is.
I6_EXPORT Result<ModuleFormat> declared_format(Isolate& js, const std::string& path);
// Whether the error says only that this script has a module's syntax: `import`, `export` or top-level
// `await`.
I6_EXPORT bool is_module_syntax_error(const Error& error, std::string_view script_name);

// The name of the module in a file: its absolute path, without symbolic links. Pass this to `eval_module`.
I6_EXPORT std::string module_name_of(const std::string& path);
// Refuses a file of more than `max_bytes`. One of unknown size, such as a pipe, may be refused from half
// that.
I6_EXPORT Result<std::string> read_file(const std::string& path, size_t max_bytes = SIZE_MAX / 4);
// The same for a path that a script has chosen. It refuses a file that is larger than the heap limit.
I6_EXPORT Result<std::string> read_file_for(Isolate& js, const std::string& path);

// While it lives, it is shown each file that `read_file`, and so each import, reads on this thread. That
// tells a host what a snapshot depends on.
class I6_EXPORT FileObserver {
 public:
  using Callback = std::function<void(const std::string& path, std::string_view bytes)>;

  explicit FileObserver(Callback callback);
  FileObserver(const FileObserver&) = delete;
  FileObserver& operator=(const FileObserver&) = delete;
  ~FileObserver();

 private:
  Callback callback_;
  const Callback* outer_;
};

}  // namespace i6
