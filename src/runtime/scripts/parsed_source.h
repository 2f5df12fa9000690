// Between the parser and the bytecode generator: what is saved in the heap so that a function can be
// compiled when it is first called. For the files that implement scripts.h, and for modules.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/isolate.h"
#include "syntax/syntax.h"

namespace i6::internal {

// One for each context around a function, innermost first. This is SharedFunction::outer_scope.
struct ScopeChain : Record {
  Field<ByteArray> description;
  Field<ScopeChain> parent;
};

struct CachedCode;

// SharedFunction::parse_data.
struct ParseData : Record {
  Field<Value> traits;
  Field<Value> position;
  Field<ByteArray> summaries;          // Of the whole script, or null.
  Field<ByteArray> flushed_positions;  // See bytecode_flushing.h.
  Field<CachedCode> cached_code;  // Null unless the code cache may have it: see code_cache/compilations.h.
};

// What is known of a function before it is compiled, but for its names and the scopes around it.
struct FunctionOutline {
  uint32_t traits;    // FunctionTraits::bits.
  uint32_t position;  // Where parsing it again starts.
  SourceRange text;
  uint32_t length;
};

FunctionOutline outline_of(const SharedFunction* function);
SharedFunction* create_outlined_function(Script* script, const FunctionOutline& outline,
                                         ByteArray* summaries);
// The same for one that is somewhere inside `outer`, whose flag IsHiddenFromTraces it inherits.
SharedFunction* create_inner_function(const SharedFunction* outer, const FunctionOutline& outline);

// `parent` may be null.
Completion<ScopeChain*> extend_scope_chain(Heap& heap, ScopeChain* parent,
                                           std::span<const uint32_t> description);

// A tagged template has one object for each time that its text is evaluated as a script. So the code of such
// a text can neither serve two evaluations, nor be made twice for one.
inline bool may_have_template(Text source) {
  return source.visit([](auto units) { return std::ranges::find(units, '`') != units.end(); });
}

Script* create_script(Isolate& isolate, String* source, Value name);

// A parse of a script's text, or of part of it. It must be on the stack, where it pins the text.
class ParsedSource {
 public:
  // Of memory, that a parse needs for its source.
  static constexpr size_t most_bytes_per_unit = 64;

  // `request` needs no source and no outer scopes.
  ParsedSource(Isolate& isolate, Script* script, ScopeChain* outer, ParseRequest request);
  // For a whole text that has been parsed elsewhere.
  ParsedSource(Isolate& isolate, Script* script, const SyntaxTree& tree)
      : isolate_(isolate), script_(script), outer_(nullptr), tree_(tree) {}
  ParsedSource(const ParsedSource&) = delete;
  ParsedSource& operator=(const ParsedSource&) = delete;
  ~ParsedSource();

  // What to ask for to parse `function` again.
  static ParseRequest request_for(const SharedFunction* function);

  const SyntaxTree& tree() const { return tree_; }

  // Both throw if the parse failed. The first is for a script, a module or an eval. Inner functions
  // inherit the flag IsHiddenFromTraces.
  Completion<SharedFunction*> compile_top_level(uint32_t extra_flags = 0);
  Completion<void> compile_into(SharedFunction* function);

 private:
  const ParseRequest& complete_request();
  Completion<void> check_parse();

  Isolate& isolate_;
  Script* script_;
  ScopeChain* outer_;
  std::vector<const uint32_t*> descriptions_;
  ParseRequest request_;
  std::optional<SyntaxTree> own_tree_;
  const SyntaxTree& tree_;
};

inline ParseData* parse_data_of(const SharedFunction* function) {
  return function->parse_data->as<ParseData>(function->heap());
}

inline ScopeChain* outer_scopes_of(const SharedFunction* function) {
  return function->outer_scope->is_zero() ? nullptr : function->outer_scope->as<ScopeChain>(function->heap());
}

}  // namespace i6::internal
