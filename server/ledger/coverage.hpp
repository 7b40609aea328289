// How much of a campaign is done, and how far it is verified without a gap.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

// A stretch below the cursor that is not verified.
struct Hole {
  std::int64_t first = 0;
  std::int64_t stop = 0;
  std::string job;
  JobState state = JobState::kPlanned;  // If that is done, the job left a start unsettled.
  bool is_withheld = false;

  bool is_gap() const { return state != JobState::kPlanned && state != JobState::kIssued; }
  std::string_view cause() const { return state == JobState::kDone ? "unsettled" : name_of(state); }
};

struct Coverage {
  Campaign campaign;
  std::vector<Hole> holes = {};                      // In order.
  std::map<Basis, std::int64_t> jobs_by_basis = {};  // Of those that are done.
  std::int64_t jobs_stop = 0;                        // No job reaches beyond this offset.
  std::int64_t verified_stop = 0;                    // Everything below this offset is verified.
  std::int64_t excluded = 0;           // Positions below that, of which nothing is shown.
  Basis basis = Basis::kProved;        // The weakest below that.
  double share_done = 0;               // Of the work, and not of the positions.
  std::vector<Campaign> imports = {};  // Those whose work it has passed over.

  std::int64_t jobs_done() const;
  // The campaign's state, or "finished".
  std::string standing() const {
    return verified_stop == campaign.span ? "finished" : campaign.state;
  }
};

// To the public, the job of a prime that is not yet released is still in progress. Else it would
// stand out, as the one verified exponent of which nothing is known.
enum class Audience { kAdmin, kPublic };

// Those of its own jobs, in order.
std::vector<Hole> holes_of(Ledger& ledger, const Campaign& campaign);

std::vector<Coverage> coverage_of_campaigns(Ledger& ledger, Audience audience = Audience::kAdmin);

}  // namespace residuum::server
