#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <type_traits>
#include <typeinfo>

#include "kernels/cuda/backend.hpp"

namespace rookery::cuda {

/// The type as source code spells it.
template <class T>
std::string type_name() {
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr), std::free);
    return name.get();
}

/// A declared kernel, which takes the same two types on the host and on the device.
template <class Step, class Work>
class Kernel {
    static_assert(std::is_trivially_copyable_v<Step> && std::is_trivially_copyable_v<Work>);

  public:
    Kernel(Backend& backend, const KernelSpec& spec, const Constants& constants)
        : backend_(&backend),
          threads_(spec.threads),
          number_(backend.declare_kernel(spec, constants, type_name<Step>(), type_name<Work>())) {}

    void launch_blocks(Index blocks, const Step& step, const Work& work) const {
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
