#include "runtime/scripts/parsed_source.h"

#include "base/system/system_memory.h"
#include "bytecode/generator/generator.h"
#include "heap/forbidding_scopes.h"
#include "objects/long_work.h"
#include "objects/observer.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/syntax_errors.h"
#include "runtime/numbers/bigint.h"
#include "syntax/scope_description.h"

namespace i6::internal {
namespace {

uint16_t flags_for(FunctionTraits traits) {
  uint16_t flags = 0;
  const auto add = [&](bool condition, SharedFunction::Flag flag) {
    if (condition) flags |= flag;
  };
  add(traits.is_strict, SharedFunction::IsStrict);
  add(traits.is_constructor(), SharedFunction::IsConstructor);
  add(traits.is_class_constructor(), SharedFunction::IsClassConstructor);
  add(traits.kind == FunctionKind::DerivedConstructor, SharedFunction::CreatesOwnReceiver);
  add(traits.is_generator, SharedFunction::IsGenerator);
  add(traits.is_async, SharedFunction::IsAsync);
  add(traits.is_arrow(), SharedFunction::IsArrow);
  add(traits.is_top_level(), SharedFunction::IsTopLevel);
  return flags;
}

FunctionOutline outline_of(const FunctionLiteral& literal) {
  const bool is_initializer = literal.traits.kind == FunctionKind::ClassInitializer;
  return {.traits = literal.traits.bits(),
          .position = is_initializer ? literal.text.start : literal.position,
          .text = literal.text,
          .length = std::min<uint32_t>(literal.length, UINT16_MAX)};
}

Completion<void> set_names_and_scopes(SharedFunction* shared, const FunctionLiteral& literal,
                                      ScopeChain* outer) {
  Heap& heap = shared->heap();
  if (outer != nullptr) shared->outer_scope = outer;
  if (literal.name != nullptr) shared->name = TRY(String::try_intern(heap, literal.name->text));
  if (literal.inferred_name != nullptr)
    shared->inferred_name = TRY(String::try_intern(heap, literal.inferred_name->text));
  return {};
}

// Why the parser or the generator gave up without an error of its own.
Thrown throw_stopped(Isolate& isolate) {
  if (isolate.has_exception() || isolate.check_stack().threw()) return {};
  return throw_stack_overflow(isolate);
}

// Generates bytecode for the root of a tree, and for each inner function whose body the parser kept.
class TreeCompiler final : GeneratorHost {
 public:
  TreeCompiler(Isolate& isolate, SharedFunction* root)
      : isolate_(isolate), root_(root), chains_(isolate), functions_(isolate) {}

  Completion<void> compile(const FunctionLiteral& literal) {
    ScopeChain* chain = outer_scopes_of(root_);
    for (const Scope* scope = literal.scope->parent; scope != nullptr; scope = scope->parent) {
      remember(scope, chain);
      chain = chain->parent;
    }
    enqueue(literal, root_);
    for (size_t index = 0; index < literals_.size(); ++index) {
      if (generate_bytecode(*literals_[index], functions_[index].as<SharedFunction>(isolate_), *this))
        continue;
      root_->bytecode = nullptr;  // It may refer to an initializer, which cannot be compiled later.
      return throw_stopped(isolate_);
    }
    return {};
  }

 private:
  Completion<SharedFunction*> create_inner_function(const FunctionLiteral& literal,
                                                    const Scope* enclosing) override {
    ScopeChain* outer = TRY(chain_for(enclosing));
    SharedFunction* shared = internal::create_inner_function(root_, outline_of(literal));
    TRY(set_names_and_scopes(shared, literal, outer));
    if (literal.has_body()) enqueue(literal, shared);
    return shared;
  }

  Completion<Value> describe_scopes(const Scope* scope) override { return chain_for(scope); }

  Completion<BigInt*> create_bigint(Text digits) override {
    return parse_bigint(isolate_, digits, Generation::Old);
  }

  void enqueue(const FunctionLiteral& literal, SharedFunction* shared) {
    literals_.push_back(&literal);
    functions_.push_back(shared);
  }

  void remember(const Scope* scope, const ScopeChain* chain) {
    chains_.push_back(chain);
    scope->saved_as = static_cast<uint32_t>(chains_.size());
  }

  Completion<ScopeChain*> chain_for(const Scope* scope) {
    std::vector<const Scope*> unsaved;
    for (; scope != nullptr && scope->saved_as == 0; scope = scope->parent) {
      if (scope->has_context()) unsaved.push_back(scope);
    }
    ScopeChain* chain = scope != nullptr ? chains_[scope->saved_as - 1].as<ScopeChain>(isolate_) : nullptr;
    for (; !unsaved.empty(); unsaved.pop_back()) {
      chain = TRY(extend_scope_chain(isolate_, chain, describe_scope(*unsaved.back())));
      remember(unsaved.back(), chain);
    }
    return chain;
  }

  Isolate& isolate_;
  SharedFunction* root_;
  ValueList chains_;  // By Scope::saved_as.
  std::vector<const FunctionLiteral*> literals_;
  ValueList functions_;  // One for each of the literals.
};

}  // namespace

FunctionOutline outline_of(const SharedFunction* function) {
  const ParseData* data = parse_data_of(function);
  return {.traits = data->traits->to_count(),
          .position = data->position->to_count(),
          .text = {function->source_start, function->source_end},
          .length = function->length};
}

SharedFunction* create_outlined_function(Script* script, const FunctionOutline& outline,
                                         ByteArray* summaries) {
  Heap& heap = script->heap();
  auto* data = Record::create<ParseData>(heap, Generation::Old);
  data->traits = Value::smi(outline.traits);
  data->position = Value::smi(outline.position);
  data->summaries = summaries;

  const FunctionTraits traits = FunctionTraits::from_bits(outline.traits);
  SharedFunction* shared = SharedFunction::create(heap, script->realm, flags_for(traits));
  shared->script = script;
  shared->parse_data = data;
  shared->source_start = outline.text.start;
  shared->source_end = outline.text.end;
  shared->length = static_cast<uint16_t>(outline.length);
  shared->syntax_kind = static_cast<uint8_t>(traits.kind);
  return shared;
}

SharedFunction* create_inner_function(const SharedFunction* outer, const FunctionOutline& outline) {
  SharedFunction* shared = create_outlined_function(outer->script, outline, parse_data_of(outer)->summaries);
  shared->flags |= outer->flags & SharedFunction::IsHiddenFromTraces;
  return shared;
}

Completion<ScopeChain*> extend_scope_chain(Heap& heap, ScopeChain* parent,
                                           std::span<const uint32_t> description) {
  auto* link = Record::create<ScopeChain>(heap, Generation::Old);
  link->description = TRY(ByteArray::try_of(heap, description));
  link->parent = parent;
  return link;
}

Script* create_script(Isolate& isolate, String* source, Value name) {
  auto* script = Record::create<Script>(isolate, Generation::Old);
  script->source = source;
  script->name = name;
  script->realm = isolate.realm();
  return script;
}

ParsedSource::ParsedSource(Isolate& isolate, Script* script, ScopeChain* outer, ParseRequest request)
    : isolate_(isolate),
      script_(script),
      outer_(outer),
      request_(request),
      tree_(own_tree_.emplace(complete_request(), isolate.poll)) {
  end_work(isolate, Work::Parsing);
}

ParsedSource::~ParsedSource() { keep_alive(static_cast<const Cell*>(request_.source.data())); }

const ParseRequest& ParsedSource::complete_request() {
  begin_work(isolate_, Work::Parsing);
  for (const ScopeChain* chain = outer_; chain != nullptr; chain = chain->parent) {
    descriptions_.push_back(chain->description->view<uint32_t>().data());
  }
  request_.source = script_->source->text();
  // The room is known as of the last major collection, and a parse that runs out of it is not tried again.
  const size_t units = request_.goal == ParseGoal::Function ? request_.range.end - request_.range.start
                                                            : request_.source.length();
  if (units * most_bytes_per_unit > isolate_.room() && isolate_.room() < isolate_.statistics().limit / 4 * 3)
    isolate_.collect(Collection::Major, "near the heap limit");
  request_.outer_scopes = descriptions_;
  // The rest is for generating bytecode.
  request_.memory_limit = std::max(isolate_.room() / 3 * 2, trivial_bytes);
  while (!system_has_room(std::min(request_.memory_limit, units * most_bytes_per_unit)))
    request_.memory_limit = std::min(request_.memory_limit, units * most_bytes_per_unit) / 2;
  request_.traits.allows_intrinsics = isolate_.flags.allow_natives_syntax;
  return request_;
}

ParseRequest ParsedSource::request_for(const SharedFunction* function) {
  const Heap& heap = function->heap();
  const ParseData* data = parse_data_of(function);
  ParseRequest request = {.goal = ParseGoal::Function,
                          .traits = FunctionTraits::from_bits(data->traits->to_count()),
                          .range = {data->position->to_count(), function->source_end},
                          .name = function->name->as<String>(heap)->text()};
  if (data->summaries != nullptr) request.summaries = data->summaries->view<uint32_t>();
  switch (request.traits.kind) {
    case FunctionKind::Script:
      request.goal = request.traits.is_async ? ParseGoal::Interactive : ParseGoal::Script;
      break;
    case FunctionKind::Module: request.goal = ParseGoal::Module; break;
    case FunctionKind::Eval: request.goal = ParseGoal::Eval; break;
    default:
      if (request.traits.is_common_js) request.goal = ParseGoal::CommonJs;
  }
  return request;
}

Completion<void> ParsedSource::check_parse() {
  if (!tree_.error.has_value()) return {};
  const ParseError& error = *tree_.error;
  if (error.kind == ParseError::Kind::TooLarge) return fail_for_memory(isolate_);
  if (error.kind == ParseError::Kind::Stopped) return throw_stopped(isolate_);
  return throw_syntax_error_at(
      isolate_, {script_, error.range.start, error.range.end, error.kind == ParseError::Kind::Incomplete},
      error.message);
}

Completion<SharedFunction*> ParsedSource::compile_top_level(uint32_t extra_flags) {
  const NoScriptScope no_script(isolate_);
  const WorkScope work(isolate_, Work::Parsing);
  TRY(check_parse());
  ByteArray* summaries =
      tree_.summaries.empty() ? nullptr : TRY(ByteArray::try_of(isolate_, std::span(tree_.summaries)));
  SharedFunction* shared = create_outlined_function(script_, outline_of(*tree_.root), summaries);
  TRY(set_names_and_scopes(shared, *tree_.root, outer_));
  shared->flags |= extra_flags;
  TRY(compile_into(shared));
  return shared;
}

Completion<void> ParsedSource::compile_into(SharedFunction* function) {
  const NoScriptScope no_script(isolate_);
  const WorkScope work(isolate_, Work::Parsing);
  TRY(check_parse());
  ScratchCharge charge(isolate_);
  TRY(charge.add(tree_.arena.size() + tree_.names.bytes()));
  return TreeCompiler(isolate_, function).compile(*tree_.root);
}

}  // namespace i6::internal
