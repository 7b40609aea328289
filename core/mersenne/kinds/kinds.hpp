// The kinds of work on Mersenne numbers, as both programs offer them.
#pragma once

#include "core/work/kind.hpp"

namespace residuum::mersenne {

Kind prp_kind();
Kind ll_kind();
Kind tf_kind();
Kind pm1_kind();
Kind prp1_kind();
Kind cert_kind();

}  // namespace residuum::mersenne
