// Chooses a file's form. Each form is looked for only in a file that has none of those that came before it,
// so a file keeps its meaning even if one of its helpers has a later form's name.
#pragma once

#include "kernels/objective/objectives_adapter.hpp"

namespace rookery {

template <class Adapter, class Settings,
          bool IsFit = has_residual<Adapter> || has_residuals<Adapter, Settings>>
struct FitOrObjectives {
    using Type = FitAdapter<Adapter, Settings>;
};

template <class Adapter, class Settings>
requires has_objectives<Adapter> || has_constrained_objectives<Adapter>
struct FitOrObjectives<Adapter, Settings, false> {
    using Type = ObjectivesAdapter<Adapter>;
};

template <class Adapter, class Settings,
          bool HasForm = Adapter::has_terms || Adapter::has_parts || Adapter::has_whole>
struct WithLaterForms {
    using Type = Adapter;
};

template <class Adapter, class Settings>
struct WithLaterForms<Adapter, Settings, false> : FitOrObjectives<Adapter, Settings> {};

}  // namespace rookery
