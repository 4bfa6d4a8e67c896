// A parser by recursive descent. A power binds tighter than a sign, and groups from the right.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "kernels/core/error.hpp"
#include "src/readers/formula/formula.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Returns the bytes of the letter that begins the text, or 0. Beyond ASCII, the letters are those of the
/// Latin, Greek, Cyrillic and East Asian scripts, so that a sign such as ² is never part of a name.
std::size_t letter_size(std::string_view text) {
    if (text.empty() || text.starts_with("×") || text.starts_with("÷")) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return std::isalpha(lead) != 0 || lead == '_' ? 1 : 0;
    const std::size_t size = (lead >= 0xc3 && lead <= 0xd3) || text.starts_with("µ") ? 2
                             : lead >= 0xe3 && lead <= 0xec                          ? 3
                                                                                     : 0;
    const bool is_whole = size > 0 && text.size() >= size &&
                          std::ranges::all_of(text.substr(1, size - 1), continues_a_character);
    return is_whole ? size : 0;
}

class FormulaParser {
    using Kind = FormulaNode::Kind;

  public:
    explicit FormulaParser(std::string text) { formula_.text = std::move(text); }

    Formula parse() && {
        formula_.measured = sum();
        formula_.equals_sign = at_;
        if (!takes({"=", "~"}))
            refuse_next("an operator or =", "the formula has no =; write it like y = a * x + b");
        for (FormulaName& name : formula_.names) name.is_measured = true;
        sum();
        if (!rest().empty()) refuse_next("an operator", "");
        return std::move(formula_);
    }

  private:
    std::string_view rest() {
        for (const std::string_view text = formula_.text;; ++at_) {
            if (text.substr(at_).starts_with("\u00a0")) {
                ++at_;
            } else if (at_ == text.size() || std::isspace(static_cast<unsigned char>(text[at_])) == 0) {
                return text.substr(at_);
            }
        }
    }

    bool takes(std::initializer_list<std::string_view> spellings) {
        const auto* found =
            std::ranges::find_if(spellings, [&](auto sign) { return rest().starts_with(sign); });
        if (found != spellings.end()) at_ += found->size();
        return found != spellings.end();
    }

    [[noreturn]] void refuse(std::size_t offset, const std::string& cause) const {
        throw InputError(formula_.pointing_at(offset, cause));
    }

    bool begins_number() { return rest().find_first_of("0123456789.") == 0; }

    [[noreturn]] void refuse_next(const std::string& wanted, const std::string& if_ended) {
        if (rest().empty()) refuse(at_, if_ended);
        if (rest().find_first_of(")]") == 0 && depth_ == 0) refuse(at_, "this bracket was never opened");
        const bool begins_operand =
            letter_size(rest()) > 0 || begins_number() || rest().find_first_of("([\"'`") == 0;
        const char* advice = begins_operand ? "; a product needs *, and a name with spaces needs quotes"
                             : rest().starts_with(',') ? "; a number takes a decimal point"
                             : rest().starts_with("²") || rest().starts_with("³")
                                 ? "; a power is written with ^"
                                 : "";
        refuse(at_, fmt::format("{} should stand here{}", wanted, advice));
    }

    std::size_t add(const FormulaNode& node) {
        formula_.nodes.push_back(node);
        return formula_.nodes.size() - 1;
    }

    std::size_t sum() {
        for (std::size_t left = product();;) {
            const bool adds = takes({"+"});
            if (!adds && !takes({"-", "−"})) return left;
            left = add({.kind = adds ? Kind::add : Kind::subtract, .left = left, .right = product()});
        }
    }

    std::size_t product() {
        for (std::size_t left = signed_power();;) {
            const bool multiplies = takes({"*", "×", "·"});
            if (!multiplies && !takes({"/", "÷"})) return left;
            left = add(
                {.kind = multiplies ? Kind::multiply : Kind::divide, .left = left, .right = signed_power()});
        }
    }

    std::size_t signed_power() {
        if (++depth_ > Formula::most_depth)
            refuse(at_, fmt::format("the formula is nested more than {} deep", Formula::most_depth));
        const bool negates = takes({"-", "−"});
        std::size_t node = negates || takes({"+"}) ? signed_power() : operand();
        if (negates) node = add({.kind = Kind::negate, .left = node, .right = node});
        if (takes({"^", "**"})) node = add({.kind = Kind::power, .left = node, .right = signed_power()});
        --depth_;
        return node;
    }

    std::size_t operand() {
        if (rest().find_first_of("([") == 0) return bracketed(1).front();
        if (rest().find_first_of("\"'`") == 0) return quoted_name();
        if (begins_number()) return number();
        if (letter_size(rest()) > 0) return name_or_call();
        refuse_next("a number, a name or a bracket", "the formula ends too soon");
    }

    std::vector<std::size_t> bracketed(int count) {
        const std::string_view close = rest().front() == '(' ? ")" : "]";
        const std::size_t open = at_++;
        std::vector<std::size_t> items{sum()};
        while (std::ssize(items) < count) {
            if (!takes({","})) refuse(at_, "the function takes two arguments, so a comma should stand here");
            items.push_back(sum());
        }
        if (rest().empty()) refuse(open, "this bracket is never closed");
        if (!takes({close})) refuse_next(fmt::format("an operator or {}", close), "");
        return items;
    }

    std::size_t number() {
        const std::string_view text = rest();
        double value = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (failure != std::errc()) refuse(at_, "this is not a number that double precision can hold");
        at_ += static_cast<std::size_t>(end - text.data());
        return add({.kind = Kind::number, .number = value});
    }

    std::size_t named(std::string text, std::size_t offset, bool is_quoted) {
        auto& names = formula_.names;
        auto known = std::ranges::find(names, text, &FormulaName::text);
        if (known == names.end()) known = names.insert(known, {std::move(text), offset, is_quoted, false});
        return add({.kind = Kind::name, .name = static_cast<std::size_t>(known - names.begin())});
    }

    std::size_t quoted_name() {
        const std::string_view text = rest();
        const std::size_t close = text.find(text.front(), 1);
        if (close == std::string_view::npos) refuse(at_, "this quote is never closed");
        const std::size_t offset = std::exchange(at_, at_ + close + 1);
        return named(std::string(trimmed(text.substr(1, close - 1))), offset, true);
    }

    std::size_t name_or_call() {
        const std::string_view text = rest();
        std::size_t size = 0;
        while (size < text.size()) {
            // R's names have points in them.
            const std::size_t letter = letter_size(text.substr(size));
            if (letter == 0 && text.find_first_of("0123456789.", size) != size) break;
            size += std::max<std::size_t>(letter, 1);
        }
        const std::string name(text.substr(0, size));
        const std::size_t offset = std::exchange(at_, at_ + size);
        if (rest().find_first_of("([") != 0) return named(name, offset, false);

        const auto& functions = formula_functions();
        const auto function = std::ranges::find(functions, lowered(name), &FormulaFunction::name);
        if (function == functions.end()) refuse_function(name, offset);
        const std::vector<std::size_t> arguments = bracketed(function->arguments);
        return add({.kind = function->name == "pow" ? Kind::power : Kind::call,
                    .function = &*function,
                    .left = arguments.front(),
                    .right = arguments.back()});
    }

    [[noreturn]] void refuse_function(const std::string& name, std::size_t offset) const {
        std::vector<std::string_view> known;
        for (const FormulaFunction& function : formula_functions()) known.push_back(function.name);
        refuse(offset,
               fmt::format("{} is no function; a product needs *, a name with brackets needs quotes, and "
                           "the functions are {}",
                           in_quotes(name), fmt::join(known, ", ")));
    }

    Formula formula_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

}  // namespace

Formula parse_formula(std::string text) {
    if (text.size() > Formula::most_bytes) {
        throw InputError(fmt::format("the formula has {} bytes, and may have {}; write an objective file",
                                     text.size(), Formula::most_bytes));
    }
    return FormulaParser(std::move(text)).parse();
}

}  // namespace rookery
