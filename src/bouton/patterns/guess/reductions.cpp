#include "bouton/patterns/guess/reductions.hpp"

#include <unordered_map>
#include <unordered_set>

#include "bouton/base/unicode.hpp"
#include "bouton/patterns/guess/grammar/graph.hpp"
#include "bouton/patterns/space.hpp"

namespace bouton::guessing {

namespace {

constexpr std::size_t fewest_coincidences = 20;
constexpr int largest_modulus = 12;

/// The sum of a constant and of some variables.
struct Modulus {
    int constant = 0;
    std::vector<std::size_t> variables;

    Phrase phrase(const Data& form) const {
        std::string text;
        for (std::size_t i = 0; i < form.names.size(); ++i) {
            add_multiple(text, std::ranges::count(variables, i), form.names[i]);
        }
        add_multiple(text, constant, "");
        const bool is_one_word = text.find(' ') == std::string::npos;
        return {text, is_one_word ? Binding::atom : Binding::sum, is_one_word ? 1 : 3};
    }

    void reduce(std::vector<Literal>& values, std::size_t variable) const {
        Integer size = constant;
        for (const std::size_t other : variables) {
            size += values[other].number;
        }
        Literal& value = values[variable];
        for (Literal& number : value.is_sequence() ? value.items : std::span(&value, 1)) {
            number.number = size > 0 ? number.number % size : number.number;
        }
    }
};

/// Replaces a list of edges by the distances from each vertex, in order of size.
void forget_numbering(Literal& value) {
    std::optional<Graph> graph = Graph::of(value);
    if (!graph || graph->edges.empty()) {
        return;
    }
    std::ranges::for_each(graph->distances, std::ranges::sort);
    std::ranges::sort(graph->distances);
    value.items.clear();
    for (const Column& distances : graph->distances) {
        value.items.push_back(Literal::of(hash_of(distances)));
    }
}

std::vector<Modulus> moduli_for(const Observation& example, std::size_t variable) {
    std::vector<Modulus> all;
    for (int constant = 2; constant <= largest_modulus; ++constant) {
        all.push_back({constant});
    }
    const auto is_other_number = [&](std::size_t i) {
        return i != variable && example.values[i].kind == Literal::Kind::integer;
    };
    for (std::size_t a = 0; a < example.values.size(); ++a) {
        for (std::size_t b = 0; b <= a && is_other_number(a); ++b) {
            if (b == 0) {
                all.insert(all.end(), {{0, {a}}, {1, {a}}, {2, {a}}});
            }
            if (is_other_number(b)) {
                all.insert(all.end(), {{0, {a, b}}, {1, {a, b}}, {2, {a, b}}});
            }
        }
    }
    return all;
}

}  // namespace

bool survives(const Evidence& evidence,
              const std::function<void(std::vector<Literal>&)>& simplify) {
    std::unordered_map<std::string, const Observation*> firsts;
    std::size_t coincidences = 0;
    for (const Observation& row : evidence.observations) {
        std::vector<Literal> values = row.values;
        simplify(values);
        const Observation& first = *firsts.try_emplace(text_of_case(values), &row).first->second;
        if (first.answer != row.answer) {
            return false;
        }
        coincidences += first.values != row.values ? 1U : 0U;
    }
    return coincidences >= std::max(fewest_coincidences, evidence.asked / 20);
}

std::vector<Literal>& items_of(Literal& value) {
    for (const char32_t letter : from_utf8(std::exchange(value.text, ""))) {
        value.items.push_back(Literal::of(static_cast<std::uint32_t>(letter)));
    }
    value.kind = Literal::Kind::tuple;
    return value.items;
}

bool is_unordered(const Evidence& evidence, std::size_t variable) {
    return evidence.observations[0].values[variable].kind != Literal::Kind::integer &&
           survives(evidence, [&](std::vector<Literal>& values) {
               std::ranges::sort(
                   items_of(values[variable]), [](const Literal& a, const Literal& b) {
                       return a.number != b.number ? a.number < b.number
                                                   : a != b && to_string(a) < to_string(b);
                   });
           });
}

std::size_t count_of_shapes(const Evidence& evidence) {
    std::unordered_set<std::string> shapes;
    const bool has_shapes = survives(evidence, [&](std::vector<Literal>& values) {
        std::ranges::for_each(values, forget_numbering);
        shapes.insert(text_of_case(values));
    });
    return has_shapes ? shapes.size() : evidence.observations.size();
}

std::optional<Remainder> remainder_of(const Evidence& evidence, std::size_t variable) {
    const Observation& example = evidence.observations[evidence.asked - 1];
    const Literal& value = example.values[variable];
    if ((value.items.empty() ? value : value.items[0]).kind != Literal::Kind::integer) {
        return std::nullopt;
    }
    for (const Modulus& modulus : moduli_for(example, variable)) {
        if (!survives(evidence,
                      [&](std::vector<Literal>& values) { modulus.reduce(values, variable); })) {
            continue;
        }
        Remainder found{modulus.phrase(evidence.form), {.form = evidence.form}};
        std::unordered_set<std::string> seen;
        for (std::size_t i = 0; i < evidence.observations.size(); ++i) {
            Observation row = evidence.observations[i];
            modulus.reduce(row.values, variable);
            if (seen.insert(text_of_case(row.values)).second) {
                found.evidence.observations.push_back(std::move(row));
                found.evidence.asked += i < evidence.asked ? 1 : 0;
            }
        }
        return found;
    }
    return std::nullopt;
}

}  // namespace bouton::guessing
