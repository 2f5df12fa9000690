#include "optimizer/lowering/entries.h"

#include "codegen/direct_calls.h"

namespace i6::internal::lowering {

void fill_frame_header(Context& code) {
  const auto fill = [&](size_t offset, EntryParameter which) {
    code.store(code.frame_field(offset), entry_parameter(code, which));
  };
  fill(offsetof(FrameHeader, function), EntryParameter::Callee);
  code.store(code.frame_field(offsetof(FrameHeader, position)),
             code.i32(Frame::position_for_code(code.target.code)));
  if (code.target.takes_new_target) fill(offsetof(FrameHeader, new_target), EntryParameter::NewTarget);
  // Code that is entered in a loop finds the frame that it came from in place of the values.
  if (code.target.keeps_arguments || code.target.entry.is_loop())
    fill(offsetof(FrameHeader, values), EntryParameter::Values);
  if (code.target.keeps_arguments) fill(offsetof(FrameHeader, argument_count), EntryParameter::ArgumentCount);
}

ValueId lower_entry(Context& code) {
  const ValueId values = entry_parameter(code, EntryParameter::Values);
  if (code.node()->op == Op::EnteredRegister)
    return code.load(Type::Tagged, {values, code.node()->data<ir::FrameOffset>().bytes});

  const int32_t index = code.node()->int_value();
  if (code.node()->form == Form::Float64)
    return entry_parameter(code, EntryParameter::Receiver, registers::direct_values.size() + index - 1);
  if (index <= int32_t{max_direct_parameters}) return entry_parameter(code, EntryParameter::Receiver, index);
  const BlockId done = code.new_block({Type::Tagged});
  code.jump_if(code.compare(entry_parameter(code, EntryParameter::ArgumentCount), Condition::Below, index),
               code.to(done, {code.tagged(Value::undefined())}), odds::unlikely);
  return code.fall_into(done, code.load(Type::Tagged, {values, index * int32_t{word_size}}));
}

void add_general_entry(GeneratedCode& generated, uint32_t parameter_count) {
  const GeneralEntry entry = assemble_general_entry(std::min(parameter_count, max_direct_parameters));
  const auto size = static_cast<uint32_t>(entry.bytes.size());
  generated.assembled.bytes.insert(generated.assembled.bytes.begin(), entry.bytes.begin(), entry.bytes.end());
  for (Relocation& relocation : generated.assembled.relocations) relocation.position += size;
  for (Safepoint& safepoint : generated.tables.safepoints) safepoint.return_offset += size;
  for (CodeComment& comment : generated.comments) comment.position += size;
  generated.tables.general_entry = entry.position;
  generated.tables.direct_entry = size;
  if (!generated.comments.empty()) {
    generated.comments.insert(generated.comments.begin(),
                              {{entry.position, "general entry"}, {size, "direct entry"}});
  }
}

}  // namespace i6::internal::lowering
