// Answering a contest problem's input exactly as its judge expects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/api/solve.hpp"
#include "bouton/game/target.hpp"

namespace bouton {

struct JudgeRequest {
    std::string format{};  ///< A judge format; or with a layout, any game.
    /// Fills the front of a buffer with the next bytes of the input, and returns how many: 0 at the
    /// end.
    std::function<std::size_t(std::span<char>)> read{};
    /// Receives the answer to each test as soon as it is known, without a line end.
    std::function<void(std::string_view)> on_answer{};
    std::string source = "input";  ///< What errors call the input.
    Method method = Method::automatic;
    Limits limits{};
    /// The text of a layout, or the name of a judge format. By default, the format's own, or LAYOUT
    /// in the rule file.
    std::string layout{};
    /// These mean what they do in a SolveRequest.
    std::vector<Parameter> parameters{};
    Player first = Player::left;
    bool misere = false;
    Native native = Native::automatic;
    std::function<void(std::string_view)> on_message{};
    /// Answers may be held back until the input ends, so that tests with the same parameters are
    /// solved together. That is far quicker where the parameters change from test to test.
    bool may_wait = false;
};

/// Throws InputError, LimitError or Interrupted, perhaps after some answers. After an InputError
/// those are suspect, since one missing number shifts all that follow it.
void judge(const JudgeRequest& request);

/// For an input that is too large to search.
struct FormulaJudge {
    JudgeRequest judge{};
    Target target = Target::win;
    /// A Python expression over the items of the layout, and the parameters of the game.
    std::string formula{};
};

struct JudgedByFormula {
    std::uint64_t tests = 0;
    std::uint64_t searched = 0;  ///< How many were small enough to be solved exactly as well.
    std::string refutation;      ///< If the formula failed on one of those: where, and how.
};

/// Answers by the formula, which is held against the exact answers of the smallest tests. With
/// `may_wait` no answer is given until that is done, and none at all if the formula is refuted.
/// Throws as the other does.
JudgedByFormula judge(const FormulaJudge& request);

}  // namespace bouton
