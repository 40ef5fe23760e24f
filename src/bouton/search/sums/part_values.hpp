// The canonical forms of parts, worked out when they are first needed, and what a search wants to
// know of a form. Whatever is known already is read without a Turn.
#pragma once

#include <deque>

#include "bouton/search/sums/part_table.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton::parts {

/// A form as a number, which a search keeps apart, plus a rest that is centred on 0.
struct Profile {
    static constexpr std::int64_t grain = Estimate::one / 256;

    std::int64_t number = 0;                       ///< A multiple of the grain.
    Word rest = 0;                                 ///< A part of kind 0, or 0 if nothing is left.
    Estimate estimate;                             ///< Of the whole form.
    std::uint64_t size = 0;                        ///< Of its tree, up to a cap.
    std::array<std::span<const Form>, 2> options;  ///< Once it is listed.
    std::atomic<bool> is_listed = false;
};

class PartValues {
public:
    PartValues(const Kinds& kinds, Team& team);

    /// These two require a Turn.
    Forms& forms() { return forms_; }
    Form value_in_turn(Word* part);

    /// The next four must not have one. This takes a part that is not negated.
    Form value(Word* part) {
        const Word known = table_.find(PartTable::Key(words_of(part)));
        return known != 0 ? static_cast<Form>(known - 1) : value_slowly(part);
    }
    const Profile& profile(Form form) {
        const auto index = static_cast<std::size_t>(form);
        const Profile* const known =
            index < profiles_.size()
                ? std::atomic_ref(profiles_[index]).load(std::memory_order_acquire)
                : nullptr;
        return known != nullptr ? *known : profile_slowly(form);
    }
    std::span<const Form> options(Form form, Player side);
    /// Of two parts of kind 0.
    Form sum(Word a, Word b);

    /// Of a part of kind 0, without its sign.
    static Form form_of(Word head) { return static_cast<Form>(head >> 32); }

private:
    Form value_slowly(Word* part);
    const Profile& profile_slowly(Form form);
    Form expand(const Word* part);
    Word part_of(Form form);
    Estimate estimate_of(Form form);
    std::uint64_t size_of(Form form);

    const Kinds& kinds_;
    Team& team_;
    Forms forms_;
    PartTable table_;  // 1 + the form of a part, or of a sum of two forms
    BudgetVector<Profile*> profiles_;
    std::pmr::deque<Profile> kept_;
    BudgetVector<std::uint16_t> sizes_;
    std::pmr::deque<Words> buffers_;
    std::size_t depth_ = 0;
};

}  // namespace bouton::parts
