// Tests of refusals look at the message, since that is what the user gets.
#pragma once

#include <string>

namespace residuum {

template <typename Error, typename Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace residuum
