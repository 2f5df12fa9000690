#include "syntax/expression_text.h"

namespace i6::internal {
namespace {

constexpr const char* unspelled = "(intermediate value)";

class ExpressionPrinter {
 public:
  explicit ExpressionPrinter(Text source) : source_(source) {}

  std::string print(const Node* node) {
    constexpr int deepest = 64;
    if (depth_ == deepest) return unspelled;
    ++depth_;
    std::string text = print_by_kind(node);
    --depth_;
    return text;
  }

 private:
  std::string source_of(uint32_t start, uint32_t end) const { return source_.slice(start, end).to_utf8(); }

  std::string operator_at(uint32_t position, Token op) const {
    switch (op) {
      case Token::In: return "in";
      case Token::Instanceof: return "instanceof";
      case Token::Typeof: return "typeof ";
      case Token::Void: return "void ";
      case Token::Delete: return "delete ";
      case Token::Plus:
      case Token::Minus:
      case Token::Not:
      case Token::BitNot: return source_of(position, position + 1);
      default: break;
    }
    uint32_t end = position + 1;
    while (std::u16string_view(u"=<>*&|?").find(source_[end]) != std::u16string_view::npos) ++end;
    return source_of(position, end);
  }

  std::string print_list(NodeList items, const char* separator) {
    std::string text;
    for (const Node* item : items) text += (item == items.front() ? "" : separator) + print(item);
    return text;
  }

  std::string print_member(const Member& member) {
    const std::string object = print(member.object);
    const char* dot = member.is_optional ? "?." : ".";
    if (member.is(NodeKind::NamedMember)) return object + dot + member.name->text.to_utf8();
    if (member.key->is(NodeKind::String))
      return object + dot + member.key->as<StringLiteral>()->value->text.to_utf8();
    if (member.is(NodeKind::PrivateMember)) return object + dot + print(member.key);
    return object + (member.is_optional ? "?.[" : "[") + print(member.key) + "]";
  }

  std::string print_update(const Unary& update) {
    const char* op = update.op == Token::Increment ? "++" : "--";
    return update.is(NodeKind::PrefixUpdate) ? op + print(update.operand) : print(update.operand) + op;
  }

  std::string print_by_kind(const Node* node) {
    switch (node->kind) {
      case NodeKind::Null:
      case NodeKind::True:
      case NodeKind::False:
      case NodeKind::Number:
      case NodeKind::RegExp:
      case NodeKind::This: return source_of(node->start, node->end);
      case NodeKind::String: return '"' + node->as<StringLiteral>()->value->text.to_utf8() + '"';
      case NodeKind::Identifier:
      case NodeKind::NewTarget:
      case NodeKind::PrivateName: return node->as<Identifier>()->name->text.to_utf8();
      case NodeKind::Array: return "[" + print_list(node->as<ListNode>()->items, ",") + "]";
      case NodeKind::Sequence: return "(" + print_list(node->as<ListNode>()->items, " , ") + ")";
      case NodeKind::Object: {
        std::string text = "{";
        for (size_t i = 0; i < node->as<ListNode>()->items.size(); ++i) text += unspelled;
        return text + "}";
      }
      case NodeKind::NamedMember:
      case NodeKind::KeyedMember:
      case NodeKind::PrivateMember: return print_member(*node->as<Member>());
      case NodeKind::OptionalChain: return print(node->as<Unary>()->operand);
      case NodeKind::Call: return print(node->as<Call>()->callee) + "(...)";
      case NodeKind::Spread: return "(..." + print(node->as<Unary>()->operand) + ")";
      case NodeKind::Unary:
        return "(" + operator_at(node->position, node->as<Unary>()->op) + print(node->as<Unary>()->operand) +
               ")";
      case NodeKind::PrefixUpdate:
      case NodeKind::PostfixUpdate: return "(" + print_update(*node->as<Unary>()) + ")";
      case NodeKind::Binary:
      case NodeKind::Logical: {
        const Binary& binary = *node->as<Binary>();
        return "(" + print(binary.left) + " " + operator_at(binary.position, binary.op) + " " +
               print(binary.right) + ")";
      }
      case NodeKind::Assignment: return print(node->as<Binary>()->left);
      case NodeKind::Conditional: return std::string(unspelled) + unspelled + unspelled;
      default: return unspelled;
    }
  }

  Text source_;
  int depth_ = 0;
};

}  // namespace

std::string expression_text(const Node* expression, Text source) {
  return ExpressionPrinter(source).print(expression);
}

}  // namespace i6::internal
