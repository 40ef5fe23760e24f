#include "bouton/search/sums/sum_engine.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::sums {

void Pieces::refuse_length() { throw LimitError(tr("a part of a sum may take at most 8 MiB.")); }

Forms& Sum::forms() { return search_.forms(); }

void Sum::add(Form form) {
    if (forms().is_nimber(form)) {
        add_nimber(forms().parts_of(form).nimber);
    } else {
        form_ = forms().sum(form_, negated_ ? forms().negative(form) : form);
    }
}

void Sum::add(Rules& rules, Position position, bool is_negated) {
    Words words(&forms().budget());
    Pieces pieces(words, search_.engine_->kind_of(rules));
    const bool splits = search_.engine_->splits(rules);
    splits ? rules.split(position, pieces) : pieces.add(position);
    for_each_piece(words, [&](Word* piece) {
        const std::span<const Word> all = words_of(piece);
        if (rules.traits().partizan) {
            *piece = negated_ != is_negated ? Head::negative(*piece) : *piece;
            partizan_.insert(partizan_.end(), all.begin(), all.end());
        } else if (std::vector one(all.begin(), all.end());
                   !splits || std::erase(impartial_, one) == 0) {
            impartial_.push_back(std::move(one));
        }
    });
}

void Sum::visit_pieces(const std::function<void(Rules&, Position)>& visit) const {
    for_each_piece(partizan_, [&](const Word* piece) {
        visit(search_.engine_->rules_of(*piece), position_of(piece));
    });
}

std::vector<std::vector<Word>> Sum::fingerprint() const {
    std::vector<std::vector<Word>> all = impartial_;
    for_each_piece(partizan_, [&](const Word* piece) {
        all.emplace_back(piece, piece + Head::length(*piece));
    });
    std::ranges::sort(all);
    all.push_back(pack_integers(std::array{nimber_, Integer(static_cast<Word>(form_))}));
    return all;
}

std::uint64_t Sum::exhaustive_nimber(Rules& rules, Position position) {
    return search_.exhaustive(rules).value(position).nimber;
}

SumSearch::SumSearch(Budget& budget, Lookout& lookout, bool uses_shortcuts, bool keeps_order)
    : engine_(std::make_unique<Engine>(budget, lookout, uses_shortcuts)) {
    engine_->keeps_order = keeps_order;
}
SumSearch::~SumSearch() = default;

Forms& SumSearch::forms() { return engine_->values.forms(); }

std::uint64_t SumSearch::stored() const {
    std::uint64_t count = engine_->table.size() + engine_->values.stored();
    for (const auto& [rules, search] : engine_->exhaustive) {
        count += search.table().size();
    }
    return count;
}

GrundySearch& SumSearch::exhaustive(Rules& rules) {
    return engine_->exhaustive
        .try_emplace(&rules, rules, engine_->budget, engine_->lookout, engine_->keeps_order)
        .first->second;
}

bool SumSearch::try_without_pruning(Rules& rules, const std::function<void()>& plain) {
    return !engine_->may_prune(rules) || engine_->budget.ration(Engine::first_ration, plain) ||
           exhaustive(rules).table().is_dense();
}

Outcome SumSearch::outcome(Sum sum, Player mover) {
    const bool is_impartial = sum.partizan_.empty() && sum.form_ == Form::zero;
    engine_->settle_nimbers(*this, sum, is_impartial ? 1 : 0);
    if (is_impartial && !sum.impartial_.empty() && !sum.is_won_at_once_) {
        // A nimber is at most the number of moves, and those are listed with 32 bits.
        const bool may_match = sum.nimber_.bit_length() <= 32;
        const auto asked = static_cast<std::uint64_t>(may_match ? sum.nimber_.small() : 0);
        const NimSum last = engine_->nimber(*this, sum.impartial_[0].data(), asked);
        return may_match ? (last + NimSum{asked}).outcome() : Outcome::win;
    }
    if (sum.is_won_at_once_ || is_impartial) {
        return sum.is_won_at_once_ || sum.nimber_ != 0 ? Outcome::win : Outcome::loss;
    }
    // Canonical forms may be far dearer than a proof tree, or far cheaper. So they get a small
    // share of the time, and each part that they settle leaves the tree.
    std::optional<Outcome> found;
    for (std::int64_t steps = Engine::first_ration; !found; steps *= 2) {
        engine_->settle_forms(sum, steps);
        bool is_helped = true;
        sum.visit_pieces([&](const Rules& rules, Position /*position*/) {
            is_helped &= engine_->splits(rules);
        });
        const auto search = [&] { found = engine_->winner(sum, mover); };
        is_helped ? search()
                  : engine_->try_pruning([&] { engine_->budget.ration(4 * steps, search); });
    }
    return *found;
}

std::optional<Integer> SumSearch::nimber(Sum sum) {
    engine_->settle_nimbers(*this, sum, 0);
    return sum.is_won_at_once_ ? std::nullopt : std::optional(sum.nimber_);
}

Form SumSearch::value(Sum sum) {
    // A move that ends the game is an obstacle to a value, which only the search of forms reports.
    std::erase_if(sum.impartial_, [&](const std::vector<Word>& piece) {
        const bool has_endings = engine_->rules_of(piece[0]).traits().endings;
        sum.partizan_.insert(sum.partizan_.end(), piece.begin(),
                             has_endings ? piece.end() : piece.begin());
        return has_endings;
    });
    engine_->settle_nimbers(*this, sum, 0);
    engine_->settle_forms(sum, std::nullopt, true);
    return engine_->whole_form(sum);
}

std::int64_t SumSearch::promise(const Sum& sum, Player side) {
    std::int64_t guess = engine_->values.profile(sum.form_).estimate.guess;
    for_each_piece(sum.partizan_, [&](const Word* piece) {
        const std::int64_t own = engine_->rules_of(*piece).glance(position_of(piece)).guess;
        guess += (*piece & Head::negated) != 0 ? -own : own;
    });
    std::size_t largest = 0;
    for (const std::vector<Word>& piece : sum.impartial_) {
        largest = std::max(largest, Head::weight(piece[0]));
    }
    return (side == Player::left ? guess : -guess) - static_cast<std::int64_t>(largest);
}

}  // namespace bouton::sums
