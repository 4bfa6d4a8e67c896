#pragma once

namespace rookery {

enum class Form {
    term,       ///< A fold of terms. They can be computed during the move, and the row can be sliced.
    whole,      ///< One function of the full point.
    parts,      ///< A sum of functions of the full point.
    batch,      ///< Outside code, which scores batches of points. See problem/batch_objective.hpp.
    gpu_batch,  ///< Outside code, which scores batches on the GPU. See problem/gpu_objective.hpp.
};

/// What the solver must know of an objective before it can plan a run.
struct ObjectiveTraits {
    Form form;
    int reach;
    bool constrained;
    /// It is true if the best coordinates for a few terms can depend on the other terms.
    bool needs_context = false;
    bool lists_constraints = false;  ///< It gives its constraints one by one. See constraints.hpp.
    bool is_fit = false;             ///< Its value is a sum over residuals. See fit_adapter.hpp.
    bool gives_objectives = false;   ///< It gives several values. See objectives_adapter.hpp.
};

}  // namespace rookery
