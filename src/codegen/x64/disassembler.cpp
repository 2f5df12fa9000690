#include "codegen/disassembler.h"

#include <Zydis/Zydis.h>
#include <fmt/core.h>

namespace i6::internal {

void print_machine_code(std::span<const uint8_t> bytes, std::span<const CodeComment> comments) {
  ZydisDecoder decoder;
  ZydisFormatter formatter;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE, ZYDIS_PADDING_DISABLED);
  ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYAN_FALSE);
  auto comment = comments.begin();
  for (size_t at = 0; at < bytes.size();) {
    for (; comment != comments.end() && comment->position <= at; ++comment)
      fmt::print("  ; {}\n", comment->text);
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    char text[128] = "(data)";
    const auto address = reinterpret_cast<uintptr_t>(&bytes[at]);
    const bool is_valid =
        ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, &bytes[at], bytes.size() - at, &instruction, operands));
    if (is_valid)
      ZydisFormatterFormatInstruction(&formatter, &instruction, operands, instruction.operand_count_visible,
                                      text, sizeof(text), address, nullptr);
    fmt::print("    {:#x}  {}\n", address, text);
    at += is_valid ? instruction.length : 1;
  }
}

}  // namespace i6::internal
