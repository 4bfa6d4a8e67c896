// All that a Solver is told. It holds typed values and arrays in memory, and is the same on every rank.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>

#include "kernels/core/random.hpp"
#include "kernels/islands/algorithm.hpp"
#include "src/solver/targets.hpp"

namespace rookery {

/// Islands that run the same algorithm with the same settings. Every group is shared out over all ranks.
struct IslandGroup {
    const Algorithm* algorithm;
    Parameters parameters;  ///< The algorithm's keys, with all their defaults.
    Index islands;
    Index population;
    Index first_population;  ///< Only so many of an island's members are seeded.
    Index restart = 0;  ///< An island restarts after so many iterations without gain, or never if it is 0.
    bool is_polished = false;
    double effort = 1;  ///< Its weight where the groups take turns.

    Index members() const { return islands * population; }
};

/// The address of a random number has room for no more iterations than this.
inline constexpr Index most_iterations = Index{1} << (iteration_bits - 1);

enum class IslandTopology { leader, ring, none };

struct IslandRules {
    Index interval = 1;  ///< The number of iterations in an epoch.
    IslandTopology topology = IslandTopology::none;
    Index migrants = 0;  ///< It is 0 where there is no migration.
    Index lag = 0;       ///< The number of epochs that migrants spend on the way.

    bool ends_epoch(Index iteration) const { return iteration % interval == 0; }
};

struct StopRules {
    std::optional<Index> iterations = {};
    std::optional<Index> evaluations = {};
    std::optional<double> seconds = {};      ///< It limits the solving time, over all starts.
    std::optional<double> job_seconds = {};  ///< It limits this start, with its set-up.
    std::optional<double> target = {};       ///< It is negated when maximising, as scores are.
    std::optional<Index> stall = {};
    double tolerance = 0;  ///< A smaller relative gain over `stall` iterations counts as none.

    bool when_settled = false;           ///< The run ends once further search looks pointless.
    std::optional<Index> patience = {};  ///< It looks so after this many iterations without a gain.
    std::optional<double> bound = {};    ///< No point is better. It is negated as the target is.

    bool has_budget() const { return iterations || evaluations || seconds; }

    /// Returns `iterations` if that is set, or 1000 if nothing else would end the run. A swarm that has left
    /// the bounds for good spends no evaluations, so a budget of evaluations limits the iterations too.
    Index iteration_limit() const {
        const Index implied = has_budget() || when_settled
                                  ? least(evaluations.value_or(most_iterations), most_iterations)
                                  : 1000;
        return iterations.value_or(implied);
    }

    /// Returns nothing if there is no target.
    std::optional<bool> target_is_reached_by(Score<double> score) const {
        if (!target) return std::nullopt;
        return score.feasible() && score.value <= *target;
    }
};

/// Whatever is left out here is chosen from the hardware.
struct ComputeRules {
    std::optional<BackendKind> backend = {};
    Precision precision = Precision::double_;
    std::optional<Index> slices = {};
    std::optional<Index> threads = {};
    std::optional<Index> memory = {};
    bool sliced_path = false;
    bool time_stages = false;
    std::optional<Index> device = {};  ///< A place in the list of OpenCL devices.
};

/// How the groups of a mix take turns. See effort_schedule.hpp.
struct TurnRules {
    Index overhead = 0;     ///< An iteration counts as so many evaluations beside its own.
    bool together = false;  ///< Every turn is all the groups', so that many points are scored at once.
};

struct Specification {
    Problem problem;
    Word64 seed = 1;
    std::vector<IslandGroup> groups;
    IslandRules islands;
    StopRules stop;
    Targets targets;
    ComputeRules compute;
    Index front_size = 100;          ///< With several objectives, the run keeps at most so many points.
    std::optional<TurnRules> turns;  ///< It is set if the work is shared out among the groups.
    double presolve_seconds = 0;     ///< Work before the islands began, which counts as solving time.

    /// Sets `groups` and `islands`, so that every island runs this algorithm. The problem must be complete.
    /// `parameters` may hold any of the keys `algorithm.*` and `islands.*`, and gains the defaults of the
    /// rest. Throws KeyError for a key that is unknown or out of range, and for settings that do not fit each
    /// other.
    void use_algorithm(const Algorithm& algorithm, Parameters& parameters);

    /// Does the same for the mix that `parameters` give under `islands.mix.NAME`, where NAME is one of the
    /// `known` algorithms. The keys of each are then `algorithm.NAME.KEY`: see keys_in_a_mix().
    void use_mix(std::span<const Algorithm> known, Parameters& parameters);

    /// Does the same for `auto`, which chooses a mix unless `parameters` give one, and lets its groups take
    /// turns.
    void use_auto(std::span<const Algorithm> known, Parameters& parameters, BackendKind backend);

    /// Throws InputError unless there are islands, they hold the starts, and the budget covers their seeding.
    void check() const;

    /// Returns the group with the most members, which must hold all the starts.
    const IslandGroup& roomiest_group() const;

    Index island_count() const {
        return sum([](const IslandGroup& group) { return group.islands; });
    }

    Index member_count() const {
        return sum([](const IslandGroup& group) { return group.members(); });
    }

    /// Returns the number of evaluations that it takes to seed every island.
    Index first_evaluations() const {
        return sum([](const IslandGroup& group) { return group.islands * group.first_population; });
    }

    /// Returns whether any island follows gradients.
    bool descends() const {
        return std::ranges::any_of(
            groups, [](const IslandGroup& group) { return group.is_polished || group.algorithm->descends; });
    }

    /// Returns whether the islands may begin a launch before the ranks have heard of the last one. They
    /// cannot where each epoch chooses the next one's turn, or where the ranks share out the same points.
    bool runs_ahead() const { return islands.lag > 0 && !turns && !problem.has_batch_objective(); }

    bool is_mix() const { return groups.size() > 1; }

    /// Returns an island's group, and its number within that. The groups are interleaved evenly, so any run
    /// of neighbouring islands, such as a rank's, holds about its fair part of each.
    std::pair<std::size_t, Index> locate(Index island) const;

    const IslandGroup& group_of(Index island) const { return groups[locate(island).first]; }

  private:
    void use_island_rules(const Parameters& parameters);

    template <class Count>
    Index sum(Count count) const {
        return std::transform_reduce(groups.begin(), groups.end(), Index{0}, std::plus(), count);
    }
};

/// The keys `algorithm.population`, `algorithm.polish` and `islands.*`, which every algorithm takes beside
/// its own.
const std::vector<Key>& island_keys();

/// The keys that only `auto` takes.
const std::vector<Key>& auto_keys();

/// Returns whether `auto` would follow this problem's gradients.
bool may_descend(const Problem& problem);

inline constexpr std::string_view auto_name = "auto";
inline constexpr std::string_view mix_prefix = "islands.mix.";

/// Returns the key that says how many islands of a mix run this algorithm.
inline std::string mix_key(const std::string& algorithm) { return std::string(mix_prefix) + algorithm; }

/// Returns each NAME for which `islands.mix.NAME` is set, in alphabetical order.
std::vector<std::string> algorithms_of_the_mix(const Parameters& parameters);

/// Returns an algorithm's keys as a mix names them, with its population, its limit for restarts and its
/// effort.
std::vector<Key> keys_in_a_mix(const Algorithm& algorithm);

}  // namespace rookery
