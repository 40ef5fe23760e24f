// The graphs of loopy games, whose play may go on for ever.
//
// Every vertex here stands for an *onside*: Left wins if play in it never ends. A *stopper* is a
// game in which play by turns always ends, from any of its positions.
#pragma once

#include <compare>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/values/short/forms.hpp"

namespace bouton::loopy {

class Vertex {
public:
    /// A draft is a vertex of the graph that is being worked on.
    enum class Kind : std::uint8_t { short_game, kept, draft };

    Vertex() = default;
    Vertex(Kind kind, std::size_t index)
        : code_(static_cast<std::uint32_t>(index) << 2 | static_cast<std::uint32_t>(kind)) {
        if (index >> 30 != 0) {
            throw LimitError(tr("a loopy game may have at most a billion positions."));
        }
    }
    explicit Vertex(Form form) : Vertex(Kind::short_game, static_cast<std::size_t>(form)) {}
    static Vertex draft(std::size_t index) { return {Kind::draft, index}; }

    Kind kind() const { return static_cast<Kind>(code_ & 3); }
    bool is_short() const { return kind() == Kind::short_game; }
    bool is_draft() const { return kind() == Kind::draft; }
    std::uint32_t index() const { return code_ >> 2; }
    /// Requires is_short().
    Form form() const { return static_cast<Form>(index()); }
    std::uint32_t code() const { return code_; }

    friend auto operator<=>(Vertex, Vertex) = default;

private:
    std::uint32_t code_ = 0;
};

inline std::uint64_t key_of(Vertex a, Vertex b) { return std::uint64_t{a.code()} << 32 | b.code(); }

/// The options of a vertex.
struct Options {
    explicit Options(Budget& budget)
        : lists{BudgetVector<Vertex>(&budget), BudgetVector<Vertex>(&budget)} {}

    BudgetVector<Vertex>& operator[](Player side) { return lists[static_cast<std::size_t>(side)]; }
    const BudgetVector<Vertex>& operator[](Player side) const {
        return lists[static_cast<std::size_t>(side)];
    }

    std::array<BudgetVector<Vertex>, 2> lists;
};

/// Its drafts are numbered by their places in it.
using Graph = BudgetVector<Options>;

class Vertices {
public:
    /// Entry d is equal for two canonical stoppers that look alike for d moves.
    using Fingerprint = std::array<std::uint64_t, 6>;

    struct Kept {
        Options options;
        Fingerprint fingerprint{};
        bool is_stopper = true;  ///< Then it is in canonical form, and no other vertex equals it.
        bool is_on_cycle = true;
    };

    explicit Vertices(Forms& its_forms)
        : forms(its_forms),
          kept(&forms.budget()),
          drafts(&forms.budget()),
          short_(&forms.budget()) {}

    /// The view lasts until that vertex is changed.
    std::span<const Vertex> options(Vertex vertex, Player side) {
        if (!vertex.is_short()) {
            return (vertex.is_draft() ? drafts[vertex.index()]
                                      : kept[vertex.index()].options)[side];
        }
        auto found = short_.find(vertex.form());
        if (found == short_.end()) {
            Options options(forms.budget());
            for (const Player mover : both_players) {
                for (const Form option : forms.options(vertex.form(), mover)) {
                    options[mover].emplace_back(option);
                }
            }
            found = short_.emplace(vertex.form(), std::move(options)).first;
        }
        return found->second[side];
    }
    /// Requires anything but a draft.
    bool is_stopper(Vertex vertex) const {
        return vertex.is_short() || kept[vertex.index()].is_stopper;
    }

    Forms& forms;
    BudgetVector<Kept> kept;
    Graph drafts;

private:
    std::pmr::unordered_map<Form, Options> short_;
};

}  // namespace bouton::loopy
