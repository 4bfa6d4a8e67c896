#include "kernels/problem/outlining.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "kernels/problem/tokens.hpp"

namespace rookery {
namespace {

/// Sizes are counted in tokens. A file of the first size takes NVRTC about a second for each kernel that
/// calls it, and a function of the second takes far longer to run than a call does.
constexpr double long_file = 6000;
constexpr double large_function = 250;

struct Definition {
    std::size_t name;  ///< These are places among the tokens.
    std::size_t body;
    std::size_t end;
};

std::vector<Definition> definitions_in(const Tokens& tokens) {
    static const std::set<std::string_view> no_names{"if",      "for",      "while",     "switch",
                                                     "catch",   "requires", "constexpr", "noexcept",
                                                     "alignas", "decltype", "operator"};
    // An opening bracket's partner is the place of its closing one.
    std::vector<std::size_t> partners(tokens.size(), tokens.size());
    for (std::vector<std::size_t> open; const std::string_view& token : tokens) {
        const auto place = static_cast<std::size_t>(&token - tokens.data());
        if (token == "(" || token == "{") open.push_back(place);
        if ((token != ")" && token != "}") || open.empty()) continue;
        partners[open.back()] = place;
        open.pop_back();
    }
    std::vector<Definition> definitions;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const std::string_view before = tokens[at - 1];
        const bool follows_a_type =
            before == "*" || (is_in_a_name(before[0]) && before != "operator" && before != "new");
        if (!follows_a_type || !is_in_a_name(tokens[at][0]) || no_names.contains(tokens[at]) ||
            tokens[at + 1] != "(")
            continue;
        std::size_t body = partners[at + 1] + 1;
        while (body < tokens.size() && (tokens[body] == "const" || tokens[body] == "noexcept")) ++body;
        if (body >= tokens.size() || tokens[body] != "{") continue;
        definitions.push_back({at, body, partners[body]});
        at = partners[body];
    }
    return definitions;
}

/// The size that a call of each function adds to its caller.
class CallSizes {
  public:
    CallSizes() {
        for (const char* name :
             {"sin",   "cos",   "tan",   "asin", "acos", "atan",  "atan2", "sinh", "cosh", "tanh",
              "asinh", "acosh", "atanh", "exp",  "log",  "log10", "pow",   "cbrt", "fmod", "erf"})
            sizes_[name] = elementary_function;
    }

    double size_of(const Tokens& tokens, Definition definition) const {
        double size = 0;
        for (std::size_t at = definition.body; at + 1 < definition.end; ++at) {
            const auto called = tokens[at + 1] == "(" ? sizes_.find(tokens[at]) : sizes_.end();
            size += called == sizes_.end() ? 1 : called->second;
        }
        return size;
    }

    /// Overloads share a name, which takes the greatest of their sizes.
    void raise(std::string_view name, double size) { sizes_[name] = std::max(sizes_[name], size); }

  private:
    static constexpr double elementary_function = 60;

    std::map<std::string_view, double> sizes_;
};

/// A second pass follows the calls of functions that are defined after their callers.
bool grows_long(const Tokens& tokens, const std::vector<Definition>& definitions) {
    CallSizes sizes;
    for (int pass = 0; pass < 2; ++pass) {
        for (const Definition& definition : definitions) {
            const double size = sizes.size_of(tokens, definition);
            if (size > long_file) return true;
            sizes.raise(tokens[definition.name], size);
        }
    }
    return false;
}

}  // namespace

bool is_long(std::string_view source) {
    const Tokens tokens = tokens_of(source);
    return grows_long(tokens, definitions_in(tokens));
}

std::optional<std::string> with_large_functions_marked(std::string_view source, std::string_view mark) {
    const Tokens tokens = tokens_of(source);
    const std::vector<Definition> definitions = definitions_in(tokens);
    if (!grows_long(tokens, definitions)) return std::nullopt;
    // A function with one caller gains nothing from a call, and would lose what is known of its arguments.
    std::map<std::string_view, int> calls;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) calls[tokens[at]] += tokens[at + 1] == "(" ? 1 : 0;
    for (const Definition& definition : definitions) --calls[tokens[definition.name]];
    std::string marked;
    const char* copied = source.data();
    for (CallSizes sizes; const Definition& definition : definitions) {
        const std::string_view name = tokens[definition.name];
        if (const double size = sizes.size_of(tokens, definition);
            size <= large_function || calls[name] <= 1) {
            sizes.raise(name, size);
            continue;
        }
        marked.append(copied, name.data()).append(mark);
        copied = name.data();
    }
    return marked.append(copied, source.data() + source.size());
}

}  // namespace rookery
