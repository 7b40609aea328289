// What a batch consists of. It is stored, since a later release may cut a campaign otherwise.
#pragma once

#include "server/ledger/campaigns.hpp"

namespace residuum::server {

// Its number, from 0. Work that follows the outcome of unit N is unit N + size().
using Unit = std::uint64_t;

inline constexpr Unit kMaxUnits = 5'000'000;

// Of the question that it asks.
std::uint64_t hash_of(const WorkUnit& work);

struct BatchPlan {
  NewCampaign whole;
  std::vector<std::uint64_t> hashes = {};  // Of each unit's work.
  // One of these two is empty. A campaign's units each have the offset at which they stop. Those of
  // an audit each have the unit of the audited batch that they test.
  std::vector<std::int64_t> stops = {};
  std::vector<Unit> subjects = {};
  Unit tasks = 1;  // The size of the job array. Unit N is run by task N mod this.

  Unit size() const { return hashes.size(); }
  bool is_audit() const { return stops.empty(); }
  std::int64_t first_offset(Unit unit) const { return unit == 0 ? 0 : stops.at(unit - 1); }
  // Equal for two plans exactly when they have the same work.
  std::string fingerprint() const;

  Bytes file() const;
  // Throws InputError.
  static BatchPlan parse(Bytes file);
};

}  // namespace residuum::server
