// After a snapshot, a saved host function reaches its own successor or none.
#include <gtest/gtest.h>
#include <i6/i6.h>

#include "helpers.h"

namespace i6 {
namespace {

using Names = std::vector<std::string>;
// Binds a store with a function `get` that returns the store's name, and returns the store.
using Style = Value (*)(Isolate&, const std::string& name);

auto returning(const std::string& text) {
  return [text] { return text; };
}

Value fill_then_name(Isolate& js, const std::string& name) {
  Value store = *js.make_object();
  *store.set("get", returning(name));
  *js.set(name, store);
  return store;
}

Value name_then_fill(Isolate& js, const std::string& name) {
  Value store = *js.make_object();
  *js.set(name, store);
  *store.set("get", returning(name));
  return store;
}

Value from_entries(Isolate& js, const std::string& name) {
  const Entry get{*js.make("get"), *js.make(returning(name), "get")};
  Value store = *js.make_object({&get, 1});
  *js.global().set(name, store);
  return store;
}

Value in_an_object_of_the_script(Isolate& js, const std::string& name) {
  Value store = *js.eval("(globalThis.env ||= {})." + name + " ||= {}");
  *store.set("get", returning(name));
  return store;
}

Value as_a_global_class(Isolate& js, const std::string& name) {
  *js.set(name, Class<int>("Store").static_method("get", returning(name)));
  return *js.get(name);
}

Value as_a_class_that_is_made_first(Isolate& js, const std::string& name) {
  Value store = *js.make(Class<int>("Store").static_method("get", returning(name)));
  *js.set(name, store);
  return store;
}

Value unnamed(Isolate& js, const std::string& name) {
  Value store = *js.make_object();
  *store.set("get", returning(name));
  return store;
}

// The script keeps each `get` in the array `saved`.
Snapshot snapshot_with(Style bind, const Names& names, const std::string& script = "") {
  Isolate js;
  const Value keep = *js.eval("const saved = []; (store) => { saved.push(store.get); }");
  for (const std::string& name : names) *keep.call(bind(js, name));
  *js.eval(script);
  return *js.take_snapshot();
}

std::string call_saved(Isolate& js) {
  return *js.eval<std::string>(
      "saved.map((get) => { try { return get(); } catch (error) { return error.name; } })");
}

std::string outcome(const Snapshot& snapshot, Style bind, const Names& names) {
  Isolate js(snapshot, with_flags({"verify_heap"}));
  for (const std::string& name : names) bind(js, name);
  js.release_memory();
  return call_saved(js);
}

TEST(Rebinding, NamesakesAreToldApartByTheirPath) {
  for (const Style bind : {fill_then_name, name_then_fill, from_entries, in_an_object_of_the_script,
                           as_a_class_that_is_made_first}) {
    const Snapshot both = snapshot_with(bind, {"KV", "Secrets"});
    EXPECT_EQ(outcome(both, bind, {"KV", "Secrets"}), "KV,Secrets");
    EXPECT_EQ(outcome(both, bind, {"KV", "Secrets", "Extra"}), "KV,Secrets");
    EXPECT_EQ(outcome(both, bind, {"KV"}), "KV,TypeError");
    EXPECT_EQ(outcome(both, bind, {"KV", "Other"}), "KV,TypeError");
    EXPECT_EQ(outcome(both, bind, {"Secrets"}), "TypeError,TypeError");
    EXPECT_EQ(outcome(both, bind, {"Secrets", "KV"}), "TypeError,TypeError");
    EXPECT_EQ(outcome(snapshot_with(bind, {"KV"}), bind, {"Secrets"}), "TypeError");
  }
}

TEST(Rebinding, TheErrorNamesBothPaths) {
  Isolate js(snapshot_with(fill_then_name, {"KV", "Secrets"}));
  fill_then_name(js, "Secrets");
  EXPECT_EQ(js.eval("KV.get()").error().message(),
            "TypeError: The host function get was bound to KV.get before the snapshot, and to Secrets.get "
            "since: bind all of that name again, in the same order");
}

TEST(Rebinding, AScriptCannotChangeThePath) {
  const Snapshot snapshot =
      snapshot_with(fill_then_name, {"KV"}, "globalThis.Secrets = KV; delete globalThis.KV");
  EXPECT_EQ(outcome(snapshot, fill_then_name, {"KV"}), "KV");
  EXPECT_EQ(outcome(snapshot, fill_then_name, {"Secrets"}), "TypeError");
}

TEST(Rebinding, AMemberOutlivesTheVariableOfItsClass) {
  const Snapshot snapshot = snapshot_with(as_a_global_class, {"KV", "Secrets"}, "delete globalThis.KV");
  EXPECT_EQ(outcome(snapshot, as_a_global_class, {"KV", "Secrets"}), "KV,Secrets");
}

TEST(Rebinding, AGlobalHasNoNamesakeButItself) {
  const Snapshot classes = snapshot_with(as_a_global_class, {"KV", "Secrets"});
  EXPECT_EQ(outcome(classes, as_a_global_class, {"Secrets"}), "TypeError,Secrets");
  EXPECT_EQ(outcome(classes, as_a_global_class, {"Secrets", "KV"}), "KV,Secrets");

  Isolate js(snapshot_with(fill_then_name, {"KV"}));
  js.set("get", returning("global"));
  EXPECT_EQ(call_saved(js), "TypeError");
  EXPECT_EQ(*js.eval<std::string>("get()"), "global");

  const Style redefine = [](Isolate& isolate, const std::string& name) {
    *isolate.set("get", returning(name));
    return isolate.global();
  };
  const Snapshot twice = snapshot_with(redefine, {"KV", "Secrets"});
  EXPECT_EQ(outcome(twice, redefine, {"KV", "Secrets"}), "KV,Secrets");
  EXPECT_EQ(outcome(twice, redefine, {"Secrets"}), "TypeError,TypeError");
}

TEST(Rebinding, WithoutAPathAllNamesakesMustBeBoundAgain) {
  const Snapshot snapshot = snapshot_with(unnamed, {"KV", "Secrets"});
  EXPECT_EQ(outcome(snapshot, unnamed, {"KV", "Secrets"}), "KV,Secrets");
  EXPECT_EQ(outcome(snapshot, unnamed, {"Extra", "KV", "Secrets"}), "TypeError,TypeError");
  Isolate js(snapshot);
  unnamed(js, "Secrets");
  EXPECT_EQ(
      js.eval("saved[0]()").error().message(),
      "TypeError: The host function get is ambiguous: the host bound 2 of that name before the snapshot, "
      "and 1 since");
}

TEST(Rebinding, OnePathIsEnoughToShowAnotherOrder) {
  const Style bind = [](Isolate& js, const std::string& name) {
    return name == "KV" ? fill_then_name(js, name) : unnamed(js, name);
  };
  const Snapshot snapshot = snapshot_with(bind, {"KV", "Secrets"});
  EXPECT_EQ(outcome(snapshot, bind, {"KV", "Secrets"}), "KV,Secrets");
  EXPECT_EQ(outcome(snapshot, bind, {"Secrets", "KV"}), "TypeError,TypeError");
}

TEST(Rebinding, PathsHoldInALazyGlobal) {
  const auto bind = [](Isolate& js, const Names& names) {
    js.set_lazily("env", [&js, names] {
      Value env = *js.make_object();
      for (const std::string& name : names) *env.set(name, unnamed(js, name));
      return env;
    });
  };
  Isolate js;
  bind(js, {"KV"});
  *js.eval("const saved = [env.KV.get]");
  const Snapshot snapshot = *js.take_snapshot();
  for (const auto& [name, expected] : {std::pair("KV", "KV"), std::pair("Secrets", "TypeError")}) {
    Isolate later(snapshot);
    bind(later, {name});
    EXPECT_EQ(call_saved(later), expected);
  }
}

TEST(Rebinding, AnotherRealmsLazyGlobalIsNoNamesake) {
  const auto bind = [](Isolate& js, const std::string& name) {
    js.set_lazily("store", [&js, name] { return unnamed(js, name); });
  };
  Isolate js;
  bind(js, "Secrets");
  js.set("guest", js.in_new_realm([&] {
    bind(js, "KV");
    return js.global();
  }));
  *js.eval("const saved = [guest.store.get, store.get]");
  Isolate later(*js.take_snapshot());
  bind(later, "Secrets");
  EXPECT_EQ(call_saved(later), "TypeError,Secrets");
}

TEST(Rebinding, PathsLastThroughASecondSnapshot) {
  Isolate middle(snapshot_with(fill_then_name, {"KV", "Secrets"}));
  fill_then_name(middle, "KV");
  const Snapshot snapshot = *middle.take_snapshot();
  EXPECT_EQ(outcome(snapshot, fill_then_name, {"KV", "Secrets"}), "KV,Secrets");
  EXPECT_EQ(outcome(snapshot, fill_then_name, {"Secrets"}), "TypeError,TypeError");
}

}  // namespace
}  // namespace i6
