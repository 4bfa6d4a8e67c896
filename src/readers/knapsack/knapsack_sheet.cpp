#include "src/readers/knapsack/knapsack_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernels/core/error.hpp"
#include "src/readers/knapsack/knapsack_profit.hpp"
#include "src/readers/knapsack/knapsack_totals.hpp"
#include "src/readers/knapsack/sheet_extras.hpp"
#include "src/readers/table/cell_reader.hpp"
#include "src/readers/table/column_choice.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

constexpr std::size_t most_titles = 1000;
constexpr const char* other_columns =
    "; a column without one must be the profit, be named least, most or group, or be left out of "
    "problem.columns";

/// A sheet's records, seen through the chosen columns and without those of rules. Cell 0 is a row's name.
class ItemRecords {
  public:
    ItemRecords(std::string_view text, char separator, const ChosenColumns& columns,
                const TableOptions& options, const RuleColumns& rules = {})
        : record_(text, separator, true), columns_(&columns.indices), options_(&options), rules_(rules) {
        if (columns_->size() > 1) record_.expect_numbers_in({columns_->begin() + 1, columns_->end()});
        // A group may have a name such as "Lot # 2", which must not begin a comment.
        if (columns_->empty() && rules.group) record_.expect_numbers_in({column_in_file(1)});
        record_.skip_to(options.lines.first);
    }

    bool next() {
        while (record_.next()) {
            if (filled() > 0) return true;
        }
        return false;
    }

    const Records& record() const { return record_; }
    std::size_t line() const { return record_.line(); }

    std::size_t column_in_file(std::size_t k) const {
        if (!columns_->empty()) return (*columns_)[k];
        std::size_t column = k;
        while (column - rules_.count_before(column + 1) < k) ++column;
        return column;
    }

    std::size_t size() const {
        const std::size_t cells = record_.cells().size();
        return columns_->empty() ? cells - rules_.count_before(cells) : columns_->size();
    }

    std::string_view operator[](std::size_t k) const {
        return k < size() ? record_.cell(column_in_file(k)) : "";
    }

    std::size_t filled() const {
        std::size_t count = size();
        while (count > 0 && (*this)[count - 1].empty()) --count;
        return count;
    }

    bool is_number(std::size_t k) const {
        const auto number = parse_cell((*this)[k], *options_);
        return number && !std::isnan(*number);
    }

    std::size_t numbers_after_name() const {
        std::size_t count = 0;
        for (std::size_t k = 1; k < size(); ++k) count += is_number(k) ? 1 : 0;
        return count;
    }

    bool is_capacities() const { return names_capacities((*this)[0]) && filled() > 1; }

    bool has_profit_name() const {
        for (std::size_t k = 1; k < size(); ++k) {
            if (names_profit((*this)[k])) return true;
        }
        return false;
    }

  private:
    Records record_;
    const std::vector<std::size_t>* columns_;
    const TableOptions* options_;
    RuleColumns rules_;
};

/// How well a separator splits the text into named rows of numbers.
struct SeparatorScore {
    bool has_capacities = false;
    std::size_t named_rows = 0;
    std::size_t rows = 0;
    char separator = ',';
};

SeparatorScore best_separator(std::string_view text, const TableOptions& options) {
    SeparatorScore best;
    for (const char separator : separators) {
        const ChosenColumns columns = find_columns(text, separator, options);
        if (columns.fault) continue;
        SeparatorScore score{.separator = separator};
        for (ItemRecords row(text, separator, columns, options); row.next(); ++score.rows) {
            if (row.is_number(0) || row.filled() < 2) continue;
            const std::size_t numbers = row.numbers_after_name();
            score.has_capacities |= names_capacities(row[0]);
            // The row of capacities has an empty cell, which only spaces would hide.
            if (names_capacities(row[0])) continue;
            score.named_rows += numbers >= 2 && numbers + 1 == row.filled() ? 1 : 0;
        }
        if (std::pair(score.has_capacities, score.named_rows) >
            std::pair(best.has_capacities, best.named_rows))
            best = score;
    }
    return best;
}

class KnapsackSheet {
  public:
    KnapsackSheet(std::string_view text, const std::string& name, const TableOptions& options)
        : name_(name), options_(options) {
        // An unknown column is reported under the separator that suits the sheet as a whole.
        const SeparatorScore score = best_separator(text, options);
        const char separator = score.has_capacities ? score.separator : best_separator(text, {}).separator;
        columns_ = find_columns(text, separator, options);
        columns_.require_all(name);
        if (!score.has_capacities)
            throw InputError(fmt::format("{} has no row named capacity; {}", name, knapsack_sheet_form));
        read_rows(first_row(ItemRecords(text, separator, columns_, options)));
    }

    KnapsackSheet(std::string_view text, const std::string& name, const SheetExtras& extras)
        : name_(name),
          options_(extras.options),
          extras_(&extras),
          columns_(find_columns(text, extras.separator, options_)) {
        std::erase_if(columns_.indices, [&](std::size_t column) { return extras.rules.holds(column); });
        read_rows(first_row(ItemRecords(text, extras.separator, columns_, options_, extras.rules)));
    }

    KnapsackListing read() && {
        std::vector<double>& capacities = capacities_->numbers;
        const bool is_short = capacities.size() + 1 == width_ &&
                              std::ranges::none_of(capacities, [](double x) { return std::isnan(x); });
        if (capacities.size() != width_ && !is_short) {
            refuse(capacities_->line,
                   fmt::format("the row named capacity must have one for each of the {} budgets{}",
                               width_ - 1, capacities.size() < width_ ? other_columns : ""));
        }
        // The empty last cell of a row that is as long as the others may be that of the profit.
        std::vector<double> cells = capacities;
        if (is_short && capacities_fill_row_) cells.push_back(std::numeric_limits<double>::quiet_NaN());
        const ProfitColumn profit = options_.columns.empty()
                                        ? find_profit_column(header_, cells, numbers_at_,
                                                             fmt::format("{}:{}", name_, capacities_->line))
                                        : ProfitColumn{};
        if (!is_short) capacities.erase(capacities.begin() + static_cast<std::ptrdiff_t>(profit.column));
        if (profit.warning) listing_.warnings.push_back(*profit.warning);
        Matrix& table = listing_.table = {std::ssize(items_) + 1, static_cast<Index>(width_), {}};
        for (const ItemRow& item : items_) {
            if (item.is_blank[profit.column]) refuse_cell(item, profit.column);
            table.cells.push_back(item.numbers[profit.column] + 0.0);
            for (std::size_t k = 0; k < width_; ++k) {
                if (k == profit.column) continue;
                table.cells.push_back(item.is_blank[k] ? 0 : not_negative(item.numbers[k], item, "weight"));
            }
            listing_.item_names.push_back(item.name.empty() ? fmt::format("line {}", item.line) : item.name);
        }
        table.cells.push_back(0);
        for (const double capacity : capacities) {
            if (!std::isfinite(capacity))
                refuse(capacities_->line,
                       fmt::format("a capacity is missing, or is not finite{}", other_columns));
            table.cells.push_back(not_negative(capacity, *capacities_, "capacity"));
        }
        for (std::size_t k = 0; k < header_.size(); ++k) {
            if (k == profit.column) continue;
            auto& names = listing_.budget_names;
            names.push_back(header_[k].empty() ? std::to_string(names.size()) : header_[k]);
        }
        if (extras_ != nullptr && extras_->rules.any()) list_rules(items_, options_, name_, listing_);
        warn_of_rules_read_as_budgets(capacities);
        return std::move(listing_);
    }

  private:
    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, cause));
    }

    /// A 0 that was meant as a blank makes a budget of such a column, and then next to nothing fits.
    void warn_of_rules_read_as_budgets(const std::vector<double>& capacities) {
        const auto rule = std::ranges::find_if(listing_.budget_names, names_rule);
        if (rule == listing_.budget_names.end() || std::ranges::count(capacities, 0.0) == 0) return;
        listing_.warnings.push_back(
            fmt::format("{}:{}: the column {} is read as a budget; if it is none, leave its capacity and the "
                        "profit's blank",
                        name_, capacities_->line, in_quotes(*rule)));
    }

    /// Passes over the titles and the header. A header names the profit with a word, though it may name the
    /// budgets with years. Below it only a row of units is passed over, so that no faulty item is lost.
    ItemRecords first_row(ItemRecords row) {
        std::vector<ItemRecords> above;
        std::optional<ItemRecords> capacities;
        const auto is_item = [&] {
            const bool is_named_header = columns_.header && row.line() <= columns_.header->line();
            const std::size_t cells = extras_ != nullptr ? row.size() : row.filled();
            return cells > 2 && row.is_number(1) && !row.is_capacities() && !is_named_header;
        };
        while (row.next() && !is_item()) {
            if (!capacities && row.is_capacities()) capacities = row;
            if (!capacities) above.push_back(row);
            if (above.size() > most_titles)
                refuse(row.line(), fmt::format("no item has come yet; {}", knapsack_sheet_form));
        }
        auto header = std::ranges::find_if(above, [&](const ItemRecords& line) {
            if (columns_.header) return line.line() == columns_.header->line();
            return line.filled() > 2 &&
                   (names_profit(line[1]) || (line.filled() == row.filled() && line.has_profit_name()));
        });
        if (header == above.end()) header = std::ranges::find(above, row.filled(), &ItemRecords::filled);
        // The first item's last weights may be blank.
        if (header == above.end() && extras_ != nullptr)
            header = std::ranges::find(above, row.size(), &ItemRecords::filled);
        if (header == above.end()) return capacities.value_or(row);
        const bool is_faulty_item = header->filled() < 3 || (*header)[1].find_first_of("0123456789") < 2 ||
                                    ((*header)[1].empty() && header->numbers_after_name() > 0);
        if (is_faulty_item && !columns_.header) return *header;
        file_header_ = header->record().names();
        for (std::size_t k = 1; k < header->filled(); ++k) header_.push_back(cell_as_name((*header)[k]));
        width_ = header_.size();
        const auto is_units = [](const ItemRecords& line) {
            return line[0].empty() && line.numbers_after_name() == 0;
        };
        const auto below = std::find_if_not(header + 1, above.end(), is_units);
        return below != above.end() ? *below : capacities.value_or(row);
    }

    void read_rows(ItemRecords row) {
        const std::size_t first_line = row.line();
        TableOptions options = options_;
        options.advice_on_text = "the columns of quantities and groups are named least, most and group";
        CellReader reader(name_, options, file_header_);
        std::size_t item_cells = 0;
        std::size_t capacity_cells = 0;
        do {
            ItemRow read{row.line(), cell_as_name(row[0]), {}};
            for (std::size_t k = 1, filled = row.filled(); k < filled; ++k) {
                read.numbers.push_back(row[k].empty() ? std::numeric_limits<double>::quiet_NaN()
                                                      : reader.read(row.record(), row.column_in_file(k)));
            }
            if (names_capacities(read.name)) {
                if (capacities_) refuse(read.line, "a second row is named capacity");
                capacities_ = std::move(read);
                capacity_cells = row.size();
                continue;
            }
            mark_blanks(row, read);
            while (numbers_at_.size() < read.numbers.size())
                numbers_at_.push_back(row.column_in_file(numbers_at_.size() + 1));
            if (extras_ != nullptr) read.rule = extras_->rules.read(row.record(), reader);
            // A total may have empty cells, so it is checked only if it turns out to be an item.
            if (!is_named_like_total(read.name)) check_item(read);
            item_cells = row.size();
            items_.push_back(std::move(read));
        } while (row.next());
        if (!capacities_) refuse(first_line, "the row named capacity must come below the header");
        capacities_fill_row_ = capacity_cells >= item_cells;

        if (const auto warning = reader.check_thousands()) listing_.warnings.push_back(*warning);
        if (const auto warning = remove_totals(items_, name_)) listing_.warnings.push_back(*warning);
        for (const ItemRow& item : items_) check_item(item);
        if (items_.empty()) refuse(first_line, "there is no item beside the capacities");
        numbers_at_.resize(width_);  // A total's row may have been longer.
    }

    /// A row's last cells may be blank too, but they must be there.
    void mark_blanks(const ItemRecords& row, ItemRow& item) const {
        if (extras_ != nullptr && !item.numbers.empty()) {
            const std::size_t width = std::min(width_ > 0 ? width_ : row.size(), row.size() - 1);
            item.numbers.resize(std::max(item.numbers.size(), width),
                                std::numeric_limits<double>::quiet_NaN());
        }
        for (std::size_t k = 0; k < item.numbers.size(); ++k)
            item.is_blank.push_back(extras_ != nullptr && row[k + 1].empty());
    }

    [[noreturn]] void refuse_cell(const ItemRow& row, std::size_t k) const {
        refuse(row.line, fmt::format("column {} is empty or not a finite number (columns count from 0)",
                                     numbers_at_[k]));
    }

    void check_item(const ItemRow& row) {
        if (width_ == 0) width_ = row.numbers.size();
        if (row.numbers.size() != width_ || width_ < 2) {
            refuse(row.line,
                   fmt::format("the row has {} numbers after its name, but a profit and {} are needed",
                               row.numbers.size(),
                               width_ < 2 ? "a weight" : fmt::format("{} weights", width_ - 1)));
        }
        for (std::size_t k = 0; k < width_; ++k) {
            if (!std::isfinite(row.numbers[k]) && !row.is_blank[k]) refuse_cell(row, k);
        }
    }

    double not_negative(double number, const ItemRow& row, const char* what) const {
        if (number < 0) refuse(row.line, fmt::format("the {} {} is negative", what, number));
        return number + 0.0;
    }

    const std::string& name_;
    const TableOptions& options_;
    const SheetExtras* extras_ = nullptr;  ///< If it is null, the sheet may hold only plain numbers.
    ChosenColumns columns_;
    std::vector<std::string> file_header_;
    std::vector<std::string> header_;      ///< The names above an item's numbers.
    std::size_t width_ = 0;                ///< The count of numbers in an item's row.
    std::vector<std::size_t> numbers_at_;  ///< The column of the file for each of those.
    std::vector<ItemRow> items_;
    std::optional<ItemRow> capacities_;
    bool capacities_fill_row_ = false;
    KnapsackListing listing_;
};

}  // namespace

bool looks_like_knapsack_sheet(std::string_view text) {
    // A large file of plain numbers is not worth splitting at every separator.
    const auto letters = std::ranges::count_if(text, [](unsigned char c) { return c > '9'; });
    if (letters < std::ssize(std::string_view("capacity"))) return false;
    const SeparatorScore score = best_separator(text, {});
    return score.has_capacities || 2 * score.named_rows > score.rows;
}

KnapsackListing parse_knapsack_sheet(std::string_view text, const std::string& name,
                                     const TableOptions& options) {
    if (!options.columns.empty() && options.columns.size() < 3) {
        throw InputError(fmt::format("{}columns must list the name, the profit and at least one weight",
                                     options.key_prefix));
    }
    text = through_line(text, options.lines.last);
    // The plain reading comes first, so that no title, comment or column of such a sheet means anything else.
    try {
        return KnapsackSheet(text, name, options).read();
    } catch (const InputError&) {
        const auto extras = find_sheet_extras(text, name, options);
        if (!extras) throw;
        return KnapsackSheet(text, name, *extras).read();
    }
}

}  // namespace rookery
