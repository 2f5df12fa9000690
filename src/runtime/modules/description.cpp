// The layout: the number of slots, and then five lists, each after its length: requests, star exports,
// imports, indirect exports and local exports.
#include "runtime/modules/description.h"

namespace i6::internal {
namespace {

// What follows the source range of an import, or of an indirect export, and its request.
enum class Imported : uint32_t { Namespace, Name };

// From an import or an indirect export.
template <typename Parsed>
void write_import_entry(WordWriter& output, const Parsed& parsed) {
  output.write(parsed.range);
  output.write(parsed.request);
  output.write(parsed.import_name != nullptr ? Imported::Name : Imported::Namespace);
  if (parsed.import_name != nullptr) output.write_text(parsed.import_name->text);
}

void write_request(WordWriter& output, const ModuleEntries::Request& request) {
  output.write(request.range);
  output.write_text(request.specifier->text);
  output.write_count(static_cast<size_t>(request.phase));
  output.write_count(request.attributes.size());
  for (const ModuleEntries::Attribute& attribute : request.attributes) {
    output.write_text(attribute.key->text);
    output.write_text(attribute.value->text);
  }
}

class DescriptionReader {
 public:
  DescriptionReader(Module* module, Words description)
      : heap_(module->heap()), module_(module), input_(description) {}

  Completion<void> read() {
    Context* context = TRY(Context::try_create(heap_, input_.read_count(), Generation::Old));
    for (uint32_t slot = 0; slot < context->length(); ++slot) context->at(slot).initialize(Value::hole());
    module_->context = context;
    module_->requests = TRY(read_array(&DescriptionReader::read_request));
    module_->star_exports = TRY(read_array(&DescriptionReader::read_star_export));
    module_->imports = TRY(read_array(&DescriptionReader::read_import));
    TRY(read_exports(&DescriptionReader::read_indirect_export));
    TRY(read_exports(&DescriptionReader::read_local_export));
    I6_ASSERT(input_.done());
    return {};
  }

 private:
  using ReadItem = Completion<Value> (DescriptionReader::*)();

  Completion<FixedArray*> read_array(ReadItem read_item) {
    FixedArray* array = TRY(FixedArray::try_create(heap_, input_.read_count()));
    for (uint32_t index = 0; index < array->length(); ++index) array->set(index, TRY((this->*read_item)()));
    return array;
  }

  Completion<void> read_exports(ReadItem read_box_or_entry) {
    for (uint32_t count = input_.read_count(); count != 0; --count) {
      String* name = TRY(read_name());
      const Value box_or_entry = TRY((this->*read_box_or_entry)());
      module_->exports = TRY(module_->exports->try_add(name, box_or_entry, {}));
    }
    return {};
  }

  Completion<String*> read_name() { return String::try_intern(heap_, input_.read_text()); }

  template <typename Entry>
  Entry* read_placed_entry() {
    const auto range = input_.read<SourceRange>();
    auto* entry = Record::create<Entry>(heap_);
    entry->start = Value::smi(range.start);
    entry->end = Value::smi(range.end);
    return entry;
  }

  Completion<Value> read_request() {
    auto* request = read_placed_entry<ModuleRequest>();
    request->specifier = TRY(read_name());
    request->phase_word = Value::smi(input_.read_count());
    request->type = Value::undefined();
    for (uint32_t count = input_.read_count(); count != 0; --count) {
      const String* key = TRY(read_name());
      const String* value = TRY(read_name());
      if (Value(key) == names::type) {
        request->type = value;
      } else {
        request->unknown = key;
      }
    }
    return request;
  }

  Completion<Value> read_star_export() { return module_->request(input_.read_count()); }

  Completion<ImportEntry*> read_import_entry() {
    auto* entry = read_placed_entry<ImportEntry>();
    entry->request = module_->request(input_.read_count());
    if (input_.read<Imported>() == Imported::Name) entry->name = TRY(read_name());
    return entry;
  }

  Completion<Value> read_import() {
    ImportEntry* entry = TRY(read_import_entry());
    entry->slot = Value::smi(input_.read_count());
    return entry;
  }

  Completion<Value> read_indirect_export() { return read_import_entry(); }

  Completion<Value> read_local_export() {
    Field<Value>& slot = module_->context->at(input_.read_count());
    const auto constancy = static_cast<Constancy>(input_.read_count());
    if (slot->is_hole()) slot = create_box(heap_, Value::hole(), constancy);
    return slot.get();
  }

  Heap& heap_;
  Module* module_;
  WordReader input_;
};

}  // namespace

std::vector<uint32_t> describe_module(const SyntaxTree& tree) {
  const ModuleEntries& entries = tree.module;
  WordWriter output;
  output.write_count(tree.root->scope->slot_count);
  output.write_count(entries.requests.size());
  for (const ModuleEntries::Request& request : entries.requests) write_request(output, request);
  output.write_items(std::span(entries.star_exports));
  output.write_count(entries.imports.size());
  for (const ModuleEntries::Import& import : entries.imports) {
    write_import_entry(output, import);
    output.write_count(import.variable->index);
  }
  output.write_count(entries.indirect_exports.size());
  for (const ModuleEntries::IndirectExport& indirect : entries.indirect_exports) {
    output.write_text(indirect.export_name->text);
    write_import_entry(output, indirect);
  }
  output.write_count(entries.local_exports.size());
  for (const ModuleEntries::LocalExport& local : entries.local_exports) {
    const Constancy constancy = local.variable->is_assigned ? Constancy::MayChange : Constancy::Constant;
    output.write_text(local.export_name->text);
    output.write_count(local.variable->index);
    output.write_count(static_cast<size_t>(constancy));
  }
  return output.finish();
}

Completion<void> apply_module_description(Module* module, Words description) {
  return DescriptionReader(module, description).read();
}

}  // namespace i6::internal
