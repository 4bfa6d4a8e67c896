// Finds names in a header, however long it is.
#pragma once

#include <map>

#include "src/readers/text.hpp"

namespace rookery {

class NameIndex {
  public:
    explicit NameIndex(const std::vector<std::string>& names) {
        for (std::size_t k = 0; k < names.size(); ++k) {
            exact_[names[k]].push_back(k);
            lowered_[lowered(names[k])].push_back(k);
        }
    }

    /// Every place that holds the name. Letter case counts only where it tells two names apart.
    std::vector<std::size_t> find(const std::string& name) const {
        if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
        const auto found = lowered_.find(lowered(name));
        return found != lowered_.end() ? found->second : std::vector<std::size_t>{};
    }

  private:
    std::map<std::string, std::vector<std::size_t>> exact_;
    std::map<std::string, std::vector<std::size_t>> lowered_;
};

}  // namespace rookery
