// The words in a file of points, each of which stands for its place in a coordinate's list of choices.
#pragma once

#include <map>

#include "src/readers/table/number_sheet.hpp"

namespace rookery {

/// The lists of choices, under the index of each coordinate or column that has one.
using WordLists = std::map<Index, std::vector<std::string>>;

/// Returns options with which a sheet takes these words as missing values, and refuses any other text.
TableOptions options_that_pass(const WordLists& words);

/// Replaces each word with its place. `text` is what the sheet was read from, a point is `width` cells long,
/// and `words` is indexed by a cell's place in its point.
void place_words(NumberSheet& sheet, std::string_view text, std::size_t width, const WordLists& words);

}  // namespace rookery
