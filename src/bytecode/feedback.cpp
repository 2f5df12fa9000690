#include "bytecode/feedback.h"

#include "bytecode/decoder.h"
#include "objects/weak_list.h"

namespace i6::internal {

uint32_t site_size(Opcode opcode) {
  switch (opcode) {
    case Opcode::GetMethod:
    case Opcode::SetNamed: return sizeof(PropertySite) / word_size;
    case Opcode::Call:
    case Opcode::Construct: return sizeof(CalleeSite) / word_size;
    case Opcode::CreateArray: return sizeof(ArraySite) / word_size;
    case Opcode::LoadGlobal:
    case Opcode::StoreGlobal:
    case Opcode::CreateObject:
    case Opcode::CopyProperties:
    case Opcode::CreateRegExp:
    case Opcode::StepIterator: return 1;
    default: return offsetof(PropertySite, extra) / word_size;
  }
}

Completion<void> attach_feedback(Bytecode* bytecode, uint32_t word_count) {
  Heap& heap = bytecode->heap();
  FixedArray* feedback = word_count == 0 ? empty_array.as<FixedArray>(heap)
                                         : TRY(FixedArray::try_create(heap, word_count, Generation::Old));
  bytecode->feedback = feedback;
  using State = PropertySite::State;  // GCC 12 converts no braces that leave out a bit-field.
  const auto describe = [&](int32_t site, State state) {
    site_at<PropertySite>(feedback, site).set_state(state);
  };
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    switch (at.opcode()) {
      case Opcode::LoadGlobal:
        site_at<GlobalSite>(feedback, at.as<op::LoadGlobal>().site).cell = invalid_cell;
        break;
      case Opcode::StoreGlobal:
        site_at<GlobalSite>(feedback, at.as<op::StoreGlobal>().site).cell = invalid_cell;
        break;
      case Opcode::GetNamed: describe(at.as<op::GetNamed>().site, State{.kind = AccessKind::Get}); break;
      case Opcode::GetMethod:
        describe(at.as<op::GetMethod>().site, State{.kind = AccessKind::GetMethod});
        break;
      case Opcode::GetKeyed:
        describe(at.as<op::GetKeyed>().site, State{.kind = AccessKind::Get, .is_keyed = true});
        break;
      case Opcode::GetSuper:
        describe(at.as<op::GetSuper>().site, State{.kind = AccessKind::Get, .is_keyed = true});
        break;
      case Opcode::In:
        describe(at.as<op::In>().site, State{.kind = AccessKind::Has, .is_keyed = true});
        break;
      case Opcode::InstanceOf:
        describe(at.as<op::InstanceOf>().site, State{.kind = AccessKind::InstanceOf});
        break;
      case Opcode::SetNamed:
        describe(at.as<op::SetNamed>().site,
                 State{.kind = AccessKind::Set, .is_strict = at.as<op::SetNamed>().is_strict != 0});
        break;
      case Opcode::SetKeyed:
        describe(at.as<op::SetKeyed>().site, State{.kind = AccessKind::Set,
                                                   .is_keyed = true,
                                                   .is_strict = at.as<op::SetKeyed>().is_strict != 0});
        break;
      case Opcode::DefineKeyed:
        describe(at.as<op::DefineKeyed>().site,
                 State{.kind = AccessKind::Define, .is_keyed = true, .is_strict = true});
        break;
      default: break;
    }
  }
  root(heap, Root::Bytecodes) = WeakList::add(root(heap, Root::Bytecodes), bytecode);
  return {};
}

}  // namespace i6::internal
