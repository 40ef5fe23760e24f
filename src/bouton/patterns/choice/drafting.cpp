#include "bouton/patterns/choice/drafting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"

namespace bouton::choosing {

namespace {

using Input = Clues::Parameter;
using enum Slot::Kind;

constexpr std::size_t most_numbers_varied = 4;
constexpr std::int64_t largest_least = 6;
/// Beside a position that varies, a larger constant is no setting but a fact of the game.
constexpr std::int64_t largest_setting = 1000;
constexpr std::int64_t largest_size = 100'000;
/// The rules that fault on every sequence shorter than this are those of a board of one size.
constexpr std::int64_t least_board = 4;

bool is_small_number(const Literal& value) {
    return value.kind == Literal::Kind::integer && value.number.is_small();
}

bool is_row_of_numbers(const Literal& value) {
    return value.is_sequence() && !value.items.empty() &&
           std::ranges::all_of(value.items, is_small_number);
}

struct Graph {
    std::int64_t first = 0;
    std::int64_t vertices = 0;
    bool is_tree = false;
};

/// Empty unless it is a list of pairs of vertices that count from 0 or 1.
std::optional<Graph> graph_of(const Literal& edges) {
    std::set<std::int64_t> vertices;
    for (const Literal& edge : edges.items) {
        if (!is_row_of_numbers(edge) || edge.items.size() != 2) {
            return std::nullopt;
        }
        vertices.insert({edge.items[0].number.small(), edge.items[1].number.small()});
    }
    if (vertices.empty() || *vertices.begin() < 0 || *vertices.rbegin() > largest_setting) {
        return std::nullopt;
    }
    const std::int64_t first = std::min<std::int64_t>(*vertices.begin(), 1);
    const std::int64_t count = *vertices.rbegin() - first + 1;
    std::set<Integer> reached{first};
    for (std::size_t before = 0; before != reached.size();) {
        before = reached.size();
        for (const Literal& edge : edges.items) {
            if (reached.contains(edge.items[0].number) || reached.contains(edge.items[1].number)) {
                reached.insert({edge.items[0].number, edge.items[1].number});
            }
        }
    }
    return Graph{first, count,
                 std::ssize(reached) == count && std::ssize(edges.items) == count - 1};
}

std::string plus(const std::string& name, std::int64_t offset) {
    return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

class Drafter {
public:
    struct Scope {
        bool varies_tables = true;
        bool varies_numbers = true;
        bool fixes_state = true;
    };

    Drafter(const Clues& clues, const TriedWords& tried, Probe& probe, Scope scope)
        : clues_(clues), tried_(tried), probe_(probe), scope_(scope), taken_(clues.names) {}

    Draft run() && {
        for (const TriedWord& word : tried_.words) {
            draft_.words.push_back(word.at_start && scope_.fixes_state
                                       ? Slot{.text = to_string(*word.at_start)}
                                       : word.slot);
        }
        if (scope_.varies_tables) {
            add_graph();
            add_tables();
            add_grids();
        }
        tie_lengths();
        if (scope_.varies_numbers) {
            add_numbers();
        }
        bound_places();
        for (const Input& input : clues_.parameters) {
            if (!input.example.empty() && !has(input.name)) {
                draft_.parameters.push_back({.name = input.name, .text = input.example});
            }
        }
        return std::move(draft_);
    }

private:
    bool has(const std::string& name) const {
        return std::ranges::count(draft_.parameters, name, &Slot::name) > 0;
    }

    bool words_vary() const {
        return std::ranges::count(draft_.words, fixed, &Slot::kind) < std::ssize(draft_.words);
    }

    std::string fresh_name(std::string_view letters) {
        for (std::size_t i = 0;; ++i) {
            std::string name(1 + i / letters.size(), letters[i % letters.size()]);
            if (std::ranges::count(taken_, folded(name), folded) == 0) {
                return taken_.emplace_back(std::move(name));
            }
        }
    }

    /// The name of a new size that is `usual` in the rules as they stand. It is the rules' own
    /// parameter, if one has that value and is not plainly something else.
    std::string add_size(std::int64_t usual, std::int64_t least) {
        const auto own = std::ranges::find_if(clues_.parameters, [&](const Input& input) {
            const std::string name = folded(input.name);
            return input.value == Literal::of(usual) && !has(input.name) &&
                   (name == "n" || name == "m" || name == "v" ||
                    (name.size() > 1 && !input.is_label));
        });
        const std::string name = own != clues_.parameters.end() ? own->name : fresh_name("NMKL");
        draft_.parameters.insert(draft_.parameters.begin(),
                                 {.kind = size, .name = name, .least = least});
        return sizes_[usual] = name;
    }

    void add_graph() {
        for (const Input& input : clues_.parameters) {
            const Layout::Item* const item = clues_.item(input.name);
            std::optional<Graph> found = graph_of(input.value);
            if (!found || !(names_edges(input.name) || (item != nullptr && item->width))) {
                continue;
            }
            const std::string name = add_size(found->vertices, 2);
            if (found->is_tree) {
                sizes_[found->vertices - 1] = plus(name, -1);
            }
            draft_.parameters.push_back({.kind = found->is_tree ? tree : graph,
                                         .name = input.name,
                                         .least = found->first,
                                         .length = name});
            graph_ = found;
            return;
        }
    }

    /// A list or a string varies if it is the problem's input: nothing else is, or it has a size.
    void add_tables() {
        for (const Input& input : clues_.parameters) {
            const Literal& value = input.value;
            const auto usual =
                static_cast<std::int64_t>(value.items.size() + from_utf8(value.text).size());
            const Layout::Item* const item = clues_.item(input.name);
            const bool is_needed = std::ranges::any_of(tried_.words, [&](const TriedWord& word) {
                return word.needs_its_length && word.slot.shortest == usual;
            });
            if (!input.is_input || usual == 0 ||
                (value.text.empty() && !is_row_of_numbers(value)) ||
                (words_vary() && item == nullptr && !is_needed && !sizes_.contains(usual))) {
                continue;
            }
            Slot slot{.kind = value.text.empty() ? list : string, .name = input.name};
            if (slot.kind == string) {
                const std::u32string all = from_utf8(value.text);
                const std::set letters(all.begin(), all.end());
                slot.text = to_utf8(std::u32string(letters.begin(), letters.end()));
            } else {
                const auto [low, high] = std::ranges::minmax(value.items, {}, &Literal::number);
                slot.least = low.number < 0 ? -2 : std::min<std::int64_t>(low.number.small(), 1);
                slot.most = low.number == 0 && high.number == 1 ? std::optional(1) : std::nullopt;
            }
            slot.least = clues_.least(input.name).value_or(slot.least);
            slot.length = sizes_.contains(usual) ? sizes_[usual] : add_size(usual, 1);
            draft_.parameters.push_back(std::move(slot));
        }
    }

    /// A table of rows keeps its size, and varies only where nothing else could.
    void add_grids() {
        if (words_vary() || !draft_.parameters.empty() ||
            std::ranges::any_of(clues_.parameters,
                                [&](const Input& one) { return is_setting(one); })) {
            return;
        }
        for (const Input& input : clues_.parameters) {
            const std::vector<Literal>& rows = input.value.items;
            if (input.is_input && !rows.empty() &&
                std::ranges::all_of(rows, [&](const Literal& row) {
                    return is_row_of_numbers(row) && row.items.size() == rows[0].items.size();
                })) {
                draft_.parameters.push_back({.kind = grid,
                                             .name = input.name,
                                             .least = 0,
                                             .length = std::to_string(rows.size()),
                                             .width = std::ssize(rows[0].items)});
            }
        }
    }

    bool is_setting(const Input& input) const {
        return input.is_input && is_small_number(input.value) &&
               input.value.number <= (words_vary() ? largest_setting : largest_size);
    }

    Slot as_vertex(Slot slot) {
        slot.least = graph_->first;
        slot.most_name = plus(sizes_[graph_->vertices], graph_->first - 1);
        return slot;
    }

    /// Beside a graph, a list has an entry for each vertex: the vertex itself, or its mark.
    void tie_to_graph(Slot& word, const TriedWord& tried) {
        word.length = sizes_[graph_->vertices];
        if (word.kind == distinct) {
            word = as_vertex(word);
        } else if (tried.needs_zeros && word.most != 1) {
            word.most = 0;
        }
    }

    void tie_lengths() {
        const auto sequences = std::ranges::count_if(draft_.words, [](const Slot& word) {
            return word.is_sequence() && word.length.empty();
        });
        std::string shared;
        for (std::size_t i = 0; i < draft_.words.size(); ++i) {
            Slot& word = draft_.words[i];
            if (!word.is_sequence()) {
                continue;
            }
            const bool is_bound = tried_.words[i].needs_its_length;
            if (is_bound && sizes_.contains(word.shortest)) {
                word.length = sizes_[word.shortest];
            } else if (graph_ && (word.kind == list || word.kind == distinct)) {
                tie_to_graph(word, tried_.words[i]);
            } else if (is_bound && scope_.varies_numbers && has_number(word.shortest)) {
                word.length = add_size(word.shortest, 1);
            } else if (is_bound && word.shortest >= least_board) {
                word.length = std::to_string(word.shortest);
            } else if (sequences > 1 && word.length.empty()) {
                word.length = shared = shared.empty() ? add_size(-1, word.shortest) : shared;
            }
            if (word.has_rows() && word.width == 0) {
                word.width_name = fresh_name("WM");
                draft_.parameters.insert(draft_.parameters.begin(),
                                         {.kind = size, .name = word.width_name});
            }
        }
    }

    bool is_vertex(std::int64_t value) const {
        return graph_ && value >= graph_->first && value < graph_->first + graph_->vertices;
    }

    bool has_number(std::int64_t value) const {
        return std::ranges::any_of(clues_.parameters, [&](const Input& input) {
            return input.is_input && input.value == Literal::of(value);
        });
    }

    void add_numbers() {
        std::size_t count = 0;
        for (const Input& input : clues_.parameters) {
            if (graph_ && input.is_label && is_small_number(input.value) && !has(input.name) &&
                is_vertex(input.value.number.small())) {
                draft_.parameters.push_back(as_vertex({.kind = number, .name = input.name}));
            }
            if (!is_setting(input) || has(input.name) || count == most_numbers_varied) {
                continue;
            }
            if (const std::optional<std::int64_t> least = least_of(input)) {
                draft_.parameters.push_back({.kind = number, .name = input.name, .least = *least});
                ++count;
            }
        }
        for (const auto& [one, other] : clues_.ends) {
            order(one, other);
            order(other, one);
        }
    }

    Words as_drafted(Words words) const {
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (draft_.words[i].kind == fixed) {
                words[i] = tried_.words[i].at_start.value_or(words[i]);
            }
        }
        return words;
    }

    /// The least value at which the rules have moves, if they bear the next ones too.
    std::optional<std::int64_t> least_of(const Input& input) {
        const Settings usual = probe_.settings();
        const auto is_borne = [&](std::int64_t value, bool needs_moves) {
            Settings settings = usual;
            std::erase_if(settings, [&](const auto& one) { return one.first == input.name; });
            settings.emplace_back(input.name, std::to_string(value));
            return probe_.open(std::move(settings)) &&
                   std::ranges::any_of(tried_.examples, [&](const Words& words) {
                       const std::optional<Sight> sight = probe_.look(as_drafted(words));
                       return sight && (!needs_moves || sight->moves > 0);
                   });
        };
        std::int64_t least =
            clues_.least(input.name)
                .value_or(std::clamp<std::int64_t>(input.value.number.small(), 0, 1));
        const std::int64_t last = least + largest_least;
        // With other numbers to vary, a lack of moves may be the fault of their usual values.
        const bool is_alone = std::ranges::count(clues_.parameters, true, &Input::is_input) == 1;
        while (least < last && !is_borne(least, is_alone && !words_vary())) {
            ++least;
        }
        const bool varies = least < last && is_borne(least + 1, false);
        probe_.open(usual);
        return varies ? std::optional(least) : std::nullopt;
    }

    /// Keeps `high` at least `low`, if both vary and the rules have them so.
    void order(const std::string& low, const std::string& high) {
        const auto slot_of = [&](const std::string& name) {
            return std::ranges::find(draft_.parameters, name, &Slot::name);
        };
        const auto usual = [&](const std::string& name) {
            return std::ranges::find(clues_.parameters, name, &Input::name)->value.number;
        };
        if (has(low) && has(high) && slot_of(low)->kind == number &&
            slot_of(high)->kind == number && slot_of(low)->least_name.empty() &&
            usual(low) < usual(high) &&
            std::ranges::count(draft_.parameters, high, &Slot::least_name) == 0) {
            slot_of(high)->least_name = low;
            std::rotate(slot_of(high), slot_of(high) + 1, draft_.parameters.end());
        }
    }

    /// A number that is a place, on a board or in a graph, stays on it.
    void bound_places() {
        for (std::size_t i = 0; i < draft_.words.size(); ++i) {
            Slot& word = draft_.words[i];
            const std::optional<std::int64_t> last = tried_.words[i].last_in_play;
            if (word.kind != number || word.most == 1) {
                continue;
            }
            if (graph_ && (tried_.words[i].wanders || (last && is_vertex(*last)))) {
                word = as_vertex(word);
                continue;
            }
            std::map<std::int64_t, std::string> bounds = sizes_;
            for (const Input& input : clues_.parameters) {
                if (is_small_number(input.value) && has(input.name)) {
                    bounds.try_emplace(input.value.number.small(), input.name);
                }
            }
            if (last && bounds.contains(*last)) {
                word.most_name = bounds[*last];
            } else if (last && bounds.contains(*last + 1)) {
                word.most_name = plus(bounds[*last + 1], word.most ? -1 : 0);
            } else if (last && !word.most && draft_.parameters.empty() &&
                       std::ranges::none_of(draft_.words, &Slot::is_sequence)) {
                word.most = *last + 1;
            }
        }
    }

    const Clues& clues_;
    const TriedWords& tried_;
    Probe& probe_;
    Scope scope_;
    Draft draft_;
    std::vector<std::string> taken_;
    /// For a length that the rules have as they stand, the bound that now gives it.
    std::map<std::int64_t, std::string> sizes_;
    std::optional<Graph> graph_;
};

/// Zeros and the shortest sequences are what rules most often fail on.
Draft raised(Draft draft, bool needs_zeros) {
    for (std::vector<Slot>* const slots : {&draft.words, &draft.parameters}) {
        for (Slot& slot : *slots) {
            const bool has_range =
                slot.kind < tree && slot.most.value_or(2) > 1 && slot.most_name.empty();
            slot.least +=
                has_range && ((slot.least == 0 && !needs_zeros) || slot.kind == size) ? 1 : 0;
            slot.shortest += slot.length_step;
        }
    }
    return draft;
}

/// What rules may take for granted: that a list is in order, or that a number is an index of it.
std::vector<std::string> filters_for(const std::vector<Slot>& words) {
    if (words.size() == 1 && words[0].kind == list) {
        return {fmt::format("list({0}) == sorted({0})", words[0].name),
                fmt::format("list({0}) == sorted({0}, reverse=True)", words[0].name)};
    }
    const auto sequence = std::ranges::find_if(words, &Slot::is_sequence);
    const auto index = std::ranges::find(words, number, &Slot::kind);
    if (sequence == words.end() || index == words.end()) {
        return {};
    }
    return {fmt::format("{} <= len({})", index->name, sequence->name),
            fmt::format("{} < len({})", index->name, sequence->name)};
}

}  // namespace

std::vector<Draft> drafts_of(const Clues& clues, const TriedWords& tried, Probe& probe) {
    std::vector<Draft> drafts;
    const auto offer = [&](Draft draft) {
        if (draft.varies() && std::ranges::none_of(drafts, [&](const Draft& earlier) {
                return earlier.where == draft.where && earlier.words_at(0) == draft.words_at(0) &&
                       earlier.parameters_at(0) == draft.parameters_at(0);
            })) {
            drafts.push_back(std::move(draft));
        }
    };
    for (const Drafter::Scope scope :
         std::initializer_list<Drafter::Scope>{{true, true, true},
                                               {false, true, true},
                                               {false, false, true},
                                               {false, false, false}}) {
        // The state of play makes a poor domain, so it varies only where nothing else can.
        if (!scope.fixes_state && !drafts.empty()) {
            break;
        }
        const Draft draft = Drafter(clues, tried, probe, scope).run();
        offer(draft);
        offer(raised(draft, std::ranges::any_of(tried.words, &TriedWord::needs_zeros)));
        for (const std::string& filter : filters_for(draft.words)) {
            Draft filtered = draft;
            filtered.where = filter;
            offer(std::move(filtered));
        }
    }
    return drafts;
}

}  // namespace bouton::choosing
