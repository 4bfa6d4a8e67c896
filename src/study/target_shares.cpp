#include "src/study/target_shares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "kernels/objective/bbob/definition.hpp"
#include "src/readers/text.hpp"

namespace rookery {
namespace {

struct PooledRuns {
    Cells labels;
    Index runs = 0;
    Index solved = 0;
    std::vector<double> hits = {};  ///< The evaluations a dimension at which each reached target was reached.

    double share_within(double budget) const {
        const auto reached = std::ranges::count_if(hits, [&](double hit) { return hit <= budget; });
        return static_cast<double>(reached) / static_cast<double>(runs * bbob::target_count);
    }
};

Cells without_the_problem(const Study& study, const Cells& labels) {
    Cells kept{labels.front()};
    for (std::size_t k = 0; k < study.keys.size(); ++k) {
        if (study.keys[k] != "problem.name" && study.keys[k] != "problem.instance")
            kept.push_back(labels[k + 1]);
    }
    return kept;
}

}  // namespace

CsvTable target_shares(const Study& study, const Columns& columns, const std::vector<Cells>& rows) {
    std::vector<PooledRuns> pools;
    std::map<Cells, std::size_t> pool_of;
    double largest_budget = 0;
    for (std::size_t run = 0; run < rows.size(); ++run) {
        const Cells& row = rows[run];
        if (row.empty() || !columns.has_targets() || columns.cell(row, "target_share").empty()) continue;
        const Cells labels = without_the_problem(study, Columns::labels(study.variation_of(run)));
        const auto [place, is_new] = pool_of.try_emplace(labels, pools.size());
        PooledRuns& pool = is_new ? pools.emplace_back(PooledRuns{labels}) : pools[place->second];

        const auto number = [&](const char* column) {
            return parse_number(columns.cell(row, column)).value_or(NAN);
        };
        ++pool.runs;
        pool.solved += number("target_share") == 1 ? 1 : 0;
        largest_budget = std::fmax(largest_budget, number("evaluations") / number("dimensions"));
        std::istringstream counts(columns.cell(row, "target_evaluations"));
        for (double count = 0; counts >> count;) pool.hits.push_back(count / number("dimensions"));
    }

    CsvTable table{without_the_problem(study, Columns::labels(study)), {}};
    table.header.insert(table.header.end(), {"runs", "solved"});
    std::vector<double> budgets;
    for (int exponent = 1; exponent < 19 && std::pow(10, exponent - 1) < largest_budget; ++exponent) {
        budgets.push_back(std::pow(10, exponent));
        table.header.push_back(fmt::format("within_1e{}", exponent));
    }
    budgets.push_back(HUGE_VAL);
    table.header.emplace_back("target_share");
    for (const PooledRuns& pool : pools) {
        Cells& row = table.rows.emplace_back(pool.labels);
        row.insert(row.end(), {std::to_string(pool.runs), std::to_string(pool.solved)});
        for (const double budget : budgets) row.push_back(cell_of(pool.share_within(budget)));
    }
    return table;
}

}  // namespace rookery
