// Text as editors and spreadsheets save it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/portable.hpp"

namespace rookery {

/// The file as UTF-8 with '\n' line ends and no byte-order mark. It may be UTF-8 or UTF-16, with any line
/// ends. Throws InputError if it is missing, empty or not text.
std::string read_text(const std::filesystem::path& path);

/// What read_text() makes of a file's bytes. `name` is for messages.
std::string decode_text(std::string bytes, const std::string& name);

std::string_view trimmed(std::string_view text);
std::string lowered(std::string_view text);

/// Returns the text with a space in place of each control character.
std::string on_one_line(std::string_view text);

/// Returns whether a byte of UTF-8 is any but the first of its character.
inline bool continues_a_character(char byte) { return (byte & 0xc0) == 0x80; }

/// These put line breaks between lines, and take them out again. Empty text has no lines.
std::string joined_lines(const std::vector<std::string>& lines);
std::vector<std::string> split_lines(std::string_view text);

/// Puts the text in quotes for a message. It shortens the text and puts it on one line.
std::string in_quotes(std::string_view text);

/// Names a column for a message, as in `column 2 "dose"`. The name may be empty.
std::string column_label(std::size_t index, std::string_view name);

/// The first few names for a message, each in quotes.
std::string listed_names(const std::vector<std::string>& names);

/// The whole text as a number with a decimal point, in any usual notation. It may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);

/// The whole text as decimal digits that fit in 64 bits.
std::optional<Word64> parse_unsigned(std::string_view text);

/// Puts ' before a text that a spreadsheet would take for a formula.
std::string marked_as_text(std::string_view text);

}  // namespace rookery
