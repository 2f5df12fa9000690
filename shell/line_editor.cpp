#include "line_editor.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <histedit.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>

#include "io.h"
#include "written_files.h"

namespace i6::shell {
namespace {

constexpr int history_size = 1000;
constexpr size_t usual_columns = 80;

#define I6_LIBEDIT_FUNCTIONS(X) \
  X(el_end)                     \
  X(el_get)                     \
  X(el_gets)                    \
  X(el_init)                    \
  X(el_insertstr)               \
  X(el_line)                    \
  X(el_set)                     \
  X(el_source)                  \
  X(history)                    \
  X(history_end)                \
  X(history_init)

struct Library {
#define I6_DECLARE(name) decltype(&::name) name = nullptr;
  I6_LIBEDIT_FUNCTIONS(I6_DECLARE)
#undef I6_DECLARE
} libedit;

bool load_library() {
  // Debian numbers the library 2, and its authors 0.
  void* handle = dlopen("libedit.so.2", RTLD_LAZY);
  if (handle == nullptr) handle = dlopen("libedit.so.0", RTLD_LAZY);
  if (handle == nullptr) return false;
#define I6_LOAD(name) libedit.name = reinterpret_cast<decltype(&::name)>(dlsym(handle, #name));
  I6_LIBEDIT_FUNCTIONS(I6_LOAD)
#undef I6_LOAD
  return true;
}

// libedit drops the characters that the locale lacks, and source text is always UTF-8.
void use_utf8_locale() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

// Empty if no history is to be kept.
std::string find_history_file() {
  if (const char* chosen = std::getenv("I6_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : fmt::format("{}/.i6_history", home);
}

std::string in_columns(const std::vector<std::string>& names) {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  const size_t width = std::ranges::max(names, {}, &std::string::size).size() + 2;
  const size_t columns = std::max<size_t>((window.ws_col > 0 ? window.ws_col : usual_columns) / width, 1);
  std::string text;
  for (size_t index = 0; index < names.size(); ++index)
    text += fmt::format("{}{:<{}}", index % columns == 0 ? "\n" : "", names[index], width);
  return text + "\n";
}

// Of sorted names. It ends between two characters.
std::string common_start(const std::vector<std::string>& names) {
  const std::string& first = names.front();
  auto end = std::ranges::mismatch(first, names.back()).in1;
  while (end != first.end() && is_continuation_byte(*end)) --end;
  return {first.begin(), end};
}

}  // namespace

LineEditor::LineEditor(Completer completer)
    : completer_(std::move(completer)), history_path_(find_history_file()) {
  if (isatty(STDOUT_FILENO) == 0 || !load_library()) return;
  use_utf8_locale();
  // It needs streams that have descriptors, which those of standard_streams.h do not.
  static std::FILE* const output = fdopen(STDOUT_FILENO, "w");
  static std::FILE* const errors = fdopen(STDERR_FILENO, "w");
  if (output == nullptr || errors == nullptr) return;
  editor_ = libedit.el_init("i6", stdin, output, errors);
  if (editor_ == nullptr) return;

  if (const Result<void> check = check_is_replaceable(history_path_, FileKind::History); !check)
    stop_keeping_history(plain_message(check.error()));

  HistEvent event;
  history_ = libedit.history_init();
  libedit.history(history_, &event, H_SETSIZE, history_size);
  libedit.history(history_, &event, H_SETUNIQUE, 1);
  libedit.history(history_, &event, H_LOAD, history_path_.c_str());

  libedit.el_set(editor_, EL_CLIENTDATA, this);
  libedit.el_set(editor_, EL_EDITOR, "emacs");
  libedit.el_set(editor_, EL_SIGNAL, 1);
  libedit.el_set(editor_, EL_HIST, libedit.history, history_);
  libedit.el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.c_str(); });
  libedit.el_set(
      editor_, EL_ADDFN, "complete", "Complete a name",
      +[](EditLine* editor, int) { return of(editor).complete(); });
  constexpr std::pair<const char*, const char*> bindings[] = {{"^I", "complete"},
                                                              {"^R", "em-inc-search-prev"},
                                                              {"^W", "ed-delete-prev-word"},
                                                              {"\\e[3~", "ed-delete-next-char"}};
  for (const auto& [key, action] : bindings) libedit.el_set(editor_, EL_BIND, key, action, nullptr);
  libedit.el_source(editor_, nullptr);  // The user's ~/.editrc.
}

LineEditor::~LineEditor() {
  if (editor_ == nullptr) return;
  libedit.el_end(editor_);
  libedit.history_end(history_);
}

LineEditor& LineEditor::of(EditLine* editor) {
  void* self = nullptr;
  libedit.el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

std::optional<std::string> LineEditor::read(std::string prompt) {
  prompt_ = std::move(prompt);
  if (editor_ == nullptr) {
    write_to_stream(Stream::Output, prompt_);
    return read_line();
  }
  // By itself libedit shows the prompt first, and a Ctrl-D that follows at once is lost.
  libedit.el_set(editor_, EL_PREP_TERM, 1);
  int length = 0;
  const char* text = libedit.el_gets(editor_, &length);
  if (text == nullptr) return std::nullopt;
  std::string line = text;
  if (line.ends_with('\n')) line.pop_back();
  if (!line.empty()) remember(line);
  return line;
}

// It is saved at once, since `quit()` or a signal may end the shell at any time.
void LineEditor::remember(const std::string& line) {
  HistEvent event;
  libedit.history(history_, &event, H_ENTER, line.c_str());
  if (!history_path_.empty() && libedit.history(history_, &event, H_SAVE, history_path_.c_str()) < 0)
    stop_keeping_history(fmt::format("Cannot write {}: {}", history_path_, std::strerror(errno)));
}

void LineEditor::stop_keeping_history(std::string_view reason) {
  complain(fmt::format("The history is not kept. {}", reason));
  history_path_.clear();
}

unsigned char LineEditor::complete() {
  const LineInfo* line = libedit.el_line(editor_);
  const std::string before(line->buffer, line->cursor);
  // Here a tab is indentation, as in pasted code.
  if (before.find_first_not_of(' ') == std::string::npos) {
    libedit.el_insertstr(editor_, "  ");
    return CC_REFRESH;
  }
  const Completions completions = completer_(before);
  if (completions.names.empty()) return CC_REFRESH_BEEP;
  const std::string addition = common_start(completions.names).substr(completions.start.size());
  if (!addition.empty()) libedit.el_insertstr(editor_, addition.c_str());
  if (!addition.empty() || completions.names.size() == 1) return CC_REFRESH;
  write_to_stream(Stream::Output, in_columns(completions.names));
  return CC_REDISPLAY;
}

}  // namespace i6::shell
