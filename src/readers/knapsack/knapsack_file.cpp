#include "src/readers/knapsack/knapsack_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/core/error.hpp"
#include "src/readers/knapsack/classic_knapsack.hpp"
#include "src/readers/knapsack/knapsack_numbers.hpp"
#include "src/readers/knapsack/knapsack_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

std::string plain_name(std::string_view name) {
    const std::string lower = lowered(trimmed(name));
    return lower.ends_with(".dat") ? lower.substr(0, lower.size() - 4) : lower;
}

/// The blocks that stand under a line `problem NAME` and a row of +.
std::vector<NamedListing> named_blocks(std::string_view text, const std::string& file) {
    struct BlockTitle {
        std::string name;
        const char* begins;
        LineReader block;
    };
    std::vector<BlockTitle> titles;
    std::string_view above;
    for (LineReader lines(text); lines.next();) {
        const std::string_view line = trimmed(lines.current());
        if (line.starts_with("+++") && lowered(above.substr(0, 8)) == "problem ")
            titles.push_back({plain_name(above.substr(8)), above.data(), lines});
        if (!line.empty()) above = line;
    }
    std::vector<NamedListing> blocks;
    for (std::size_t k = 0; k < titles.size(); ++k) {
        if (k + 1 < titles.size()) titles[k].block.end_at(titles[k + 1].begins);
        const NumberRun numbers(titles[k].block, file);
        blocks.push_back({titles[k].name, {read_sac94_block(numbers)}});
    }
    return blocks;
}

int count_rows_of_pluses(std::string_view text) {
    int rows = 0;
    for (LineReader lines(text); lines.next();) rows += trimmed(lines.current()).starts_with("+++") ? 1 : 0;
    return rows;
}

std::vector<NamedListing> sheet_or_library_file(std::string_view text, const std::string& file,
                                                const KnapsackChoice& choice) {
    const auto layout = choice.layout;
    if (layout.value_or(KnapsackLayout::mknap2) == KnapsackLayout::mknap2) {
        if (auto blocks = named_blocks(text, file); !blocks.empty()) return blocks;
        // Its prose holds a worked example, which is no instance.
        if (layout || count_rows_of_pluses(text) > 2)
            throw InputError(
                file + " is cut short, or is no mknap2 file: it has no line `problem NAME` over a row of +");
    }
    if (layout ? layout == KnapsackLayout::csv : looks_like_knapsack_sheet(text))
        return {{"", parse_knapsack_sheet(text, file, choice.sheet)}};
    std::vector<NamedListing> found;
    try {
        for (Matrix& table : read_knapsack_numbers(NumberRun(LineReader(text), file), layout))
            found.push_back({"", {std::move(table)}});
    } catch (const InputError& error) {
        if (layout || text.find_first_of(",;") == std::string_view::npos) throw;
        throw InputError(fmt::format("{} has no row that begins with capacity; {}. Read as plain numbers, {}",
                                     file, knapsack_sheet_form, error.what()));
    }
    return found;
}

/// Any other layout that fits comes before Pisinger's.
std::vector<NamedListing> knapsacks_in(std::string_view text, const std::string& file,
                                       const KnapsackChoice& choice) {
    if (choice.layout == KnapsackLayout::pisinger) {
        if (auto blocks = read_pisinger_blocks(text, file); !blocks.empty()) return blocks;
        throw InputError(file + " is no pisinger file: it has no line `n COUNT` over a line `c CAPACITY`");
    }
    try {
        return sheet_or_library_file(text, file, choice);
    } catch (const InputError&) {
        if (choice.layout) throw;
        if (auto blocks = read_pisinger_blocks(text, file); !blocks.empty()) return blocks;
        throw;
    }
}

std::string catalogue_of(const std::vector<NamedListing>& all) {
    constexpr std::size_t most_listed = 200;
    std::string text;
    for (std::size_t k = 0; k < std::min(all.size(), most_listed); ++k) {
        const Matrix& table = all[k].listing.table;
        text += fmt::format("\n  {:>3}  {}{} items, {} constraints", k,
                            all[k].name.empty() ? "" : in_quotes(all[k].name) + ", ", table.rows - 1,
                            table.columns - 1);
    }
    return all.size() > most_listed ? text + "\n  ..." : text;
}

}  // namespace

KnapsackListing parse_knapsack(std::string_view text, const std::string& name, const KnapsackChoice& choice) {
    std::vector<NamedListing> all = knapsacks_in(text, name, choice);
    if (!choice.instance) {
        if (all.size() == 1) return std::move(all.front().listing);
        throw InputError(fmt::format("{} holds {} knapsacks; choose one with problem.instance:{}", name,
                                     all.size(), catalogue_of(all)));
    }
    const std::string wanted = plain_name(*choice.instance);
    const auto named = wanted.empty() ? all.end() : std::ranges::find(all, wanted, &NamedListing::name);
    const std::size_t index = parse_unsigned(wanted).value_or(named - all.begin());
    if (index < all.size()) return std::move(all[index].listing);
    throw InputError(fmt::format("problem.instance = {} is not in {}, which holds:{}",
                                 in_quotes(*choice.instance), name, catalogue_of(all)));
}

}  // namespace rookery
