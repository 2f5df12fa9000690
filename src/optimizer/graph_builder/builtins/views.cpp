// The getters and setters of `DataView`.
#include "objects/typed_array.h"
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr ElementsKind inlined_kinds[] = {ElementsKind::Int8,    ElementsKind::Uint8,  ElementsKind::Int16,
                                          ElementsKind::Uint16,  ElementsKind::Int32,  ElementsKind::Uint32,
                                          ElementsKind::Float32, ElementsKind::Float64};

std::optional<ElementsKind> kind_accessed_by(Builtin builtin) {
  for (const ElementsKind kind : inlined_kinds) {
    if (builtin == data_view_getter(kind) || builtin == data_view_setter(kind)) return kind;
  }
  return std::nullopt;
}

// A load if `value` is null.
void finish_with_access(Core& core, Node* view, Node* index, Node* value, TypedAccess access) {
  if (!core.is_reachable()) return;
  if (value == nullptr) {
    core.finish(load_typed(core, Op::LoadView, view, index, access));
  } else {
    store_typed(core, Op::StoreView, view, index, value, access);
    core.finish(core.undefined());
  }
}

}  // namespace

bool is_inlined_view_method(Builtin builtin) { return kind_accessed_by(builtin).has_value(); }

Reduction reduce_view_method(Core& core, const BuiltinCall& call) {
  const ElementsKind kind = *kind_accessed_by(call.builtin);
  const bool is_setter = call.builtin == data_view_setter(kind);
  const size_t required = is_setter ? 2 : 1;
  Node* view = call.receiver();
  if (call.count() < required || !core.has_only_type(view, Type::DataView)) return Reduction::Declined;

  Node* index = to_int32(core, call.argument(0));
  Node* value = nullptr;
  if (is_setter)
    value = holds_floats(kind) ? to_float64(core, call.argument(1)) : truncate(core, call.argument(1));
  Node* length = load_fast_length(core, view);
  check_bounds(core, index, length);
  if (element_size(kind) > 1)
    check_bounds(core, core.emit(Op::IntAdd, {index, core.integer(element_size(kind) - 1)}), length);
  Node* is_little_endian = call.count() > required ? call.argument(required) : core.undefined();
  Path big_endian = core.split(Op::BranchTruthy, {is_little_endian});
  finish_with_access(core, view, index, value, {kind, ByteOrder::LittleEndian});
  core.resume(std::move(big_endian));
  finish_with_access(core, view, index, value, {kind, ByteOrder::BigEndian});
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
