// Answers as one JSON object. An integer past 2^53 is a string, so that no reader rounds it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "bouton/bouton.hpp"
#include "bouton/text/literal.hpp"

namespace bouton::front {

using Json = nlohmann::ordered_json;

/// A container becomes an array.
Json value_of(const Literal& literal);

std::string to_json(const Answer& answer);
std::string to_json(const PeriodAnswer& answer);
/// On one line, so that a script gives one object on each.
std::string to_json(const ValueAnswer& answer);
std::string to_json(const Table& table);
std::string to_json(const Guess& guess);
/// `saved` is the file that holds the failing input, or "".
std::string to_json(const CheckResult& result, const std::string& saved);
/// A suite is written a case at a time, since they may be many: `count` came before this one, or
/// before the end.
std::string to_json(const SuiteCase& one, std::size_t count);
std::string to_json(const SuiteAnswer& answer, std::size_t count);
std::string to_json(std::span<const GameInfo> games);
std::string to_json(std::span<const BenchResult> results);

}  // namespace bouton::front
