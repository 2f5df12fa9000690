// The ways into optimized code. runtime/calls/frame.h describes the two conventions.
//
// The machine IR's function takes the direct one. In front of it stands the general entry, which loads the
// registers from the caller's list and runs on into it.
#pragma once

#include "codegen/registers.h"
#include "optimizer/lowering/context.h"

namespace i6::internal::lowering {

enum class EntryParameter : uint8_t { Callee, NewTarget, Values, ArgumentCount, Receiver };

inline constexpr auto entry_parameters = [] {
  constexpr auto first_value = static_cast<size_t>(EntryParameter::Receiver);
  std::array<mir::CallResult, first_value + registers::direct_values.size() + max_direct_parameters> parameters{{
      {Type::Tagged, registers::callee},
      {Type::Tagged, registers::new_target},
      {Type::I64, registers::values},
      {Type::I32, registers::argument_count},
  }};
  for (size_t index = 0; index < registers::direct_values.size(); ++index)
    parameters[first_value + index] = {Type::Tagged, registers::direct_values[index]};
  for (size_t index = 0; index < max_direct_parameters; ++index)
    parameters[first_value + registers::direct_values.size() + index] = {Type::F64, registers::floats[index]};
  return parameters;
}();

inline ValueId entry_parameter(const Context& code, EntryParameter which, uint32_t later = 0) {
  return code.parameter(code.entry(), static_cast<uint32_t>(which) + later);
}

void fill_frame_header(Context& code);
// For Argument and EnteredRegister.
ValueId lower_entry(Context& code);
// Puts the general entry in front of the code.
void add_general_entry(GeneratedCode& generated, uint32_t parameter_count);

}  // namespace i6::internal::lowering
