#include "client/fft/gpu/device_rings.hpp"

#include <set>

#include "client/fft/gpu/candidates.hpp"
#include "client/fft/gpu/device_ring.hpp"
#include "client/fft/gpu/kernel_source.hpp"
#include "client/fft/gpu/tuner.hpp"
#include "client/opencl/session.hpp"
#include "client/runtime/log.hpp"

namespace residuum::mersenne {
namespace {

// Where so many plans do not compile, the fault is the driver's.
constexpr int kMaxCompileErrors = 4;
constexpr double kMinSecondsWorthTuning = 600;

class DeviceRings final : public Tuning {
 public:
  DeviceRings(const TransformRequest& request, std::shared_ptr<opencl::Session> session,
              TuningMeans means)
      : exponent_(request.exponent),
        session_(std::move(session)),
        tuner_(candidates_for(request, session_->device()), session_->device(),
               std::move(means.caches)),
        compile_threads_(means.compile_threads) {}

  std::size_t count() const { return 1 + fallbacks().size(); }

  std::unique_ptr<Ring> make(std::size_t index) {
    for (int errors = 1;; ++errors) {
      try {
        return make(index == 0 ? tuner_.choice()
                               : Choice{fallbacks().at(index - 1), "a longer one, after errors"});
      } catch (const opencl::CompileError& error) {
        if (errors == kMaxCompileErrors || !give_up(index)) throw;
        log("Trying another plan, since {}", error.what());
      }
    }
  }

  bool is_wanted(double seconds_ahead) const override {
    return seconds_ahead >= kMinSecondsWorthTuning && tuner_.is_wanted();
  }
  bool has_compiled() const override { return tuner_.has_compiled(); }

  void start(std::size_t max_plans, double seconds_to_beat) override {
    log("Compiling other plans in the background");
    const auto compile = [compiler = session_->background_compiler(),
                          device = session_->device()](const Plan& plan) {
      compiler->build(kernel_sources(plan, make_root_tables(plan), device).main());
    };
    tuner_.start(compile, compile_threads_, max_plans, seconds_to_beat);
  }

  Steps finish(double seconds) override {
    log("Timing transforms on {} for up to about {:.0f} s", session_->device().name, seconds);
    return tuner_.search(
        [this](const Plan& plan) { return make_device_ring(session_, plan, exponent_); }, exponent_,
        seconds, session_->throttle().batch_seconds());
  }

 private:
  std::vector<Plan> fallbacks() const {
    std::vector<Plan> plans = longer_plans(tuner_.choice().plan, exponent_, session_->device());
    std::erase_if(plans, [this](const Plan& plan) { return given_up_.contains(plan.describe()); });
    return plans;
  }

  // Returns whether another plan has taken its place.
  bool give_up(std::size_t index) {
    if (index == 0) return tuner_.give_up_choice();
    if (index + 1 == count()) return false;
    given_up_.insert(fallbacks().at(index - 1).describe());
    return true;
  }

  std::unique_ptr<Ring> make(const Choice& choice) const {
    log("Computing on {} with {}, at {:.2f} bits a word: {}", session_->device().name,
        choice.plan.describe(), exponent_ / static_cast<double>(choice.plan.words()),
        choice.reason);
    return make_device_ring(session_, choice.plan, exponent_);
  }

  std::uint32_t exponent_;
  std::shared_ptr<opencl::Session> session_;
  Tuner tuner_;
  unsigned compile_threads_;
  std::set<std::string> given_up_;
};

}  // namespace

RingChoices device_rings(const TransformRequest& request,
                         const std::shared_ptr<opencl::Session>& session, TuningMeans means) {
  const auto rings = std::make_shared<DeviceRings>(request, session, std::move(means));
  return {.device = session->device().name,
          .make = [rings](std::size_t index) { return rings->make(index); },
          .count = [rings] { return rings->count(); },
          .tuning = rings,
          .max_roundoff = request.max_roundoff,
          .batch_seconds = session->throttle().batch_seconds()};
}

std::vector<opencl::NamedProgram> programs_for(const TransformRequest& request,
                                               const opencl::Device& device) {
  const Plan plan = in_order_of_trial(candidates_for(request, device)).front().plan;
  const KernelSources sources = kernel_sources(plan, make_root_tables(plan), device);
  if (plan.launches != Launches::kChained) return {{plan.describe(), sources.main()}};
  return {{plan.describe(), sources.main()},
          {"the Lucas-Lehmer test", sources.shifted_chain()},
          {"stage 1 of P-1", sources.tripling_chain()},
          {"stage 2 of P-1", sources.command_batch()}};
}

}  // namespace residuum::mersenne
