#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <type_traits>
#include <typeinfo>

#include "kernels/backend/contracts.hpp"
#include "kernels/cuda/backend.hpp"

namespace rookery::cuda {

/// Returns the type's name as source code spells it.
template <class T>
std::string type_name() {
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr), std::free);
    return name.get();
}

/// A declared kernel, which takes the same two types on the host and on the device.
template <class Step, class Work>
class Kernel {
    static_assert(KernelStep<Step> && std::is_trivially_copyable_v<Work>);

  public:
    Kernel(Backend& backend, const KernelSpec& spec, const Constants<Step>& constants)
        : backend_(&backend),
          threads_(spec.threads),
          number_(backend.declare_kernel(
              spec, {Step::header, {type_name<Step>(), sizeof(Step)}, constants.fields()},
              {type_name<Work>(), sizeof(Work)})) {}

    void launch_blocks(Index blocks, const Step& step, const Work& work) const {
        ROOKERY_ASSERT(backend_->has_committed() && blocks >= 0);
        backend_->launch(number_, blocks, &step, &work);
    }

    void launch_threads(Index threads, const Step& step, const Work& work) const {
        launch_blocks(divide_up(threads, threads_), step, work);
    }

  private:
    Backend* backend_;
    int threads_;
    std::size_t number_;
};

}  // namespace rookery::cuda
