// A host that runs plug-ins which it does not trust to behave. Each is a module in an isolate of its own, and
// edits a document through a bound class. One that fails costs the host only an error value.
#include <i6/i6.h>

#include <iostream>
#include <map>

namespace {

struct Document {
  std::string title;
  std::vector<std::string> lines;
};

using Sources = std::map<std::string, std::string>;

Sources plugin_sources() {
  return {
      {"text", "export const capitalize = (text) => text[0].toUpperCase() + text.slice(1);"},
      {"titles", R"(
         import { capitalize } from 'text';
         export function edit(document) {
           document.title = capitalize(document.title);
           document.append(`${document.lines.length} lines`);
         })"},
      {"typo", "export function edit(document) {\n  document.apend('!');\n}"},
      {"spins", "export async function edit() { for (;;) try { await 0; } catch {} }"},
      {"hoards", "export function edit() { for (const all = []; ; ) all.push(new Array(1e5).fill(0)); }"},
  };
}

i6::Result<void> run_plugin(const Sources& sources, const std::string& name,
                            const std::shared_ptr<Document>& document) {
  i6::Isolate js({.heap_limit = 4 << 20, .time_limit = std::chrono::seconds(1)});
  js.set_module_loader({.read = [&](const std::string& module) -> i6::Result<std::string> {
    const auto found = sources.find(module);
    if (found == sources.end()) return i6::Error("There is no module " + module);
    return found->second;
  }});
  I6_TRY(js.set("Document", i6::Class<Document>()
                                .property("title", &Document::title)
                                .property("lines", [](const Document& self) { return self.lines; })
                                .method("append", [](Document& self, std::string line) {
                                  self.lines.push_back(std::move(line));
                                })));
  const i6::Value plugin = I6_TRY(js.import_module(name));
  return js.await<void>(plugin.call_method("edit", document));
}

}  // namespace

int main() {
  const Sources sources = plugin_sources();
  const auto document = std::make_shared<Document>(Document{"notes", {"first", "second"}});
  for (const char* name : {"titles", "typo", "spins", "hoards"}) {
    const i6::Result<void> outcome = run_plugin(sources, name, document);
    std::cout << name << ": " << (outcome ? "done" : outcome.error().message());
    if (const auto place = outcome ? std::nullopt : outcome.error().location())
      std::cout << " (line " << place->line << ")";
    std::cout << "\n";
  }
  std::cout << document->title << ", ending in '" << document->lines.back() << "'\n";
}
