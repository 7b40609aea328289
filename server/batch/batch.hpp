// A batch is a campaign in a folder, whose units a cluster runs in any order.
#pragma once

#include <filesystem>

#include "core/work/result.hpp"
#include "server/batch/plan.hpp"

namespace residuum::server {

struct Batch {
  std::filesystem::path folder;  // Absolute.
  BatchPlan plan;

  // Both throw InputError. The second makes the folders and stores the plan, unless the folder
  // holds another batch.
  static Batch open(const std::filesystem::path& folder);
  static Batch create(const std::filesystem::path& folder, BatchPlan plan);

  const Campaign& campaign() const { return plan.whole.campaign; }
  std::string name() const { return folder.filename(); }
  std::filesystem::path work_path(Unit unit) const;
  std::filesystem::path result_path(Unit unit) const;
  std::filesystem::path script_path() const { return folder / "run.sbatch"; }
  // Each is a batch of its own. They are numbered from 1.
  std::filesystem::path audit_folder(unsigned number) const;
  std::vector<Batch> audits() const;
  // For an audit.
  Batch audited() const { return open(folder.parent_path().parent_path()); }

  // A file that is right already is left alone, since a worker may be reading it.
  void write_work(Unit unit, const WorkUnit& work) const;
  // Both throw InputError, which names the file. The work must have that hash.
  WorkUnit read_work(Unit unit, std::uint64_t hash) const;
  Result read_result(Unit unit, std::uint64_t hash) const;
};

}  // namespace residuum::server
