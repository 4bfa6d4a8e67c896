// One row of a knapsack's sheet, as it was read.
#pragma once

#include <string>
#include <vector>

namespace rookery {

struct ItemRule {
    double least = 0;
    double most = 1;
    std::string group = {};
};

struct ItemRow {
    std::size_t line;
    std::string name;
    std::vector<double> numbers;      ///< An empty cell is NaN.
    std::vector<bool> is_blank = {};  ///< It tells an empty cell from one that is marked as missing.
    ItemRule rule = {};
};

}  // namespace rookery
