#include "bouton/logic/automata/automaton.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace bouton::logic::automata {

namespace {

/// Finds the states that can be reached from the start. `root_of` may add to the nodes.
Automaton reachable_part(const BudgetVector<Node>& nodes, Index start,
                         const std::function<Index(Index)>& root_of,
                         const std::function<bool(Index)>& accepts, Allowance& allowance) {
    Automaton part{.nodes = BudgetVector<Node>(&allowance.budget())};
    std::vector<Index> states{start};
    Memo numbers(allowance);
    numbers[{0, start, 0}] = 0;
    std::vector<Index> copies;
    const auto copy = [&](const auto& self, Index at) -> Index {
        if (copies[at] == no_index) {
            Node node = nodes[at];
            if (!node.is_leaf()) {
                node = {node.track, self(self, node.low), self(self, node.high)};
            } else if (Index& number = numbers[{0, node.low, 0}]; number != no_index) {
                node.low = number;
            } else {
                states.push_back(node.low);
                node.low = number = static_cast<Index>(states.size() - 1);
            }
            copies[at] = static_cast<Index>(part.nodes.size());
            part.nodes.push_back(node);
        }
        return copies[at];
    };
    while (part.roots.size() < states.size()) {  // a copy may find more of them
        const Index state = states[part.roots.size()];
        const Index root = root_of(state);
        copies.resize(nodes.size(), no_index);
        part.roots.push_back(copy(copy, root));
        part.accepts.push_back(accepts(state));
    }
    return part;
}

/// Moore's algorithm: classes of states are split until their members lead to the same classes.
Automaton minimal(const Automaton& one, Allowance& allowance) {
    std::vector<Index> classes(one.accepts.begin(), one.accepts.end());
    std::vector<Index> images(one.nodes.size());
    // The first round numbers the classes by their first members, so it is never the last.
    for (std::size_t count = 0;;) {
        Diagram diagram(allowance);
        for (std::size_t i = 0; i < images.size(); ++i) {
            const Node& node = one.nodes[i];
            images[i] = node.is_leaf()
                            ? diagram.leaf(classes[node.low])
                            : diagram.fork(node.track, images[node.low], images[node.high]);
        }
        std::vector<Index> finer(2 * diagram.nodes.size(), no_index);
        std::vector<Index> roots;
        std::vector<bool> accepts;
        for (std::size_t state = 0; state < classes.size(); ++state) {
            const Index root = images[one.roots[state]];
            Index& own = finer[2 * std::size_t{root} + (one.accepts[state] ? 1 : 0)];
            if (own == no_index) {
                own = static_cast<Index>(roots.size());
                roots.push_back(root);
                accepts.push_back(one.accepts[state]);
            }
            classes[state] = own;
        }
        if (std::exchange(count, roots.size()) == roots.size()) {
            return {std::move(diagram.nodes), std::move(roots), std::move(accepts)};
        }
    }
}

/// The subset construction. Each set is a state of the given automaton or the union of two earlier
/// sets, and so its diagram is the union of theirs.
class Projection {
public:
    Projection(const Automaton& one, Index track, Allowance& allowance)
        : one_(one), diagram_(allowance), unions_(allowance), allowance_(allowance) {
        for (Index state = 0; state < one.roots.size(); ++state) {
            sets_.push_back({.members = &numbers_.emplace(std::vector{state}, state).first->first});
        }
        std::vector<Index> images;
        for (const Node& node : one.nodes) {
            images.push_back(node.is_leaf() ? diagram_.leaf(node.low)
                             : node.track == track
                                 ? unite(images[node.low], images[node.high])
                                 : diagram_.fork(node.track, images[node.low], images[node.high]));
        }
        for (Index state = 0; state < one.roots.size(); ++state) {
            sets_[state].root = images[one.roots[state]];
        }
        find_hopeful_states();
    }

    Automaton result() {
        const auto accepts = [&](Index set) {
            return std::ranges::any_of(*sets_[set].members,
                                       [&](Index state) { return hopeful_[state]; });
        };
        return reachable_part(
            diagram_.nodes, 0, [&](Index set) { return root_of(set); }, accepts, allowance_);
    }

private:
    struct Set {
        const std::vector<Index>* members;
        Index first = 0;
        Index second = 0;
        Index root = no_index;
    };

    /// The track may go on after the word has ended. These accept after some letters that are zero
    /// on all the others.
    void find_hopeful_states() {
        std::vector<std::vector<Index>> sources(one_.roots.size());
        std::vector<Index> fresh;
        for (Index state = 0; state < one_.roots.size(); ++state) {
            Index node = sets_[state].root;
            while (!diagram_.nodes[node].is_leaf()) {
                node = diagram_.nodes[node].low;
            }
            for (const Index next : *sets_[diagram_.nodes[node].low].members) {
                sources[next].push_back(state);
            }
            if (one_.accepts[state]) {
                fresh.push_back(state);
            }
        }
        hopeful_ = one_.accepts;
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            for (const Index source : sources[fresh[i]]) {
                if (!hopeful_[source]) {
                    hopeful_[source] = true;
                    fresh.push_back(source);
                }
            }
        }
    }

    /// A sink that accepts makes all other members idle, and one that does not is idle itself.
    Index union_of_sets(Index a, Index b) {
        for (const auto& [set, other] : {std::pair(a, b), std::pair(b, a)}) {
            if (set < one_.roots.size() && one_.is_sink(set)) {
                return one_.accepts[set] ? set : other;
            }
        }
        std::vector<Index> members;
        std::ranges::set_union(*sets_[a].members, *sets_[b].members, std::back_inserter(members));
        for (std::size_t i = 0; i < members.size(); i += 8) {
            allowance_.step();
        }
        const auto [place, is_new] = numbers_.emplace(std::move(members), sets_.size());
        if (is_new) {
            sets_.push_back({&place->first, a, b});
        }
        return place->second;
    }

    Index unite(Index a, Index b) {
        if (a == b) {
            return a;
        }
        const Node key{0, std::min(a, b), std::max(a, b)};
        if (const Index known = unions_[key]; known != no_index) {
            return known;
        }
        const auto& nodes = diagram_.nodes;
        const Index track = std::min(nodes[a].track, nodes[b].track);
        const auto part = [&](bool bit) {
            return unite(child(nodes, a, track, bit), child(nodes, b, track, bit));
        };
        const Index low =
            track == no_index ? union_of_sets(nodes[a].low, nodes[b].low) : part(false);
        const Index node =
            track == no_index ? diagram_.leaf(low) : diagram_.fork(track, low, part(true));
        return unions_[key] = node;
    }

    Index root_of(Index wanted) {
        for (std::vector<Index> open{wanted}; !open.empty();) {
            const Set set = sets_[open.back()];
            if (set.root != no_index) {
                open.pop_back();
            } else if (sets_[set.first].root == no_index || sets_[set.second].root == no_index) {
                open.insert(open.end(), {set.first, set.second});
            } else {
                const Index root = unite(sets_[set.first].root, sets_[set.second].root);
                sets_[open.back()].root = root;
            }
        }
        return sets_[wanted].root;
    }

    const Automaton& one_;
    Diagram diagram_;
    Memo unions_;
    Allowance& allowance_;
    std::map<std::vector<Index>, Index> numbers_;
    std::vector<Set> sets_;
    std::vector<bool> hopeful_;
};

}  // namespace

Automaton built(const Recipe& recipe, Allowance& allowance) {
    Diagram diagram(allowance);
    std::map<std::int64_t, Index> numbers{{0, 0}};
    std::vector<std::int64_t> states{0};
    const auto leaf = [&](Index from, bool first, bool second) {
        const std::int64_t next = recipe.next(states[from], first, second);
        const auto [place, is_new] = numbers.emplace(next, states.size());
        if (is_new) {
            states.push_back(next);
        }
        return diagram.leaf(place->second);
    };
    const auto root_of = [&](Index from) {
        const auto rest = [&](bool first) {
            const Index low = leaf(from, first, false);
            return diagram.fork(1, low, leaf(from, first, true));
        };
        const Index low = rest(false);
        return diagram.fork(0, low, rest(true));
    };
    const auto accepts = [&](Index from) {
        std::int64_t state = states[from];
        while (recipe.next(state, false, false) != state) {
            state = recipe.next(state, false, false);
        }
        return recipe.accepts(state);
    };
    return minimal(reachable_part(diagram.nodes, 0, root_of, accepts, allowance), allowance);
}

Automaton negated(Automaton one) {
    one.accepts.flip();
    return one;
}

Automaton joined(Connective how, const Automaton& a, const Automaton& b, Allowance& allowance) {
    Diagram diagram(allowance);
    Memo products(allowance);
    // Pair 1 stands for all those in which a sink settles the matter.
    constexpr Index settled = 1;
    std::vector<std::pair<Index, Index>> pairs(2);
    const auto settles = [&](const Automaton& one, Index node) {
        const Index state = one.nodes[node].low;
        return one.nodes[node].is_leaf() && how != Connective::alike && one.is_sink(state) &&
               one.accepts[state] == (how == Connective::either);
    };
    const auto product = [&](const auto& self, Index x, Index y) -> Index {
        if (settles(a, x) || settles(b, y)) {
            return diagram.leaf(settled);
        }
        if (const Index known = products[{0, x, y}]; known != no_index) {
            return known;
        }
        const Index track = std::min(a.nodes[x].track, b.nodes[y].track);
        if (track == no_index) {
            pairs.emplace_back(a.nodes[x].low, b.nodes[y].low);
            return products[{0, x, y}] = diagram.leaf(static_cast<Index>(pairs.size() - 1));
        }
        const auto part = [&](bool bit) {
            return self(self, child(a.nodes, x, track, bit), child(b.nodes, y, track, bit));
        };
        const Index low = part(false);
        const Index node = diagram.fork(track, low, part(true));
        return products[{0, x, y}] = node;
    };
    const auto root_of = [&](Index pair) {
        return pair == settled
                   ? diagram.leaf(settled)
                   : product(product, a.roots[pairs[pair].first], b.roots[pairs[pair].second]);
    };
    const auto accepts = [&](Index pair) {
        const bool x = a.accepts[pairs[pair].first];
        const bool y = b.accepts[pairs[pair].second];
        return pair == settled            ? how == Connective::either
               : how == Connective::both  ? x && y
               : how == Connective::alike ? x == y
                                          : x || y;
    };
    return minimal(reachable_part(diagram.nodes, 0, root_of, accepts, allowance), allowance);
}

Automaton projected(const Automaton& one, Index track, Allowance& allowance) {
    return minimal(Projection(one, track, allowance).result(), allowance);
}

Automaton rewired(const Automaton& one, std::span<const Index> tracks, Allowance& allowance) {
    Diagram diagram(allowance);
    Memo choices(allowance);
    const auto& nodes = diagram.nodes;
    const auto choice = [&](const auto& self, Index track, Index low, Index high) -> Index {
        const Index top = std::min(nodes[low].track, nodes[high].track);
        if (track <= top) {
            return diagram.fork(track, child(nodes, low, track, false),
                                child(nodes, high, track, true));
        }
        if (const Index known = choices[{track, low, high}]; known != no_index) {
            return known;
        }
        const auto part = [&](bool bit) {
            return self(self, track, child(nodes, low, top, bit), child(nodes, high, top, bit));
        };
        const Index first = part(false);
        const Index node = diagram.fork(top, first, part(true));
        return choices[{track, low, high}] = node;
    };
    std::vector<Index> images;
    for (const Node& node : one.nodes) {
        const Index track = node.is_leaf() ? no_index : tracks[node.track];
        images.push_back(node.is_leaf()         ? diagram.leaf(node.low)
                         : track == always_zero ? images[node.low]
                         : track == always_one
                             ? images[node.high]
                             : choice(choice, track, images[node.low], images[node.high]));
    }
    Automaton result = reachable_part(
        nodes, 0, [&](Index state) { return images[one.roots[state]]; },
        [&](Index state) { return one.accepts[state]; }, allowance);
    // States can become alike only if tracks have been fixed or merged.
    std::vector<Index> sorted(tracks.begin(), tracks.end());
    std::ranges::sort(sorted);
    const bool is_renaming = std::ranges::adjacent_find(sorted) == sorted.end() &&
                             (sorted.empty() || sorted.back() < always_one);
    return is_renaming ? std::move(result) : minimal(result, allowance);
}

std::optional<std::vector<std::vector<Index>>> accepted_word(const Automaton& one) {
    struct Arrival {
        Index state;
        std::size_t from;
        std::vector<Index> letter;
    };
    std::vector<Arrival> queue{{0, 0, {}}};
    std::vector<bool> is_seen(one.nodes.size());
    std::vector<Index> letter;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        if (i > 0 && one.accepts[queue[i].state]) {
            std::vector<std::vector<Index>> word;
            for (std::size_t at = i; at > 0; at = queue[at].from) {
                word.insert(word.begin(), queue[at].letter);
            }
            return word;
        }
        const auto visit = [&](const auto& self, Index at) -> void {
            if (is_seen[at]) {
                return;
            }
            is_seen[at] = true;
            if (const Node& node = one.nodes[at]; node.is_leaf()) {
                queue.push_back({node.low, i, letter});
            } else {
                self(self, node.low);
                letter.push_back(node.track);
                self(self, node.high);
                letter.pop_back();
            }
        };
        visit(visit, one.roots[queue[i].state]);
    }
    return std::nullopt;
}

}  // namespace bouton::logic::automata
