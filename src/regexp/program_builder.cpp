#include "regexp/program_builder.h"

#include <algorithm>
#include <cstring>

#include "base/check.h"

namespace i6::internal::regexp {
namespace {

bool falls_through(Opcode opcode) {
  return opcode != Opcode::Jump && opcode != Opcode::Loop && opcode != Opcode::Backtrack &&
         opcode != Opcode::Succeed && opcode != Opcode::Fail;
}

bool pushes(Opcode opcode) {
  return opcode == Opcode::PushPosition || opcode == Opcode::PushRegister || opcode == Opcode::PushTarget;
}

template <typename T>
void append_words(std::vector<uint32_t>& words, const T& object) {
  static_assert(sizeof(T) % sizeof(uint32_t) == 0);
  const size_t size = words.size();
  words.resize(size + sizeof(T) / sizeof(uint32_t));
  std::memcpy(&words[size], &object, sizeof(T));
}

}  // namespace

Label ProgramBuilder::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void ProgramBuilder::bind(Label label) {
  labels_[static_cast<uint32_t>(label)] = {section_, static_cast<uint32_t>(sections_[section_].size())};
}

void ProgramBuilder::alias(Label label, Label other) {
  I6_ASSERT(label != other);
  labels_[static_cast<uint32_t>(label)] = {Alias, static_cast<uint32_t>(other)};
}

size_t ProgramBuilder::emit(Instruction instruction) {
  if (!only_branches(instruction.opcode)) ++effect_count_;
  sections_[section_].push_back({instruction});
  return sections_[section_].size() - 1;
}

size_t ProgramBuilder::emit(Instruction instruction, Label target) {
  instruction.target = static_cast<uint32_t>(target);
  return emit(instruction);
}

void ProgramBuilder::erase(size_t place) {
  I6_ASSERT(place < sections_[Hot].size());
  sections_[Hot][place].is_live = false;
}

uint32_t ProgramBuilder::add_set(CodePointRanges ranges) {
  I6_ASSERT(std::ranges::is_sorted(ranges, {}, &CodePointRange::first));
  std::u32string key;
  for (const CodePointRange range : ranges) key += {range.first, range.last};
  const auto [entry, is_new] = set_names_.try_emplace(std::move(key), set_words_.size());
  if (!is_new) return entry->second;

  PackedSet set{.range_count = static_cast<uint32_t>(ranges.size())};
  for (const auto [first, last] : ranges) {
    for (char32_t point = first; point <= std::min(last, max_latin1); ++point) {
      set.latin1[point / PackedSet::word_bits] |= 1U << (point % PackedSet::word_bits);
    }
  }
  append_words(set_words_, set);
  for (const CodePointRange range : ranges) append_words(set_words_, range);
  return entry->second;
}

size_t ProgramBuilder::size_in_bytes() const {
  return (sections_[Hot].size() + sections_[Cold].size()) * sizeof(Instruction) +
         set_words_.size() * sizeof(uint32_t);
}

// Joins the sections, and turns each target from a label into the index of the first instruction that does
// something. Only `Loop` closes a cycle, so following jumps comes to an end.
void ProgramBuilder::resolve_labels() {
  std::vector<Entry>& code = sections_[Hot];
  const auto cold_start = static_cast<uint32_t>(code.size());
  code.insert(code.end(), sections_[Cold].begin(), sections_[Cold].end());
  for (Entry& entry : code) {
    if (entry.instruction.target == Instruction::no_target) continue;
    Place place = labels_[entry.instruction.target];
    while (place.section == Alias) place = labels_[place.index];
    entry.instruction.target = place.index + (place.section == Cold ? cold_start : 0);
  }
  // Backward, because most jumps lead forward and those have been shortened by then.
  for (size_t i = code.size(); i-- > 0;) {
    uint32_t& target = code[i].instruction.target;
    while (target != Instruction::no_target) {
      if (code[target].is_live && code[target].instruction.opcode != Opcode::Jump) break;
      target = code[target].is_live ? code[target].instruction.target : target + 1;
    }
  }
}

// The generator writes the code that undoes a step before it knows whether anything after that can fail.
void ProgramBuilder::keep_reachable() {
  std::vector<Entry>& code = sections_[Hot];
  std::vector<bool> reached(code.size());
  for (std::vector<uint32_t> starts = {0}; !starts.empty();) {
    uint32_t index = starts.back();
    starts.pop_back();
    for (; !reached[index]; ++index) {
      reached[index] = true;
      const auto& [instruction, is_live] = code[index];
      if (is_live && instruction.target != Instruction::no_target) starts.push_back(instruction.target);
      if (is_live && !falls_through(instruction.opcode)) break;
    }
  }
  size_t next_live = code.size();
  for (size_t i = code.size(); i-- > 0;) {
    auto& [instruction, is_live] = code[i];
    is_live =
        is_live && reached[i] && !(instruction.opcode == Opcode::Jump && instruction.target == next_live);
    if (is_live) next_live = i;
  }
}

std::vector<uint32_t> ProgramBuilder::finish(Program header) {
  I6_ASSERT(section_ == Hot);
  resolve_labels();
  keep_reachable();
  std::vector<uint32_t> final_index;
  final_index.reserve(sections_[Hot].size());
  for (const auto& [instruction, is_live] : sections_[Hot]) {
    final_index.push_back(header.instruction_count);
    if (is_live) ++header.instruction_count;
    if (is_live && pushes(instruction.opcode)) ++header.stack_slack;
  }

  std::vector<uint32_t> words;
  words.reserve((sizeof(Program) + header.instruction_count * sizeof(Instruction)) / sizeof(uint32_t) +
                set_words_.size());
  append_words(words, header);
  for (auto [instruction, is_live] : sections_[Hot]) {
    if (!is_live) continue;
    if (instruction.target != Instruction::no_target) instruction.target = final_index[instruction.target];
    append_words(words, instruction);
  }
  words.insert(words.end(), set_words_.begin(), set_words_.end());
  return words;
}

}  // namespace i6::internal::regexp
