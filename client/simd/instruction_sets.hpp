// Which of the CPU's vector instructions this process uses. At first it is the best.
#pragma once

#include <string>
#include <vector>

namespace residuum::simd {

// Those that this CPU has, best first: of avx512, avx2, sse, neon and scalar.
const std::vector<std::string>& instruction_sets();

const std::string& instruction_set();
// Call it while no job exists. Throws InputError if the CPU has none of that name.
void use_instruction_set(const std::string& name);

}  // namespace residuum::simd
