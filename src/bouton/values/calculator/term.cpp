#include "bouton/values/calculator/term.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/values/loopy/notation.hpp"
#include "bouton/values/short/notation.hpp"

namespace bouton::calculator {

Form Term::game() const {
    switch (kind) {
        case Kind::game: return form;
        case Kind::truth: throw Fault{tr("expected a game, found a comparison.")};
        case Kind::text: throw Fault{tr("expected a game, found a text.")};
        case Kind::set:
            throw Fault{tr("expected a game, found a set. A game in braces needs a bar.")};
        case Kind::loopy: throw Fault{tr("expected a short game, found a loopy one.")};
        case Kind::misere:
            throw Fault{tr("expected a game in normal play, found one in misere play.")};
        case Kind::open: break;
    }
    throw Fault{tr("a game that refers to one around it can only be an option of that.")};
}

misere::Game Term::misere_game() const {
    if (kind != Kind::misere) {
        throw Fault{tr(
            "expected a game in misere play, such as *[2] or kayles(5).Misere. A value in normal "
            "play does not tell what that is.")};
    }
    return misere;
}

loopy::Value Stores::loopy_of(const Term& term) {
    return term.kind == Term::Kind::loopy ? term.loopy.value : loopy.of(term.game());
}

Term Stores::term_of(loopy::Value value) {
    return value.onside.is_short() && loopy.is_stopper(value)
               ? Term::of(value.onside.form())
               : Term{.kind = Term::Kind::loopy, .loopy = {.value = value}};
}

Term Stores::sum(const Term& a, const Term& b) {
    if (a.kind == Term::Kind::game && b.kind == Term::Kind::game) {
        return Term::of(forms.sum(a.form, b.form));
    }
    if (a.kind == Term::Kind::misere || b.kind == Term::Kind::misere) {
        return Term::of(misere.sum(a.misere_game(), b.misere_game()));
    }
    return term_of(loopy.sum(loopy_of(a), loopy_of(b)));
}

Term Stores::negative(const Term& term) {
    if (term.kind == Term::Kind::misere) {
        throw Fault{tr("a game in misere play has no negative.")};
    }
    return term.kind == Term::Kind::loopy ? term_of(-term.loopy.value)
                                          : Term::of(forms.negative(term.game()));
}

void Stores::add_member(Term& set, const Term& member) {
    if (member.kind == Term::Kind::loopy || member.kind == Term::Kind::open) {
        set.loopy_set.push_back(member.loopy);
        set.first_label = std::min(set.first_label, member.first_label);
    } else {
        set.set.push_back(member.game());
    }
}

std::vector<loopy::Option> Stores::members_of(const Term& set) {
    std::vector<loopy::Option> members = set.loopy_set;
    for (const Form form : set.set) {
        members.push_back({.value = loopy.of(form)});
    }
    return members;
}

std::string Stores::write(const Term& term) {
    switch (term.kind) {
        case Term::Kind::truth:
        case Term::Kind::text: return printable(term.text);
        case Term::Kind::loopy: return loopy::write(loopy, term.loopy.value);
        case Term::Kind::misere: return misere::write(misere, term.misere);
        case Term::Kind::set:
            return term.loopy_set.empty() ? Notation(forms).write(term.set)
                                          : loopy::write(loopy, members_of(term));
        default: return Notation(forms).write(term.game());
    }
}

}  // namespace bouton::calculator
