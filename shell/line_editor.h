// Line editing, history and completion on a terminal, through libedit. The library is loaded only when a REPL
// starts, since linking it would slow every other start.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct editline;
struct history;

namespace i6::shell {

struct Completions {
  std::string start;               // Of a name, just before the cursor.
  std::vector<std::string> names;  // Those that start so, sorted.
};

class LineEditor {
 public:
  using Completer = std::function<Completions(std::string_view before_cursor)>;

  explicit LineEditor(Completer completer);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Nothing at the end of the input, or if a signal came. Without libedit, the terminal does the editing.
  std::optional<std::string> read(std::string prompt);

 private:
  static LineEditor& of(editline* editor);
  unsigned char complete();
  void remember(const std::string& line);
  void stop_keeping_history(std::string_view reason);

  Completer completer_;
  editline* editor_ = nullptr;
  struct history* history_ = nullptr;
  std::string history_path_;
  std::string prompt_;
};

}  // namespace i6::shell
