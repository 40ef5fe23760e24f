#include "bouton/proofs/subject.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/patterns/formula_library.hpp"

namespace bouton::proofs {

namespace {

using rules::relation::Item;
using rules::relation::plain_row;

std::vector<Datum> values_in(const Datum& tuple) { return mapped(tuple.items(), &Item::value); }

/// With tuples for lists and numbers for truths.
Literal plainly(Literal literal) {
    literal.kind = literal.is_sequence() ? Literal::Kind::tuple : literal.kind;
    literal.kind = literal.kind == Literal::Kind::boolean ? Literal::Kind::integer : literal.kind;
    literal.items = mapped(literal.items, plainly);
    return literal;
}

Stuck obstacle_in(const rules::Source& source, const Hazard& hazard, const std::string& occasion) {
    const std::string cause = hazard.halt.is_error
                                  ? tr("there may be an error here: {}.", hazard.halt.cause)
                                  : tr("the prover does not follow {}.", hazard.halt.cause);
    return {source.describe(hazard.place, cause) +
            (occasion.empty() ? "" : tr("\nThat is at {}.", occasion))};
}

}  // namespace

std::string Claim::title() const { return formula_title(target); }

Subject::Subject(const DomainRequest& request, DomainJob& job, const rules::Source& rules,
                 Portion portion, Leaves& leaves)
    : request_(request),
      job_(job),
      portion_(std::move(portion)),
      leaves_(leaves),
      program_(rules, nullptr, games_.budget(), request.code ? request.code->host : Host()) {
    Settings settings = games_.settings_of(portion_.least);
    for (auto& [name, value] : settings) {  // a built-in game may take a name without quotes
        const bool is_name = std::isalpha(static_cast<unsigned char>(value[0])) != 0;
        value = is_name && !request.code ? to_string(Literal::of_text(value)) : value;
    }
    rules::relation::Relation::Parameters unknown;
    for (std::size_t i = 0; i < games_.space().parameters; ++i) {
        if (!portion_.is_known(i)) {
            unknown[games_.space().axes[i].name] = portion_.values[i];
        }
    }
    std::erase_if(unknown, [&](const auto& one) {
        return std::ranges::count(settings, one.first, &Settings::value_type::first) == 0;
    });
    program_.run(settings, request.misere);
    relation_.emplace(program_, leaves.store(), unknown);
}

Stuck Subject::stuck_at(const Hazard& hazard, const std::string& occasion) const {
    return obstacle_in(program_.source(), hazard, occasion);
}

const Subject::Loaded& Subject::load(const std::string& title, const std::string& text) {
    if (!formulas_.contains(text)) {
        rules::Machine& machine = program_.machine();
        const rules::Source source(
            title, text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
        formulas_.emplace(
            text, Loaded{source, machine.load_expression(source, games_.names(),
                                                         machine.hidden_file(formula_library()))});
    }
    return formulas_.at(text);
}

Datum Subject::variable(std::size_t index) const {
    if (games_.words_make_tuple() && index == games_.space().parameters) {
        return Datum::of(Kind::tuple,
                         plain_row(leaves_.store(),
                                   {portion_.values.begin() + static_cast<std::ptrdiff_t>(index),
                                    portion_.values.end()}));
    }
    return portion_.values[index];
}

/// It finds each name where GameOverDomain::lookup() does, unless the fields come first.
Hazarded<Term> Subject::read(const Loaded& formula, bool is_truth, const std::vector<Datum>* parts,
                             bool fields_first) {
    const std::vector<std::string>& fields = program_.fields();
    const std::vector<std::string>& variables = games_.variables();
    const auto value_of = [&](const rules::Node* parameter) {
        const std::string& name = parameter->name;
        const auto index =
            static_cast<std::size_t>(std::ranges::find(variables, name) - variables.begin());
        const auto field =
            static_cast<std::size_t>(std::ranges::find(fields, name) - fields.begin());
        const bool is_word = index < variables.size() && index >= games_.space().parameters;
        if (fields_first && is_word && field == fields.size() && name == "heaps") {
            return Datum::of(Kind::tuple, plain_row(leaves_.store(), *parts));
        }
        if (index < variables.size() && games_.varies(index) &&
            !(fields_first && is_word && field < fields.size())) {
            return variable(index);
        }
        if (field < fields.size()) {
            if (parts == nullptr || parts->size() != 1) {
                return Datum::lost(tr("a field of a sum"));
            }
            return fields.size() == 1 ? parts->front() : parts->front().items()[field].value;
        }
        const Datum constant = relation_->constant(name);
        return constant.is(Kind::unbound) && index < variables.size() ? variable(index) : constant;
    };
    return relation_->formula(
        formula.function, mapped(rules::definition_of(formula.function).kids, value_of), is_truth);
}

Hazarded<Term> Subject::formula_at(const Claim& claim, const Datum& position) {
    const bool is_entry = portion_.list && !is_sum();
    const std::vector parts{
        is_entry ? Datum::of(Kind::tuple, plain_row(leaves_.store(), {position})) : position};

    return read(load(claim.title(), claim.formula), claim.target == Target::win, &parts, true);
}

Hazarded<Term> Subject::formula_of_list(const Claim* claim) {
    if (claim == nullptr && request_.where.empty()) {
        return {leaves_.store().truth(true)};
    }
    const Loaded& formula = claim != nullptr ? load(claim->title(), claim->formula)
                                             : load(tr("--where"), request_.where);
    Hazarded<Term> result =
        read(formula, claim == nullptr || claim->target == Target::win, nullptr, false);
    for (const Hazard& hazard : result.hazards) {
        if (!hazard.halt.is_error || result.value.is_null()) {
            throw obstacle_in(formula.source, hazard, "");
        }
    }
    return result;
}

Hazarded<std::vector<Option>> Subject::positions() {
    const Signature signature = games_.game().signature(request_.at);
    const std::size_t first = games_.space().parameters;
    std::vector<Datum> words(portion_.values.begin() + static_cast<std::ptrdiff_t>(first),
                             portion_.values.end());
    const bool starts = !request_.at && program_.start().is(rules::Type::function);
    if (games_.words_make_tuple() ||
        (signature.takes_entries && words.size() == 1 && words[0].is(Kind::scalar))) {
        words = {Datum::of(Kind::tuple, plain_row(leaves_.store(), words))};
    }
    if ((games_.words_make_tuple() && !signature.takes_entries) || games_.word_is_sum()) {
        return relation_->positions(
            mapped(values_in(words[0]), [](const Datum& part) { return std::vector{part}; }),
            starts);
    }
    if (words.size() == 1 && words[0].is_sequence() && signature.names.size() > 1) {
        words = values_in(words[0]);
    }
    return relation_->positions({words}, starts);
}

/// The words of a position are read by the game in many ways, of which positions() knows the usual.
void Subject::require_as_the_game_reads(const std::vector<Option>& forms,
                                        const Assignment& unknowns) {
    logic::Evaluator values(unknowns);
    const Case one = portion_.case_at(unknowns);
    const std::vector<Literal> parts = mapped(games_.state_of(one).parts, plainly);
    for (const Option& form : forms) {
        if (values.holds(form.guard) && parts == mapped(form.parts, [&](const Datum& part) {
                                            return plainly(literal_of(part, values));
                                        })) {
            return;
        }
    }
    throw Stuck{tr(
        "The prover does not follow how the game reads these words as a position. Give each field "
        "a range, or a tuple of ranges.")};
}

std::vector<Opening> Subject::openings(const Claim& claim, Ledger& ledger) {
    // What may go wrong, and the text that it is in.
    std::vector<std::pair<Hazard, const Loaded*>> hazards;
    const auto beware = [&](const std::vector<Hazard>& some, Term guard,
                            const Loaded* formula = nullptr) {
        for (const Hazard& hazard : some) {
            hazards.emplace_back(hazard, formula).first.condition = guard && hazard.condition;
        }
    };
    const auto value_of = [&](const Loaded& formula, bool is_truth, const std::vector<Datum>* parts,
                              Term guard) {
        const Hazarded<Term> result = read(formula, is_truth, parts, false);
        beware(result.hazards, guard, &formula);
        return result.value.is_null() ? (is_truth ? guard : as_number(guard)) : result.value;
    };
    const Loaded* filter = request_.where.empty() ? nullptr : &load(tr("--where"), request_.where);
    Term domain = portion_.condition;
    beware(relation_->hazards(), domain);
    if (filter != nullptr && read(*filter, true, nullptr, false).hazards.empty()) {
        domain = domain && value_of(*std::exchange(filter, nullptr), true, nullptr, domain);
    }
    const Hazarded<std::vector<Option>> forms = positions();
    beware(forms.hazards, domain);
    std::vector<Opening> openings;
    for (const Option& form : forms.value) {
        Term guard = domain && form.guard;
        guard = filter != nullptr ? guard && value_of(*filter, true, &form.parts, guard) : guard;
        const Term value = value_of(load(claim.title(), claim.formula), claim.target == Target::win,
                                    &form.parts, guard);
        const Hazarded<std::vector<Option>> representatives = relation_->representatives(form);
        beware(representatives.hazards, guard);
        for (const Option& one : representatives.value) {
            openings.push_back({guard && one.guard, one.parts, value});
        }
    }
    const Terms conditions = mapped(hazards, [](const auto& one) { return one.first.condition; });
    if (const std::optional<Ledger::Open> open = ledger.first_open(conditions, Topic::reading)) {
        const auto& [hazard, formula] = hazards[open->index];
        const Case one = portion_.case_at(open->finding.example);
        if (formula != nullptr && hazard.halt.is_error && open->finding.is_possible() &&
            games_.admits(one)) {
            try {
                Formula(games_.runner(), claim.title(), claim.formula, games_.names())
                    .truth(games_.lookup(one));
            } catch (const InputError& error) {
                games_.fail_at(one, error);
            }
        }
        throw obstacle_in(
            formula != nullptr ? formula->source : program_.source(), hazard,
            hazard.halt.is_error && open->finding.is_possible() ? games_.describe(one) : "");
    }
    const std::optional<Ledger::Open> some = ledger.first_possible(
        mapped(openings, &Opening::guard), Topic::none, tr("the domain has any position"));
    if (!some) {
        return {};
    }
    // A built-in game that takes no words may write its one start in its own way.
    if (request_.code || !request_.position.empty()) {
        require_as_the_game_reads(forms.value, some->finding.example);
    }
    return openings;
}

}  // namespace bouton::proofs
