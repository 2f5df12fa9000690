#include <gtest/gtest.h>
#include <i6/i6_c.h>

#include <cmath>
#include <string>

namespace {

class CApi : public testing::Test {
 public:
  ~CApi() override {
    i6_value_free(&value);
    i6_isolate_free(js);
  }

  // Frees the error.
  static std::string message_of(i6_error* error) {
    std::string message = error != nullptr ? i6_error_message(error) : "";
    i6_error_free(error);
    return message;
  }

  i6_error* eval(const char* source) {
    i6_value_free(&value);
    return i6_eval(js, i6_c_text(source), i6_c_text("test.js"), &value);
  }

  std::string json() const {
    i6_text text;
    std::string copy = message_of(i6_to_json(&value, &text));
    copy.append(text.data, text.size);
    i6_text_free(&text);
    return copy;
  }

  i6_isolate* js = i6_isolate_new(nullptr);
  i6_value value{};
};

TEST_F(CApi, StringsCrossInEachEncoding) {
  constexpr uint16_t wide[] = {'a', 0x20ac, 0xd800};
  ASSERT_EQ(i6_make_utf16_string(js, wide, 3, &value), nullptr);
  i6_code_units units;
  ASSERT_EQ(i6_borrow_code_units(&value, &units), nullptr);
  ASSERT_TRUE(!units.is_latin1 && units.length == 3);
  EXPECT_EQ(memcmp(units.data, wide, sizeof(wide)), 0);
  size_t size = 0;
  ASSERT_EQ(i6_utf8_size(&value, &size), nullptr);
  EXPECT_EQ(size, 7U);
  char output[6] = {};
  i6_utf8_progress progress;
  ASSERT_EQ(i6_write_utf8(&value, output, 5, &progress), nullptr);
  EXPECT_TRUE(progress.read == 2 && progress.written == 4);
  EXPECT_STREQ(output, "a€");

  i6_value_free(&value);
  constexpr uint8_t narrow[] = {0xe9, 't', 0xe9};
  ASSERT_EQ(i6_make_latin1_string(js, narrow, 3, &value), nullptr);
  i6_text text;
  ASSERT_EQ(i6_to_string(&value, &text), nullptr);
  EXPECT_STREQ(text.data, "été");
  i6_text_free(&text);
}

TEST_F(CApi, ErrorsHaveKindPositionAndStack) {
  i6_error* error = eval("\n null.x");
  EXPECT_EQ(i6_kind_of(&value), I6_UNDEFINED);
  EXPECT_EQ(i6_error_kind_of(error), I6_EXCEPTION);
  EXPECT_STREQ(i6_error_source_name(error), "test.js");
  EXPECT_EQ(i6_error_line(error), 2U);
  EXPECT_TRUE(std::string(i6_error_stack(error)).ends_with("at test.js:2:7"));
  i6_error_free(error);

  const char* const flags[] = {"random_seed=x", nullptr};
  const i6_options options{.flags = flags};
  i6_isolate* other = i6_isolate_new(&options);
  EXPECT_TRUE(message_of(i6_isolate_status(other)).starts_with("The flag random_seed"));
  i6_isolate_free(other);
}

TEST_F(CApi, ReadsAndWritesObjects) {
  ASSERT_EQ(i6_parse_json(js, i6_c_text(R"({"a": 1, "0": 2})"), &value), nullptr);
  const i6_value zero = i6_number(0);
  const i6_value truth = i6_boolean(true);
  bool has = false;
  EXPECT_EQ(i6_has_key(&value, &zero, &has), nullptr);
  EXPECT_TRUE(has);
  EXPECT_EQ(i6_remove_key(&value, &zero), nullptr);
  EXPECT_EQ(i6_set(&value, i6_c_text("b"), &truth), nullptr);
  EXPECT_EQ(json(), R"({"a":1,"b":true})");
  const auto stop = [](void*, const i6_value* key, const i6_value*) { return i6_error_from_value(key); };
  EXPECT_EQ(message_of(i6_for_each_entry(&value, stop, nullptr)), "Uncaught a");
}

TEST_F(CApi, CallbacksFailAndReleaseTheirData) {
  int releases = 0;
  const auto refuse = [](const i6_call_info* call, i6_value*) {
    return i6_error_new(I6_RANGE_ERROR,
                        i6_c_text(i6_kind_of(&call->arguments[1]) == I6_UNDEFINED ? "one" : "two"));
  };
  const i6_function function{"refuse", refuse, 2, &releases,
                             [](void* count) { ++*static_cast<int*>(count); }};
  ASSERT_EQ(i6_define_function(js, &function), nullptr);
  EXPECT_EQ(message_of(eval("refuse(1)")), "RangeError: one");
  i6_isolate_free(std::exchange(js, nullptr));
  EXPECT_EQ(releases, 1);
}

TEST_F(CApi, ModulesAwaitTheHostsPromises) {
  const i6_module_loader loader{.read = [](void*, i6_text, i6_text* source) -> i6_error* {
    *source =
        i6_text_copy(i6_c_text("export const answer = await later; Promise.reject(new Error('lost'));"));
    return nullptr;
  }};
  i6_set_module_loader(js, &loader);
  i6_promise* promise = nullptr;
  ASSERT_EQ(i6_make_promise(js, &promise), nullptr);
  value = i6_promise_value(promise);
  i6_set_global(js, i6_c_text("later"), &value);
  i6_value_free(&value);
  EXPECT_TRUE(message_of(i6_import_module(js, i6_c_text("m"), &value)).starts_with("The promise is pending"));
  const i6_value answer = i6_number(42);
  EXPECT_EQ(i6_promise_resolve(promise, &answer), nullptr);
  i6_promise_free(promise);
  EXPECT_EQ(i6_import_module(js, i6_c_text("m"), &value), nullptr);
  EXPECT_EQ(json(), R"({"answer":42})");
  EXPECT_EQ(message_of(i6_take_unhandled_rejection(js)), "Error: lost");
  EXPECT_EQ(i6_take_unhandled_rejection(js), nullptr);
}

TEST_F(CApi, SharesBuffersAndStartsFromSnapshots) {
  uint8_t bytes[] = {1, 2};
  ASSERT_EQ(i6_make_buffer(js, bytes, 2, nullptr, &value), nullptr);
  i6_set_global(js, i6_c_text("buffer"), &value);
  ASSERT_EQ(eval("var view = new Uint8Array(buffer); view[0] = 5"), nullptr);
  EXPECT_EQ(bytes[0], 5);

  i6_snapshot* snapshot = nullptr;
  ASSERT_EQ(i6_take_snapshot(js, {}, &snapshot), nullptr);
  const i6_options options{.snapshot = snapshot};
  i6_isolate_free(std::exchange(js, i6_isolate_new(&options)));
  i6_snapshot_free(snapshot);
  EXPECT_EQ(i6_set_deadline(js, 0), nullptr);
  EXPECT_EQ(message_of(eval("1")), "The script reached the time limit");
  EXPECT_EQ(i6_set_deadline(js, INFINITY), nullptr);
  ASSERT_EQ(eval("view[1]++; [...view]"), nullptr);
  EXPECT_EQ(json(), "[5,3]");
  EXPECT_EQ(bytes[1], 2);
}

TEST_F(CApi, ATransferDoesNotProlongALoan) {
  uint8_t bytes[] = {1, 2};
  i6_value buffer;
  ASSERT_EQ(i6_make_buffer(js, bytes, 2, nullptr, &buffer), nullptr);
  i6_set_global(js, i6_c_text("buffer"), &buffer);
  ASSERT_EQ(eval("var kept = new Uint8Array(buffer.transfer())"), nullptr);
  EXPECT_EQ(i6_detach(&buffer), nullptr);
  i6_value_free(&buffer);
  bytes[0] = 9;
  ASSERT_EQ(eval("[...kept]"), nullptr);
  EXPECT_EQ(json(), "[1,2]");
}

TEST_F(CApi, RefusesANewSourceForAModule) {
  EXPECT_EQ(i6_eval_module(js, i6_c_text("1"), i6_c_text("main"), nullptr), nullptr);
  EXPECT_EQ(message_of(i6_eval_module(js, i6_c_text("2"), i6_c_text("main"), nullptr)),
            "TypeError: Cannot run the module 'main': another source has that name already");
}

// Copies every text in a structure of arrays, as a binding for another language would.
i6_error* copy_texts(void* data, const i6_value* value) {
  if (i6_is_array(value)) return i6_for_each(value, copy_texts, data);
  i6_text text;
  i6_error* error = i6_to_string(value, &text);
  *static_cast<size_t*>(data) += text.size;
  i6_text_free(&text);
  return error;
}

TEST_F(CApi, ConversionsCountTowardTheHeapLimit) {
  constexpr i6_options options{.heap_limit = 8 << 20};
  i6_isolate_free(std::exchange(js, i6_isolate_new(&options)));
  ASSERT_EQ(eval("Array(100).fill('x'.repeat(1e6))"), nullptr);
  struct Copy {
    const i6_value* source;
    size_t bytes = 0;
  } copy{&value};

  const auto copy_all = [](void* data) {
    return copy_texts(&static_cast<Copy*>(data)->bytes, static_cast<Copy*>(data)->source);
  };
  EXPECT_EQ(message_of(i6_convert(js, copy_all, &copy)), "The script reached the heap limit");
  EXPECT_LT(std::exchange(copy.bytes, 0), options.heap_limit);

  const auto copy_entry = [](void* data, const i6_value*, const i6_value* item) {
    return copy_texts(data, item);
  };
  EXPECT_EQ(message_of(i6_for_each_entry(&value, copy_entry, &copy.bytes)),
            "The script reached the heap limit");
  EXPECT_LT(std::exchange(copy.bytes, 0), options.heap_limit);

  EXPECT_EQ(copy_all(&copy), nullptr);
  EXPECT_EQ(copy.bytes, 100'000'000U);
  EXPECT_EQ(message_of(i6_charge(js, options.heap_limit)), "RangeError: Out of memory");
}

TEST_F(CApi, AConversionIsOneEntry) {
  ASSERT_EQ(i6_set_time_limit(js, 0.01), nullptr);
  const auto spin = [](void* isolate) {
    i6_error* error = nullptr;
    while (error == nullptr) error = i6_charge(static_cast<i6_isolate*>(isolate), 0);
    return error;
  };
  EXPECT_EQ(message_of(i6_convert(js, spin, js)), "The script reached the time limit");
}

// Defines a global object with a function `get`, which returns the object's name.
void bind_store(i6_isolate* js, const char* name) {
  const i6_function get{.name = "get",
                        .callback =
                            [](const i6_call_info* call, i6_value* result) {
                              return i6_make_string(call->js, i6_c_text(static_cast<char*>(call->data)),
                                                    result);
                            },
                        .data = const_cast<char*>(name)};
  i6_value store;
  i6_value function;
  EXPECT_EQ(i6_make_object(js, &store), nullptr);
  EXPECT_EQ(i6_make_function(js, &get, &function), nullptr);
  EXPECT_EQ(i6_set(&store, i6_c_text("get"), &function), nullptr);
  EXPECT_EQ(i6_set_global(js, i6_c_text(name), &store), nullptr);
  i6_value_free(&function);
  i6_value_free(&store);
}

TEST_F(CApi, ASnapshotDoesNotMistakeNamesakes) {
  bind_store(js, "KV");
  bind_store(js, "Secrets");
  ASSERT_EQ(eval("const saved = [KV.get, Secrets.get]"), nullptr);
  i6_snapshot* snapshot = nullptr;
  ASSERT_EQ(i6_take_snapshot(js, {}, &snapshot), nullptr);
  const i6_options options{.snapshot = snapshot};

  i6_isolate_free(std::exchange(js, i6_isolate_new(&options)));
  bind_store(js, "Secrets");
  EXPECT_TRUE(
      message_of(eval("saved[0]()")).starts_with("TypeError: The host function get was bound to KV.get"));

  i6_isolate_free(std::exchange(js, i6_isolate_new(&options)));
  bind_store(js, "KV");
  bind_store(js, "Secrets");
  ASSERT_EQ(eval("saved.map((get) => get())"), nullptr);
  EXPECT_EQ(json(), R"(["KV","Secrets"])");
  i6_snapshot_free(snapshot);
}

}  // namespace
