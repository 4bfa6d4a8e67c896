#include "src/readers/knapsack_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/number_sheet.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

bool names_capacities(std::string_view label) {
    return label.size() <= 10 && (lowered(label) == "capacity" || lowered(label) == "capacities");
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
        for (Records record(text, separator); record.next(); ++cut.rows) {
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
            throw InputError(name +
                             " has no row named capacity. The columns are name, profit and a weight "
                             "for each budget, and that row holds the budgets");
        }
        sheet_ = parse_labelled_rows(first_row(Records(text, cut.separator)), name);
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

    /// Passes the titles and the header. A header's profit is a word, though its budgets may be years. Once a
    /// row has named a profit, nothing below it is passed.
    Records first_row(Records record) {
        bool header_is_sure = false;
        while (record.next()) {
            const auto& cells = record.cells();
            const bool has_numbers = numbers_after_name(record) > 0;
            if (names_capacities(cells[0]) && record.filled() > 1) break;
            if (record.filled() > 2 && is_a_number(cells[1])) break;
            if (header_is_sure && (has_numbers || record.filled() == budgets_.size() + 2) &&
                !is_row_of_units(record))
                break;
            if (record.filled() < 3 || header_is_sure) continue;
            if (has_numbers && (cells[1].empty() || record.filled() == budgets_.size() + 2)) break;
            header_is_sure =
                lowered(cells[1]).starts_with("profit") || lowered(cells[1]).starts_with("value");
            budgets_.clear();
            for (std::size_t k = 2; k < record.filled(); ++k)
                budgets_.push_back(cells[k].empty() ? std::to_string(k - 2)
                                                    : on_one_line(unescaped(cells[k])));
        }
        // A last title of another width is no header.
        if (!header_is_sure && budgets_.size() + 2 != record.filled()) budgets_.clear();
        width_ = budgets_.empty() ? 0 : budgets_.size() + 1;
        return record;
    }

    static bool is_row_of_units(const Records& record) {
        return record.cells()[0].empty() && numbers_after_name(record) == 0;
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
