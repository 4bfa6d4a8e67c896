#include "src/readers/table/word_cells.hpp"

#include <fmt/format.h>

#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

/// Our CSV files put this before a word that a spreadsheet would take for a formula.
constexpr char text_mark = '\'';

std::size_t place_of(std::string_view cell, const std::vector<std::string>& words) {
    const std::string word = unescaped(cell);
    const std::size_t place = index_among(words, word);
    return place < words.size() || !word.starts_with(text_mark) ? place : index_among(words, word.substr(1));
}

}  // namespace

TableOptions options_that_pass(const WordLists& words) {
    TableOptions options;
    if (!words.empty()) options.advice_on_text = "a word must be one of its coordinate's choices";
    for (const auto& [i, list] : words) {
        for (const std::string& word : list) {
            // A word such as 304 must stay a number in the other columns.
            if (parse_number(word)) continue;
            options.missing.push_back(word);
            options.missing.push_back(text_mark + word);
        }
    }
    return options;
}

void place_words(NumberSheet& sheet, std::string_view text, std::size_t width, const WordLists& words) {
    if (words.empty()) return;
    Records record(text, sheet.separator);
    record.skip_to(sheet.rows.front().line);
    for (const SheetRow& row : sheet.rows) {
        record.next();
        for (std::size_t column = 0; column < row.filled; ++column) {
            const auto list = words.find(static_cast<Index>((row.first + column) % width));
            if (list == words.end()) continue;
            double& number = sheet.numbers[row.first + column];
            if (const std::size_t place = place_of(record.cell(column), list->second);
                place < list->second.size()) {
                number = static_cast<double>(place);
            } else if (std::isnan(number)) {
                throw InputError(fmt::format("{}:{}: {} in column {} is not one of {} (columns count from 0)",
                                             sheet.name, row.line, in_quotes(record.cell(column)), column,
                                             listed_names(list->second)));
            }
        }
    }
}

}  // namespace rookery
