#include "src/readers/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "kernels/core/error.hpp"

namespace rookery {
namespace {

/// The bytes begin with a byte-order mark, from which iconv takes their order.
std::string from_utf16(std::string bytes, const std::string& name) {
    const iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw InputError(fmt::format("{} is UTF-16, which this system's iconv cannot read", name));
    std::string text(bytes.size() / 2 * 3, '\0');  // Two bytes of UTF-16 become three of UTF-8 at most.
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw InputError(fmt::format("{} is not valid UTF-16 from byte {} on; save it again, as UTF-8", name,
                                     bytes.size() - unread));
    }
    text.resize(text.size() - room);
    return text;
}

void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_return = text[at] == '\r';
        if (is_return && text[at + 1] == '\n') continue;
        text[kept++] = is_return ? '\n' : text[at];
    }
    text.resize(kept);
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

[[noreturn]] void refuse_binary(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("\x89HDF"))
        throw InputError(
            fmt::format("{} is an HDF5 file and not text; `rookery resume` goes on with a saved run", name));
    throw InputError(fmt::format("{} is not a text file; save it as plain text or CSV", name));
}

std::optional<double> parse_plain_number(std::string_view text) {
    double value = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size() || failure == std::errc::invalid_argument) return std::nullopt;
    if (failure == std::errc()) return value;
    // from_chars gives no value for a number that is out of range. A program that embeds us may have set a
    // locale with a decimal comma, which plain strtod would follow.
    static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return strtod_l(std::string(text).c_str(), nullptr, c_locale);
}

}  // namespace

std::string read_text(const std::filesystem::path& path) {
    const std::string name = path.string();
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        throw InputError(fmt::format("{} is a folder, not a file", name));
    std::ifstream file(path, std::ios::binary);
    if (!file) throw InputError(fmt::format("cannot read {}: {}", name, std::strerror(errno)));

    std::string bytes;
    std::array<char, 1 << 16> piece{};
    while (file.read(piece.data(), piece.size()) || file.gcount() > 0) {
        const std::string_view arrived(piece.data(), static_cast<std::size_t>(file.gcount()));
        bytes += arrived;
        // A binary file is refused early, since it may be huge or endless.
        if (!is_utf16(bytes) && arrived.find('\0') != std::string_view::npos) refuse_binary(bytes, name);
    }
    if (file.bad()) throw InputError(fmt::format("cannot read {}: {}", name, std::strerror(errno)));
    return decode_text(std::move(bytes), name);
}

std::string decode_text(std::string bytes, const std::string& name) {
    if (is_utf16(bytes)) bytes = from_utf16(std::move(bytes), name);
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
    if (bytes.find('\0') != std::string::npos) refuse_binary(bytes, name);
    if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS ended its files with this character.
    unify_line_ends(bytes);
    if (trimmed(bytes).empty()) throw InputError(fmt::format("{} is empty", name));
    return bytes;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\xc2\xa0";
    const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
        text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
    }
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
    }
    return text;
}

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    return line;
}

std::string joined_lines(const std::vector<std::string>& lines) {
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines;
    for (std::size_t first = 0; !text.empty() && first <= text.size(); first += lines.back().size() + 1)
        lines.emplace_back(text.substr(first, text.find('\n', first) - first));
    return lines;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::size_t end = std::min(text.size(), longest);
    while (end > 0 && end < text.size() && continues_a_character(text[end])) --end;
    return fmt::format("\"{}{}\"", on_one_line(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string column_label(std::size_t index, std::string_view name) {
    return fmt::format("column {}{}", index, name.empty() ? "" : " " + in_quotes(name));
}

std::string marked_as_text(std::string_view text) {
    return std::string(trimmed(text).find_first_of("=+-@") == 0 ? "'" : "").append(text);
}

std::string listed_names(const std::vector<std::string>& names) {
    constexpr std::size_t most = 20;
    std::string text;
    for (std::size_t k = 0; k < std::min(names.size(), most); ++k)
        text += (k == 0 ? "" : ", ") + in_quotes(names[k]);
    return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

std::optional<Word64> parse_unsigned(std::string_view text) {
    Word64 number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

std::optional<double> parse_number(std::string_view text) {
    if (const auto plain = parse_plain_number(text)) return plain;
    constexpr std::string_view minus_sign = "\xe2\x88\x92";
    std::string plain(text);
    if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
    if (plain.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
    if (const auto fortran = plain.find_first_of("dD"); fortran != std::string::npos) plain[fortran] = 'e';
    return parse_plain_number(plain);
}

}  // namespace rookery
