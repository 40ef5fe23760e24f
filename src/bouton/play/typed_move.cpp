#include "bouton/play/typed_move.hpp"

#include <algorithm>
#include <array>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

constexpr std::size_t no_atom = ~std::size_t{0};

struct Atom {
    std::string text;
    std::vector<std::string> labels;  // the words since the atom before
};

struct Phrase {
    std::vector<Atom> atoms;
    std::vector<std::string> words;
    std::vector<std::string> labels;  // the words since the last atom
};

/// The word that the descriptions use for it, or "" if it says nothing.
std::string plain_word(const std::string& word) {
    constexpr std::array<std::array<std::string_view, 2>, 15> others{{{"pile", "heap"},
                                                                      {"heaps", "heap"},
                                                                      {"piles", "heap"},
                                                                      {"remove", "take"},
                                                                      {"color", "colour"},
                                                                      {"choose", "pick"},
                                                                      {"stone", ""},
                                                                      {"stones", ""},
                                                                      {"the", ""},
                                                                      {"and", ""},
                                                                      {"to", ""},
                                                                      {"at", ""},
                                                                      {"move", ""},
                                                                      {"play", ""},
                                                                      {"place", ""}}};
    const auto found =
        std::ranges::find_if(others, [&](const auto& pair) { return pair[0] == word; });
    return found == others.end() ? word : std::string((*found)[1]);
}

/// A word of any other script counts too, so that none which is not understood is passed over.
bool is_in_word(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80;
}

/// With ASCII for full-width signs. Each Chinese character becomes a word, unless it says nothing.
std::string in_plain_words(std::string_view typed) {
    std::string text;
    for (const char32_t letter : from_utf8(typed)) {
        const char twin =
            is_blank(letter) || letter == U'、' || letter == U'。' ? ' ' : ascii_twin(letter);
        const bool is_idle = std::u32string_view(U"从中里个颗石子走把和并下").find(letter) !=
                             std::u32string_view::npos;
        text += twin != 0              ? std::string(1, twin)
                : is_invisible(letter) ? ""
                : is_idle              ? " "
                : letter == U'剩'      ? " leaving "
                : is_han(letter)
                    ? " " + to_utf8(std::u32string(1, letter == U'拿' ? U'取' : letter)) + " "
                    : to_utf8({&letter, 1});
    }
    return text;
}

/// A move is read in the language in which it is typed.
Language language_of(std::string_view typed) {
    return std::ranges::any_of(from_utf8(typed), is_han) ? Language::chinese : Language::english;
}

void add_words(Phrase& phrase, std::string_view given) {
    const std::string text = in_plain_words(given);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_signed = text[at] == '-' && (at == 0 || !is_in_word(text[at - 1])) &&
                               at + 1 < text.size() && is_digit(text[at + 1]);
        if (!is_signed && !is_in_word(text[at])) {
            continue;
        }
        const std::size_t start = at;
        while (at + 1 < text.size() && is_in_word(text[at + 1])) {
            ++at;
        }
        std::string word = plain_word(folded(text.substr(start, at + 1 - start)));
        if (word.find_first_of("0123456789") != std::string::npos) {
            phrase.atoms.push_back({std::move(word), std::exchange(phrase.labels, {})});
        } else if (!word.empty()) {
            phrase.labels.push_back(word);
            phrase.words.push_back(std::move(word));
        }
    }
}

Phrase phrase_of(std::string_view typed) {
    Phrase phrase;
    add_words(phrase, typed);
    return phrase;
}

Phrase phrase_of(MoveName name, Language language) {
    const Speaking speaking(language);
    name.leaves.clear();
    return phrase_of(in_words(name));
}

/// If the move fits: its atom in the place of the typed atom `open`, which may be any; or "".
std::optional<std::string> fit(const Phrase& typed, const Phrase& move, bool in_any_order,
                               std::size_t open = no_atom) {
    if (!std::ranges::all_of(typed.words, [&](const std::string& word) {
            return std::ranges::count(move.words, word) > 0;
        })) {
        return std::nullopt;
    }
    std::vector<bool> taken(move.atoms.size());
    std::string filler;
    for (std::size_t turn = 1; turn <= typed.atoms.size(); ++turn) {
        const std::size_t i = (open + turn) % typed.atoms.size();  // so the open one chooses last
        const Atom& atom = typed.atoms[i];
        const auto suits = [&](std::size_t place) {
            const Atom& own = move.atoms[place];
            return !taken[place] && (i == open || own.text == atom.text) &&
                   (atom.labels.empty() ? in_any_order || place == i
                                        : std::ranges::count(own.labels, atom.labels.back()) > 0);
        };
        std::size_t place = 0;
        while (place < taken.size() && !suits(place)) {
            ++place;
        }
        if (place == taken.size()) {
            return std::nullopt;
        }
        taken[place] = true;
        filler = i == open ? move.atoms[place].text : filler;
    }
    return filler;
}

/// A position with one space for each run of separators, and without its quotes and brackets.
std::string outline_of(std::string_view position) {
    std::string outline;
    for (const char letter : position) {
        if (std::string_view(" \t,()[]'\"").find(letter) == std::string_view::npos) {
            outline += letter == '/' ? '|' : letter;
        } else if (!outline.empty() && outline.back() != ' ') {
            outline += ' ';
        }
    }
    return folded(outline.substr(0, outline.find_last_not_of(' ') + 1));
}

std::string outline_left(const NamedMove& move, Language language) {
    const Speaking speaking(language);
    return outline_of(in_plain_words(position_in_words(move.leaves)));
}

/// Bare numbers are rather the numbers of a move, so they need "leave" before them.
std::optional<std::string> position_in(std::string_view typed) {
    const std::string outline = outline_of(typed);
    for (const std::string_view opening : {"leave ", "leaving ", "move to ", "to ", "到 "}) {
        if (outline.starts_with(opening)) {
            return outline.substr(opening.size());
        }
    }
    return outline.find_first_not_of("0123456789 ") != std::string::npos ? std::optional(outline)
                                                                         : std::nullopt;
}

std::string choice_of(std::vector<std::string> atoms) {
    std::ranges::sort(atoms, {},
                      [](const std::string& atom) { return std::pair(atom.size(), atom); });
    atoms.erase(std::ranges::unique(atoms).begin(), atoms.end());
    const std::optional<Integer> least = Integer::parse(atoms.front());
    const std::optional<Integer> most = Integer::parse(atoms.back());
    if (atoms.size() > 3 && least && most && *most - *least + 1 == atoms.size()) {
        return tr("{} to {}", atoms.front(), atoms.back());
    }
    if (atoms.size() > 8) {
        atoms.resize(8);
        atoms.back() = tr("others");
    }
    return listed(atoms, "or");
}

}  // namespace

std::vector<std::size_t> moves_meant(std::string_view typed, std::span<const NamedMove> moves) {
    const Language language = language_of(typed);
    const std::string text = in_plain_words(typed);
    const std::optional<std::string> position = position_in(text);
    // A move may be typed as it is listed, with what it leaves.
    const std::size_t tail = text.find(" leaving ");
    const std::optional<std::string> leaves =
        tail == std::string::npos ? std::nullopt : position_in(text.substr(tail));
    const Phrase phrase = phrase_of(text.substr(0, tail));
    // By the position; word for word; by all of the atoms; and by some of them.
    std::array<std::vector<std::size_t>, 4> by_rank;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Phrase own = phrase_of(moves[i].name, language);
        const std::string left = outline_left(moves[i], language);
        if (position == left) {
            by_rank[0].push_back(i);
        } else if (phrase.atoms.size() + phrase.words.size() > 0 && (!leaves || *leaves == left) &&
                   fit(phrase, own, moves[i].in_any_order)) {
            const bool has_all_atoms = phrase.atoms.size() == own.atoms.size();
            by_rank[!has_all_atoms ? 3 : phrase.words == own.words ? 1 : 2].push_back(i);
        }
    }
    if (by_rank[0].empty() && by_rank[1].empty() && !phrase.words.empty()) {
        // "take 1" could be from both heaps, but as well from one.
        by_rank[2].insert(by_rank[2].end(), by_rank[3].begin(), by_rank[3].end());
    }
    const auto best = std::ranges::find_if_not(by_rank, &std::vector<std::size_t>::empty);
    return best != by_rank.end() ? *best : std::vector<std::size_t>();
}

std::string mend_for(std::string_view typed, std::span<const NamedMove> moves) {
    const Phrase phrase = phrase_of(typed);
    for (std::size_t open = 0; open < std::min<std::size_t>(phrase.atoms.size(), 4); ++open) {
        std::vector<std::string> fillers;
        for (const NamedMove& move : moves) {
            if (auto filler = fit(phrase, phrase_of(move.name, language_of(typed)),
                                  move.in_any_order, open)) {
                fillers.push_back(std::move(*filler));
            }
        }
        if (!fillers.empty()) {
            return tr("In place of {} there can be {}.", abridged(phrase.atoms[open].text),
                      choice_of(std::move(fillers)));
        }
    }
    return "";
}

std::vector<std::string> atoms_of(std::string_view typed) {
    std::vector<std::string> atoms;
    std::ranges::transform(phrase_of(typed).atoms, std::back_inserter(atoms), &Atom::text);
    return atoms;
}

}  // namespace bouton
