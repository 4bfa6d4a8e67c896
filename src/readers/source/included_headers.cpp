#include "src/readers/source/included_headers.hpp"

#include <algorithm>

#include "src/readers/source/preprocessor_lines.hpp"

namespace rookery {

bool IncludedHeaders::contains(const std::filesystem::path& header) const {
    return std::ranges::any_of(branches_, [&](const auto& branch) { return branch.contains(header); });
}

void IncludedHeaders::begin_file(const std::filesystem::path& file, const std::string& text) {
    std::optional<std::string> guard = include_guard_of(text);
    // A macro that was set elsewhere may hide the whole file, so its test counts as a plain condition.
    if (guard && definers_.try_emplace(*guard, file).first->second != file) guard.reset();
    files_.push_back({file, std::move(guard)});
}

void IncludedHeaders::end_file() {
    const OpenFile& file = files_.back();
    if (file.has_pragma_once || (file.guard && definers_.at(*file.guard) == file.path))
        branches_.back().insert(file.path);
    files_.pop_back();
}

void IncludedHeaders::read_line(std::string_view code) {
    OpenFile& file = files_.back();
    // The depth of lines that are under no condition but the file's guard.
    const int top = file.guard ? 1 : 0;
    if (after_directive(code, "if")) {
        if (++file.depth > top) branches_.emplace_back();
    } else if (after_directive(code, "el")) {
        branches_.back().clear();
    } else if (after_directive(code, "endif")) {
        if (file.depth-- > top && branches_.size() > 1) branches_.pop_back();
    } else if (after_directive(code, "pragma") == "once") {
        file.has_pragma_once |= file.depth <= top;
    } else if (const auto defined = after_directive(code, "define")) {
        definers_.try_emplace(leading_identifier(*defined), file.path);
    } else if (const auto undefined = after_directive(code, "undef")) {
        const std::string macro = leading_identifier(*undefined);
        for (auto& branch : branches_) branch.erase(definers_[macro]);
        definers_[macro].clear();
    }
}

}  // namespace rookery
