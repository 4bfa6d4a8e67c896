// A rank's islands, as the epoch loop and the store see them. This interface hides the algorithm and the
// layout of its data.
#pragma once

#include <map>
#include <optional>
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

/// One rank's share of some islands.
struct IslandShare {
    Range own;
    Index all;
};

/// One named part of an algorithm's state. Every island has the same number of rows in it. If that number is
/// 1, the file has no axis for the rows.
struct StateArray {
    enum class Holds {
        coordinates,  ///< A row has a number for each dimension, of which a rank holds its slice.
        value,        ///< A row is one objective value, negated when maximising.
        number,       ///< A row is one number of any other kind.
        list,         ///< A row is `columns` numbers. If there are none, the array is not saved.
    };

    std::string name;
    Element element;
    Holds holds;
    Index rows_per_island;
    std::byte* first;
    Index pitch;
    Index columns = 1;
    bool by_island = true;  ///< If this is false, the run has a single copy, which every rank holds.

    /// It is set if the array covers only one group of a mix, and not all of the islands.
    std::optional<IslandShare> islands = {};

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

    /// Describes one field in an array of structs.
    template <class Struct, class T>
    static StateArray numbers(std::string name, Struct* first, T Struct::*field, Index per_island) {
        StateArray array = numbers(std::move(name), &(first->*field), per_island);
        array.pitch = sizeof(Struct);
        return array;
    }
};

struct ArchipelagoStatus {
    std::span<IslandReport> islands;
    Index evaluations;  ///< The evaluations that this rank's islands have made since they were constructed.
    Index partial_evaluations = 0;  ///< The evaluations of only a few terms, in this rank's slice alone.
    Index terms = 0;                ///< The terms computed in this rank's slice outside full evaluations.
    /// An upper bound on the next iteration's evaluations, or 0 if it is the usual count.
    Index next_evaluations = 0;
    Index gradient_evaluations = 0;  ///< So many of the evaluations found an exact gradient.
    Index leader = 0;                ///< The first of the islands whose best is the rank's best.

    /// Makes this island the leader if it is ahead of the present one.
    void offer_leader(Index island) {
        if (ahead(ranked(island), ranked(leader))) leader = island;
    }

    Ranked<double> ranked(Index island) const {
        return {islands[static_cast<std::size_t>(island)].best, island};
    }
};

/// The best few members of each of a rank's islands, island after island, where there are several objectives.
struct LeadingMembers {
    /// Each member has its violation, and then its values as the kernels minimise them. The violation is
    /// infinite if any value is not finite.
    std::vector<double> scores;

    /// Writes a member's position, in the user's units.
    std::function<void(Index member, double* out)> read_position;
};

using StageSeconds = std::map<std::string, double>;

/// Islands are numbered from 0 on this rank. A call may return before its work is done, unless its comment
/// says that it waits.
class Archipelago {
  public:
    /// The solver keeps the best member of the whole run in this row of the migrant buffer.
    static constexpr Index incumbent_row = 0;
    /// The rows from this one on are for migration.
    static constexpr Index first_migrant_row = 1;

    virtual ~Archipelago() = default;

    /// Starts the chosen islands afresh, after `iteration` iterations of the run.
    virtual void seed(Index iteration, std::span<const Byte> chosen) = 0;

    /// Scores the user's starts on the chosen islands, and as few other points as it can. It serves a run
    /// that stops before these islands are seeded, because they cannot advance afterwards.
    virtual void score_starts(std::span<const Byte> chosen) { seed(0, chosen); }

    virtual void advance(Range iterations) = 0;

    /// Makes later calls of advance() move only this group of a mix.
    virtual void give_turn_to(std::size_t /*group*/) {}

    /// Waits for all work, and finds each island's best and the best island.
    virtual ArchipelagoStatus status() = 0;

    /// Returns the most evaluations that the average island makes in an iteration.
    virtual Index evaluations_per_iteration() const = 0;

    /// Returns the time in each stage, if the algorithm measures it. See stage_clock.hpp.
    virtual StageSeconds stage_seconds() const { return {}; }

    /// Says which coordinates interact, if these islands have found that out. It follows status().
    virtual std::string structure() const { return ""; }

    /// Copies the best `migrants` members of each island, as of the last status(), into consecutive rows of
    /// the migrant buffer.
    virtual void emigrate(Range islands, Index migrants, Index first_row) = 0;

    /// Offers the islands the migrants that start at first_migrant_row. Either every island gets the same
    /// ones, or each gets its own.
    virtual void immigrate(bool same_for_all, Index except_island) = 0;

    /// Returns where some rows of the migrant buffer lie in the back end's memory. Their contents are opaque.
    virtual Strided migrant_rows(Range which) const = 0;
    virtual Index migrant_capacity() const = 0;

    /// Waits, and writes some coordinates of the given rows of the migrant buffer to `out`, in the user's
    /// units.
    virtual void read_positions(Range which, Range columns, double* out) = 0;

    /// Waits, and returns every member's current position in stored units, row after row. An empty place
    /// holds NaN. Islands whose members are not real vectors return nothing.
    virtual std::vector<double> member_positions() { return {}; }

    /// Waits, and returns a copy of so many members of each island. Islands with one objective return none.
    virtual LeadingMembers leading_members(Index /*on_each*/) { return {}; }

    /// Returns the position in the incumbent's row, in stored units.
    virtual StateArray incumbent_position() const = 0;

    /// Arranges the state as plain arrays that can be saved or overwritten. They are valid until the islands
    /// next change.
    virtual std::vector<StateArray> state() = 0;

    /// Returns the part of state() that advance() may change, whose names need not be unique.
    virtual std::vector<StateArray> advancing_state() { return state(); }
};

}  // namespace rookery
