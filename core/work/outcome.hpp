// What a work unit found. It is mathematics only: the same on every device and after any resume.
#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/fields.hpp"

namespace residuum {

// An outcome that is news.
struct Finding {
  std::string what;
  mpz_class height;          // Of a record, which counts only if it beats all others; else zero.
  bool needs_proof = false;  // Else the cheap checks have computed it again.
};

// Square cells, row by row from the top.
enum class Cell { kEmpty, kOther, kSubject };
using Picture = std::vector<std::vector<Cell>>;

// The part of an outcome that is worth seeing. A report shows those of the highest rank.
struct Exhibit {
  std::uint64_t rank = 0;
  std::string caption;
  Picture picture;
};

// Heights by position. Over a campaign, those that beat all at smaller positions are its records.
using Heights = std::map<mpz_class, mpz_class>;

// Named counts, which add up over many outcomes, modulo 2^64.
using Totals = std::vector<std::pair<std::string_view, std::uint64_t>>;

// Witnesses are rare finds that only doing the work turns up, so their number shows that it was
// done.
struct WitnessCount {
  double found = 0;
  double expected = 0;

  // An honest count is so less than once in three million times.
  bool is_short() const { return found < expected - 5 * std::sqrt(expected); }
};

struct Witnessing {
  bool is_short = false;  // In any part of the work.
  WitnessCount count;     // In the bulk of it.
};

// Each knows its work.
class Outcome {
 public:
  virtual ~Outcome() = default;

  virtual void write(FieldWriter& out) const = 0;
  // Without any list of `witnesses`, which is needed only for the cheap checks.
  Fields essence() const { return Fields::of(*this).without("witnesses"); }
  // Equal for two outcomes exactly when their essence is.
  std::string digest() const;

  // The cheap checks: recomputes all that takes little time, and throws InputError at the first
  // flaw. The functions below are only for outcomes that have passed.
  virtual void check() const = 0;
  // Whether passing them shows what the outcome asserts, as it does for a factor.
  virtual bool is_proved_by_cheap_checks() const { return false; }

  virtual std::string summary() const = 0;
  // Nothing unless it is the verdict of a test.
  virtual std::optional<bool> is_prime() const { return std::nullopt; }
  virtual std::vector<mpz_class> factors() const { return {}; }
  // Those that a result's `run` tells of, that do divide the number, and that the outcome lacks.
  virtual std::vector<mpz_class> extra_factors(const Fields& /*run*/) const { return {}; }
  // Whether a start is left of which the outcome shows nothing.
  virtual bool leaves_unsettled() const { return false; }
  virtual std::optional<Finding> finding() const { return std::nullopt; }
  virtual std::optional<Exhibit> exhibit() const { return std::nullopt; }
  virtual Heights heights() const { return {}; }
  // All outcomes of a campaign have the same names, in the same order.
  virtual Totals totals() const {
    return {{"primes", is_prime() == true},
            {"composites", is_prime() == false && factors().empty()},
            {"factored", !factors().empty()}};
  }
  virtual std::optional<Witnessing> witnessing() const { return std::nullopt; }
  // Whether it holds a find that the cheap checks have verified, and that a claim for the same work
  // leaves out.
  virtual bool disproves(const Outcome& /*claimed*/) const { return false; }

  // `check` is of other work that tests this one: a second method, or a slice of a search.
  virtual bool agrees_with(const Outcome& check) const {
    return !is_prime() || is_prime() == check.is_prime();
  }
};

using OutcomePtr = std::shared_ptr<const Outcome>;

}  // namespace residuum
