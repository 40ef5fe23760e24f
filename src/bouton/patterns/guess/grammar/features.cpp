#include "bouton/patterns/guess/grammar/features.hpp"

#include <fmt/format.h>

#include "bouton/patterns/guess/grammar/loop_folder.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t tasks_in_a_round = 32;
constexpr std::size_t most_kins = 3;
/// A dearer spelling of a feature counts for finding twins if it costs no more than this extra.
constexpr int kin_margin = 2;

class Collector {
public:
    Collector(Grammar& grammar, const FeatureReach& reach, const Promise& promise)
        : grammar_(grammar), reach_(reach), promise_(promise), memory_(grammar.crew().budget()) {}

    std::vector<Atom> run() && {
        for (int cost = 1; cost <= reach_.cost && !is_over(); ++cost) {
            Harvest seeds = harvest();
            for (const Atom& atom : grammar_.atoms()) {
                if (atom.phrase.cost == cost) {
                    seeds.offer(atom);
                }
            }
            merge(seeds, cost);
            grammar_.grow_to(cost - 1);
            gather(cost);
        }
        return std::move(features_);
    }

private:
    bool is_over() const {
        return work_ >= reach_.work || features_.size() >= (promise_ ? 2 : 1) * reach_.kept;
    }

    Harvest harvest() const {
        return {.known = &by_hash_,
                .promise = features_.size() < reach_.kept || !promise_ ? nullptr : &promise_,
                .promised = &promised_};
    }

    void gather(int cost) {
        std::vector<std::function<void(Harvest&)>> tasks;
        for (const List& list : grammar_.lists()) {
            if (const int extra = cost - list.phrase.cost; extra >= 1 && extra <= dearest_fact) {
                tasks.emplace_back([&, extra](Harvest& found) {
                    for (Atom& fact : facts_of(list, extra, grammar_.words())) {
                        found.work += list.values.items.size();
                        found.offer(std::move(fact));
                    }
                });
            }
        }
        for (const LoopPlan& plan : grammar_.loops()) {
            if (plan.cost + 2 <= cost && !plan.is_roundabout) {
                tasks.emplace_back([&](Harvest& found) { fold_loop(grammar_, plan, cost, found); });
            }
        }
        for (std::size_t first = 0; first < tasks.size() && !is_over(); first += tasks_in_a_round) {
            std::vector round(std::min(tasks_in_a_round, tasks.size() - first), harvest());
            grammar_.crew().for_each(round.size(),
                                     [&](std::size_t i) { tasks[first + i](round[i]); });
            for (Harvest& found : round) {
                merge(found, cost);
            }
        }
    }

    void merge(Harvest& found, int cost) {
        work_ += found.work;
        for (auto& [atom, hash] : found.atoms) {
            const std::optional<std::uint32_t> known = by_hash_.find(hash);
            if (known) {
                found.aliases.emplace_back(*known, atom.kins[0]);
                continue;
            }
            if (features_.size() >= reach_.kept) {
                const std::optional<std::uint64_t> key =
                    promise_ ? promise_(atom.values) : std::nullopt;
                if (!key || !promised_.insert(*key, 0)) {
                    continue;
                }
            }
            memory_.add(sizeof(Atom) + atom.values.size() * sizeof(Number) +
                        3 * atom.phrase.text.size());
            by_hash_.insert(hash, static_cast<std::uint32_t>(features_.size()));
            features_.push_back(std::move(atom));
        }
        for (const auto& [index, kin] : found.aliases) {
            Atom& known = features_[index];
            if (known.kins.size() < most_kins && cost <= known.phrase.cost + kin_margin) {
                known.kins.push_back(kin);
            }
        }
    }

    Grammar& grammar_;
    const FeatureReach& reach_;
    const Promise& promise_;
    Charge memory_;
    std::vector<Atom> features_;
    HashIndex by_hash_;
    HashIndex promised_;
    std::uint64_t work_ = 0;
};

}  // namespace

std::vector<Atom> features_of(Grammar& grammar, const FeatureReach& reach, const Promise& promise) {
    return Collector(grammar, reach, promise).run();
}

}  // namespace bouton::guessing
