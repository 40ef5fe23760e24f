#include "bouton/heaps/misere/position_sets.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <random>

#include "bouton/base/wording.hpp"

namespace bouton::misere {

namespace {

template <class Key, class Mapped>
using Table =
    boost::unordered_flat_map<Key, Mapped, boost::hash<Key>, std::equal_to<>,
                              std::pmr::polymorphic_allocator<std::pair<const Key, Mapped>>>;

std::uint64_t key_of(Set a, std::uint32_t b) {
    return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | b;
}
std::uint64_t key_of(Set a, Set b) {
    return key_of(std::min(a, b), static_cast<std::uint32_t>(std::max(a, b)));
}

}  // namespace

struct PositionSets::Tables {
    explicit Tables(Budget& budget)
        : by_hash(&budget),
          unions(&budget),
          with_heap(&budget),
          shared{Table<std::uint64_t, bool>(&budget), Table<std::uint64_t, bool>(&budget)} {}

    Table<std::uint64_t, Set> by_hash;  // a set whose place is taken has the next one
    Table<std::uint64_t, Set> unions;
    Table<std::uint64_t, Set> with_heap;
    std::array<Table<std::uint64_t, bool>, 2> shared;
};

PositionSets::PositionSets(Budget& budget)
    : budget_(budget),
      nodes_(&budget),
      slices_(&budget),
      tables_(std::make_unique<Tables>(budget)) {
    nodes_.resize(2);
    nodes_[1].sample.fill(~std::uint64_t{0});
    nodes_[1].has_empty_sum = true;
    levels_.push_back({.nothing = Set{0}, .everything = Set{1}});
}

PositionSets::~PositionSets() = default;

/// The sample has sums of few heaps and of many, since both tell sets apart.
void PositionSets::add_level() {
    std::minstd_rand random(static_cast<std::uint32_t>(levels_.size()) * 2654435761U);
    Level level;
    for (std::size_t bit = 0; bit < 256; ++bit) {
        const bool has_some = random() % (2 * levels_.size() + 4) <= bit % 4;
        level.having[has_some ? 1 + random() % 5 / 3 + random() % 8 / 7 : 0][bit / 64] |=
            std::uint64_t{1} << bit % 64;
    }
    const Level below = levels_.back();
    levels_.push_back(level);
    levels_.back().nothing = make({below.nothing}, 0);
    levels_.back().everything = make({below.everything}, 0);
}

Set PositionSets::nothing(std::uint32_t level) {
    if (level == levels_.size()) {
        add_level();
    }
    return levels_[level].nothing;
}

Set PositionSets::everything(std::uint32_t level) {
    nothing(level);
    return levels_[level].everything;
}

Set PositionSets::make(std::vector<Set> slices, std::size_t repeats_from) {
    budget_.tick();
    const std::size_t whole = slices.size() - repeats_from;
    std::size_t period = 1;
    while (whole % period != 0 ||
           !std::equal(slices.begin() + static_cast<std::ptrdiff_t>(repeats_from + period),
                       slices.end(), slices.begin() + static_cast<std::ptrdiff_t>(repeats_from))) {
        ++period;
    }
    while (repeats_from > 0 && slices[repeats_from - 1] == slices[repeats_from - 1 + period]) {
        --repeats_from;
    }
    slices.resize(repeats_from + period);
    std::uint64_t hash = repeats_from;
    for (const Set one : slices) {
        hash = (hash ^ hash >> 29 ^ static_cast<std::uint32_t>(one)) * 0x9e3779b97f4a7c15U + 1;
    }
    for (auto found = tables_->by_hash.find(hash); found != tables_->by_hash.end();
         found = tables_->by_hash.find(++hash)) {
        const Node& known = node(found->second);
        if (known.repeats_from == repeats_from &&
            std::ranges::equal(slices, std::span(slices_).subspan(known.first, known.size))) {
            return found->second;
        }
    }
    const std::uint32_t level = level_of(slices[0]) + 1;
    if (slices_.size() + slices.size() > UINT32_MAX) {
        budget_.refuse_memory(tr("the sets of positions have more than 2^32 parts"));
    }
    Node fresh{.level = level,
               .first = static_cast<std::uint32_t>(slices_.size()),
               .size = static_cast<std::uint32_t>(slices.size()),
               .repeats_from = static_cast<std::uint32_t>(repeats_from),
               .has_empty_sum = has_empty_sum(slices[0])};
    for (std::size_t heaps = 0; heaps < levels_[level].having.size(); ++heaps) {
        const Node& part = node(
            slices[heaps < slices.size() ? heaps : repeats_from + (heaps - repeats_from) % period]);
        for (std::size_t word = 0; word < fresh.sample.size(); ++word) {
            fresh.sample[word] |= part.sample[word] & levels_[level].having[heaps][word];
        }
    }
    slices_.insert(slices_.end(), slices.begin(), slices.end());
    nodes_.push_back(fresh);
    return tables_->by_hash[hash] = static_cast<Set>(nodes_.size() - 1);
}

Set PositionSets::slice(Set set, std::size_t heaps) const {
    const Node& own = node(set);
    return slices_[own.first + (heaps < own.size
                                    ? heaps
                                    : own.repeats_from + (heaps - own.repeats_from) %
                                                             (own.size - own.repeats_from))];
}

Set PositionSets::with_heap(Set set, std::uint32_t size) {
    if (const auto found = tables_->with_heap.find(key_of(set, size));
        found != tables_->with_heap.end()) {
        return found->second;
    }
    const Node own = node(set);
    std::vector<Set> slices;
    slices.reserve(own.size);
    for (std::size_t heaps = 0; heaps < own.size; ++heaps) {
        slices.push_back(own.level == size ? slice(set, heaps + 1)
                                           : with_heap(slice(set, heaps), size));
    }
    const Set result = make(std::move(slices), own.repeats_from);
    return tables_->with_heap[key_of(set, size)] = result;
}

std::pair<std::size_t, std::size_t> PositionSets::joint_extent(Set a, Set b) const {
    const std::size_t from = std::max(rhythm(a).first, rhythm(b).first);
    return {from + std::lcm(rhythm(a).second, rhythm(b).second), from};
}

Set PositionSets::union_of(Set a, Set b) {
    const Level& level = levels_[level_of(a)];
    if (a == b || a == level.everything || b == level.nothing) {
        return a;
    }
    if (b == level.everything || a == level.nothing) {
        return b;
    }
    if (const auto found = tables_->unions.find(key_of(a, b)); found != tables_->unions.end()) {
        return found->second;
    }
    const auto [size, repeats_from] = joint_extent(a, b);
    std::vector<Set> slices;
    slices.reserve(size);
    for (std::size_t heaps = 0; heaps < size; ++heaps) {
        slices.push_back(union_of(slice(a, heaps), slice(b, heaps)));
    }
    const Set result = make(std::move(slices), repeats_from);
    return tables_->unions[key_of(a, b)] = result;
}

bool PositionSets::share(Set a, Set b, bool are_members) {
    const Node& first = node(a);
    const Node& second = node(b);
    const std::uint64_t flip = are_members ? 0 : ~std::uint64_t{0};
    for (std::size_t word = 0; word < first.sample.size(); ++word) {
        if (((first.sample[word] ^ flip) & (second.sample[word] ^ flip)) != 0) {
            return true;
        }
    }
    const Set without =
        are_members ? levels_[first.level].nothing : levels_[first.level].everything;
    if (a == without || b == without) {
        return false;
    }
    Table<std::uint64_t, bool>& known = tables_->shared[are_members ? 1 : 0];
    if (const auto found = known.find(key_of(a, b)); found != known.end()) {
        return found->second;
    }
    budget_.tick();
    bool result = false;
    for (std::size_t heaps = 0, size = joint_extent(a, b).first; heaps < size && !result; ++heaps) {
        result = share(slice(a, heaps), slice(b, heaps), are_members);
    }
    return known[key_of(a, b)] = result;
}

bool PositionSets::overlap(Set a, Set b) { return share(a, b, true); }
bool PositionSets::cover_all(Set a, Set b) { return !share(a, b, false); }

}  // namespace bouton::misere
