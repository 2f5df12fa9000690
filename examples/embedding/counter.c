/* The C API: a host function, a class, a call into the script, and errors. */
#include <i6/i6_c.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static i6_error* say(const i6_call_info* call, i6_value* result) {
  (void)result;
  i6_text text;
  i6_error* error = i6_to_string(&call->arguments[0], &text);
  if (error == NULL) puts(text.data);
  i6_text_free(&text);
  return error;
}

static i6_error* create_counter(const i6_call_info* call, void** object) {
  (void)call;
  *object = calloc(1, sizeof(int64_t));
  return NULL;
}

static i6_error* count_up(const i6_call_info* call, i6_value* result) {
  int64_t* count = call->object;
  return i6_make_int64(call->js, ++*count, result);
}

static const i6_member counter_members[] = {{.name = "next", .callback = count_up}};
static const i6_class counter_class = {.name = "Counter",
                                       .construct = create_counter,
                                       .finalize = free,
                                       .members = counter_members,
                                       .member_count = 1};

static const char* const source =
    "const counter = new Counter();\n"
    "function countTo(end) { let last; do say(last = counter.next()); while (last < end); return last * 10; "
    "}";

/* Prints and frees the error. Returns whether there was none. */
static bool check(i6_error* error) {
  if (error == NULL) return true;
  puts(i6_error_message(error));
  i6_error_free(error);
  return false;
}

int main(void) {
  i6_isolate* js = i6_isolate_new(&(i6_options){.heap_limit = 16 << 20, .time_limit = 0.5});
  const i6_value end = i6_number(3);
  i6_value constructor = i6_undefined();
  i6_value function = i6_undefined();
  i6_value result = i6_undefined();
  int64_t integer = 0;
  const bool succeeded =
      check(i6_define_function(js, &(i6_function){.name = "say", .callback = say, .length = 1})) &&
      check(i6_make_class(js, &counter_class, &constructor)) &&
      check(i6_set_global(js, i6_c_text("Counter"), &constructor)) &&
      check(i6_eval(js, i6_c_text(source), i6_c_text("count.js"), NULL)) &&
      check(i6_get_global(js, i6_c_text("countTo"), &function)) &&
      check(i6_call(&function, NULL, &end, 1, &result)) && check(i6_to_int64(&result, &integer));
  printf("%" PRId64 "\n", integer);
  check(i6_eval(js, i6_c_text("for (;;);"), i6_c_text("spin.js"), NULL));

  i6_value_free(&constructor);
  i6_value_free(&function);
  i6_value_free(&result);
  i6_isolate_free(js);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
