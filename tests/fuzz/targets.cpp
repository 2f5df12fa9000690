#include "targets.h"

#include <i6/i6.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>

namespace i6::fuzz {
namespace {

void require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "Wrong answer: %s\n", fault.c_str());
  std::abort();
}

Options limited(const char* flag) {
  Options options{.heap_limit = 32 << 20,
                  .time_limit = std::chrono::milliseconds(100),
                  .stack_size = 512 << 10,
                  .can_block = false};
  *options.flags.set(flag);
  return options;
}

// Calls the function whose source is `checker`, which throws at a wrong answer. Returns its result, or
// nothing if it met a limit.
std::optional<std::string> check(const char* checker, std::string_view input, const char* flag = "jitless") {
  Isolate js(limited(flag));
  const Result<std::string> result = [&]() -> Result<std::string> {
    I6_TRY(js.eval("function same(a, b) { if (!Object.is(a, b)) throw new Error(`${a} is not ${b}`); }"));
    return I6_TRY(js.eval(checker)).call<std::string>(input);
  }();
  if (result) return *result;
  const Error& error = result.error();
  require(error.kind() != Error::Kind::Exception || error.message().starts_with("RangeError"), error.stack());
  return std::nullopt;
}

// The body of a function is first only checked, and parsed again at its first call. Both passes must accept
// what is valid as a script.
void run_source(std::string_view input) {
  Isolate js(limited("no_opt"));
  js.eval_module(input, "input");
  const Result<Script> script = js.compile(input);
  if (!script) return;
  if (input.find("#!") == std::string_view::npos) {
    const Result<Value> lazy =
        js.eval("function lazy() { if (!new.target) return;\n" + std::string(input) + "\n} lazy()");
    if (!lazy) require(!lazy.error().message().starts_with("SyntaxError"), lazy.error().message());
  }
  script->run();
  js.run_jobs();
}

// The input is a pattern, flags and a subject, with tabs between. `%uD83D` in the subject is that code unit.
constexpr const char* regexp_checker = R"js((input) => {
  const [pattern, flags = '', escaped = ''] = input.split('\t');
  let regexp;
  try {
    regexp = new RegExp(pattern, flags);
  } catch (error) {
    if (error instanceof SyntaxError) return 'invalid';
    throw error;
  }
  const describe = (regexp, subject) => {
    const match = regexp.exec(subject);
    return JSON.stringify([match, match?.index, match?.groups, match?.indices, subject.replace(regexp, '[$1]')]);
  };
  const subject = unescape(escaped);
  let result;
  try {
    result = describe(regexp, subject);
  } catch (error) {
    if (/too large|stack overflow/i.test(error.message)) throw new RangeError(error.message);
    throw error;
  }
  // A literal goes through the scanner, and a slice of a UTF-16 string gets another program.
  same(describe(eval(String(regexp)), `\u0100${subject}`.slice(1)), result);
  return result;
})js";

void run_regexp(std::string_view input) {
  const std::optional<std::string> interpreted = check(regexp_checker, input);
  if (!interpreted || *interpreted == "invalid") return;
  const std::string native = check(regexp_checker, input, "always_baseline").value_or(*interpreted);
  require(native == *interpreted, "machine code gives " + native + ", and the matcher " + *interpreted);
}

constexpr const char* json_checker = R"js((input) => {
  const outcome = (parse) => {
    try {
      return JSON.stringify(parse());
    } catch (error) {
      if (error instanceof SyntaxError) return String(error);
      throw error;
    }
  };
  const text = outcome(() => JSON.parse(input));
  same(outcome(() => JSON.parse(input, (key, value, { source }) => (source ? JSON.parse(source) : value))), text);
  if (text.startsWith('SyntaxError')) return text;
  same(JSON.stringify(JSON.parse(text)), text);
  same(JSON.stringify(JSON.parse(`\u0100${input}`.slice(1))), text);
  if (!text.includes('__proto__')) same(JSON.stringify(eval(`(${input})`)), text);
  return text;
})js";

void run_json(std::string_view input) { check(json_checker, input); }

constexpr const char* date_checker = R"js((input) => {
  const time = Date.parse(input);
  const date = new Date(input);
  same(date.getTime(), time);
  if (Number.isNaN(time)) return 'invalid';
  same(Date.parse(date.toISOString()), time);
  // The loose format reads earlier years as short for recent ones.
  if (date.getUTCFullYear() >= 100) same(Date.parse(date.toUTCString()), time - date.getUTCMilliseconds());
  return date.toString();
})js";

void run_date(std::string_view input) { check(date_checker, input); }

// A RangeError from the checker itself would pass for a limit, so it expects those where they may come.
constexpr const char* temporal_checker = R"js((input) => {
  const attempt = (compute) => {
    try {
      return compute();
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  };
  const classes = ['Duration', 'Instant', 'PlainDate', 'PlainDateTime', 'PlainMonthDay', 'PlainTime',
                   'PlainYearMonth', 'ZonedDateTime'];
  for (const Class of classes.map((name) => Temporal[name])) {
    const value = attempt(() => Class.from(input));
    same(attempt(() => Class.from(`\u0100${input}`.slice(1)))?.toString(), value?.toString());
    if (value === undefined) continue;
    // An offset is written without its seconds, and on the first day that can lead out of the range.
    if (Class === Temporal.ZonedDateTime && value.withCalendar('iso8601').year === -271821) continue;
    same(attempt(() => Class.from(value.toString()))?.toString(), value.toString());
  }
  const date = attempt(() => Temporal.PlainDate.from(input));
  if (date !== undefined) {
    const { year, monthCode, day, calendarId: calendar } = date;
    same(attempt(() => Temporal.PlainDate.from({ year, monthCode, day, calendar }).equals(date)), true);
  }
  const start = new Temporal.ZonedDateTime(0n, 'UTC');
  attempt(() => start.withTimeZone(input));
  attempt(() => start.withCalendar(input));
  attempt(() => start.with({ monthCode: input }));
  attempt(() => start.with({ offset: input }));
  attempt(() => start.add(input));
  attempt(() => Temporal.Duration.from('P1M').total({ unit: 'day', relativeTo: input }));
  return 'checked';
})js";

void run_temporal(std::string_view input) { check(temporal_checker, input); }

// A file that no directory lists.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) { std::ofstream(path(), std::ios::binary) << bytes; }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_ = memfd_create("snapshot", MFD_CLOEXEC);
};

std::string valid_snapshot() {
  std::string path = P_tmpdir "/i6-snapshot-XXXXXX";
  close(mkstemp(path.data()));
  Isolate js;
  *js.eval("var kept = Uint8Array.of(7)");
  *js.take_snapshot("label")->save(path);
  std::ifstream file(path, std::ios::binary);
  unlink(path.c_str());
  return {std::istreambuf_iterator<char>(file), {}};
}

// Random bytes would never get past the first check, so the input is a list of changes to a valid snapshot,
// with spaces between. The first byte of each picks a word of the header, from '0', or after those a word of
// the list of extents. The rest overwrite it. Any such change must be refused.
void run_snapshot(std::string_view input) {
  constexpr size_t word_size = 8;
  constexpr size_t header_words = 9;
  constexpr size_t listed_words = 8;
  constexpr size_t file_size_word = 4;
  constexpr size_t extent_list_word = 5;
  static const std::string original = valid_snapshot();
  const auto word_of = [](const std::string& bytes, size_t index) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[index * word_size], word_size);
    return word;
  };

  std::string bytes = original;
  std::istringstream changes{std::string(input)};
  for (std::string change; changes >> change;) {
    const size_t index = static_cast<uint8_t>(change[0] - '0') % (header_words + listed_words);
    const size_t position = index < header_words
                                ? index * word_size
                                : word_of(original, extent_list_word) + ((index - header_words) * word_size);
    change.copy(&bytes[position], word_size, 1);
  }
  bytes.resize(std::min(bytes.size(), word_of(bytes, file_size_word)));

  const Result<Snapshot> snapshot = Snapshot::load(MemoryFile(bytes).path());
  require(static_cast<bool>(snapshot) == (bytes == original), "only the unchanged snapshot may load");
  if (snapshot) require(*Isolate(*snapshot).eval<int>("kept[0]") == 7, "the snapshot lost its data");
}

constexpr Target all_targets[] = {
    {"source", run_source}, {"regexp", run_regexp},     {"json", run_json},
    {"date", run_date},     {"temporal", run_temporal}, {"snapshot", run_snapshot},
};

}  // namespace

std::span<const Target> targets() { return all_targets; }

}  // namespace i6::fuzz
