// The fields of a step that never change during a run. The GPU back end compiles their values into the
// kernel, so that branches on options and divisions by sizes vanish. The CPU back end ignores them.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/objective/problem_view.hpp"

/// Names a field for Constants::fix(), as in ROOKERY_FIELD(rule.boundary). The GPU's compiler gets the path
/// as text, and the host's compiler checks that the field exists.
#define ROOKERY_FIELD(path)                                                                          \
    []<class Holder>(const Holder*) -> ::rookery::FieldPath<decltype(std::declval<Holder>().path)> { \
        return {#path};                                                                              \
    }

namespace rookery {

template <class T>
struct FieldPath {
    const char* text;
};

template <class Field, class Owner>
concept FieldOf = std::is_invocable_v<Field, const Owner*>;

template <class Field, class Owner, class T>
concept FieldOfType = std::is_invocable_r_v < FieldPath<T>,
        Field,
const Owner* > ;

template <class T>
concept IntegerOrEnum = std::is_integral_v<T> || std::is_enum_v<T>;

struct FixedField {
    std::string path;
    Index value;
};

/// `Owner` is a step, or a struct inside one.
template <class Owner>
class Constants {
  public:
    /// Fixes a field at a value that is an integer, a flag or an enumerator.
    template <FieldOf<Owner> Field, IntegerOrEnum T>
    Constants& fix(Field field, T value) {
        fields_.push_back({field(owner).text, static_cast<Index>(value)});
        return *this;
    }

    /// Fixes some fields of a field that is itself a struct.
    template <class Part, FieldOfType<Owner, Part> Field>
    Constants& fix(Field field, const Constants<Part>& part) {
        const std::string prefix = std::string(field(owner).text) + '.';
        for (const FixedField& inner : part.fields()) fields_.push_back({prefix + inner.path, inner.value});
        return *this;
    }

    const std::vector<FixedField>& fields() const { return fields_; }

  private:
    static constexpr const Owner* owner = nullptr;

    std::vector<FixedField> fields_;
};

/// The islands are left out, so that ranks with different numbers of them share one compiled program.
Constants<Layout> constants_of(const Layout& layout);

template <class Real>
Constants<ProblemView<Real>> constants_of(const ProblemView<Real>& problem);

}  // namespace rookery
