#include "api/snapshot.h"

#include <fmt/core.h>

#include "api/engine.h"
#include "optimizer/tiering.h"
#include "runtime/buffers/waiting.h"

namespace i6 {
namespace {

using detail::Engine;

Error bad_snapshot(std::string message) {
  return Engine::failure(Error::Kind::BadSnapshot, std::move(message));
}

}  // namespace

Result<Snapshot> Snapshot::load(const std::string& path) {
  std::string problem;
  auto file = internal::ImageFile::open(path, internal::cpu_identity(), problem);
  if (file == nullptr) return bad_snapshot(fmt::format("Cannot load the snapshot {}: {}", path, problem));
  return Snapshot(std::make_shared<detail::SnapshotData>(detail::SnapshotData{std::move(file)}));
}

Result<void> Snapshot::save(const std::string& path) const {
  if (std::string problem; !data_->file->save(path, problem))
    return bad_snapshot(fmt::format("Cannot save the snapshot {}: {}", path, problem));
  return {};
}

std::string_view Snapshot::label() const {
  const std::span<const char> text = data_->file->view<char>(data_->contents().label);
  return {text.data(), text.size()};
}

size_t Snapshot::size() const { return data_->file->stored_size(); }

Result<Snapshot> Engine::take_snapshot(std::string_view label) {
  const auto refuse_for = [this](const std::string& reason) {
    return refuse(bad_snapshot("Cannot take a snapshot: " + reason));
  };
  std::unique_ptr<internal::ImageFile> file;
  I6_TRY(enter([&](internal::Isolate& isolate) -> Completion<void> {
    if (is_nested()) return refuse_for("a script is running");
    if (has_async_waits(isolate)) return refuse_for("a promise of Atomics.waitAsync is pending");
    finish_compilations(isolate);
    collect(internal::Collection::Compacting, "snapshot");
    bool has_instances = false;
    isolate.for_each_cell([&](const internal::Cell* cell) { has_instances |= is_host_instance(cell); });
    if (has_instances) return refuse_for("an instance of a bound class is alive");

    SnapshotContents contents{.host_function_count = host_functions.save_keys()};
    collect(internal::Collection::Compacting, "snapshot");
    internal::ImageWriter writer;
    contents.heap = internal::HeapImage::save(isolate, writer);
    contents.code = internal::CodeSpace::save(isolate, writer);
    contents.buffers = internal::BufferImage::save(isolate, writer);
    contents.label = writer.append(std::span(label));
    std::string problem;
    file = writer.finish(writer.append(std::span(&contents, 1)), internal::cpu_identity(), problem);
    if (file == nullptr) return refuse_for(problem);
    return {};
  }));
  return Snapshot(std::make_shared<SnapshotData>(SnapshotData{std::move(file)}));
}

std::optional<Error> Engine::restore(const Snapshot& snapshot) {
  const internal::ImageFile& file = *snapshot.data_->file;
  const SnapshotContents& contents = snapshot.data_->contents();
  if (!contents.heap.restore(*isolate_, file) || !contents.buffers.restore(*isolate_, file))
    return failure(Error::Kind::HeapLimit, "The snapshot does not fit under the heap limit");
  if (!internal::CodeSpace::restore(*isolate_, file, contents.code))
    return bad_snapshot("The snapshot has machine code, which this isolate may not run");
  host_functions.restore(contents.host_function_count);
  return std::nullopt;
}

}  // namespace i6
