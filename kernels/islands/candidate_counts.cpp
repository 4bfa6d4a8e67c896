#include "kernels/islands/candidate_counts.hpp"

#include <algorithm>

namespace rookery {

CandidateCounts::CandidateCounts(Backend& backend, Index islands)
    : backend_(backend), chosen_(backend, islands), unscored_(backend, islands) {}

Range CandidateCounts::choose(std::span<const Byte> chosen, Index members_on_each) {
    ROOKERY_ASSERT(std::ssize(chosen) == chosen_.size());
    backend_.upload(chosen.data(), chosen_.whole());
    const auto is_chosen = [](Byte starts) { return starts != 0; };
    candidates_ += std::ranges::count_if(chosen, is_chosen) * members_on_each;
    const Index first = std::ranges::find_if(chosen, is_chosen) - chosen.begin();
    const Index end = chosen.rend() - std::find_if(chosen.rbegin(), chosen.rend(), is_chosen);
    return {first, greatest<Index>(end - first, 0)};
}

ArchipelagoStatus CandidateCounts::status(std::span<const IslandReport> reports) {
    backend_.wait();
    reports_.assign(reports.begin(), reports.end());
    ArchipelagoStatus summary{reports_, candidates_};
    for (const IslandReport& report : reports_) summary.evaluations -= static_cast<Index>(report.unscored);
    return summary;
}

}  // namespace rookery
