#include "src/solver/state_copy.hpp"

namespace rookery {

StateCopy::StateCopy(const RankResources& resources) : resources_(resources) {
    for (const Strided& place : places())
        resources.backend().download(place, arrays_.emplace_back(place.rows * place.row_bytes).data());
}

void StateCopy::restore() const {
    auto array = arrays_.begin();
    for (const Strided& place : places()) resources_.backend().upload((array++)->data(), place);
}

std::vector<Strided> StateCopy::places() const {
    const IslandSetup& setup = resources_.setup();
    std::vector<Strided> places;
    for (const StateArray& array : resources_.islands().state()) {
        const Index columns =
            array.holds == StateArray::Holds::coordinates ? setup.coordinates.count : array.columns;
        const Index rows =
            array.rows_per_island * (array.by_island ? resources_.islands_of(array).own.count : 1);
        if (columns > 0)
            places.push_back({array.first, array.pitch, columns * bytes_of(array.element), rows});
    }
    return places;
}

}  // namespace rookery
