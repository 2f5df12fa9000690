// The module loader, and the C++ behind scripts/loader.js (scripts/package_functions.d.ts).
#include <fmt/core.h>
#include <i6/hosting.h>
#include <i6/packages.h>

#include <algorithm>
#include <cstring>

#include "files.h"
#include "host.h"
#include "url/functions.h"

namespace i6 {
namespace {

constexpr std::string_view loader_script = "./loader.js";
constexpr std::string_view common_js_script = "./common_js.js";

// LOOKUP_PACKAGE_SCOPE. The path of the package.json that governs the file at this absolute path.
std::optional<std::string> find_manifest_above(std::string_view path) {
  for (size_t slash = path.rfind('/'); slash != std::string_view::npos; slash = path.rfind('/')) {
    path = path.substr(0, slash);
    if (path.ends_with("/node_modules")) break;
    std::string manifest = std::string(path) + "/package.json";
    if (host::kind_of_file(manifest) != host::FileKind::None) return manifest;
  }
  return std::nullopt;
}

// Most scripts have no "type" above them, and start sooner if the loader is not compiled to find that out.
bool may_have_declared_format(Isolate& js, const std::string& path) {
  if (path.ends_with(".mjs") || path.ends_with(".cjs")) return true;
  const std::optional<std::string> manifest = find_manifest_above(path);
  const Result<std::string> text = manifest ? read_file_for(js, *manifest) : "";
  return text &&
         (text->find(R"("module")") != std::string::npos || text->find(R"("commonjs")") != std::string::npos);
}

// The key in the realm's data that marks a module as the main one.
std::string main_mark(std::string_view name) { return fmt::format("main {}", name); }

Result<Value> is_main(const Call& call) {
  const Value data = I6_TRY(host_data(call.isolate, Owner::Realm));
  return I6_TRY(data.get(main_mark(I6_TRY(call[0].to_string())))).to_boolean();
}

// A module's name is its path, unless it has a query or a fragment, or is no file.
Result<std::string> read_module(Isolate& js, const std::string& name) {
  if (!name.starts_with("file:") && !name.starts_with("data:")) return read_file_for(js, name);
  return I6_TRY(host::call_script(js, loader_script, "readModule", {I6_TRY(js.make(name))})).to_string();
}

Result<Value> set_adapter(const Call& call) {
  const AdapterHooks hooks{.declared_exports = call[1], .load_json = call[2]};
  return call.isolate.make(set_module_adapter(call.isolate, call[0], hooks));
}

Result<Value> file_kind(const Call& call) {
  return static_cast<int>(host::kind_of_file(I6_TRY(call[0].to_string())));
}

Result<Value> find_manifest(const Call& call) {
  return call.isolate.make(find_manifest_above(I6_TRY(call[0].to_string())));
}

Result<Value> is_directory(const Call& call) { return host::is_directory(I6_TRY(call[0].to_string())); }

Result<Value> real_path(const Call& call) {
  return call.isolate.make(module_name_of(I6_TRY(call[0].to_string())));
}

Result<Value> read_text(const Call& call) {
  return call.isolate.make(read_file_for(call.isolate, I6_TRY(call[0].to_string())));
}

Result<Value> read_source(const Call& call) {
  return host::read_source(call.isolate, I6_TRY(call[0].to_string()));
}

// Packages run to megabytes, which need not become a string for this.
Result<Value> find_words(const Call& call) {
  const std::string source = I6_TRY(read_file_for(call.isolate, I6_TRY(call[0].to_string())));
  std::vector<Value> found;
  for (const Value& argument : call.arguments.subspan(1)) {
    const std::string word = I6_TRY(argument.to_string());
    found.emplace_back(memmem(source.data(), source.size(), word.data(), word.size()) != nullptr);
  }
  return call.isolate.make_array(found);
}

Result<Value> compile(const Call& call) {
  const std::string path = I6_TRY(call[0].to_string());
  Result<Value> body = compile_common_js_value(call.isolate, call[1], path);
  if (body || !call[2].to_boolean()) return body;
  // A module may declare `require` or `module` for itself, which CommonJS cannot.
  const bool is_module = is_module_syntax_error(body.error(), path) ||
                         body.error().message().ends_with("has already been declared");
  return is_module ? Value() : body;
}

constexpr host::NamedFunction functions[] = {
    {"fileKind", file_kind},
    {"isDirectory", is_directory},
    {"findManifest", find_manifest},
    {"realPath", real_path},
    {"readText", read_text},
    {"readSource", read_source},
    {"findWords", find_words},
    {"compile", compile},
    {"importNow",
     [](const Call& call) -> Result<Value> { return import_now(call.isolate, I6_TRY(call[0].to_string())); }},
    {"setAdapter", set_adapter},
    {"isMain", is_main},
    {"parseUrl", host::parse_url},
    {"decodeBase64", [](const Call& call) { return decode_base64(call[0]); }},
    {"callerName", [](const Call& call) { return calling_script_name(call.isolate); }},
};

}  // namespace

bool is_module_syntax_error(const Error& error, std::string_view script_name) {
  constexpr std::string_view symptoms[] = {
      "SyntaxError: Cannot use import statement",
      "SyntaxError: Cannot use 'import.meta'",
      "SyntaxError: Unexpected token 'export'",
  };
  const std::optional<SourceLocation>& place = error.location();
  // An error that running code throws has a place, but no range.
  if (!place || place->source_name != script_name || place->begin == place->end) return false;
  if (std::ranges::any_of(symptoms, [&](std::string_view text) { return error.message().starts_with(text); }))
    return true;
  // In a script `await` is a name, so the complaint is about it, or about what follows it.
  const std::string_view line = place->line_text;
  const std::string_view before = line.substr(0, place->begin);
  return line.substr(place->begin, place->end - place->begin) == "await" ||
         before.substr(0, before.find_last_not_of(' ') + 1).ends_with("await");
}

Result<void> enable_packages_in_realm(Isolate& js) {
  I6_TRY(host::provide_functions(js, "./package_functions",
                                 [](const Call& call) { return host::dispatch(functions, call); }));
  return set_computed(js, "require",
                      [&js] { return host::call_script(js, common_js_script, "findGlobalRequire"); });
}

Result<void> enable_packages(Isolate& js) {
  js.set_module_loader({
      .resolve = [&js](const std::string& specifier, const std::string& importer) -> Result<std::string> {
        const std::initializer_list arguments = {I6_TRY(js.make(specifier)), I6_TRY(js.make(importer))};
        return I6_TRY(host::call_script(js, loader_script, "resolveImport", arguments)).to_string();
      },
      .read = [&js](const std::string& name) { return read_module(js, name); },
      .initialize_meta = [&js](const std::string& name, const Value& meta) -> Result<void> {
        I6_TRY(host::call_script(js, loader_script, "initializeMeta", {meta, I6_TRY(js.make(name))}));
        return {};
      },
  });
  return enable_packages_in_realm(js);
}

Result<Value> run_common_js(Isolate& js, const std::string& path) {
  return host::call_script(js, common_js_script, "runMain", {I6_TRY(js.make(module_name_of(path)))});
}

Result<void> mark_as_main_module(Isolate& js, std::string_view name) {
  return I6_TRY(host_data(js, Owner::Realm)).define(main_mark(name), true);
}

Result<ModuleFormat> declared_format(Isolate& js, const std::string& path) {
  const std::string name = module_name_of(path);
  if (!may_have_declared_format(js, name)) return ModuleFormat::Undeclared;
  const Value format = I6_TRY(host::call_script(js, "./files.js", "declaredFormat", {I6_TRY(js.make(name))}));
  if (format.is_undefined()) return ModuleFormat::Undeclared;
  return I6_TRY(format.to_string()) == "module" ? ModuleFormat::EsModule : ModuleFormat::CommonJs;
}

}  // namespace i6
