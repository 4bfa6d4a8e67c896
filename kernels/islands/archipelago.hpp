// A rank's islands, as the epoch loop and the store see them. They know no algorithm and no kernel's layout.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "kernels/backend/backend.hpp"
#include "kernels/islands/steps.hpp"

namespace rookery {

enum class Element { float32, float64, int64, uint32 };

template <class T>
inline constexpr Element element_of = same_type<T, float>    ? Element::float32
                                      : same_type<T, double> ? Element::float64
                                      : same_type<T, Index>  ? Element::int64
                                                             : Element::uint32;

constexpr Index bytes_of(Element element) {
    return element == Element::float64 || element == Element::int64 ? 8 : 4;
}

/// One named part of an algorithm's state: the same number of rows for each island. If that is 1, the file
/// has no axis for it.
struct StateArray {
    enum class Holds {
        coordinates,  ///< A row has a number for each dimension, of which a rank holds its slice.
        value,        ///< A row is one objective value, negated when maximising.
        number,       ///< A row is one number of any other kind.
        list,         ///< A row is `columns` numbers. It may have none, and is then not saved.
    };

    std::string name;
    Element element;
    Holds holds;
    Index rows_per_island;
    std::byte* first;
    Index pitch;
    Index columns = 1;
    bool by_island = true;  ///< Otherwise there is one for the run, which every rank holds.

    template <class T>
    static StateArray rows(std::string name, T* first, Index per_island, Index columns) {
        return {std::move(name),
                element_of<T>,
                Holds::list,
                per_island,
                reinterpret_cast<std::byte*>(first),
                columns * Index{sizeof(T)},
                columns};
    }

    template <class T>
    static StateArray numbers(std::string name, T* first, Index per_island) {
        return {
            std::move(name), element_of<T>, Holds::number, per_island, reinterpret_cast<std::byte*>(first),
            sizeof(T)};
    }

    /// One field of each of the structs.
    template <class Struct, class T>
    static StateArray numbers(std::string name, Struct* first, T Struct::*field, Index per_island) {
        StateArray array = numbers(std::move(name), &(first->*field), per_island);
        array.pitch = sizeof(Struct);
        return array;
    }
};

struct ArchipelagoStatus {
    std::span<IslandReport> islands;
    Index evaluations;              ///< Made by this rank's islands since they were constructed.
    Index partial_evaluations = 0;  ///< Of a few terms each, in this rank's slice alone.
    Index terms = 0;                ///< Computed in this rank's slice, outside full evaluations.
    Index next_evaluations =
        0;  ///< The most in the next iteration, if the algorithm knows better than usual.
};

using StageSeconds = std::map<std::string, double>;

/// Islands are numbered from 0 on this rank. Calls may return before their work is done, except where noted.
class Archipelago {
  public:
    /// The parcel that the solver keeps the best of the whole run in.
    static constexpr Index incumbent_row = 0;
    /// MigrantBuffer from here on are for migration.
    static constexpr Index first_migrant_row = 1;

    virtual ~Archipelago() = default;

    /// Starts the chosen islands afresh, after `iteration` iterations of the run.
    virtual void seed(Index iteration, std::span<const Byte> chosen) = 0;

    /// For a run that stops before these islands are seeded: scores the user's starts on them, and as little
    /// else as it can. The islands cannot advance afterwards.
    virtual void score_starts(std::span<const Byte> chosen) { seed(0, chosen); }

    virtual void advance(Range iterations) = 0;

    /// Waits for all work, and finds each island's best.
    virtual ArchipelagoStatus status() = 0;

    /// The most that one island makes in an iteration.
    virtual Index evaluations_per_iteration() const = 0;

    /// Where an algorithm times its stages: see stage_clock.hpp.
    virtual StageSeconds stage_seconds() const { return {}; }

    /// Copies the best `migrants` of each island, as of the last survey, into consecutive parcels.
    virtual void emigrate(Range islands, Index migrants, Index first_row) = 0;

    /// Offers migrants from first_migrant_row on: the same to every island, or each island its own.
    virtual void immigrate(bool same_for_all, Index except_island) = 0;

    /// Where parcels lie in the back end's memory, one a row. Their content is opaque.
    virtual Strided migrant_rows(Range which) const = 0;
    virtual Index migrant_capacity() const = 0;

    /// Waits, and writes some columns of the parcels' positions to `out`, as the user is told them.
    virtual void read_positions(Range which, Range columns, double* out) = 0;

    /// Waits, and returns where every member is now, row after row and as stored. An empty place holds NaN.
    /// Islands whose members are not real vectors return nothing.
    virtual std::vector<double> member_positions() { return {}; }

    /// The kept parcel's position, as it is stored.
    virtual StateArray incumbent_position() const = 0;

    /// Brings the state into a form that can be saved or overwritten, which holds until the next change.
    virtual std::vector<StateArray> state() = 0;
};

}  // namespace rookery
