#include "optimizer/deopt/deopt_data.h"

#include "objects/without_throwing.h"

namespace i6::internal {

DeoptData* DeoptData::create(Heap& heap, const DeoptTables& tables, EntryPoint entry) {
  const size_t most_bytes = std::span(tables.safepoints).size_bytes() +
                            std::span(tables.values).size_bytes() + std::span(tables.lists).size_bytes();
  return if_affordable(heap, most_bytes, [&]() -> Completion<DeoptData*> {
    auto* data = Record::create<DeoptData>(heap, Generation::Old);
    data->safepoints = TRY(ByteArray::try_of(heap, std::span(tables.safepoints)));
    data->frames = TRY(ByteArray::try_of(heap, std::span(tables.frames)));
    data->objects = TRY(ByteArray::try_of(heap, std::span(tables.objects)));
    data->values = TRY(ByteArray::try_of(heap, std::span(tables.values)));
    data->doubles = TRY(ByteArray::try_of(heap, std::span(tables.doubles)));
    data->lists = TRY(ByteArray::try_of(heap, std::span(tables.lists)));
    data->frame_size = Value::smi(tables.frame_size);
    data->entry_word = Value::smi(entry.bits());
    return data;
  });
}

}  // namespace i6::internal
