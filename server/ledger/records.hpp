// The highlights among the outcomes that a campaign has verified.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

struct Records {
  Heights heights;
  // Whether a job was left out, because a discovery has not been released or an import has it.
  bool is_partial = false;
};

struct Gallery {
  std::vector<Exhibit> exhibits;  // By falling rank, and then by position.
  bool is_partial = false;
};

Heights records_among(const Heights& heights);
Records records_of(Ledger& ledger, const Campaign& campaign);
Gallery gallery_of(Ledger& ledger, const Campaign& campaign, std::size_t most);

}  // namespace residuum::server
