#include "src/readers/table/records.hpp"

#include <algorithm>

#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// A quote that is not closed by then is an ordinary character, as in 5" pipe.
constexpr std::size_t longest_quotation = 4096;

std::size_t closing_quote(std::string_view text) {
    text = text.substr(0, longest_quotation);
    std::size_t at = text.find('"', 1);
    while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
    return at;
}

/// A spreadsheet's errors, such as #DIV/0!, are cells.
bool starts_comment(std::string_view text) {
    if (!text.starts_with('#')) return false;
    constexpr std::array errors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
    return std::ranges::none_of(errors, [=](const char* error) { return text.starts_with(error); });
}

}  // namespace

void Records::expect_numbers_in(std::vector<std::size_t> columns) {
    numeric_columns_ = std::move(columns);
    labels_ = !numeric_columns_.empty() && std::ranges::count(numeric_columns_, 0) == 0;
}

void Records::skip_line() { rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1); }

void Records::skip_to(std::size_t line) {
    for (; next_line_ < line && !rest_.empty(); ++next_line_) skip_line();
}

bool Records::next() {
    comment_ = {};
    while (!rest_.empty()) {
        line_ = next_line_++;
        skip_spaces();
        if (starts_comment(rest_) && !starts_with_label()) {
            comment_ = rest_.substr(0, rest_.find('\n')).substr(1);
            comment_line_ = line_;
            skip_line();
            continue;
        }
        starts_in_quotes_ = rest_.starts_with('"');
        // A spreadsheet of one column writes an empty cell as a pair of quotes.
        const bool is_empty_cell = rest_.starts_with("\"\"\n");
        read_record();
        if (separator_ == ' ') cells_.resize(std::max<std::size_t>(filled(), 1));
        if (is_empty_cell) cells_ = {"NA"};
        if (filled() > 0) return true;
    }
    return false;
}

bool Records::starts_with_label() const {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    return labels_ && !line.starts_with("# ") && !line.starts_with("##") &&
           line.find(separator_) != std::string_view::npos;
}

bool Records::holds_text(std::size_t column) const {
    if (column == 0) return labels_;
    return separator_ != ' ' && !numeric_columns_.empty() &&
           std::ranges::count(numeric_columns_, column) == 0;
}

std::vector<std::string> Records::names() const {
    std::vector<std::string> names(filled());
    for (std::size_t k = 0; k < names.size(); ++k) names[k] = cell_as_name(cells_[k]);
    return names;
}

std::optional<Records> Records::comment_above() const {
    Records comment(comment_, separator_);
    comment.next_line_ = comment_line_;
    return comment.next() ? std::optional(std::move(comment)) : std::nullopt;
}

std::size_t Records::filled() const {
    std::size_t count = cells_.size();
    while (count > 0 && cells_[count - 1].empty()) --count;
    return count;
}

void Records::skip_spaces() {
    while (rest_.starts_with(' ') || (separator_ != '\t' && rest_.starts_with('\t'))) rest_.remove_prefix(1);
}

void Records::read_record() {
    cells_.clear();
    while (true) {
        cells_.push_back(read_cell());
        if (rest_.empty()) return;
        const bool line_ends = rest_.front() == '\n';
        rest_.remove_prefix(1);
        if (line_ends) return;
    }
}

std::string_view Records::read_cell() {
    skip_spaces();
    const auto ends_cell = [this](char c) { return c == '\n' || is_separator(c); };
    if (const std::size_t close = rest_.starts_with('"') ? closing_quote(rest_) : std::string_view::npos;
        close != std::string_view::npos) {
        std::string_view after = rest_.substr(close + 1);
        while (separator_ != ' ' && after.starts_with(' ')) after.remove_prefix(1);
        if (after.empty() || ends_cell(after.front())) {
            const std::string_view inside = rest_.substr(1, close - 1);
            next_line_ += static_cast<std::size_t>(std::ranges::count(inside, '\n'));
            rest_ = after;
            return trimmed(inside);
        }
    }
    std::string_view cell(rest_.begin(), std::ranges::find_if(rest_, ends_cell));
    const std::size_t comment = cell.find("# ");
    const bool has_comment =
        comment == 0 || cell == "#" || (comment != std::string_view::npos && cell[comment - 1] == ' ');
    if (has_comment && !holds_text(cells_.size())) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        return trimmed(cell.substr(0, cell == "#" ? 0 : comment));
    }
    rest_.remove_prefix(cell.size());
    return trimmed(cell);
}

std::string unescaped(std::string_view cell) {
    std::string text;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        text += cell[at];
        if (cell.substr(at).starts_with("\"\"")) ++at;
    }
    return text;
}

std::string cell_as_name(std::string_view cell) { return on_one_line(unescaped(cell)); }

std::string_view through_line(std::string_view text, std::size_t last) {
    if (last >= text.size()) return text;
    std::size_t end = 0;
    for (; last > 0 && end < text.size(); --last) end = std::min(text.find('\n', end), text.size() - 1) + 1;
    return text.substr(0, end);
}

}  // namespace rookery
