#include "src/solver/state_copy.hpp"

namespace rookery {

StateCopy::StateCopy(const Engine& engine) : engine_(engine) {
    for (const Strided& place : places())
        engine.backend().download(place, arrays_.emplace_back(place.rows * place.row_bytes).data());
}

void StateCopy::restore() const {
    auto array = arrays_.begin();
    for (const Strided& place : places()) engine_.backend().upload((array++)->data(), place);
}

std::vector<Strided> StateCopy::places() const {
    const Setup& setup = engine_.setup();
    std::vector<Strided> places;
    for (const StateArray& array : engine_.islands().state()) {
        const Index columns = array.holds == StateArray::Holds::coordinates ? setup.coordinates.count : array.columns;
        const Index rows = array.rows_per_island * (array.by_island ? setup.islands.count : 1);
        if (columns > 0) places.push_back({array.first, array.pitch, columns * bytes_of(array.element), rows});
    }
    return places;
}

}  // namespace rookery
