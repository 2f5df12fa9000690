#include "api/binding_path.h"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "api/host_link.h"
#include "heap/forbidding_scopes.h"
#include "objects/map_log.h"
#include "runtime/errors/errors.h"

namespace i6::detail {
namespace {

using internal::JSObject;

std::string join(const std::string& holder_name, const std::string& property) {
  return holder_name.empty() ? property : holder_name + '.' + property;
}

// A breadth-first search through plain objects, so that the shortest name wins over a script's aliases.
class HolderSearch {
 public:
  explicit HolderSearch(internal::Isolate& isolate) : isolate_(isolate), found_paths_(isolate) {}

  void add_root(const JSObject* object, std::string name, uint32_t depth) {
    root_names_.push_back(std::move(name));
    enqueue({.object = object, .depth = depth});
  }

  void run(const BindingPath* wanted) {
    const internal::NoScriptScope no_script(isolate_);
    search(wanted);
    for (size_t index = 0; index < found_paths_.size(); ++index) {
      internal::String* name = internal::String::from_utf8(isolate_, found_names_[index]).value()->intern();
      found_paths_[index].as<BindingPath>(isolate_)->holder_name = name;
    }
  }

 private:
  static constexpr uint32_t max_depth = 3;  // In names, from the global object to a holder.
  // A longer name is no host's. With this bound, making its string cannot fail.
  static constexpr size_t max_name_length = 1000;

  struct Step {
    const JSObject* object;
    uint32_t depth;
    size_t parent = 0;  // Its place in the queue. The roots come first, and have none.
    internal::Value property = {};
  };

  void search(const BindingPath* wanted) {
    const internal::NoCollectionScope no_collection(isolate_);  // The queue points into the heap.
    for (size_t index = 0; index < queue_.size() && !has_found(wanted); ++index) visit(index);
  }

  void enqueue(const Step& step) {
    if (seen_.insert(step.object).second) queue_.push_back(step);
  }

  void visit(size_t index) {
    const JSObject* object = queue_[index].object;
    const uint32_t depth = queue_[index].depth;
    object->for_each_named([&](internal::Value property, internal::Details details) {
      if (details.is_lazy) return;  // Creating it would allocate.
      const internal::Value value = object->peek(object->find_named(property));
      if (const HostLink* link = HostLink::of(isolate_, value)) {
        note_function(link->path, index);
        return;
      }
      const auto* child = value.try_as<JSObject>(isolate_);
      if (child == nullptr || child->type() != internal::Type::Object || depth == max_depth) return;
      enqueue({.object = child, .depth = depth + 1, .parent = index, .property = property});
    });
  }

  void note_function(const BindingPath* path, size_t holder_index) {
    if (path == nullptr || path->holder_name != nullptr) return;
    if (path->holder.get() != internal::Value(queue_[holder_index].object).weak()) return;
    std::string name = name_of(holder_index);
    if (name.size() > max_name_length) return;
    found_paths_.push_back(path);
    found_names_.push_back(std::move(name));
  }

  bool has_found(const BindingPath* wanted) const {
    return wanted != nullptr && std::ranges::count(found_paths_, internal::Value(wanted)) != 0;
  }

  std::string name_of(size_t index) const {
    if (index < root_names_.size()) return root_names_[index];
    return join(name_of(queue_[index].parent), name_to_utf8(isolate_, queue_[index].property));
  }

  internal::Isolate& isolate_;
  std::vector<std::string> root_names_;
  std::vector<Step> queue_;
  std::unordered_set<const JSObject*> seen_;
  internal::ValueList found_paths_;
  std::vector<std::string> found_names_;  // One for each of those.
};

}  // namespace

BindingPath* BindingPath::create(internal::Isolate& isolate, JSObject* holder, internal::PropertyKey key) {
  auto* path = Record::create<BindingPath>(isolate);
  path->holder = internal::Value(holder).weak();
  const internal::Value property =
      key.is_index() ? internal::String::intern(isolate, internal::Text(std::to_string(key.index())))
                     : key.name();
  path->property = property;
  if (holder == isolate.realm()->global_object) path->holder_name = internal::String::intern(isolate, "");
  return path;
}

std::string BindingPath::describe(internal::Isolate& isolate, const BindingPath* path) {
  if (path == nullptr) return "no property";
  return join(path->holder_name != nullptr ? path->holder_name->to_utf8() : "<an object>",
              internal::describe(isolate, path->property));
}

PathMatch compare_paths(const BindingPath* first, const BindingPath* second) {
  if (first == nullptr || second == nullptr) return PathMatch::Unknown;
  if (first->property.get() != second->property.get()) return PathMatch::Different;
  if (first->holder->is_live_weak() && first->holder.get() == second->holder.get()) return PathMatch::Same;
  if (first->holder_name == nullptr || second->holder_name == nullptr) return PathMatch::Unknown;
  return first->holder_name.value() == second->holder_name.value() ? PathMatch::Same : PathMatch::Different;
}

void name_holders_in(internal::Isolate& isolate, internal::Value value, std::string name) {
  const auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr) return;
  HolderSearch search(isolate);
  search.add_root(object, std::move(name), 1);
  search.run(nullptr);
}

void name_holders_in_globals(internal::Isolate& isolate, const BindingPath* wanted) {
  const auto* realm = root(isolate, internal::Root::DefaultRealm).as<internal::Realm>(isolate);
  HolderSearch search(isolate);
  search.add_root(realm->global_object, "", 0);
  search.add_root(realm->global_lexicals, "", 0);
  search.run(wanted);
}

}  // namespace i6::detail
