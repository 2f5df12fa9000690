// The methods of Set.prototype that take another set, or anything with `size`, `has` and `keys`.
#include "builtins/collections/collection.h"

namespace i6::internal {
namespace {

enum class Step : uint8_t { Continue, Stop };

// A Set Record.
class OtherSet {
 public:
  OtherSet() = default;

  // GetSetRecord
  static Completion<OtherSet> from(Isolate& isolate, Value value, const char* method_name) {
    OtherSet other;
    other.object_ = value.try_as<JSObject>(isolate);
    if (other.object_ == nullptr)
      return throw_type_error(isolate, "Set.prototype.{} argument must be an object", method_name);
    const double size = TRY(to_number(isolate, TRY(get(isolate, other.object_, names::size))));
    if (std::isnan(size)) return throw_type_error(isolate, "The .size property is NaN");
    other.size_ = std::trunc(size);
    if (other.size_ < 0) return throw_range_error(isolate, "'{}' is an invalid size", other.size_);
    other.has_ = TRY(other.require_method(isolate, names::has));
    other.keys_ = TRY(other.require_method(isolate, names::keys));
    return other;
  }

  double size() const { return size_; }

  Completion<bool> has(Isolate& isolate, Value key) const {
    return to_boolean(isolate, TRY(call(isolate, has_, object_, key)));
  }

  Completion<IteratorRecord> keys(Isolate& isolate) const {
    auto* iterator = TRY(call(isolate, keys_, object_)).try_as<JSObject>(isolate);
    if (iterator == nullptr) return throw_type_error(isolate, "Result of the keys method is not an object");
    return get_iterator_direct(isolate, iterator);
  }

 private:
  Completion<Value> require_method(Isolate& isolate, StaticName name) const {
    const Value method = TRY(get(isolate, object_, name));
    if (!is_callable(isolate, method))
      return throw_type_error(isolate, "string \"{}\" is not a function", name);
    return method;
  }

  JSObject* object_ = nullptr;
  double size_ = 0;
  Value has_;
  Value keys_;
};

// These two call `body(key)`, which returns a Completion<Step>, and say whether it stopped them.
template <typename Body>
Completion<Step> for_each_key(Isolate& isolate, const JSSet* set, const Body& body) {
  auto cursor = CollectionCursor<JSSet>::at_start_of(set);
  while (const Field<Value>* entry = cursor.next()) {
    TRY(isolate.check_stack());
    if (TRY(body(entry[0].get())) == Step::Stop) return Step::Stop;
  }
  return Step::Continue;
}

template <typename Body>
Completion<Step> for_each_key(Isolate& isolate, IteratorRecord keys, const Body& body) {
  while (true) {
    const Value key = TRY(iterator_step_value(isolate, keys));
    if (key.is_hole()) return Step::Continue;
    if (TRY(body(key)) == Step::Stop) break;
  }
  TRY(iterator_close(isolate, keys.iterator));
  return Step::Stop;
}

Completion<bool> contains(Isolate& isolate, const JSSet* set, Value key) {
  return TRY(find_entry(isolate, set, key)) != nullptr;
}

Completion<Step> add_if(bool condition, Isolate& isolate, JSSet* set, Value key) {
  if (condition) TRY(insert_entry(isolate, set, key));
  return Step::Continue;
}

Completion<Step> remove_if(bool condition, Isolate& isolate, JSSet* set, Value key) {
  if (condition) TRY(remove_entry(isolate, set, key));
  return Step::Continue;
}

Completion<Step> stop_if(bool condition) { return condition ? Step::Stop : Step::Continue; }

Completion<JSSet*> copy_of(Isolate& isolate, const JSSet* set) {
  auto* copy = create_object<JSSet>(isolate, Intrinsic::SetPrototype);
  TRY(copy->copy_from(set));
  return copy;
}

struct Operands {
  JSSet* set = nullptr;
  OtherSet other;

  bool is_own_set_smaller() const { return set->size() <= other.size(); }

  // Whether each key of one side is, or each is not, on the other.
  Completion<Value> all_own_keys(Isolate& isolate, bool are_in_other) const {
    const auto test = [&](Value key) -> Completion<Step> {
      return stop_if(TRY(other.has(isolate, key)) != are_in_other);
    };
    return Value::boolean(TRY(for_each_key(isolate, set, test)) == Step::Continue);
  }
  Completion<Value> all_other_keys(Isolate& isolate, bool are_in_set) const {
    const auto test = [&](Value key) -> Completion<Step> {
      return stop_if(TRY(contains(isolate, set, key)) != are_in_set);
    };
    return Value::boolean(TRY(for_each_key(isolate, TRY(other.keys(isolate)), test)) == Step::Continue);
  }
};

Completion<Operands> get_operands(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  JSSet* set = TRY(this_collection<JSSet>(isolate, arguments, method_name));
  return Operands{set, TRY(OtherSet::from(isolate, arguments[0], method_name))};
}

}  // namespace

Completion<Value> set_union(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "union"));
  const IteratorRecord keys = TRY(operands.other.keys(isolate));
  JSSet* result = TRY(copy_of(isolate, operands.set));
  TRY(for_each_key(isolate, keys, [&](Value key) { return add_if(true, isolate, result, key); }));
  return result;
}

Completion<Value> set_intersection(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "intersection"));
  auto* result = create_collection<JSSet>(isolate);
  const auto add_if_in_other = [&](Value key) -> Completion<Step> {
    return add_if(TRY(operands.other.has(isolate, key)), isolate, result, key);
  };
  const auto add_if_in_set = [&](Value key) -> Completion<Step> {
    return add_if(TRY(contains(isolate, operands.set, key)), isolate, result, key);
  };
  if (operands.is_own_set_smaller()) {
    TRY(for_each_key(isolate, operands.set, add_if_in_other));
  } else {
    TRY(for_each_key(isolate, TRY(operands.other.keys(isolate)), add_if_in_set));
  }
  return result;
}

Completion<Value> set_difference(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "difference"));
  JSSet* result = TRY(copy_of(isolate, operands.set));
  const auto remove_if_in_other = [&](Value key) -> Completion<Step> {
    return remove_if(TRY(operands.other.has(isolate, key)), isolate, result, key);
  };
  const auto remove = [&](Value key) { return remove_if(true, isolate, result, key); };
  if (operands.is_own_set_smaller()) {
    TRY(for_each_key(isolate, result, remove_if_in_other));
  } else {
    TRY(for_each_key(isolate, TRY(operands.other.keys(isolate)), remove));
  }
  return result;
}

Completion<Value> set_symmetric_difference(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "symmetricDifference"));
  const IteratorRecord keys = TRY(operands.other.keys(isolate));
  JSSet* result = TRY(copy_of(isolate, operands.set));
  const auto toggle = [&](Value key) -> Completion<Step> {
    const bool is_in_both = TRY(contains(isolate, operands.set, key));
    TRY(remove_if(is_in_both, isolate, result, key));
    return add_if(!is_in_both, isolate, result, key);
  };
  TRY(for_each_key(isolate, keys, toggle));
  return result;
}

Completion<Value> set_is_subset_of(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "isSubsetOf"));
  if (!operands.is_own_set_smaller()) return Value::boolean(false);
  return operands.all_own_keys(isolate, true);
}

Completion<Value> set_is_superset_of(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "isSupersetOf"));
  if (operands.set->size() < operands.other.size()) return Value::boolean(false);
  return operands.all_other_keys(isolate, true);
}

Completion<Value> set_is_disjoint_from(Isolate& isolate, const Arguments& arguments) {
  const Operands operands = TRY(get_operands(isolate, arguments, "isDisjointFrom"));
  return operands.is_own_set_smaller() ? operands.all_own_keys(isolate, false)
                                       : operands.all_other_keys(isolate, false);
}

}  // namespace i6::internal
