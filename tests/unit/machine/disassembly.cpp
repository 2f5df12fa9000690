#include "disassembly.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <fmt/core.h>

namespace i6::internal::mir {
namespace {

// The engine does not link Zydis, so neither do its tests.
decltype(&ZydisDisassembleIntel) load_disassembler() {
  const std::string name = fmt::format("libZydis.so.{}.{}", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION),
                                       ZYDIS_VERSION_MINOR(ZYDIS_VERSION));
  void* const library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  return reinterpret_cast<decltype(&ZydisDisassembleIntel)>(dlsym(library, "ZydisDisassembleIntel"));
}

}  // namespace

bool can_disassemble() { return load_disassembler() != nullptr; }

std::vector<DecodedInstruction> disassemble(const CompiledCode& code) {
  static const auto decode = load_disassembler();
  std::vector<DecodedInstruction> instructions;
  if (decode == nullptr) return instructions;
  const std::vector<uint8_t>& bytes = code.assembled.bytes;
  const size_t end = bytes.size() - code.assembled.data_size;
  for (uint32_t position = 0; position < end; position += instructions.back().size) {
    ZydisDisassembledInstruction decoded;
    const ZyanStatus status =
        decode(ZYDIS_MACHINE_MODE_LONG_64, position, &bytes[position], end - position, &decoded);
    if (ZYAN_SUCCESS(status)) {
      instructions.push_back({position, decoded.info.length, decoded.text});
    } else {
      instructions.push_back({position, 1, "(invalid)"});
    }
  }
  return instructions;
}

std::string describe(const Function& function) {
  std::string text = to_text(function);
  const CompiledCode code = compile(function, Annotation::Blocks);
  auto comment = code.comments.begin();
  for (const DecodedInstruction& instruction : disassemble(code)) {
    for (; comment != code.comments.end() && comment->position <= instruction.position; ++comment)
      text += comment->text + ":\n";
    text += fmt::format("  {:4X}  {}\n", instruction.position, instruction.text);
  }
  return text;
}

}  // namespace i6::internal::mir
