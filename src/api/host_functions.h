// Calls from scripts to the host, and how those are bound again after a snapshot.
//
// The heap knows a host function by its index in a table, which a snapshot cannot keep. So each function that
// is made during set-up also has a key and an ordinal: the second function called "log" in the lazy global
// "console" is ("console/log", 1). An isolate from a snapshot counts in the same way as the host repeats its
// set-up, and gives each function the place of the one with its key and ordinal.
#pragma once

#include <i6/i6.h>

#include <map>

#include "runtime/factory.h"

namespace i6::detail {

class HostFunctions {
 public:
  struct Description {
    std::string_view name;
    std::string_view owner = {};  // Tells it from others of that name: its class, for one.
    uint16_t length = 0;
    // For a class's constructor: what `new` runs. It calls the host through `call`.
    internal::NativeFunction constructor = nullptr;
  };
  using Compute = std::function<Result<Value>()>;

  explicit HostFunctions(Engine& engine) : engine_(engine) {}

  internal::Completion<internal::JSFunction*> bind(const Description& description, HostFunction function);
  // Whether the last `bind` repeated one from before the snapshot.
  bool was_rebound() const { return was_rebound_; }
  // Runs the host's side of the running function, with this receiver.
  static internal::Completion<internal::Value> call(internal::Isolate& isolate,
                                                    const internal::Arguments& arguments,
                                                    internal::Value receiver);

  // A lazy global that was computed before the snapshot is computed again when one of its functions is
  // called.
  void remember_lazy(std::string_view name, const Compute& compute);
  Result<Value> compute_lazy(const std::string& name, const Compute& compute);

  // Notes the keys in the heap, for a snapshot. Returns the size of the table.
  uint32_t save_keys();
  void restore(uint32_t table_size);
  void clear();

  // The prototypes of bound classes (classes.cpp).
  struct BoundClass {
    Value prototype;
    std::string name;
    std::function<void(void*)> finalize;
  };
  std::map<const void*, std::shared_ptr<const BoundClass>> classes;

 private:
  struct Link;

  static const Link* link_of(const internal::Heap& heap, internal::Value function);
  internal::JSFunction* find_saved(internal::Value key, uint32_t ordinal);
  uint32_t add_to_table(HostFunction function);
  internal::Completion<const HostFunction*> bind_on_demand(const Link* link);

  Engine& engine_;
  std::vector<std::unique_ptr<HostFunction>> table_;
  std::vector<uint32_t> free_indexes_;
  std::map<std::string, uint32_t, std::less<>> counts_;  // By key.
  std::map<std::string, Compute, std::less<>> lazy_globals_;
  std::string_view lazy_name_;  // Of the one being computed.
  bool is_restored_ = false;
  bool was_rebound_ = false;
};

// Whether the cell is an instance of a bound class (classes.cpp).
bool is_host_instance(const internal::Cell* cell);

}  // namespace i6::detail
