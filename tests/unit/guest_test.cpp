// The engine as a guest in its host's process: time limits, threads, stacks, forks and signals.
#include <gtest/gtest.h>
#include <i6/i6.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "base/system/sanitizers.h"
#include "helpers.h"

namespace i6 {
namespace {

using namespace std::chrono_literals;

constexpr const char* hot_loop =
    "(() => { let sum = 0; for (let i = 0; i < 3e5; i++) sum += i & 1; return sum; })()";
constexpr const char* overflow =
    "try { (function f() { [0].map(f); })(); } catch (e) { e instanceof RangeError }";

auto thread_count() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

// Returns whether `body` returned true in a child process.
bool holds_in_child(const std::function<bool()>& body) {
  const pid_t child = fork();
  if (child == 0) _exit(body() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST(TimeLimit, EndsEachEntryAndCannotBeCaught) {
  Isolate js({.time_limit = 20ms});
  for (const char* source : {"try { for (;;); } finally { caught = 1; }", "/(a*)*b/.test('a'.repeat(60))"})
    EXPECT_EQ(js.eval(source).error().kind(), Error::Kind::TimeLimit);
  js.set_time_limit(1h);
  js.eval("(function again() { Promise.resolve().then(again); })()");
  js.set_time_limit(20ms);
  EXPECT_EQ(js.run_jobs().error().kind(), Error::Kind::TimeLimit);
  js.set_time_limit(1h);
  EXPECT_TRUE(js.run_jobs());
  EXPECT_EQ(*js.eval<std::string>("typeof caught"), "undefined");
}

TEST(TimeLimit, AnEntryThatOverranUnnoticedDoesNotEndTheNext) {
  Isolate js;
  const Value sleep = *js.make([] { std::this_thread::sleep_for(30ms); });
  js.set_time_limit(1ms);
  sleep.call();
  js.set_time_limit(1h);
  EXPECT_TRUE(js.eval(hot_loop));
}

TEST(TimeLimit, DeadlineSpansEntries) {
  Isolate js({.deadline = TimePoint::clock::now() + 20ms});
  Result<Value> result = Value();
  while (result) result = js.eval("1");
  EXPECT_EQ(result.error().kind(), Error::Kind::TimeLimit);
  EXPECT_FALSE(js.eval("1"));
  js.set_deadline(TimePoint::max());
  EXPECT_TRUE(js.eval("1"));
}

TEST(Guest, IsTerminatedFromAThreadOrASignalHandler) {
  Options options;
#ifdef I6_THREAD_SANITIZER
  options.flags.set("jitless");  // It holds a signal back until code that it has instrumented runs.
#endif
  static Isolate js(options);
  std::thread stopper([] { js.terminate(); });
  EXPECT_EQ(js.eval("for (;;);").error().kind(), Error::Kind::Terminated);
  stopper.join();
  std::signal(SIGALRM, [](int) { js.terminate(); });
  const itimerval soon{.it_value = {.tv_usec = 20'000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  EXPECT_EQ(js.eval("for (;;);").error().kind(), Error::Kind::Terminated);
  std::signal(SIGALRM, SIG_DFL);
}

TEST(Guest, StartsNoThreadUnlessAsked) {
  EXPECT_TRUE(holds_in_child([] {
    const auto before = thread_count();
    const bool is_quiet = Isolate().eval(hot_loop) && thread_count() == before;
    return is_quiet && Isolate({.time_limit = 1h}).eval("1") && thread_count() > before;
  }));
}

TEST(Guest, InstallsNoSignalHandlerAndReachesNothing) {
  const auto handlers = [] {
    std::vector<void (*)(int)> found;
    for (int number = 1; number < 32; ++number) {
      struct sigaction action{};
      sigaction(number, nullptr, &action);
      found.push_back(action.sa_handler);
    }
    return found;
  };
  const auto before = handlers();
  Isolate js({.time_limit = 1h, .allows_background_work = true});
  js.eval(hot_loop);
  EXPECT_EQ(handlers(), before);
  EXPECT_TRUE(*js.eval<bool>("['require', 'process', 'read', 'fetch'].every((name) => !(name in this))"));
  EXPECT_FALSE(js.await(js.eval("import('/dev/null')")));
}

TEST(Guest, WorksAfterFork) {
  Isolate js({.time_limit = 1h, .allows_background_work = true});
  js.eval(hot_loop);
  EXPECT_TRUE(holds_in_child([&] {
    return *js.eval<int>(hot_loop) == 150000 && js.set_time_limit(10ms) &&
           js.eval("for (;;);").error().kind() == Error::Kind::TimeLimit;
  }));
}

TEST(Guest, RunsOnASmallThreadStack) {
  run_with_stack(128 << 10, [] {
    Isolate js;
    EXPECT_TRUE(*js.eval<bool>(overflow));
    EXPECT_EQ(*js.eval<int>(hot_loop), 150000);
  });
}

TEST(Guest, RunsOnAFiberOnceItsStackIsStated) {
  static std::byte stack[256 << 10];
  static Isolate js;
  ucontext_t caller;
  ucontext_t fiber;
  getcontext(&fiber);
  fiber.uc_stack = {.ss_sp = stack, .ss_size = sizeof(stack)};
  fiber.uc_link = &caller;
  makecontext(
      &fiber,
      [] {
        EXPECT_EQ(js.eval("1").error().kind(), Error::Kind::Misuse);
        js.set_stack(stack);
        EXPECT_TRUE(*js.eval<bool>(overflow));
        js.eval("var list = []; for (let i = 0; i < 1e5; i++) list.push({ i });");
      },
      0);
  swapcontext(&caller, &fiber);
  EXPECT_EQ(*js.eval<int>("list.at(-1).i"), 99999);
}

TEST(Guest, InterpretsWhereExecutableMemoryIsDenied) {
  EXPECT_TRUE(holds_in_child([] {
    sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const sock_fprog filter{std::size(rules), rules};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    Isolate js;
    return *js.eval<int>(hot_loop) == 150000 && !js.runs_native_code();
  }));
}

TEST(Guest, MayBeDestroyedByItsOwnHostFunction) {
  auto js = std::make_unique<Isolate>();
  js->set("end", [&js] { js.reset(); });
  const Value function = *js->eval("() => { try { end(); } finally { end(); } }");
  EXPECT_EQ(function.call().error().kind(), Error::Kind::Terminated);
  EXPECT_EQ(function.call().error().kind(), Error::Kind::Misuse);
}

TEST(Guest, LeavesNothingForTheNextIsolate) {
  for (int round = 0; round < 4; ++round) {
    Isolate js;
    EXPECT_EQ(*js.eval<std::string>("[typeof kept, [].extra, new Array(3000).join('')]"), "undefined,,");
    EXPECT_TRUE(
        js.eval("var kept = Array.from({ length: 2e4 }, (_, i) => ({ ['k' + i % 9]: i }).k1); "
                "Array.prototype.extra = 1"));
    if (round == 2) js.collect_garbage();
  }
}

}  // namespace
}  // namespace i6
