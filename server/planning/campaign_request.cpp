#include "server/planning/campaign_request.hpp"

#include <fmt/format.h>

#include <regex>

#include "core/base/errors.hpp"
#include "core/work/kind.hpp"
#include "server/planning/position_list.hpp"
#include "server/planning/starts.hpp"

namespace residuum::server {
namespace {

std::uint64_t bound_of(const char* option, const std::string& text, Bounds allowed) {
  const auto position = parse_position(text);
  if (!position || *position < allowed.min || *position > allowed.max) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", option,
                                 allowed.min, allowed.max, excerpt(text)));
  }
  return *position;
}

bool has_work_at(const SearchSpace& search_space, std::uint64_t position) {
  const Bounds allowed = search_space.bounds();
  return position >= allowed.min && position <= allowed.max &&
         search_space.job_count({position, position}).value_or(1) > 0;
}

std::vector<std::uint64_t> listed_positions(const std::filesystem::path& file,
                                            const SearchSpace& search_space) {
  std::vector<std::uint64_t> positions;
  for (const auto& [position, line] : read_position_list(file, search_space.position_name())) {
    const Bounds allowed = search_space.bounds();
    if (!has_work_at(search_space, position)) {
      throw InputError(
          fmt::format("{}: line {}: there is no work at {}. An exponent must be prime, and the "
                      "range is {} to {}",
                      file.string(), line, position, allowed.min, allowed.max));
    }
    positions.push_back(position);
  }
  return positions;
}

Bounds range_of(const CampaignRequest& request, const SearchSpace& search_space) {
  if (!request.from_start.empty() || !request.to_start.empty())
    return tasks_holding(request.from_start, request.to_start, search_space);
  if (request.from.empty() && request.to.empty() && search_space.is_one_goal())
    return search_space.bounds();
  if (request.from.empty() || request.to.empty())
    throw InputError("give --from and --to, or --list");
  const std::uint64_t first = bound_of("--from", request.from, search_space.bounds());
  return {first, bound_of("--to", request.to, {first, search_space.bounds().max})};
}

void refuse_unsuited_options(const CampaignRequest& request, const SearchSpace& search_space,
                             bool is_cut_already) {
  if (request.exclusions && !search_space.allows_exclusions())
    throw InputError("--exclude is for Mersenne campaigns");
  if (request.job_seconds &&
      (request.list || !(search_space.cuts_jobs_by_time() || is_cut_already))) {
    throw InputError(
        "--seconds is for a range of Collatz tasks or of tiles, or for a sweep without --shards. "
        "Here each job is one exponent, shard or entry of the list");
  }
}

}  // namespace

void check_campaign_name(const std::string& name) {
  if (name.size() > 64 || !std::regex_match(name, std::regex("[A-Za-z0-9][A-Za-z0-9._-]*"))) {
    throw InputError(
        "a campaign's name is up to 64 letters, digits, dots, hyphens and underscores");
  }
}

NewCampaign campaign_for(const CampaignRequest& request, std::optional<double> usual_seconds) {
  const Kind& kind = find_kind(request.fields.at("kind"));
  const Fields given = Fields::of([&](FieldWriter& out) {
    for (const auto& [name, value] : request.fields) out.put(name, value);
  });
  const Fields whole = kind.with_campaign_defaults(kind.with_best_defaults(given));
  const auto seconds = request.job_seconds ? request.job_seconds : usual_seconds;
  const Fields fields = seconds ? kind.with_job_time(whole, *seconds) : whole;
  const auto search_space = kind.search_space(fields);
  refuse_unsuited_options(request, *search_space, fields != whole);
  auto excluded = request.exclusions
                      ? read_position_list(*request.exclusions, search_space->position_name())
                      : PositionList{};
  std::erase_if(excluded,
                [&](const auto& entry) { return !has_work_at(*search_space, entry.first); });
  auto listed =
      request.list ? listed_positions(*request.list, *search_space) : std::vector<std::uint64_t>{};
  std::erase_if(listed, [&](std::uint64_t position) { return excluded.contains(position); });
  if (request.list && listed.empty()) throw InputError("--exclude leaves nothing of the list");
  const Bounds range =
      request.list ? Bounds{listed.front(), listed.back()} : range_of(request, *search_space);
  if ((range.max - range.min) >> 62 != 0)
    throw InputError("a campaign spans fewer than 2^62 positions");

  std::vector<std::uint64_t> left_out;
  for (const auto& entry : excluded) {
    if (entry.first >= range.min && entry.first <= range.max) left_out.push_back(entry.first);
  }
  const Campaign campaign{.name = request.name,
                          .fields = fields,
                          .origin = range.min,
                          .span = static_cast<std::int64_t>(range.max - range.min + 1),
                          .is_list = request.list.has_value(),
                          .job_seconds = request.job_seconds.value_or(kUsualJobSeconds)};
  return {campaign, std::move(listed), std::move(left_out)};
}

}  // namespace residuum::server
