#include "bytecode/feedback.h"
#include "bytecode/printer.h"
#include "heap/forbidding_scopes.h"
#include "objects/long_work.h"
#include "objects/observer.h"
#include "runtime/code_cache/compilations.h"

namespace i6::internal {
namespace {

using compilation_format::CodeHeader;
using compilation_format::ConstantKind;

// Everything that it creates is old, as the generator's constants are.
class CompilationReader {
 public:
  CompilationReader(Isolate& isolate, WordReader input, SharedFunction* root, CachedCode* cached_code)
      : isolate_(isolate),
        input_(input),
        root_(root),
        cached_code_(cached_code),
        functions_(isolate),
        scopes_(isolate) {}

  Completion<void> read() {
    const NoScriptScope no_script(isolate_);
    const WorkScope work(isolate_, Work::Parsing);
    functions_.push_back(root_);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (size_t index = 0; index < functions_.size(); ++index) {
      if (!read_code(functions_[index].as<SharedFunction>(isolate_)).threw()) continue;
      root_->bytecode = nullptr;  // It may refer to an initializer, which cannot be compiled later.
      return Thrown{};
    }
    I6_ASSERT(input_.done());
    return {};
  }

 private:
  Completion<void> read_code(SharedFunction* function) {
    const auto header = input_.read<CodeHeader>();
    const std::span units = input_.read_items<uint8_t>();
    Bytecode* bytecode = TRY(Bytecode::try_create(isolate_, units.size(), Generation::Old));
    std::memcpy(bytecode->units(), units.data(), units.size());
    bytecode->register_count = header.register_count;
    bytecode->parameter_count = header.parameter_count;
    bytecode->local_count = header.local_count;
    bytecode->is_wide = header.is_wide != 0;
    bytecode->uses_arguments = header.uses_arguments != 0;
    bytecode->exposes_arguments = header.exposes_arguments != 0;
    bytecode->positions = TRY(read_table());
    bytecode->handlers = TRY(read_table());
    bytecode->saved_registers = TRY(read_table());
    bytecode->constants = TRY(read_list());
    TRY(attach_feedback(bytecode, header.feedback_words));
    function->expected_fields = header.expected_fields;
    function->bytecode = bytecode;
    if (isolate_.flags.print_bytecode) print_bytecode(function);
    return {};
  }

  // Null in place of an empty one.
  Completion<ByteArray*> read_table() {
    const std::span bytes = input_.read_items<uint8_t>();
    if (bytes.empty()) return nullptr;
    return ByteArray::try_of(isolate_, bytes);
  }

  Completion<FixedArray*> read_list() {
    const uint32_t length = input_.read_count();
    if (length == 0) return empty_array.as<FixedArray>(isolate_);
    FixedArray* list = TRY(FixedArray::try_create(isolate_, length, Generation::Old));
    for (uint32_t index = 0; index < length; ++index) {
      TRY(check_stop(isolate_));
      list->set(index, TRY(read_constant()));
    }
    return list;
  }

  Completion<Value> read_constant() {
    const auto word = input_.read<uint32_t>();
    if (const Value plain = Value::from_bits(word); !plain.is_weak()) return plain;
    switch (const ConstantKind kind = compilation_format::kind_in(word)) {
      case ConstantKind::String: return String::try_intern(isolate_, input_.read_text());
      case ConstantKind::Number:
        return HeapNumber::create(isolate_, std::bit_cast<double>(input_.read<uint64_t>()), Generation::Old);
      case ConstantKind::BigInt: return read_bigint();
      case ConstantKind::List: return read_list();
      case ConstantKind::Scopes: return read_scopes();
      case ConstantKind::LazyFunction:
      case ConstantKind::CompiledFunction: return read_function(kind);
    }
    I6_UNREACHABLE();
  }

  Completion<BigInt*> read_bigint() {
    const auto is_negative = input_.read<uint32_t>();
    const std::span limbs = input_.read_items<Unaligned<uint64_t>>();
    BigInt* integer = TRY(BigInt::allocate(isolate_, limbs.size(), Generation::Old));
    integer->is_negative = is_negative;
    std::ranges::copy(limbs, integer->limbs());
    return integer;
  }

  Completion<SharedFunction*> read_function(ConstantKind kind) {
    SharedFunction* function = create_inner_function(root_, input_.read<FunctionOutline>());
    function->name = TRY(read_constant());
    function->inferred_name = TRY(read_constant());
    if (const ScopeChain* outer = TRY(read_scopes())) function->outer_scope = outer;
    if (kind == ConstantKind::LazyFunction) {
      function->expected_fields = static_cast<uint8_t>(input_.read_count());
      parse_data_of(function)->cached_code = cached_code_;
    } else {
      functions_.push_back(function);
    }
    return function;
  }

  Completion<ScopeChain*> read_scopes() {
    const uint32_t number = input_.read_count();
    ScopeChain* chain = number == compilation_format::outer_scopes_number
                            ? outer_scopes_of(root_)
                            : scopes_[number - 1].as<ScopeChain>(isolate_);
    for (uint32_t links = input_.read_count(); links != 0; --links) {
      chain = TRY(extend_scope_chain(isolate_, chain, input_.read_items<uint32_t>()));
      scopes_.push_back(chain);
    }
    return chain;
  }

  Isolate& isolate_;
  WordReader input_;
  SharedFunction* root_;
  CachedCode* cached_code_;
  ValueList functions_;  // Those that are to get bytecode.
  ValueList scopes_;     // By their numbers, from 1.
};

}  // namespace

Completion<void> read_compilation(Isolate& isolate, Words compilation, SharedFunction* function,
                                  CachedCode* cached_code) {
  return CompilationReader(isolate, WordReader(compilation), function, cached_code).read();
}

Completion<SharedFunction*> read_top_level(Isolate& isolate, Words compilation, Script* script,
                                           ByteArray* summaries, uint32_t extra_flags,
                                           CachedCode* cached_code) {
  WordReader input(compilation);
  SharedFunction* code = create_outlined_function(script, input.read<FunctionOutline>(), summaries);
  code->flags |= extra_flags;
  TRY(CompilationReader(isolate, input, code, cached_code).read());
  return code;
}

}  // namespace i6::internal
