// The Ring of the irrational-base weighted transform, on the CPU's vector units and threads.
#pragma once

#include <memory>

#include "client/fft/cpu/shape.hpp"
#include "client/fft/transforms.hpp"
#include "core/mersenne/ring.hpp"

namespace residuum::mersenne::cpu {

// The lengths on offer and their limits, for the instruction set in use.
const Transform& transform();

std::unique_ptr<Ring> make_ring(std::size_t length, std::uint32_t exponent, unsigned threads);

}  // namespace residuum::mersenne::cpu
