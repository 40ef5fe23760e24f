#include "bouton/patterns/choice/word_trials.hpp"

#include <algorithm>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/choice/roles.hpp"

namespace bouton::choosing {

namespace {

constexpr std::size_t most_combinations = 40;
constexpr std::size_t most_live = 24;
constexpr std::int64_t largest_entry = 6;
constexpr std::int64_t longest_tried = 16;
constexpr std::int64_t largest_tried = 40;
/// The ranges that the numbers of a sample are drawn from, in turn.
constexpr std::array<std::pair<std::int64_t, std::int64_t>, 8> sample_ranges{
    {{1, 2}, {1, 3}, {0, 1}, {1, 5}, {1, 1}, {0, 0}, {1, 8}, {1, 24}}};

Literal filled(Literal value, std::int64_t number) {
    value.number = value.kind == Literal::Kind::integer ? Integer(number) : value.number;
    for (Literal& item : value.items) {
        item = filled(std::move(item), number);
    }
    return value;
}

class WordTrials {
public:
    WordTrials(const Clues& clues, Probe& probe) : clues_(clues), probe_(probe) {}

    std::optional<TriedWords> run() && {
        if (!find_shapes()) {
            return std::nullopt;
        }
        for (std::size_t i = 0; i < words().size(); ++i) {
            bound_numbers(i);
        }
        if (clues_.are_fields) {
            find_roles(clues_, probe_, tried_);
        }
        for (TriedWord& word : words()) {
            if (const Layout::Item* const item = clues_.item(word.slot.name)) {
                word.at_start = item->definition ? word.at_start : std::nullopt;
                if (word.slot.kind < Slot::Kind::tree) {
                    word.slot.least = clues_.least(word.slot.name).value_or(word.slot.least);
                }
            }
        }
        return std::move(tried_);
    }

private:
    struct Batch {
        bool has_sound = false;  ///< Some sample does not fault.
        std::vector<Words> live;
        bool needs_zeros = false;
    };

    std::vector<TriedWord>& words() { return tried_.words; }

    Words sample_of(std::int64_t size, std::int64_t low, std::int64_t high) {
        Words sample;
        for (std::size_t i = 0; i < words().size(); ++i) {
            const Slot& slot = words()[i].slot;
            const std::int64_t top = slot.is_sequence() ? std::min(high, largest_entry) : high;
            sample.push_back(clues_.words[i].may_be_none && random_() % 2 == 0
                                 ? Literal()
                                 : slot.sample(slot.length.empty() ? size : 1, low, top, random_));
        }
        return sample;
    }

    /// Samples in which every sequence has that size.
    Batch batch(std::int64_t size) {
        Batch found;
        std::vector<Words> with_zeros;
        const bool has_letters = std::ranges::any_of(
            words(), [](const TriedWord& word) { return !word.slot.text.empty(); });
        const std::size_t rounds = has_letters ? 16 : 3;  // a move may need a rare pattern
        for (std::size_t turn = 0;
             turn < rounds * sample_ranges.size() && found.live.size() < most_live; ++turn) {
            const auto [low, high] = sample_ranges[turn % sample_ranges.size()];
            const Words sample = sample_of(size, low, high);
            const std::optional<Sight> sight = probe_.look(sample);
            found.has_sound = found.has_sound || sight;
            std::vector<Words>& live = low == 0 ? with_zeros : found.live;
            if (sight && sight->going_on > 0 && std::ranges::count(live, sample) == 0) {
                live.push_back(sample);
            }
        }
        if (found.live.empty()) {
            found.needs_zeros = true;
            found.live = std::move(with_zeros);  // else they are left out, as they may mean nothing
        }
        return found;
    }

    /// Tries the combinations of shapes, with the last word's changing fastest.
    bool find_shapes() {
        for (std::size_t code = 0; code < most_combinations; ++code) {
            std::size_t rest = code;
            words().assign(clues_.words.size(), {});
            for (std::size_t i = words().size(); i-- > 0;) {
                const std::vector<Slot>& shapes = clues_.words[i].shapes;
                words()[i].slot = shapes[rest % shapes.size()];
                words()[i].slot.name = clues_.words[i].name;
                rest /= shapes.size();
            }
            if (rest > 0 || find_lengths()) {
                return rest == 0;
            }
        }
        return false;
    }

    bool find_lengths() {
        const auto has = [&](const auto& test) {
            return std::ranges::any_of(words(), test, &TriedWord::slot);
        };
        const std::int64_t longest = has(&Slot::has_rows)      ? 5
                                     : has(&Slot::is_sequence) ? longest_tried
                                                               : 1;
        bool was_sound = false;
        for (std::int64_t size = 1; size <= longest; ++size) {
            Batch found = batch(size);
            if (!found.live.empty()) {
                tried_.examples = std::move(found.live);
                for (TriedWord& word : words()) {
                    word.needs_zeros = found.needs_zeros && word.slot.has_numbers();
                }
                return longest == 1 || settle_lengths(size, size > 1 && !was_sound);
            }
            was_sound = was_sound || found.has_sound;
        }
        return false;
    }

    bool settle_lengths(std::int64_t shortest, bool faults_below) {
        const std::array longer{batch(shortest + 1), batch(shortest + 2)};
        for (std::size_t i = 0; i < words().size(); ++i) {
            Slot& slot = words()[i].slot;
            if (!slot.is_sequence() || !slot.length.empty()) {
                continue;
            }
            if (slot.has_rows() && slot.width == 0 && !longer[0].has_sound) {
                return false;  // its rows have one width
            }
            words()[i].needs_its_length = faults_below;
            slot.shortest = shortest;
            if (!longer[0].has_sound && !longer[1].has_sound) {
                slot.length = std::to_string(shortest);
            } else if (!longer[0].has_sound || clues_.words[i].is_halved) {
                slot.length_step = 2;
                slot.shortest += longer[0].has_sound ? shortest % 2 : 0;
            }
        }
        for (const Batch& more : longer) {
            tried_.examples.insert(tried_.examples.begin(), more.live.begin(), more.live.end());
        }
        return true;
    }

    /// Keeps a number, or the entries of a list, within the values on which the rules do not fault.
    void bound_numbers(std::size_t index) {
        TriedWord& word = words()[index];
        if (word.slot.kind != Slot::Kind::number && !word.slot.has_numbers()) {
            return;
        }
        const std::span examples =
            std::span(tried_.examples).first(std::min<std::size_t>(tried_.examples.size(), 6));
        std::optional<std::int64_t> least;
        std::int64_t last_in_play = 0;
        const std::int64_t largest = word.slot.is_sequence() ? largest_entry : largest_tried;
        for (std::int64_t number = 1; number <= largest; ++number) {
            bool is_sound = false;
            for (Words changed : examples) {
                changed[index] = filled(std::move(changed[index]), number);
                const std::optional<Sight> sight = probe_.look(changed);
                if (probe_.ran_out()) {
                    word.slot.least = word.needs_zeros ? 0 : least.value_or(1);
                    return;
                }
                is_sound = is_sound || sight;
                last_in_play = sight && sight->moves > 0 ? number : last_in_play;
            }
            if (!is_sound && least) {
                word.slot.most = number - 1;
                break;
            }
            least = is_sound && !least ? number : least;
        }
        word.slot.least = least.value_or(1);
        // A number that the rules fault past is an index.
        const bool counts_from_zero =
            word.slot.most && std::ranges::any_of(examples, [&](Words changed) {
                changed[index] = filled(std::move(changed[index]), 0);
                return probe_.look(changed).has_value();
            });
        if (counts_from_zero || word.needs_zeros) {
            word.slot.least = 0;
        }
        if (!word.slot.is_sequence() && last_in_play < largest_tried / 2) {
            word.last_in_play = word.slot.most.value_or(last_in_play);
        }
    }

    const Clues& clues_;
    Probe& probe_;
    TriedWords tried_;
    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the choice has to repeat
};

}  // namespace

std::optional<TriedWords> try_words(const Clues& clues, Probe& probe) {
    return WordTrials(clues, probe).run();
}

}  // namespace bouton::choosing
