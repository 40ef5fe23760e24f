#include "bouton/proofs/narration.hpp"

#include <algorithm>
#include <set>

#include "bouton/base/wording.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_locations_told = 4;

class Narrator {
public:
    Narrator(const Induction& proof, Target target, const Ledger& ledger)
        : proof_(proof),
          model_(proof.model),
          lemma_(proof.verifier->lemma()),
          quantity_(proof.recurrence->quantity()),
          target_(target),
          ledger_(ledger) {
        for (std::size_t i = 0; i < model_.locations.size(); ++i) {
            if (!model_.locations[i].invariant.is_false()) {
                reached_.push_back(i);
            }
        }
    }

    Argument argument() const {
        if (proof_.verifier->places().empty()) {
            return {tr("playing the game out on unknown numbers"),
                    {{tr("Moves"), moves()}, {tr("The value"), played_out()}}};
        }
        const auto by = [&](const std::array<const char*, 4>& words) {
            return words[static_cast<std::size_t>(quantity_)];
        };
        return {quantity_ == Quantity::grundy
                    ? tr("induction over play, with the Sprague-Grundy theorem")
                    : tr("induction over play"),
                {{tr("Moves"), moves()},
                 {tr("Positions"), positions()},
                 {tr("Play ends"), ending()},
                 {by({tr("The losing positions"), tr("The outcomes"), tr("The Grundy values"),
                      tr("The scores")}),
                  values()},
                 {by({tr("No move keeps a loss"), tr("No move does better"),
                      tr("No move keeps the value"), tr("No move does better")}),
                  no_better()},
                 {by({tr("The winning move"), tr("The best move"),
                      tr("Each lower value is reached"), tr("The best move")}),
                  attained()},
                 {tr("Conclusion"), conclusion()}}};
    }

private:
    Prose position(std::size_t index) const {
        const Location& location = model_.locations[index];
        return model_.traits.partizan
                   ? say(tr("{} with {} to move"), location.position,
                         location.mover == Player::left ? tr("Left") : tr("Right"))
                   : Prose(location.position);
    }

    /// A list of what `items_at` says of each location. Of many, it shows the first few.
    Prose by_location(const std::function<std::vector<Prose>(std::size_t)>& items_at) const {
        Prose prose;
        std::size_t told = 0;
        for (const std::size_t i : reached_) {
            if (const std::vector<Prose> items = items_at(i);
                !items.empty() && ++told <= most_locations_told) {
                prose += reached_.size() == 1
                             ? itemised(items)
                             : say(tr("{}From {}:{}"), Prose(told == 1 ? "\n" : "", "\n\n"),
                                   position(i), itemised(items));
            }
        }
        if (told > most_locations_told) {
            prose += tr("And so on, from {}.", counted(told - most_locations_told, "more shape"));
        }
        return prose;
    }

    Prose outcome_of(const Move& move, const logic::Substitution& counters = {}) const {
        Prose prose;
        if (move.ending) {
            const std::array ends{tr("a loss"), tr("a draw"), tr("a win")};
            const bool is_points = model_.traits.scoring && move.ending == Outcome::draw;
            prose =
                say(move.is_last_resort ? tr("having no move is {}") : tr("end the game with {}"),
                    is_points ? tr("the end") : ends[rank_of(*move.ending)]);
        } else {
            const std::vector<Prose> parts = mapped(move.parts, [&](const Landing& part) {
                return Prose(substituted(model_.position_after(part), counters));
            });
            prose = parts.empty()
                        ? Prose(tr("leave nothing"))
                        : say(parts.size() == 1 ? tr("move to {}") : tr("move to the sum of {}"),
                              listed(parts));
        }
        if (move.points != model_.store().number(0)) {
            prose += say(tr("for {} points"), substituted(move.points, counters));
        }
        return move.again ? say(tr("{} and move again"), prose) : prose;
    }

    Prose moves() const {
        Prose prose = reached_.size() == 1
                          ? say(tr("From the position {} a player may:"), position(reached_[0]))
                          : Prose(tr("These are the moves."));
        prose += by_location([&](std::size_t i) {
            std::vector<Prose> items;
            for (const Move& move : model_.locations[i].moves) {
                if (!move.counters.empty()) {
                    items.push_back(
                        say(tr("{}, for each {} with {}"), outcome_of(move),
                            listed(mapped(move.counters, [](Term one) { return Prose(one); })),
                            move.guard));
                } else if (!move.is_last_resort || model_.traits.results) {
                    items.push_back(move.guard.is_true()
                                        ? outcome_of(move)
                                        : say(tr("{}, if {}"), outcome_of(move), move.guard));
                }
            }
            return items;
        });
        if (!model_.traits.results && !model_.traits.scoring) {
            prose += model_.traits.misere ? tr("A player who has no move wins.")
                                          : tr("A player who has no move loses.");
        }
        return prose;
    }

    /// A sentence about the one location, or a list with an item for each.
    Prose each_location(const Prose& opening, const std::function<Prose(std::size_t)>& item) const {
        const std::vector<Prose> items = mapped(reached_, item);
        return items.size() == 1 ? say(tr("{} {}."), opening, items[0])
                                 : say(tr("{}:{}"), opening, itemised(items));
    }

    Prose positions() const {
        Prose prose = each_location(tr("Consider every position"), [&](std::size_t i) {
            const Term invariant = model_.locations[i].invariant;
            return invariant.is_true() ? position(i)
                                       : say(tr("{} such that {}"), position(i), invariant);
        });
        prose += tr(
            "These include the domain, no move leads out of them, and on them the rules raise no "
            "error.");
        return prose += checked_by(ledger_, {Topic::closure, Topic::safety});
    }

    Prose ending() const {
        if (proof_.ranking.measures.empty()) {
            return tr(
                "No position has the shape of an earlier one, and there are only so many "
                "shapes.");
        }
        const auto measures = [&](std::size_t i) {
            return listed(mapped(proof_.ranking.at(i), [](Term one) { return Prose(one); }));
        };
        const bool is_one = std::ranges::all_of(reached_, [&](std::size_t i) {
            return proof_.ranking.at(i) == proof_.ranking.at(reached_[0]);
        });
        const bool has_levels = std::ranges::any_of(reached_, [&](std::size_t i) {
            return model_.locations[i].level != model_.locations[reached_[0]].level;
        });
        const bool is_single = proof_.ranking.measures.size() == 1;
        const Prose opening =
            is_single ? tr("Take the number") : tr("Take, in this order, the numbers");
        Prose prose = is_one ? say(tr("{} {}."), opening, measures(reached_[0]))
                             : each_location(opening, [&](std::size_t i) {
                                   return say(tr("{} at {}"), measures(i), position(i));
                               });
        prose +=
            say(is_single ? tr("Every move{} lowers it{}, and it is not negative before a move.")
                          : tr("Every move{} lowers one of them that is not negative{}, and "
                               "raises none before that one."),
                has_levels ? tr(" after which a position of the same shape can come again") : "",
                model_.traits.splits ? tr(" in each part that it leaves") : "");
        prose += tr("So play cannot go on for ever.");
        return prose += checked_by(ledger_, {Topic::ending});
    }

    Prose values() const {
        if (quantity_ == Quantity::win) {
            Prose prose = each_location(tr("Call lost"), [&](std::size_t i) {
                return lemma_[i].is_constant()
                           ? say(lemma_[i].is_true() ? tr("no position {}")
                                                     : tr("every position {}"),
                                 position(i))
                           : say(tr("a position {} where {}"), position(i), !lemma_[i]);
            });
            return prose += tr("Call the others won.");
        }
        Prose prose = each_location(tr("Give"), [&](std::size_t i) {
            return say(tr("the position {} the value {}"), position(i), lemma_[i]);
        });
        if (quantity_ == Quantity::outcome) {
            prose += tr(
                "Here 1 stands for a win of the player to move, 0 for a draw and -1 for a loss.");
        } else if (quantity_ == Quantity::grundy && model_.traits.splits) {
            prose += tr("The value of a sum is the xor of those of its parts.");
        }
        if (std::ranges::any_of(reached_, [&](std::size_t i) {
                return !proof_.recurrence->is_sudden(i).is_false();
            })) {
            prose +=
                tr("A position where a move wins at once gets no value, and a move that hands the "
                   "opponent one is left out.");
        }
        return prose;
    }

    Prose no_better() const {
        const Prose items = by_location([&](std::size_t i) {
            std::vector<Prose> facts;
            for (const Move& move : model_.locations[i].moves) {
                if (!move.ending && !proof_.is_defined[i]) {
                    const Term worth = proof_.recurrence->worth(move, lemma_);
                    const Term fact =
                        quantity_ == Quantity::win
                            ? !worth
                            : (quantity_ == Quantity::grundy ? !equal(worth, lemma_[i])
                                                             : at_most(worth, lemma_[i]));
                    facts.push_back(say(tr("{}, and then {}"), outcome_of(move), fact));
                }
            }
            return facts;
        });
        const std::array openings{
            tr("In a lost position no move wins, for each leads to a won position:"),
            tr("No move is worth more to the mover than the value of the position:"),
            tr("No value is negative, and every move changes the value:"),
            tr("No move is worth more to the mover than the value of the position:")};
        Prose prose = say("{}{}", openings[static_cast<std::size_t>(quantity_)], items);
        return prose += checked_by(ledger_, {Topic::no_better});
    }

    std::vector<Prose> tactics_at(std::size_t location) const {
        const auto place = proof_.verifier->places().find(location);
        if (place == proof_.verifier->places().end() || !place->second.strategy) {
            return proof_.is_defined[location]
                       ? std::vector<Prose>()
                       : std::vector<Prose>{tr("some move, for which no short formula was found")};
        }
        std::vector<Tactic> tactics = *place->second.strategy;
        std::ranges::stable_sort(tactics, {}, &Tactic::reply);
        return mapped(tactics, [&](const Tactic& tactic) {
            const Move& move = *tactic.reply->move;
            return outcome_of(move, logic::pairing(move.counters, tactic.values));
        });
    }

    Prose attained() const {
        const Prose wanted("`v`", "$v$");
        const Prose which = reached_.size() == 1 && tactics_at(reached_[0]).size() == 1
                                ? tr("this is")
                                : tr("one of these is");
        Prose prose = say(
            tr("In each position {} legal, and is worth just the value of the position:"), which);
        if (quantity_ == Quantity::win) {
            prose = say(tr("In a won position {} legal, and {}leads to a lost position:"), which,
                        model_.traits.endings || model_.traits.misere || model_.traits.results
                            ? tr("wins or ")
                            : "");
        } else if (quantity_ == Quantity::grundy) {
            prose =
                say(tr("For each {} from 0 to below the value of a position, {} legal and leads to "
                       "the value {}:"),
                    wanted, which, wanted);
        }
        prose += by_location([&](std::size_t i) { return tactics_at(i); });
        return prose += checked_by(ledger_, {Topic::attained});
    }

    Prose link() const {
        if (model_.is_summand) {
            return {};
        }
        const auto link = ledger_.records().find(Topic::link);
        if (link == ledger_.records().end() || link->second.empty()) {
            return tr("On the domain, that is what the formula says.");
        }
        const bool by_sign = target_ == Target::win && quantity_ != Quantity::win;
        Prose prose = by_sign
                          ? say(tr("The mover wins where the value is {}, and on the domain that "
                                   "is where the formula holds."),
                                quantity_ == Quantity::grundy ? tr("not 0") : tr("above 0"))
                          : Prose(tr("On the domain, the formula gives the same."));
        return prose += checked_by(ledger_, {Topic::link});
    }

    Prose conclusion() const {
        const std::array truths{
            tr("the lost positions are just those that the mover loses"),
            tr("each value is the outcome"),
            tr("each value is the least that no move leads to, and so is the Grundy value"),
            tr("each value is the score")};
        Prose prose = say(tr("By induction on the length of play, {}."),
                          truths[static_cast<std::size_t>(quantity_)]);
        return prose += link();
    }

    Prose played_out() const {
        Prose prose = say(
            tr("Play passes through {} of position, and never comes back to one. So the value of "
               "each follows from those of its options, from the end of play back."),
            counted(reached_.size(), "shape"));
        if (model_.starts.size() == 1) {
            prose += say(tr("At the start it is {}."),
                         proof_.recurrence->value_of(model_.starts[0].parts, lemma_));
        }
        prose += tr("The rules raise no error on the way.");
        return prose += link();
    }

    const Induction& proof_;
    const Model& model_;
    const Lemma& lemma_;
    Quantity quantity_;
    Target target_;
    const Ledger& ledger_;
    std::vector<std::size_t> reached_;
};

}  // namespace

Argument narrate(const Induction& proof, Target target, const Ledger& ledger) {
    return Narrator(proof, target, ledger).argument();
}

Prose checked_by(const Ledger& ledger, std::initializer_list<Topic> topics) {
    std::set<std::string> solvers;
    for (const auto& [topic, findings] : ledger.records()) {
        for (const Finding& finding :
             std::ranges::count(topics, topic) > 0 ? findings : std::vector<Finding>()) {
            solvers.insert(finding.solver);
        }
    }
    const bool is_plain =
        std::ranges::any_of(topics, [&](Topic one) { return ledger.records().contains(one); });
    return solvers.empty() ? (is_plain ? tr("(That is plain arithmetic.)") : "")
                           : tr("(Checked by {}.)",
                                bouton::listed(std::vector(solvers.begin(), solvers.end())));
}

}  // namespace bouton::proofs
