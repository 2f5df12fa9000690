#include "bytecode/printer.h"

#include <array>
#include <charconv>
#include <cstdio>
#include <utility>

#include "bytecode/decoder.h"
#include "bytecode/runtime_functions.h"

namespace i6::internal {
namespace {

#define I6_NAME(name, function) #name,
constexpr std::array runtime_function_names{I6_RUNTIME_FUNCTIONS(I6_NAME)};
#undef I6_NAME

std::string format_constant(const Heap& heap, Value value) {
  constexpr size_t max_number_length = 32;
  if (value.is_smi()) return std::to_string(value.to_smi());
  if (value.is_undefined()) return "undefined";
  if (value.is_null()) return "null";
  if (value.is_hole()) return "hole";
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  if (const auto* string = value.try_as<String>(heap)) return '"' + string->to_utf8() + '"';
  if (const auto* symbol = value.try_as<Symbol>(heap))
    return "<symbol " + format_constant(heap, symbol->description) + '>';
  if (const auto* shared = value.try_as<SharedFunction>(heap))
    return "<function " + format_constant(heap, shared->name) + '>';
  if (const auto* array = value.try_as<FixedArray>(heap))
    return "<list of " + std::to_string(array->length()) + '>';
  if (!value.is<HeapNumber>(heap)) return value.is<BigInt>(heap) ? "<bigint>" : "<cell>";
  std::array<char, max_number_length> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number_value(heap, value)).ptr};
}

std::string format_operand(const Bytecode* bytecode, OperandKind kind, int32_t value) {
  if (kind == OperandKind::Target) return '@' + std::to_string(value);
  return value < 0 ? format_constant(bytecode->heap(), bytecode->constant(value))
                   : 'r' + std::to_string(value);
}

}  // namespace

std::string format_instruction(const Bytecode* bytecode, uint32_t offset) {
  const Decoder instruction(bytecode, offset);
  const InstructionInfo& info = info_of(instruction.opcode());
  std::string text = info.name;
  size_t index = 0;
  const char* separator = " ";
  instruction.for_each_operand([&](OperandKind kind, int32_t value) {
    const size_t position = index++;
    if (kind == OperandKind::Site || kind == OperandKind::Hints) return;
    text += std::exchange(separator, ", ");
    if (kind != OperandKind::Number) {
      text += format_operand(bytecode, kind, value);
    } else if (instruction.opcode() == Opcode::CallRuntime) {
      text += runtime_function_names[value];
    } else {
      text += std::string(info.operands[position].name) + '=' + std::to_string(value);
    }
  });
  return text;
}

void print_bytecode(const SharedFunction* function) {
  const Bytecode* bytecode = function->bytecode;
  std::printf("bytecode of %s: %u parameters, %u registers\n",
              format_constant(function->heap(), function->name).c_str(), bytecode->parameter_count,
              bytecode->register_count);
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    std::printf("%6u  %s\n", at.offset(), format_instruction(bytecode, at.offset()).c_str());
  }
  if (bytecode->handlers == nullptr) return;
  for (const Handler& handler : bytecode->handlers->view<Handler>()) {
    std::printf("  [%u, %u) is handled @%u\n", handler.begin, handler.end, handler.target);
  }
}

}  // namespace i6::internal
