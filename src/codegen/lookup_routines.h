// The routines that optimized code calls from its slow paths, to look up a property or compare strings. Each
// takes two words on the stack, keeps all but the scratch registers, and leaves its result in `scratch`.
#pragma once

#include "codegen/value_assembler.h"

namespace i6::internal {

class LookupAssembler : public ValueAssembler {
 public:
  // `leave` is Routines::call_preserving_all.
  void load_data(int32_t leave);
  void compare_strings(int32_t leave);

 private:
  void save_registers();
  void give(Operand value);
  void leave_to(int32_t function, int32_t leave);
  void load_common_data(Label otherwise);
  void find_data_entry(Label found);
  void load_field(Label miss);
  void load_from_dictionary(Label absent, Label miss);
};

}  // namespace i6::internal
