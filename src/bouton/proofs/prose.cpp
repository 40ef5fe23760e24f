#include "bouton/proofs/prose.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/logic/spelling.hpp"

namespace bouton::proofs {

namespace {

constexpr std::size_t most_items = 12;

std::string spelled(const Datum& position, bool is_latex) {
    if (position.is(Kind::scalar)) {
        return is_latex ? as_latex(position.term) : as_python(position.term);
    }
    if (!position.row) {
        const std::string word =
            position.is(Kind::none) ? "None" : to_string(Literal::of_text(position.text));
        return is_latex ? "\\texttt{" + logic::latex_text(word) + "}" : printable(word);
    }
    const auto items = mapped(position.items(), [&](const rules::relation::Item& item) {
        return spelled(item.value, is_latex);
    });
    return "(" + joined(items, is_latex ? ",\\allowbreak " : ", ") +
           (items.size() == 1 && !is_latex ? ",)" : ")");
}

}  // namespace

Prose::Prose(const std::string& words) : text(words), latex(logic::latex_text(words)) {}
Prose::Prose(Term term) : Prose(Datum::of(term)) {}
Prose::Prose(const Datum& position)
    : text("`" + spelled(position, false) + "`"), latex("$" + spelled(position, true) + "$") {}

Prose& Prose::operator+=(const Prose& more) {
    const bool needs_space = !empty() && !more.empty() && text.back() != '\n' &&
                             more.text[0] != '\n' && !text.ends_with("。") && !text.ends_with("）");
    text += (needs_space ? " " : "") + more.text;
    latex += (needs_space ? " " : "") + more.latex;
    return *this;
}

Prose as_code(std::string_view code) {
    return {"`" + printable(code) + "`", "\\texttt{" + logic::latex_text(code) + "}"};
}

Prose listed(const std::vector<Prose>& items) {
    return {bouton::listed(mapped(items, &Prose::text)),
            bouton::listed(mapped(items, &Prose::latex))};
}

Prose itemised(const std::vector<Prose>& items) {
    Prose list("", "\n\\begin{itemize}");
    for (std::size_t i = 0; i < std::min(items.size(), most_items); ++i) {
        const bool is_cut = i + 1 == most_items && items.size() > most_items;
        const Prose item = is_cut ? Prose(tr("and {} more.", items.size() - i)) : items[i];
        list.text += "\n- " + item.text;
        list.latex += fmt::format("\n\\item{{}} {}", item.latex);
    }
    return {list.text + "\n", list.latex + "\n\\end{itemize}\n"};
}

std::string latex_document(const std::string& game, const Prose& claim,
                           const std::vector<Paragraph>& steps) {
    std::string document =
        fmt::format(R"(\documentclass{{{}}}
\usepackage{{amsmath, amsthm}}
\newtheorem*{{theorem}}{{{}}}
\sloppy
\begin{{document}}

\begin{{theorem}}[{{\texttt{{{}}}}}]
{}
\end{{theorem}}

\begin{{proof}}
)",
                    tr_as("LaTeX", "article"), tr("Theorem"), logic::latex_text(game), claim.latex);
    for (const Paragraph& step : steps) {
        document += fmt::format("\\textbf{{{}}} {}\n\n", tr("{}.", logic::latex_text(step.title)),
                                step.body.latex);
    }
    return document + "\\end{proof}\n\n\\end{document}\n";
}

}  // namespace bouton::proofs
