// What `./dev bench embedding` measures, written once for every engine.
//
// An engine is a class Instance, which is an isolate with limits set, with these members:
//   Instance()                   static Image prepare(library, warm_up_script)
//   Instance(const Image&)       double eval(source)
//   void define_add()            std::string request(function_name, json)
//   Function find(name)          double call(const Function&, double, double)
//   size_t copy_out(value)       void copy_in(utf8)
//
// `find` gives any global's value. `copy_out` gets a string as UTF-8, frees that, and returns its size.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <list>
#include <sstream>
#include <string>
#include <vector>

namespace bench {

inline constexpr size_t heap_limit = size_t{256} << 20;
inline constexpr std::chrono::seconds time_limit(60);

[[noreturn]] inline void fail(const std::string& message) {
  std::cerr << message << "\n";
  std::exit(1);
}

inline void require(bool holds) {
  if (!holds) fail("wrong result");
}

inline std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// A field of /proc/self/status.
inline double kilobytes_of(const std::string& field) {
  const std::string status = read_file("/proc/self/status");
  return std::stod(status.substr(status.find(field + ":") + field.size() + 1));
}

inline void report(const std::string& name, double value, const std::string& output = "") {
  std::cout << R"(measurement {"name": ")" << name << R"(", "value": )" << value << R"(, "output": ")"
            << output << "\"}\n";
}

// The median of several batches, in nanoseconds for each run.
template <typename Function>
double time_each(int runs, Function&& function, int batches = 15) {
  std::vector<double> times;
  for (int batch = 0; batch < batches; ++batch) {
    const auto start = std::chrono::steady_clock::now();
    for (int run = 0; run < runs; ++run) function();
    times.push_back(
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / runs);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

template <typename Instance>
void measure_idle() {
  constexpr int count = 10000;
  const double resident = kilobytes_of("VmRSS");
  const double tables = kilobytes_of("VmPTE");
  std::list<Instance> alive(count);
  for (Instance& instance : alive) require(instance.eval("1+1") == 2);
  report("idle isolate, resident KB", (kilobytes_of("VmRSS") - resident) / count);
  report("the same with page tables, KB",
         (kilobytes_of("VmRSS") - resident + kilobytes_of("VmPTE") - tables) / count);
}

// The lines of `requests` are JSON. The library's `handle` answers them.
template <typename Instance>
void measure_requests(const std::string& name, const std::string& library, const std::string& warm_up,
                      const std::string& requests) {
  std::vector<std::string> lines;
  std::istringstream stream(requests);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  const auto image = Instance::prepare(library, warm_up);
  size_t next = 0;
  size_t checksum = 0;
  const double time = time_each(static_cast<int>(lines.size()), [&] {
    checksum += std::hash<std::string>()(Instance(image).request("handle", lines[next++ % lines.size()]));
  });
  report(name, time / 1e3, std::to_string(checksum));
}

template <typename Instance>
void measure_large_library(const std::string& source) {
  constexpr const char* first_call = "ts.getDefaultCompilerOptions().target";
  report("TypeScript from source, µs",
         time_each(1, [&] { Instance().eval(source + ";" + first_call); }, 3) / 1e3);
  const auto image = Instance::prepare(source, "");
  std::list<Instance> alive;
  report("TypeScript from a snapshot or bytecode, µs",
         time_each(1, [&] { require(alive.emplace_back(image).eval(first_call) > 0); }, 7) / 1e3);
}

template <typename Instance>
void measure_calls() {
  constexpr int count = 200000;
  Instance instance;
  instance.define_add();
  instance.eval(
      "function sum(n) { let s = 0; for (let i = 0; i < n; i++) s = add(s, 1); return s; }"
      "function plus(a, b) { return a + b; } 0");
  const auto sum = instance.find("sum");
  report("script calls host, ns",
         time_each(1, [&] { require(instance.call(sum, count, 0) == count); }) / count);
  const auto plus = instance.find("plus");
  double total = 0;
  report("host calls script, ns", time_each(count, [&] { total = instance.call(plus, total, 1); }, 15));
  require(total == count * 15);
}

// Strings of 65,536 code units, out of the engine and into it.
template <typename Instance>
void measure_strings() {
  constexpr int repeats = 4096;
  constexpr std::pair<const char*, const char*> samples[] = {
      {"ASCII", "sixteen letters "}, {"Latin-1", "un été à Orléans"}, {"UTF-16", "wörd — 日本語 text "}};
  for (const auto& [kind, sample] : samples) {
    std::string text;
    for (int count = 0; count < repeats; ++count) text += sample;
    Instance instance;
    require(instance.eval("var text = '" + text + "'; text.length") == 16 * repeats);
    const auto value = instance.find("text");
    const std::string name = std::string("64K of ") + kind;
    report(name + " out, µs",
           time_each(100, [&] { require(instance.copy_out(value) == text.size()); }) / 1e3);
    report(name + " in, µs", time_each(100, [&] { instance.copy_in(text); }) / 1e3);
  }
}

// The arguments are a measure's name and its files.
template <typename Instance>
int run(int argument_count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + argument_count);
  const std::string& measure = words.at(0);
  const auto file = [&](size_t index) { return read_file(words.at(index)); };
  const auto cycle = [] { require(Instance().eval("1+1") == 2); };
  if (measure == "create") {
    report("create, evaluate, destroy, µs", time_each(500, cycle) / 1e3);
  } else if (measure == "idle") {
    measure_idle<Instance>();
  } else if (measure == "request") {
    measure_requests<Instance>("request, µs", file(1), file(2), file(3));
    measure_requests<Instance>("the same, with no warm-up before the snapshot, µs", file(1), "", file(3));
  } else if (measure == "calls") {
    measure_calls<Instance>();
  } else if (measure == "strings") {
    measure_strings<Instance>();
  } else if (measure == "typescript") {
    measure_large_library<Instance>(file(1));
  } else if (measure == "leaks") {
    time_each(1000, cycle, 1);
    const double before = kilobytes_of("VmRSS");
    time_each(1000000, cycle, 1);
    report("growth in a million cycles, KB", kilobytes_of("VmRSS") - before);
  } else {
    fail("unknown measure " + measure);
  }
  return 0;
}

}  // namespace bench
