#include <unordered_map>

#include "heap/forbidding_scopes.h"
#include "runtime/code_cache/compilations.h"

namespace i6::internal {
namespace {

using compilation_format::CodeHeader;
using compilation_format::ConstantKind;

bool is_static(Value value) { return value.offset() < statics::name_offsets.back(); }

// Both are FixedArrays, but no list of constants has a ByteArray in it.
bool is_scope_chain(const FixedArray* array) {
  return array->length() != 0 && array->get(0).is<ByteArray>(array->heap());
}

class CompilationWriter {
 public:
  CompilationWriter(WordWriter& output, const SharedFunction* root, CachedCode* cached_code)
      : heap_(root->heap()),
        cached_code_(cached_code),
        outer_scopes_(outer_scopes_of(root)),
        functions_{root},
        output_(output) {}

  void write() {
    const NoCollectionScope no_collection(heap_);
    const SharedFunction* root = functions_[0];
    constexpr size_t typical_words_besides_instructions = 128;
    output_.reserve(root->bytecode->unit_count() + typical_words_besides_instructions);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t index = 0; index < functions_.size(); ++index) write_code(functions_[index]);
  }

 private:
  void write_code(const SharedFunction* function) {
    const Bytecode* bytecode = function->bytecode;
    I6_ASSERT(bytecode->call_count == 0);
    output_.write(CodeHeader{.register_count = bytecode->register_count,
                             .parameter_count = bytecode->parameter_count,
                             .local_count = bytecode->local_count,
                             .feedback_words = bytecode->feedback->length(),
                             .is_wide = bytecode->is_wide,
                             .uses_arguments = bytecode->uses_arguments,
                             .exposes_arguments = bytecode->exposes_arguments,
                             .expected_fields = function->expected_fields});
    output_.write_items(std::span(bytecode->units(), bytecode->length()));
    write_table(bytecode->positions);
    write_table(bytecode->handlers);
    write_table(bytecode->saved_registers);
    write_list(bytecode->constants);
  }

  void write_table(const ByteArray* table) {
    I6_ASSERT(table == nullptr || table->length() != 0);
    output_.write_items(table != nullptr ? table->view<uint8_t>() : std::span<uint8_t>());
  }

  void write_list(const FixedArray* list) {
    output_.write_count(list->length());
    for (const Value item : list->values()) write_constant(item);
  }

  void write_kind(ConstantKind kind) { output_.write(compilation_format::word_for(kind)); }

  void write_constant(Value value) {
    if (value.is_smi() || is_static(value)) {
      output_.write(value.bits());
    } else if (const auto* string = value.try_as<String>(heap_)) {
      I6_ASSERT(string->is_interned());
      write_kind(ConstantKind::String);
      output_.write_text(string->text());
    } else if (const auto* function = value.try_as<SharedFunction>(heap_)) {
      write_function(function);
    } else if (const auto* number = value.try_as<HeapNumber>(heap_)) {
      write_kind(ConstantKind::Number);
      output_.write(std::bit_cast<uint64_t>(number->value.get()));
    } else if (const auto* integer = value.try_as<BigInt>(heap_)) {
      write_kind(ConstantKind::BigInt);
      output_.write(integer->is_negative);
      output_.write_items(std::span(integer->limbs(), integer->length()));
    } else {
      I6_CHECK(value.is<FixedArray>(heap_));
      write_array(value);
    }
  }

  void write_array(Value array) {
    if (is_scope_chain(array.as<FixedArray>(heap_))) {
      write_kind(ConstantKind::Scopes);
      write_scopes(array.as<ScopeChain>(heap_));
    } else {
      write_kind(ConstantKind::List);
      write_list(array.as<FixedArray>(heap_));
    }
  }

  void write_function(const SharedFunction* function) {
    const bool is_lazy = function->bytecode == nullptr;
    write_kind(is_lazy ? ConstantKind::LazyFunction : ConstantKind::CompiledFunction);
    output_.write(outline_of(function));
    write_constant(function->name);
    write_constant(function->inferred_name);
    write_scopes(outer_scopes_of(function));
    if (is_lazy) {
      output_.write_count(function->expected_fields);
      parse_data_of(function)->cached_code = cached_code_;
    } else {
      functions_.push_back(function);
    }
  }

  void write_scopes(const ScopeChain* chain) {
    std::vector<const ScopeChain*> new_links;
    for (; chain != outer_scopes_ && !scope_numbers_.contains(chain); chain = chain->parent)
      new_links.push_back(chain);
    output_.write(chain == outer_scopes_ ? compilation_format::outer_scopes_number : scope_numbers_[chain]);
    output_.write_count(new_links.size());
    for (; !new_links.empty(); new_links.pop_back()) {
      output_.write_items(new_links.back()->description->view<uint32_t>());
      scope_numbers_.emplace(new_links.back(), scope_numbers_.size() + 1);
    }
  }

  Heap& heap_;
  CachedCode* cached_code_;
  const ScopeChain* outer_scopes_;
  std::vector<const SharedFunction*> functions_;  // Those with bytecode.
  std::unordered_map<const ScopeChain*, uint32_t> scope_numbers_;
  WordWriter& output_;
};

}  // namespace

std::vector<uint32_t> write_compilation(const SharedFunction* function, CachedCode* cached_code) {
  WordWriter output;
  CompilationWriter(output, function, cached_code).write();
  return output.finish();
}

std::vector<uint32_t> write_top_level(const SharedFunction* code, CachedCode* cached_code) {
  WordWriter output;
  output.write(outline_of(code));
  CompilationWriter(output, code, cached_code).write();
  return output.finish();
}

}  // namespace i6::internal
