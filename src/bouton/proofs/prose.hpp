// The words of a proof, made as text and as LaTeX at once.
#pragma once

#include "bouton/base/wording.hpp"
#include "bouton/proofs/portion.hpp"

namespace bouton::proofs {

struct Prose {
    std::string text;
    std::string latex;

    Prose() = default;
    /// Plain words.
    Prose(const std::string& words);
    Prose(const char* words) : Prose(std::string(words)) {}
    /// A formula.
    Prose(Term term);
    /// A position, which is a formula too.
    Prose(const Datum& position);
    Prose(std::string as_text, std::string as_latex)
        : text(std::move(as_text)), latex(std::move(as_latex)) {}

    bool empty() const { return text.empty(); }
    /// With a space between the two.
    Prose& operator+=(const Prose& more);
};

/// Python that is shown as it was typed.
Prose as_code(std::string_view code);
/// "a, b and c".
Prose listed(const std::vector<Prose>& items);
/// A line for each. A long list is cut short, and says so.
Prose itemised(const std::vector<Prose>& items);

/// Puts the parts in the places of the braces. The format has to be plain words.
template <class... Parts>
Prose say(std::string_view format, const Parts&... parts) {
    const auto with = [&](const auto&... words) {
        return filled(format, fmt::make_format_args(words...));
    };
    return {with(Prose(parts).text...), with(Prose(parts).latex...)};
}

struct Paragraph {
    std::string title;
    Prose body;
};

std::string latex_document(const std::string& game, const Prose& claim,
                           const std::vector<Paragraph>& steps);

}  // namespace bouton::proofs
