#include "codegen/disassembler.h"

#include <Zydis/Zydis.h>
#include <dlfcn.h>
#include <fmt/core.h>

namespace i6::internal {

namespace {

// Zydis comes only as a shared library, and linking that would slow every start for the sake of a flag.
void* zydis_library() {
  static void* const library = dlopen(
      fmt::format("libZydis.so.{}.{}", ZYDIS_VERSION_MAJOR(ZYDIS_VERSION), ZYDIS_VERSION_MINOR(ZYDIS_VERSION))
          .c_str(),
      RTLD_LAZY | RTLD_LOCAL);
  return library;
}

}  // namespace

#define I6_ZYDIS(name) reinterpret_cast<decltype(&(name))>(dlsym(zydis_library(), #name))

void print_machine_code(std::span<const uint8_t> bytes, std::span<const CodeComment> comments) {
  if (zydis_library() == nullptr) {
    fmt::print("    (Disassembly needs the Zydis library.)\n");
    return;
  }
  ZydisDecoder decoder;
  ZydisFormatter formatter;
  I6_ZYDIS(ZydisDecoderInit)(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  I6_ZYDIS(ZydisFormatterInit)(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  I6_ZYDIS(ZydisFormatterSetProperty)(&formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                                      ZYDIS_PADDING_DISABLED);
  I6_ZYDIS(ZydisFormatterSetProperty)(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  auto comment = comments.begin();
  for (size_t at = 0; at < bytes.size();) {
    for (; comment != comments.end() && comment->position <= at; ++comment)
      fmt::print("  ; {}\n", comment->text);
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    char text[128] = "(data)";
    const auto address = reinterpret_cast<uintptr_t>(&bytes[at]);
    const bool is_valid = ZYAN_SUCCESS(
        I6_ZYDIS(ZydisDecoderDecodeFull)(&decoder, &bytes[at], bytes.size() - at, &instruction, operands));
    if (is_valid)
      I6_ZYDIS(ZydisFormatterFormatInstruction)(&formatter, &instruction, operands,
                                                instruction.operand_count_visible, text, sizeof(text),
                                                address, nullptr);
    fmt::print("    {:#x}  {}\n", address, text);
    at += is_valid ? instruction.length : 1;
  }
}

}  // namespace i6::internal
