#include "kernels/objective_code/gradient_sampler.hpp"

#include "kernels/descent/gradients.hpp"
#include "kernels/objective_code/score_rows.hpp"
#include "kernels/problem/problem_storage.hpp"

namespace rookery {
namespace {

template <class Real, class Device>
class DeviceSampler final : public GradientSampler {
  public:
    DeviceSampler(Device& device, const Problem& problem)
        : backend_(device),
          layout_(IslandSetup{.problem = &problem, .coordinates = {0, problem.dimensions}}.layout<Real>()),
          storage_(device, layout_, problem, 0),
          rows_(device, most_points * layout_.stride),
          scores_(device, most_points, Placement::host_visible),
          ceiling_(device, 1, [](Index) { return Score<Real>::worst(); }),
          score_(device,
                 Constants<ScoreRows<Real>>().fix(ROOKERY_FIELD(problem), constants_of(storage_.view())),
                 problem.objective),
          gradients_(device, problem, storage_.view(), 1) {
        if constexpr (same_type<Device, cuda::Backend>)
            device.declare_objective(wrap_objective(problem.objective, cuda::type_name<Real>()));
        device.commit();
    }

    std::vector<Score<double>> scores_at(const std::vector<Row>& points) override {
        std::vector<Real> rows(static_cast<std::size_t>(rows_.size()));
        for (Index k = 0; const Row& point : points)
            std::ranges::copy(point, rows.begin() + k++ * layout_.stride);
        backend_.upload(rows.data(), rows_.whole());
        score_({storage_.view(), rows_.data(), scores_.data()}, {0, std::ssize(points)});
        backend_.wait();
        std::vector<Score<double>> scores;
        for (const Score<Real>& score : std::span(scores_.data(), points.size()))
            scores.push_back({score.violation, score.value});
        return scores;
    }

    Row gradient_at(const Row& point) override {
        scores_at({point});
        auto request = gradients_.request(storage_.view(), rows_.data(), scores_.data(), ceiling_.data());
        gradients_(request, {0, 1});
        std::vector<Real> rows =
            backend_.read(request.rows, request.segments * request.rows_of_item * layout_.stride);
        request.rows = rows.data();
        Row gradient;
        for (Index i = 0; i < layout_.dimensions; ++i) gradient.push_back(request.slope(0, i));
        return gradient;
    }

  private:
    Device& backend_;
    Layout layout_;
    ProblemStorage<Real> storage_;
    Buffer<Real> rows_;
    Buffer<Score<Real>> scores_;
    Buffer<Score<Real>> ceiling_;
    typename Device::template EachScoring<ScoreRows<Real>> score_;
    descent::Gradients<Real, Device> gradients_;
};

}  // namespace

std::unique_ptr<GradientSampler> make_gradient_sampler(Backend& backend, Precision precision,
                                                       const Problem& problem) {
    return on_device(backend, [&]<class Device>(Device& device) -> std::unique_ptr<GradientSampler> {
        if (precision == Precision::single)
            return std::make_unique<DeviceSampler<float, Device>>(device, problem);
        return std::make_unique<DeviceSampler<double, Device>>(device, problem);
    });
}

}  // namespace rookery
