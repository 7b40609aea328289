#include "server/batch/plan.hpp"

#include "core/base/checksum.hpp"
#include "core/base/digest.hpp"
#include "core/base/errors.hpp"
#include "core/work/kind.hpp"

namespace residuum::server {
namespace {

constexpr int kPlanFormat = 1;

Fields fields_of(const BatchPlan& plan) {
  const Campaign& campaign = plan.whole.campaign;
  return Fields::of([&](FieldWriter& out) {
    out.put("format", kPlanFormat);
    out.put("fields", campaign.fields);
    out.put("origin", campaign.origin);
    out.put("span", campaign.span);
    out.put("job_seconds", campaign.job_seconds);
    out.put("listed", plan.whole.listed);
    out.put("excluded", plan.whole.excluded);
    out.put("hashes", plan.hashes);
    out.put("stops", plan.stops);
    out.put("subjects", plan.subjects);
  });
}

void check_consistency(const BatchPlan& plan) {
  const Campaign& campaign = plan.whole.campaign;
  const Bounds allowed =
      find_kind(campaign.fields.peek<std::string>("kind")).search_space(campaign.fields)->bounds();
  const Bounds all = campaign.positions(0, campaign.span);
  if (all.min < allowed.min || all.max > allowed.max || all.max < all.min)
    refuse_field("span", "is out of range");
  if (plan.size() == 0 ||
      (plan.is_audit() ? plan.subjects.size() : plan.stops.size()) != plan.size())
    refuse_field("hashes", "must have an entry for each unit");
  for (Unit unit = 0; unit < plan.stops.size(); ++unit) {
    if (plan.stops[unit] <= plan.first_offset(unit) || plan.stops[unit] > campaign.span)
      refuse_field("stops", "must rise within the span");
  }
}

}  // namespace

std::uint64_t hash_of(const WorkUnit& work) {
  return std::stoull(fingerprint(work.question().line()).substr(0, 16), nullptr, 16);
}

std::string BatchPlan::fingerprint() const {
  return residuum::fingerprint(text_of(fields_of(*this).cbor()));
}

Bytes BatchPlan::file() const {
  return with_checksum(fields_of(*this).with("tasks", tasks).cbor());
}

BatchPlan BatchPlan::parse(Bytes file) {
  const auto content = without_checksum(std::move(file));
  if (!content) throw InputError("it is damaged");
  Fields fields = Fields::parse_cbor(*content);
  if (fields.require<int>("format") != kPlanFormat) throw InputError("it is of a later release");
  using Numbers = std::vector<std::uint64_t>;
  BatchPlan plan;
  Campaign& campaign = plan.whole.campaign;
  campaign.fields = fields.require<Fields>("fields");
  campaign.origin = fields.require<std::uint64_t>("origin");
  campaign.span = static_cast<std::int64_t>(fields.require_integer("span", {1, Unit{1} << 62}));
  campaign.job_seconds = fields.require<double>("job_seconds");
  plan.whole.listed = fields.require<Numbers>("listed");
  plan.whole.excluded = fields.require<Numbers>("excluded");
  campaign.is_list = !plan.whole.listed.empty();
  plan.hashes = fields.require<Numbers>("hashes");
  plan.stops = fields.require<std::vector<std::int64_t>>("stops");
  plan.subjects = fields.require<Numbers>("subjects");
  plan.tasks = fields.require_integer("tasks", {1, kMaxUnits});
  check_consistency(plan);
  return plan;
}

}  // namespace residuum::server
