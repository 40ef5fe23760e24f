// Positions that are lists of numbers, from a user's words and back, and their xor shown in full.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bouton/game/parameters.hpp"

namespace bouton {

constexpr std::size_t most_numbers_shown = 20;

/// Throws InputError, saying what was `expected`, if there are no words.
void require_words(const std::vector<std::string>& words, std::string_view expected);

/// A word may be a number, or a tuple or list of them. An error calls the third "`noun` 3".
std::vector<Integer> read_numbers(const std::vector<std::string>& words, std::string_view noun,
                                  const std::optional<Integer>& least);

/// Exactly two, of at least 0.
std::vector<Integer> read_two_numbers(const std::vector<std::string>& words, std::string_view noun);

/// Tuples as long as `least`, and entry by entry no smaller. A word is one of them, or a list of
/// them.
std::vector<std::vector<Integer>> read_groups(const std::vector<std::string>& words,
                                              std::string_view noun,
                                              std::span<const Integer> least);

/// "3 4 5". A long list is cut short, and an empty one is "no numbers".
std::string describe_numbers(std::span<const Integer> numbers);

/// A parameter that is a set of amounts from 1 to 2^62, rising and without repeats.
std::vector<std::uint64_t> read_amounts(const Parameters& parameters, std::string_view name);

/// "1,3,4". A long set is cut short.
std::string describe_set(std::span<const std::uint64_t> amounts);

/// The numbers in binary columns above their xor, and then as sums of powers of two with the pairs
/// cancelled. Row i is headed "heap i + 1". A long list or a long number is abridged.
std::vector<std::string> show_nim_sum(const std::vector<Integer>& numbers);

/// 2^exponent, in digits while those are few.
std::string power_of_two(std::uint64_t exponent);

}  // namespace bouton
