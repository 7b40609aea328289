// The rings on which a job may compute.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/fft/transforms.hpp"
#include "client/runtime/steps.hpp"
#include "client/runtime/throttle.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne {

// What a job and its user ask of a transform.
struct TransformRequest {
  std::uint32_t exponent = 0;
  double max_roundoff = kAnyRoundoff;
  std::optional<std::string> transform = std::nullopt;
  std::optional<std::size_t> length = std::nullopt;
};

// Ascending: the one that was named, or else all that are safe. Throws InputError if the request
// names what cannot do the work.
std::vector<std::size_t> lengths_for(const Transform& transform, const TransformRequest& request);

// The search for a faster ring 0.
class Tuning {
 public:
  virtual ~Tuning() = default;

  virtual bool is_wanted(double seconds_ahead) const = 0;
  // Starts to compile, in the background, plans that may take less than so long for a squaring.
  virtual void start(std::size_t max_plans, double seconds_to_beat) = 0;
  virtual bool has_compiled() const = 0;
  // Times them for about so many seconds. It waits for any that is not yet compiled.
  virtual Steps finish(double seconds) = 0;
};

struct RingChoices {
  std::string device;
  // Ring 0 is the one to use. Each of the others is for when the one before rounds too coarsely.
  std::function<std::unique_ptr<Ring>(std::size_t)> make;
  std::function<std::size_t()> count = [] { return std::size_t{1}; };
  std::shared_ptr<Tuning> tuning = nullptr;  // Null where there is no choice.
  double max_roundoff = kAnyRoundoff;        // That the job accepts, whatever the ring's own limit.
  double batch_seconds = Throttle{}.batch_seconds();
  bool is_gmp = false;
};

}  // namespace residuum::mersenne
