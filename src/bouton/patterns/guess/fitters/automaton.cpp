#include "bouton/patterns/guess/fitters/automaton.hpp"

#include <map>
#include <numeric>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/guess/grammar/numerals.hpp"
#include "bouton/patterns/guess/grammar/vocabulary.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t most_states = 12;
constexpr std::size_t rows_for_a_transition = 8;

/// One way to spell each row's value as a word, whose letters are indices of `letters`.
struct Spelling {
    Automaton shown;
    std::function<Column(const Literal&)> word;
};

/// The words as a tree of their beginnings.
class Trie {
public:
    struct Node {
        std::optional<std::int64_t> answer;
        std::map<Number, std::size_t> next;
    };

    std::vector<Node> nodes{1};

    /// Returns false if the word has another answer already.
    bool add(const Column& word, std::int64_t answer) {
        std::size_t at = 0;
        for (const Number letter : word) {
            at = nodes[at].next.try_emplace(letter, nodes.size()).first->second;
            nodes.resize(std::max(nodes.size(), at + 1));
        }
        return std::exchange(nodes[at].answer, answer).value_or(answer) == answer;
    }

    /// Whether no ending that is known after both tells the two beginnings apart.
    bool are_alike(std::size_t a, std::size_t b) const {
        if (nodes[a].answer && nodes[b].answer && nodes[a].answer != nodes[b].answer) {
            return false;
        }
        return std::ranges::all_of(nodes[b].next, [&](const auto& step) {
            const auto own = nodes[a].next.find(step.first);
            return own == nodes[a].next.end() || are_alike(own->second, step.second);
        });
    }
};

/// A state stands for some short beginnings that no ending tells apart.
std::optional<Automaton> learn(const Data& data, const Spelling& spelling) {
    Trie trie;
    const std::vector<Column> words =
        mapped(data.rows, [&](const Observation* row) { return spelling.word(row->values[0]); });
    for (std::size_t row = 0; row < words.size(); ++row) {
        if (!trie.add(words[row], data.rows[row]->answer.small())) {
            return std::nullopt;
        }
    }
    Automaton found = spelling.shown;
    constexpr std::size_t unknown = most_states + 1;
    std::vector<std::vector<std::size_t>> beginnings{{0}};
    found.next.emplace_back(found.letters.size(), unknown);
    std::vector<std::pair<std::size_t, std::size_t>> waiting{{0, 0}};
    for (std::size_t turn = 0; turn < waiting.size() && beginnings.size() <= most_states; ++turn) {
        const auto [state, node] = waiting[turn];
        for (const auto& [letter, longer] : trie.nodes[node].next) {
            if (found.next[state][static_cast<std::size_t>(letter)] != unknown) {
                continue;
            }
            const auto is_alike = [&, end = longer](std::size_t one) {
                return trie.are_alike(one, end);
            };
            std::size_t target = 0;
            while (target < beginnings.size() &&
                   !std::ranges::all_of(beginnings[target], is_alike)) {
                ++target;
            }
            beginnings.resize(std::max(beginnings.size(), target + 1));
            found.next.resize(beginnings.size(), std::vector(found.letters.size(), unknown));
            beginnings[target].push_back(longer);
            found.next[state][static_cast<std::size_t>(letter)] = target;
            waiting.emplace_back(target, longer);
        }
    }
    if (beginnings.size() > most_states ||
        beginnings.size() * found.letters.size() * rows_for_a_transition > words.size()) {
        return std::nullopt;
    }
    for (std::size_t state = 0; state < found.next.size(); ++state) {
        std::ranges::replace(found.next[state], unknown, state);  // that letter never comes there
    }
    std::vector<std::optional<std::int64_t>> answers(beginnings.size());
    for (std::size_t row = 0; row < words.size(); ++row) {
        const std::size_t last =
            std::accumulate(words[row].begin(), words[row].end(), std::size_t{0},
                            [&](std::size_t state, Number letter) {
                                return found.next[state][static_cast<std::size_t>(letter)];
                            });
        if (const std::int64_t answer = data.rows[row]->answer.small();
            std::exchange(answers[last], answer).value_or(answer) != answer) {
            return std::nullopt;
        }
    }
    found.answers = mapped(
        answers, [](const std::optional<std::int64_t>& answer) { return answer.value_or(0); });
    return found;
}

std::vector<std::string> numbers_below(Number count) {
    std::vector<std::string> letters;
    letters.reserve(static_cast<std::size_t>(count));
    for (Number letter = 0; letter < count; ++letter) {
        letters.push_back(std::to_string(letter));
    }
    return letters;
}

std::vector<Spelling> spellings_of_a_number(const std::string& n, const std::string& x) {
    std::vector<Spelling> all;
    for (const Number base : {2, 3, 10}) {
        all.push_back({{tr("the digits of {} in base {}, from the lowest", n, base),
                        fmt::format("digits({}{})", n, base == 10 ? "" : fmt::format(", {}", base)),
                        x, numbers_below(base)},
                       [=](const Literal& value) {
                           Column word;
                           add_digits(static_cast<Number>(value.number.small()), base, word);
                           return word;
                       }});
    }
    all.push_back({{.input = tr("the Zeckendorf digits of {}, from the lowest", n),
                    .letters = numbers_below(2)},
                   [](const Literal& value) {
                       Column parts;
                       add_zeckendorf(static_cast<Number>(value.number.small()), parts);
                       Column word;
                       for (Number a = 1, b = 2; !parts.empty() && a <= parts.back();
                            a = std::exchange(b, a + b)) {
                           word.push_back(static_cast<Number>(std::ranges::count(parts, a)));
                       }
                       return word;
                   }});
    return all;
}

/// An entry is read by its remainder, or with all the large ones alike.
std::vector<Spelling> spellings_of_a_list(const std::string& a, const std::string& x) {
    std::vector<Spelling> all;
    for (const Number count : {2, 3, 4}) {
        for (const bool is_remainder : {true, false}) {
            const std::string letter = is_remainder ? fmt::format("{} % {}", x, count)
                                                    : fmt::format("min({}, {})", x, count - 1);
            all.push_back({{tr("{} for each entry {} of {}, from the first", letter, x, a), a,
                            letter, numbers_below(count)},
                           [=](const Literal& value) {
                               return mapped(value.items, [&](const Literal& item) {
                                   return static_cast<Number>(
                                       (is_remainder
                                            ? item.number % count
                                            : std::clamp<Integer>(item.number, 0, count - 1))
                                           .small());
                               });
                           }});
        }
    }
    return all;
}

std::vector<Spelling> spellings_of_a_string(const Data& data, const std::string& x) {
    const std::u32string letters = Vocabulary(data).letters;
    Spelling spelling{{tr("the letters of {}, from the first", data.names[0]), data.names[0],
                       fmt::format("{}.index({})", string_text(letters), x),
                       mapped(letters, [](char32_t letter) { return string_text({&letter, 1}); })},
                      [=](const Literal& value) {
                          Column word;
                          add_items(value, word);
                          return mapped(word, [&](Number letter) {
                              return static_cast<Number>(std::min(
                                  letters.find(static_cast<char32_t>(letter)), letters.size() - 1));
                          });
                      }};
    return std::vector(letters.empty() ? 0 : 1, spelling);
}

std::vector<Spelling> spellings_of(const Data& data) {
    const std::string x = data.unused("x");
    if (data.names.size() != 1) {
        return {};
    }
    if (!data.numbers().empty()) {
        return spellings_of_a_number(data.names[0], x);
    }
    if (!data.tuples().empty()) {
        return spellings_of_a_list(data.names[0], x);
    }
    return data.strings().empty() ? std::vector<Spelling>() : spellings_of_a_string(data, x);
}

}  // namespace

std::optional<Automaton> learn_automaton(const Data& data) {
    std::optional<Automaton> best;
    const auto size_of = [](const Automaton& one) { return one.next.size() * one.letters.size(); };
    for (Spelling spelling : spellings_of(data)) {
        for (const bool is_backward : {false, true}) {
            if (is_backward) {
                std::string& input = spelling.shown.input;
                for (const auto& [start, end] : {std::pair(tr("the lowest"), tr("the highest")),
                                                 std::pair(tr("the first"), tr("the last"))}) {
                    if (const std::size_t at = input.rfind(start); at != std::string::npos) {
                        input.replace(at, std::string_view(start).size(), end);
                    }
                }
                spelling.word = [forward = spelling.word](const Literal& value) {
                    Column word = forward(value);
                    std::ranges::reverse(word);
                    return word;
                };
            }
            const std::optional<Automaton> found = learn(data, spelling);
            best = found && (!best || size_of(*found) < size_of(*best)) ? found : best;
        }
    }
    return best;
}

std::optional<Phrase> formula_of(const Automaton& automaton, const Data& data) {
    const std::size_t count = automaton.next.size();
    for (std::size_t unit = 0; unit < automaton.letters.size() && !automaton.items.empty();
         ++unit) {
        std::vector<std::size_t> circle{0};
        while (circle.size() < count) {
            circle.push_back(automaton.next[circle.back()][unit]);
        }
        std::vector<std::int64_t> steps;
        bool is_counter =
            std::ranges::count(circle, 0) == 1 && automaton.next[circle.back()][unit] == 0;
        for (std::size_t letter = 0; letter < automaton.letters.size() && is_counter; ++letter) {
            steps.push_back(std::ranges::find(circle, automaton.next[0][letter]) - circle.begin());
            for (std::size_t at = 0; at < count; ++at) {
                is_counter =
                    is_counter && automaton.next[circle[at]][letter] ==
                                      circle[(at + static_cast<std::size_t>(steps.back())) % count];
            }
        }
        if (!is_counter) {
            continue;
        }
        const std::string place =
            fmt::format("sum({}[{}] for {} in {}) % {}", tuple_text(steps), automaton.letter,
                        data.unused("x"), automaton.items, count);
        const std::vector<std::int64_t> answers =
            mapped(circle, [&](std::size_t state) { return automaton.answers[state]; });
        std::vector<std::int64_t> wins;
        for (std::size_t at = 0; at < count; ++at) {
            wins.resize(wins.size() + (answers[at] != 0 ? 1 : 0), static_cast<std::int64_t>(at));
        }
        return written_phrase(data.is_truth ? membership(place, wins, true).text
                                            : fmt::format("{}[{}]", tuple_text(answers), place));
    }
    return std::nullopt;
}

std::string description_of(const Automaton& automaton, bool is_truth) {
    const auto name_of = [](std::size_t state) {
        return std::string(1, static_cast<char>('A' + state));
    };
    std::vector<std::string> states;
    for (std::size_t state = 0; state < automaton.next.size(); ++state) {
        const std::int64_t answer = automaton.answers[state];
        states.push_back(
            tr("{} ({}) to {}", name_of(state),
               is_truth ? (answer != 0 ? tr("win") : tr("no win")) : std::to_string(answer),
               joined(mapped(automaton.next[state], name_of), ", ")));
    }
    return tr(
        "An automaton of {} gives every answer. It starts in A, and reads {}. On {} it goes from "
        "{}.",
        counted(states.size(), "state"), printable(automaton.input),
        printable(joined(automaton.letters, ", ")), joined(states, tr("; from ")));
}

}  // namespace bouton::guessing
