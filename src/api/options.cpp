#include <fmt/core.h>

#include <charconv>

#include "api/engine.h"
#include "optimizer/pipeline.h"

namespace i6 {
namespace {

constexpr std::string_view placeholder_for(bool /*unused*/) { return ""; }
constexpr std::string_view placeholder_for(uint32_t /*unused*/) { return "N"; }
constexpr std::string_view placeholder_for(const char* /*unused*/) { return "NAME"; }

constexpr EngineFlags::Description descriptions[] = {
#define I6_DESCRIBE(type, name, initial, help) {#name, placeholder_for(internal::Flags().name), help},
    I6_FLAGS(I6_DESCRIBE)
#undef I6_DESCRIBE
};

// Each returns what is wrong with the text, or null.
const char* parse(const std::string& text, bool& flag) {
  flag = true;
  return text.empty() ? nullptr : "takes no value";
}

const char* parse(const std::string& text, uint32_t& flag) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, flag);
  return error == std::errc() && stop == end ? nullptr : "needs a whole number below 2^32";
}

const char* parse(const std::string& text, const char*& flag) {
  flag = text.c_str();
  return nullptr;
}

const char* apply(internal::Flags& flags, std::string_view flag_name, const std::string& text) {
#define I6_APPLY(type, name, initial, help) \
  if (flag_name == #name) return parse(text, flags.name);
  I6_FLAGS(I6_APPLY)
#undef I6_APPLY
  return "is unknown";
}

}  // namespace

std::string_view version() { return "0.1.0"; }

std::span<const EngineFlags::Description> EngineFlags::table() { return descriptions; }

Result<void> EngineFlags::set(std::string_view name, std::string_view value) {
  internal::Flags trial;
  const std::string text(value);
  const char* problem = apply(trial, name, text);
  if (problem == nullptr) problem = internal::ir::problem_with_pass_names(trial);
  if (problem != nullptr) return detail::Engine::misuse(fmt::format("The flag {} {}", name, problem));
  settings_.emplace_back(name, value);
  return {};
}

internal::Flags detail::Engine::parse_flags(const EngineFlags& flags) {
  internal::Flags parsed;
  for (const auto& [name, text] : flags.settings_) apply(parsed, name, text);
  return parsed;
}

}  // namespace i6
