// From a user's settings to a configuration whose objective is ready to run on this rank's hardware.
#pragma once

#include "src/problems/host/evaluation_pool.hpp"
#include "src/solver/hardware.hpp"

namespace rookery {

/// It stays where it is made, since kernels and workers refer to its problem.
class LoadedRun {
  public:
    /// Runs once the problem has been read, before any of its code is compiled or loaded.
    using Check = std::function<void(Config&)>;

    /// Collective. Throws InputError if the ranks do not hold the same problem.
    LoadedRun(const Entries& entries, Inputs inputs, const RunContext& context, const Check& check = {});
    LoadedRun(const LoadedRun&) = delete;
    LoadedRun& operator=(const LoadedRun&) = delete;

    /// Starts a host objective, if the problem has one. Collective.
    void start_host_objective(const RunContext& context);

    Hardware hardware;
    Config config;
    std::shared_ptr<EvaluationPool> dealer;
};

/// Compiles and inspects an objective file, if the problem has one.
void prepare_objective(Config& config, const Hardware& hardware, const RunContext* context = nullptr);

/// Names the user's file or library, if the objective is one: code that runs in our process, and may hang or
/// crash.
std::string user_code_of(const Parameters& parameters);

}  // namespace rookery
