// Bound classes: constructors, prototypes, and the instances that hold the host's objects.
//
// A C++ type may be bound in several realms, and has a constructor and a prototype in each. An instance that
// the host makes belongs to the class of the current realm, or to another's if that has none.
#pragma once

#include <i6/i6.h>

#include <map>

#include "runtime/isolate.h"

namespace i6::detail {

struct BoundClass {
  const void* type;
  std::string name;
  std::function<void(void*)> finalize;
};

class BoundClasses {
 public:
  struct InRealm {
    std::shared_ptr<const BoundClass> bound_class;  // Null if there is none.
    internal::JSObject* prototype = nullptr;
  };

  explicit BoundClasses(Engine& engine) : engine_(engine) {}

  // In the current realm.
  void add(internal::JSFunction* constructor, std::shared_ptr<const BoundClass> bound_class);
  InRealm find(const void* type) const;
  // The host function with this index has died.
  void forget(uint32_t index);
  void clear();

 private:
  struct DefaultClass {
    std::shared_ptr<const BoundClass> bound_class;
    Value prototype;
    bool is_of_default_realm = false;
  };

  Engine& engine_;
  // By type: that of the default realm, or else the last that was bound.
  std::map<const void*, DefaultClass> defaults_;
  // Any other realm lists its constructors in RealmSlot::Host, so that they die with it. This has their
  // classes, by the index of the constructor's host function.
  std::map<uint32_t, std::shared_ptr<const BoundClass>> by_constructor_;
};

// Whether the cell is an instance of a bound class.
bool is_host_instance(const internal::Cell* cell);

}  // namespace i6::detail
