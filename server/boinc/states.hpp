// Numbers that BOINC's database uses.
#pragma once
#include <string_view>

namespace residuum::server {

// result.server_state
inline constexpr int kUnsent = 2;
inline constexpr int kInProgress = 4;
inline constexpr int kOver = 5;

// result.outcome
inline constexpr int kSuccess = 1;
inline constexpr int kClientError = 3;
inline constexpr int kNoReply = 4;
inline constexpr int kDidNotNeed = 5;
inline constexpr int kValidateError = 6;
inline constexpr int kDetached = 7;

// result.validate_state
inline constexpr int kUnchecked = 0;
inline constexpr int kValid = 1;
inline constexpr int kInvalid = 2;
inline constexpr int kNoCheck = 3;
inline constexpr int kInconclusive = 4;

// workunit.error_mask
inline constexpr int kCancelled = 16;

// assimilate_state and file_delete_state
inline constexpr int kPhaseDone = 2;

// For SQL: true of our apps' rows in a table that has an `appid`.
inline constexpr std::string_view kIsOurs =
    "appid IN (SELECT id FROM app WHERE LEFT(name, 9) = 'residuum_')";

// True of a workunit `w` that wants more replicas than are in progress or have come back well.
inline constexpr std::string_view kHasReplicaToSend =
    "assimilate_state = 0 AND error_mask = 0 AND canonical_resultid = 0 AND target_nresults > "
    "(SELECT COUNT(*) FROM result WHERE workunitid = w.id AND "
    "(server_state = 4 OR (outcome = 1 AND validate_state <> 2)))";

}  // namespace residuum::server
