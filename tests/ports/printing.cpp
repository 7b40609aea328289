// All that the tests need of libgmpxx, which the ports do without.
#include <gmpxx.h>

#include <ostream>

std::ostream& operator<<(std::ostream& out, mpz_srcptr number) {
  return out << mpz_class(number).get_str();
}
