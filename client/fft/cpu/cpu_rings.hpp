// The rings that the CPU offers for an exponent: the shortest that is safe, and then longer ones.
#pragma once

#include "client/fft/ring_choices.hpp"

namespace residuum::mersenne::cpu {

// Throws InputError if the request names a transform or a length that cannot do the work.
RingChoices rings(const TransformRequest& request, unsigned max_threads);

}  // namespace residuum::mersenne::cpu
