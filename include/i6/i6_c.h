/* Inline6's C API, for C programs and for the bindings of other languages. It mirrors <i6/i6.h>, whose
 * comments hold here too.
 *
 *   i6_isolate* js = i6_isolate_new(NULL);
 *   i6_value sum;
 *   i6_error* error = i6_eval(js, i6_c_text("1 + 2"), i6_c_text("sum.js"), &sum);
 *   if (error != NULL) fprintf(stderr, "%s\n", i6_error_message(error));
 *
 * A function that can fail returns an error, or NULL. It writes its result through its last parameter, which
 * may be NULL where that is an i6_value, and is undefined or empty after a failure.
 *
 * What a function returns or writes belongs to the caller, who frees it with the `_free` function of its
 * type. What it is passed stays the caller's. Freeing NULL does nothing. All text is UTF-8. */
#ifndef I6_C_H
#define I6_C_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct i6_isolate i6_isolate;
typedef struct i6_error i6_error;
typedef struct i6_script i6_script;
typedef struct i6_promise i6_promise;
typedef struct i6_snapshot i6_snapshot;

/* A handle. All zeros is undefined. Undefined, null, booleans and numbers need no freeing. */
typedef struct i6_value {
  uint64_t opaque[3];
} i6_value;

/* Text that the API writes ends in a zero byte too. */
typedef struct i6_text {
  const char* data;
  size_t size;
} i6_text;

static inline i6_text i6_c_text(const char* terminated) {
  const i6_text text = {terminated, strlen(terminated)};
  return text;
}
/* A copy that i6_text_free can free, as a module loader must return. */
i6_text i6_text_copy(i6_text text);
void i6_text_free(i6_text* text);

const char* i6_version(void);

/* Errors. */

typedef enum i6_error_kind {
  I6_EXCEPTION,
  I6_TERMINATED,
  I6_HEAP_LIMIT,
  I6_TIME_LIMIT,
  I6_STALLED,
  I6_BAD_SNAPSHOT,
  I6_MISUSE
} i6_error_kind;
typedef enum i6_error_type { I6_ERROR, I6_TYPE_ERROR, I6_RANGE_ERROR, I6_SYNTAX_ERROR } i6_error_type;

/* For a callback to return. */
i6_error* i6_error_new(i6_error_type type, i6_text message);
i6_error* i6_error_from_value(const i6_value* thrown);
void i6_error_free(i6_error* error);

i6_error_kind i6_error_kind_of(const i6_error* error);
/* These strings last as long as the error. */
const char* i6_error_message(const i6_error* error);
const char* i6_error_stack(i6_error* error);
/* NULL and zeros if it has no position. */
const char* i6_error_source_name(const i6_error* error);
uint32_t i6_error_line(const i6_error* error);
uint32_t i6_error_column(const i6_error* error);
i6_value i6_error_value(const i6_error* error);

/* Isolates. */

/* Zero means the default for each. */
typedef struct i6_options {
  size_t heap_limit;
  double time_limit; /* In seconds. */
  size_t stack_size;
  bool allows_background_work;
  bool cannot_block;
  const char* const* flags; /* Such as "jitless" or "random_seed=7". The list ends with NULL. */
  const i6_snapshot* snapshot;
} i6_options;

/* `options` may be NULL. If they are wrong, or starting fails, i6_isolate_status says why. */
i6_isolate* i6_isolate_new(const i6_options* options);
void i6_isolate_free(i6_isolate* js);
i6_error* i6_isolate_status(i6_isolate* js);

void i6_terminate(i6_isolate* js);
/* In seconds, the deadline's from now. INFINITY means none. */
i6_error* i6_set_time_limit(i6_isolate* js, double seconds);
i6_error* i6_set_deadline(i6_isolate* js, double seconds);
void i6_set_stack(i6_isolate* js, const void* lowest_address, size_t size);
bool i6_runs_native_code(i6_isolate* js);

typedef struct i6_heap_statistics {
  size_t used_bytes;
  size_t committed_bytes;
  size_t external_bytes;
  size_t limit;
  uint64_t minor_collections;
  uint64_t major_collections;
} i6_heap_statistics;

i6_heap_statistics i6_get_heap_statistics(i6_isolate* js);
void i6_collect_garbage(i6_isolate* js);
void i6_release_memory(i6_isolate* js);
bool i6_collect_while_idle(i6_isolate* js, double seconds);
void i6_report_memory(i6_isolate* js, int64_t change_in_bytes);

/* Snapshots. */

i6_error* i6_take_snapshot(i6_isolate* js, i6_text label, i6_snapshot** snapshot);
i6_error* i6_snapshot_load(const char* path, i6_snapshot** snapshot);
i6_error* i6_snapshot_save(const i6_snapshot* snapshot, const char* path);
/* It lasts as long as the snapshot, and has no zero byte at its end. */
i6_text i6_snapshot_label(const i6_snapshot* snapshot);
void i6_snapshot_free(i6_snapshot* snapshot);

/* Scripts and modules. */

i6_error* i6_eval(i6_isolate* js, i6_text source, i6_text name, i6_value* result);
i6_error* i6_compile(i6_isolate* js, i6_text source, i6_text name, i6_script** script);
i6_error* i6_script_run(const i6_script* script, i6_value* result);
void i6_script_free(i6_script* script);

/* Releases the `data` of a callback, once that cannot be called again. It may be NULL. */
typedef void (*i6_finalizer)(void* data);

typedef struct i6_module_loader {
  /* The first may be NULL. Each writes a result of i6_text_copy. */
  i6_error* (*resolve)(void* data, i6_text specifier, i6_text importer, i6_text* name);
  i6_error* (*read)(void* data, i6_text name, i6_text* source);
  i6_error* (*initialize_meta)(void* data, i6_text name, const i6_value* meta); /* May be NULL. */
  void* data;
  i6_finalizer finalize;
} i6_module_loader;

void i6_set_module_loader(i6_isolate* js, const i6_module_loader* loader);
i6_error* i6_eval_module(i6_isolate* js, i6_text source, i6_text name, i6_value* promise);
i6_error* i6_import_module(i6_isolate* js, i6_text specifier, i6_value* exports);

/* As in <i6/code_cache.h>. A key ends in a zero byte. An entry is bytes, not UTF-8. */
typedef struct i6_code_cache {
  /* The bytes stay the host's. A size of zero means that there is no entry. */
  i6_text (*find)(void* data, const char* key);
  void (*store)(void* data, const char* key, i6_text entry);
  size_t threshold;
  void* data;
  i6_finalizer finalize;
} i6_code_cache;

i6_error* i6_set_code_cache(i6_isolate* js, const i6_code_cache* cache);
i6_error* i6_save_code_cache(i6_isolate* js);

/* As in <i6/packages.h> and <i6/web.h>. */
i6_error* i6_enable_packages(i6_isolate* js);
i6_error* i6_define_web_globals(i6_isolate* js);
i6_error* i6_run_event_loop(i6_isolate* js);

/* Jobs and promises. */

i6_error* i6_run_jobs(i6_isolate* js);
i6_error* i6_await(i6_isolate* js, const i6_value* promise, i6_value* result);
i6_error* i6_queue_job(i6_isolate* js, const i6_value* function);
/* The reason of the next rejection that nothing has handled, or NULL. */
i6_error* i6_take_unhandled_rejection(i6_isolate* js);

i6_error* i6_make_promise(i6_isolate* js, i6_promise** promise);
i6_value i6_promise_value(const i6_promise* promise);
i6_error* i6_promise_resolve(const i6_promise* promise, const i6_value* value);
i6_error* i6_promise_reject(const i6_promise* promise, const i6_error* reason);
void i6_promise_free(i6_promise* promise);

/* Values. */

typedef enum i6_kind {
  I6_UNDEFINED,
  I6_NULL,
  I6_BOOLEAN,
  I6_NUMBER,
  I6_BIGINT,
  I6_STRING,
  I6_SYMBOL,
  I6_OBJECT,
  I6_FUNCTION
} i6_kind;

i6_value i6_value_copy(const i6_value* value);
/* Leaves it undefined. */
void i6_value_free(i6_value* value);

i6_value i6_undefined(void);
i6_value i6_null(void);
i6_value i6_boolean(bool truth);
i6_value i6_number(double number);
/* A number if that is exact, and otherwise a BigInt. */
i6_error* i6_make_int64(i6_isolate* js, int64_t integer, i6_value* result);
i6_error* i6_make_uint64(i6_isolate* js, uint64_t integer, i6_value* result);
i6_error* i6_make_bigint(i6_isolate* js, int64_t integer, i6_value* result);
i6_error* i6_make_string(i6_isolate* js, i6_text text, i6_value* result);
i6_error* i6_make_object(i6_isolate* js, i6_value* result);
i6_error* i6_make_array(i6_isolate* js, const i6_value* elements, size_t count, i6_value* result);
/* `pairs` has a key and a value for each of `count` entries. */
i6_error* i6_make_map(i6_isolate* js, const i6_value* pairs, size_t count, i6_value* result);
i6_error* i6_parse_json(i6_isolate* js, i6_text text, i6_value* result);
/* An ArrayBuffer on these very bytes. `finalize` gets them once no script can reach them, which is so
 * after i6_detach at the latest. A transfer makes a copy. */
i6_error* i6_make_buffer(i6_isolate* js, void* bytes, size_t size, i6_finalizer finalize, i6_value* result);

i6_kind i6_kind_of(const i6_value* value);
bool i6_is_array(const i6_value* value);
bool i6_is_promise(const i6_value* value);
bool i6_is_pending(const i6_value* value);
bool i6_is_same(const i6_value* first, const i6_value* second);

bool i6_to_boolean(const i6_value* value);
i6_error* i6_to_number(const i6_value* value, double* number);
i6_error* i6_to_int64(const i6_value* value, int64_t* integer);
i6_error* i6_to_uint64(const i6_value* value, uint64_t* integer);
i6_error* i6_to_string(const i6_value* value, i6_text* text);
i6_error* i6_to_json(const i6_value* value, i6_text* text);
i6_text i6_inspect(const i6_value* value);
/* Runs `body` as one conversion, and returns its error or that of a limit. Use it to copy a whole structure:
 * every text that is written during it, and what i6_charge is told, counts toward the heap limit until it
 * ends. All of it is under one time limit. */
i6_error* i6_convert(i6_isolate* js, i6_error* (*body)(void* data), void* data);
i6_error* i6_charge(i6_isolate* js, size_t bytes);
/* The bytes of a buffer or a view, which stay valid until script runs. */
i6_error* i6_get_bytes(const i6_value* value, uint8_t** bytes, size_t* size);
i6_error* i6_detach(const i6_value* buffer);

/* Strings with fewer copies, or in other encodings: see <i6/text.h>. Each `string` must be one. */

typedef struct i6_code_units {
  const void* data; /* uint8_t if `is_latin1`, and otherwise uint16_t. */
  size_t length;
  bool is_latin1;
} i6_code_units;

typedef struct i6_utf8_progress {
  size_t read;
  size_t written;
} i6_utf8_progress;

/* The units are not the caller's to free. They stay valid only until the isolate is next used. */
i6_error* i6_borrow_code_units(const i6_value* string, i6_code_units* units);
i6_error* i6_make_latin1_string(i6_isolate* js, const uint8_t* units, size_t length, i6_value* result);
i6_error* i6_make_utf16_string(i6_isolate* js, const uint16_t* units, size_t length, i6_value* result);
i6_error* i6_utf8_size(const i6_value* string, size_t* size);
i6_error* i6_write_utf8(const i6_value* string, char* output, size_t capacity, i6_utf8_progress* progress);

/* Properties and calls. A key is any value: a string, a symbol, an index. */

i6_value i6_global(i6_isolate* js);
i6_error* i6_get_global(i6_isolate* js, i6_text name, i6_value* result);
i6_error* i6_set_global(i6_isolate* js, i6_text name, const i6_value* value);
i6_error* i6_get(const i6_value* object, i6_text name, i6_value* result);
i6_error* i6_set(const i6_value* object, i6_text name, const i6_value* value);
i6_error* i6_get_key(const i6_value* object, const i6_value* key, i6_value* result);
i6_error* i6_set_key(const i6_value* object, const i6_value* key, const i6_value* value);
i6_error* i6_has_key(const i6_value* object, const i6_value* key, bool* result);
i6_error* i6_remove_key(const i6_value* object, const i6_value* key);

/* An error from the callback ends the loop, and is returned. The second is one conversion, as if in
 * i6_convert. */
i6_error* i6_for_each(const i6_value* iterable, i6_error* (*visit)(void* data, const i6_value* element),
                      void* data);
i6_error* i6_for_each_entry(const i6_value* object,
                            i6_error* (*visit)(void* data, const i6_value* key, const i6_value* value),
                            void* data);

/* `receiver` may be NULL. */
i6_error* i6_call(const i6_value* function, const i6_value* receiver, const i6_value* arguments, size_t count,
                  i6_value* result);
i6_error* i6_construct(const i6_value* constructor, const i6_value* arguments, size_t count,
                       i6_value* result);

/* Host functions and classes. */

/* Nothing in it belongs to the callback. */
typedef struct i6_call_info {
  i6_isolate* js;
  void* data;
  void* object; /* In a method or accessor of a class: the receiver's. */
  const i6_value* receiver;
  const i6_value* arguments; /* Followed by undefined, up to the function's `length`. */
  size_t count;
} i6_call_info;

/* `result` starts as undefined. The isolate frees it, or the error that is returned. */
typedef i6_error* (*i6_callback)(const i6_call_info* call, i6_value* result);

typedef struct i6_function {
  const char* name;
  i6_callback callback;
  uint16_t length;
  void* data;
  i6_finalizer finalize;
} i6_function;

i6_error* i6_make_function(i6_isolate* js, const i6_function* function, i6_value* result);
/* Makes it a global variable too. */
i6_error* i6_define_function(i6_isolate* js, const i6_function* function);

typedef enum i6_member_kind { I6_METHOD, I6_STATIC_METHOD, I6_PROPERTY } i6_member_kind;

typedef struct i6_member {
  const char* name;
  i6_member_kind kind;
  i6_callback callback; /* Or a property's getter. */
  i6_callback setter;   /* May be NULL. */
  uint16_t length;
} i6_member;

/* Its address stands for the class, so it must outlive the isolate. */
typedef struct i6_class {
  const char* name;
  /* Writes the new object. NULL if only the host makes instances. */
  i6_error* (*construct)(const i6_call_info* call, void** object);
  uint16_t length;
  i6_finalizer finalize; /* Gets each object. */
  const i6_member* members;
  size_t member_count;
  void* data;
} i6_class;

i6_error* i6_make_class(i6_isolate* js, const i6_class* definition, i6_value* constructor);
/* Takes over the object, even if it fails. */
i6_error* i6_make_instance(i6_isolate* js, const i6_class* definition, void* object, i6_value* result);
i6_error* i6_get_instance(const i6_value* value, const i6_class* definition, void** object);

/* Profiles. inspect.h describes these. Free each text with i6_text_free. */

typedef enum i6_report_format { I6_REPORT_TEXT, I6_REPORT_JSON, I6_REPORT_HTML } i6_report_format;

i6_error* i6_start_profiling(i6_isolate* js);
i6_error* i6_stop_profiling(i6_isolate* js);
i6_error* i6_discard_profile(i6_isolate* js);
/* It follows only the source maps in `data:` URLs. */
i6_error* i6_explain(i6_isolate* js, i6_report_format format, i6_text* report);
i6_error* i6_cpu_profile(i6_isolate* js, i6_text* profile);
i6_error* i6_heap_snapshot(i6_isolate* js, i6_text* snapshot);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif
