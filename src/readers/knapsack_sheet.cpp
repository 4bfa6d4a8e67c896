#include "src/readers/knapsack_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t most_titles = 1000;

bool names_capacities(std::string_view label) {
    return label.size() <= 10 && (lowered(label) == "capacity" || lowered(label) == "capacities");
}

bool is_capacities(const Records& record) {
    return names_capacities(record.cells()[0]) && record.filled() > 1;
}

bool names_profit(std::string_view cell) {
    return lowered(cell).starts_with("profit") || lowered(cell).starts_with("value");
}

bool is_a_number(std::string_view cell) {
    const auto number = parse_cell(cell);
    return number && !std::isnan(*number);
}

std::size_t numbers_after_name(const Records& record) {
    return static_cast<std::size_t>(
        std::count_if(record.cells().begin() + 1, record.cells().end(), is_a_number));
}

/// How well a separator cuts the text into named rows of numbers.
struct Cut {
    bool has_capacities = false;
    std::size_t named_rows = 0;
    std::size_t rows = 0;
    char separator = ',';
};

Cut best_cut(std::string_view text) {
    Cut best;
    for (const char separator : separators) {
        Cut cut{.separator = separator};
        for (Records record(text, separator, true); record.next(); ++cut.rows) {
            if (is_a_number(record.cells()[0]) || record.filled() < 2) continue;
            const std::size_t numbers = numbers_after_name(record);
            cut.has_capacities |= names_capacities(record.cells()[0]);
            cut.named_rows += numbers >= 2 && numbers + 1 == record.filled() ? 1 : 0;
        }
        if (std::pair(cut.has_capacities, cut.named_rows) > std::pair(best.has_capacities, best.named_rows))
            best = cut;
    }
    return best;
}

std::string on_one_line(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
    return name;
}

class KnapsackSheet {
  public:
    KnapsackSheet(std::string_view text, const std::string& name) : name_(name) {
        const Cut cut = best_cut(text);
        if (!cut.has_capacities) {
            throw InputError(fmt::format("{} has no row named capacity; {}", name, knapsack_sheet_form));
        }
        sheet_ = parse_labelled_rows(first_row(Records(text, cut.separator, true)), name);
    }

    KnapsackListing read() && {
        std::optional<NumberSheet::Row> capacities;
        KnapsackListing listing{{1, 0, {}}};
        for (std::size_t k = 0; k < sheet_.rows.size(); ++k) {
            const NumberSheet::Row& row = sheet_.rows[k];
            if (names_capacities(sheet_.labels[k])) {
                if (capacities) refuse(row.line, "a second row is named capacity");
                capacities = row;
                continue;
            }
            const bool is_at_an_end = k < 2 || k + 2 >= sheet_.rows.size();
            if (is_at_an_end && is_total(k)) continue;
            if (width_ == 0) width_ = row.filled;
            add_item(row, listing.table);
            listing.item_names.push_back(sheet_.labels[k].empty() ? fmt::format("line {}", row.line)
                                                                  : on_one_line(sheet_.labels[k]));
        }
        if (listing.item_names.empty())
            refuse(sheet_.rows.front().line, "there is no item beside the capacities");
        if (!capacities)
            refuse(sheet_.rows.front().line, "the row named capacity must come below the header");
        add_capacities(*capacities, listing.table);
        listing.table.columns = static_cast<Index>(width_);
        listing.budget_names = std::move(budgets_);
        return listing;
    }

  private:
    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, cause));
    }

    /// Passes the titles and the header. A header's profit is a word, though its budgets may be years.
    /// Nothing below the header is passed but a row of units, so a faulty item is never taken for one.
    Records first_row(Records record) {
        std::vector<Records> above;
        std::optional<Records> capacities;
        while (record.next() &&
               !(record.filled() > 2 && is_a_number(record.cells()[1]) && !is_capacities(record))) {
            if (!capacities && is_capacities(record)) capacities = record;
            if (!capacities) above.push_back(record);
            if (above.size() > most_titles)
                refuse(record.line(), fmt::format("no item has come yet; {}", knapsack_sheet_form));
        }
        auto header = std::ranges::find_if(
            above, [](const Records& row) { return row.filled() > 2 && names_profit(row.cells()[1]); });
        if (header == above.end()) header = std::ranges::find(above, record.filled(), &Records::filled);
        if (header == above.end()) return capacities.value_or(record);
        if (header->filled() < 3 || header->cells()[1].find_first_of("0123456789") < 2 ||
            (header->cells()[1].empty() && numbers_after_name(*header) > 0)) {
            return *header;
        }
        read_header(*header);
        const auto is_units = [](const Records& row) {
            return row.cells()[0].empty() && numbers_after_name(row) == 0;
        };
        const auto below = std::find_if_not(header + 1, above.end(), is_units);
        return below != above.end() ? *below : capacities.value_or(record);
    }

    void read_header(const Records& header) {
        const auto& cells = header.cells();
        width_ = header.filled() - 1;
        for (std::size_t k = 2; k <= width_; ++k) {
            if (lowered(cells[k]) == "profit" && !names_profit(cells[1]))
                refuse(header.line(), fmt::format("profit is column {}, but {}", k + 1, knapsack_sheet_form));
            budgets_.push_back(cells[k].empty() ? std::to_string(k - 2) : on_one_line(unescaped(cells[k])));
        }
    }

    bool is_total(std::size_t k) const {
        const std::string label = lowered(sheet_.labels[k]);
        if (sheet_.rows[k].filled == 0 ||
            !(label.starts_with("total") || label == "sum" || label == "grand total"))
            return false;
        const auto total = sheet_[sheet_.rows[k]];
        std::vector<double> sums(total.size());
        for (std::size_t other = 0; other < sheet_.rows.size(); ++other) {
            if (other == k || names_capacities(sheet_.labels[other])) continue;
            const auto item = sheet_[sheet_.rows[other]];
            for (std::size_t c = 0; c < std::min(sums.size(), item.size()); ++c) sums[c] += item[c];
        }
        const auto agrees = [](double cell, double sum) {
            return std::isnan(cell) || std::abs(cell - sum) <= 1e-9 * std::abs(sum);
        };
        return std::ranges::equal(total, sums, agrees);
    }

    void require(bool is_signed, double number, const NumberSheet::Row& row, const char* what) const {
        if (!std::isfinite(number)) refuse(row.line, fmt::format("a {} is missing, or is not finite", what));
        if (number < 0 && !is_signed) refuse(row.line, fmt::format("the {} {} is negative", what, number));
    }

    void add_item(const NumberSheet::Row& row, Matrix& table) const {
        if (row.filled != width_ || width_ < 2) {
            refuse(row.line,
                   fmt::format("the row has {} numbers after its name, but a profit and {} are needed",
                               row.filled, width_ < 2 ? "a weight" : fmt::format("{} weights", width_ - 1)));
        }
        for (std::size_t k = 0; k < width_; ++k) {
            require(k == 0, sheet_[row][k], row, k == 0 ? "profit" : "weight");
            table.cells.push_back(sheet_[row][k] + 0.0);
        }
        ++table.rows;
    }

    /// Its profit may be empty, or left out.
    void add_capacities(const NumberSheet::Row& row, Matrix& table) const {
        const auto cells = sheet_[row];
        const bool leaves_profit_out =
            cells.size() + 1 == width_ && !std::isnan(cells[0]) && (row.cells < width_ || cells[0] != 0);
        if (cells.size() != width_ && !leaves_profit_out)
            refuse(row.line, fmt::format("the row named capacity must have one for each of the {} budgets",
                                         width_ - 1));
        table.cells.push_back(0);
        for (const double capacity : cells.last(width_ - 1)) {
            require(false, capacity, row, "capacity");
            table.cells.push_back(capacity + 0.0);
        }
    }

    const std::string& name_;
    std::size_t width_ = 0;  ///< Numbers in an item's row.
    std::vector<std::string> budgets_;
    NumberSheet sheet_;
};

}  // namespace

bool looks_like_knapsack_sheet(std::string_view text) {
    // A large file of plain numbers is not worth cutting five ways.
    const auto letters = std::ranges::count_if(text, [](unsigned char c) { return c > '9'; });
    if (letters < std::ssize(std::string_view("capacity"))) return false;
    const Cut cut = best_cut(text);
    return cut.has_capacities || 2 * cut.named_rows > cut.rows;
}

KnapsackListing parse_knapsack_sheet(std::string_view text, const std::string& name) {
    return KnapsackSheet(text, name).read();
}

}  // namespace rookery
