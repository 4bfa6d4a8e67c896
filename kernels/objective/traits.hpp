#pragma once

namespace rookery {

enum class Form { term, whole };

/// What the solver must know of an objective before it can plan a run.
struct ObjectiveTraits {
    Form form;
    int reach;
    bool constrained;
};

}  // namespace rookery
