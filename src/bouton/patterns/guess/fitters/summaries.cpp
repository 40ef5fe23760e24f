// Finds a few features of the position that settle the answer between them: rows that agree on all
// of them have the same answer. The formula is then a smaller guess, in those features alone.
//
// A *conflict* is two rows with different answers that some set of features failed to tell apart. A
// set is tried on all the rows only if it tells the latest conflicts apart.
#include <map>

#include "bouton/base/mapped.hpp"
#include "bouton/patterns/guess/fitters/fitters.hpp"
#include "bouton/patterns/guess/fitters/row_set.hpp"
#include "bouton/patterns/guess/grammar/features.hpp"

namespace bouton::guessing {

namespace {

constexpr FeatureReach summary_reach{.cost = 7, .kept = 5000, .work = 300'000'000};
constexpr std::size_t most_in_a_summary = 5;
/// A set is tried if the product of its features' places in the order of weight is below this.
constexpr std::size_t most_places = 300'000;
constexpr std::size_t most_trials = 20'000;
constexpr std::size_t most_summaries = 2;

struct Feature {
    Atom atom;
    /// Its cost, and more for each bit of its values. One with many values settles anything.
    int weight = 0;
    RowSet separates;  // which conflicts
};

class Summarizer {
public:
    Summarizer(const Data& data, Crew& crew) : data_(data), budget_(crew.budget()) {
        Grammar grammar(data, 300, crew);
        for (Atom& atom : features_of(grammar, summary_reach, {})) {
            Column values = atom.values;
            std::ranges::sort(values);
            const auto kinds = static_cast<std::size_t>(std::unique(values.begin(), values.end()) -
                                                        values.begin());
            if (values[0] != missing) {
                const int weight = 2 * atom.phrase.cost + static_cast<int>(std::bit_width(kinds));
                features_.push_back({.atom = std::move(atom), .weight = weight});
            }
        }
        std::ranges::stable_sort(features_, {}, &Feature::weight);
    }

    std::vector<Phrases> run() {
        try_twins();
        for (size_ = 1; size_ <= most_in_a_summary; ++size_) {
            trials_ = 0;
            extend(0, 1, 0);
        }
        return mapped(found_, [](const auto& one) { return one.second; });
    }

private:
    /// A count of each kind of item, with the variables that are numbers.
    void try_twins() {
        std::map<std::uint64_t, std::vector<const Feature*>> families;
        std::vector<const Feature*> numbers;
        for (const Feature& feature : features_) {
            (feature.atom.phrase.cost == 1 ? numbers : families[feature.atom.kins[0].but_for_value])
                .push_back(&feature);
        }
        for (const auto& [kin, twins] : families) {
            if (twins.size() > 1 && twins.size() + numbers.size() <= most_in_a_summary) {
                chosen_.clear();
                std::ranges::merge(numbers, twins, std::back_inserter(chosen_));
                consider(twins.back()->weight + 2 * static_cast<int>(chosen_.size()));
            }
        }
        chosen_.clear();
    }

    void extend(std::size_t first, std::size_t places, int weight) {
        const auto left = static_cast<int>(size_ - chosen_.size());
        for (std::size_t i = first;
             i < features_.size() && places * (i + 1) < most_places && trials_ < most_trials; ++i) {
            if (found_.size() == most_summaries &&
                weight + left * features_[i].weight >= found_.back().first) {
                return;
            }
            chosen_.push_back(&features_[i]);
            if (left > 1) {
                extend(i + 1, places * (i + 1), weight + features_[i].weight);
            } else {
                consider(weight + features_[i].weight);
            }
            chosen_.pop_back();
        }
    }

    void consider(int weight) {
        RowSet separated = ~conflicts_;
        for (const Feature* const feature : chosen_) {
            separated = separated | feature->separates;
        }
        if (!(~separated).is_empty() || has_a_known_part() || !settles()) {
            return;
        }
        settling_.push_back(chosen_);
        // The variables themselves are no summary.
        if (std::ranges::any_of(chosen_,
                                [](const Feature* one) { return one->atom.phrase.cost > 1; })) {
            found_.emplace_back(
                weight, mapped(chosen_, [](const Feature* one) { return one->atom.phrase; }));
            std::ranges::stable_sort(found_, {}, [](const auto& one) { return one.first; });
            found_.resize(std::min(found_.size(), most_summaries));
        }
    }

    bool has_a_known_part() const {
        return std::ranges::any_of(
            settling_, [&](const auto& known) { return std::ranges::includes(chosen_, known); });
    }

    /// Whether there is no conflict, although many rows agree.
    bool settles() {
        ++trials_;
        budget_.tick(20);
        HashIndex firsts;
        std::size_t agreements = 0;
        for (std::uint32_t row = 0; row < data_.rows.size(); ++row) {
            std::uint64_t hash = 1;
            for (const Feature* const feature : chosen_) {
                hash = mixed(hash, static_cast<std::uint32_t>(feature->atom.values[row]));
            }
            if (firsts.insert(hash, row)) {
                continue;
            }
            if (const std::uint32_t other = firsts.find(hash).value();
                data_.rows[other]->answer != data_.rows[row]->answer) {
                note_conflict(row, other);
                return false;
            }
            ++agreements;
        }
        return 4 * agreements >= data_.rows.size();
    }

    void note_conflict(std::size_t row, std::size_t other) {
        const std::size_t place = conflict_count_++ % bank_rows;
        const RowSet own = RowSet::where([&](std::size_t one) { return one == place; });
        conflicts_ = conflicts_ | own;
        for (Feature& feature : features_) {
            const Column& values = feature.atom.values;
            feature.separates =
                values[row] != values[other] ? feature.separates | own : feature.separates - own;
        }
        trials_ += 4;
    }

    const Data& data_;
    Budget& budget_;
    std::vector<Feature> features_;
    std::size_t size_ = 0;
    std::vector<const Feature*> chosen_;
    RowSet conflicts_;
    std::size_t conflict_count_ = 0;
    std::size_t trials_ = 0;
    std::vector<std::vector<const Feature*>> settling_;
    std::vector<std::pair<int, Phrases>> found_;  // each with its weight
};

}  // namespace

std::vector<Phrases> find_summaries(const Data& data, Crew& crew) {
    return Summarizer(data, crew).run();
}

}  // namespace bouton::guessing
