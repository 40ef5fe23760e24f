// An element is kept as the set of the sums that complete it to a lost one.
#include "bouton/heaps/misere/quotient.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bouton/base/wording.hpp"

namespace bouton::misere {

namespace {

/// The heaps whose elements are no products of those of smaller heaps.
std::vector<std::uint32_t> generating_heaps(LosingSums& sums, Budget& budget) {
    std::vector<std::uint32_t> generators;
    std::vector<Set> all{sums.lost()};
    std::set<Set> seen{sums.lost()};
    for (std::uint32_t heap = 1; heap <= sums.largest_heap(); ++heap) {
        if (!seen.contains(sums.sets().with_heap(sums.lost(), heap))) {
            generators.push_back(heap);
            for (std::size_t i = 0; i < all.size(); ++i) {
                budget.tick();
                if (const Set next = sums.sets().with_heap(all[i], heap);
                    seen.insert(next).second) {
                    all.push_back(next);
                }
            }
        }
    }
    return generators;
}

std::string letter_of(std::uint32_t generator) {
    constexpr std::uint32_t letters = 26;
    return static_cast<char>('a' + generator % letters) + std::string(generator / letters, '\'');
}

}  // namespace

Monoid::Monoid(LosingSums& sums, Budget& budget) : words_(1), heaps_(1) {
    const std::vector<std::uint32_t> generators = generating_heaps(sums, budget);
    std::vector<Set> all{sums.lost()};
    std::map<Set, Element> elements{{sums.lost(), 0}};
    for (std::size_t i = 0; i < all.size(); ++i) {
        is_lost_.push_back(sums.sets().has_empty_sum(all[i]));
        times_.emplace_back();
        for (std::uint32_t generator = 0; generator < generators.size(); ++generator) {
            budget.tick();
            const auto [found, is_new] = elements.try_emplace(
                sums.sets().with_heap(all[i], generators[generator]), all.size());
            times_[i].push_back(found->second);
            if (is_new) {  // the least word for it is found first, and that one rises
                all.push_back(found->first);
                words_.push_back(words_[i]);
                words_.back().push_back(generator);
            }
        }
    }
    for (std::uint32_t heap = 1; heap <= sums.largest_heap(); ++heap) {
        heaps_.push_back(elements.at(sums.sets().with_heap(sums.lost(), heap)));
    }
}

Monoid::Element Monoid::product(Element a, Element b) const {
    for (const std::uint32_t generator : words_[b]) {
        a = times_[a][generator];
    }
    return a;
}

std::string Monoid::name_of(const Word& word) const {
    std::string name;
    for (auto run = word.begin(); run != word.end();) {
        const auto end = std::upper_bound(run, word.end(), *run);
        name += letter_of(*run) + (end - run > 1 ? fmt::format("^{}", end - run) : "");
        run = end;
    }
    return name.empty() ? "1" : name;
}

std::vector<std::string> Monoid::generators() const {
    std::vector<std::string> letters;
    while (letters.size() < times_[0].size()) {
        letters.push_back(letter_of(static_cast<std::uint32_t>(letters.size())));
    }
    return letters;
}

/// One for each product that is no name, though all that divide it are.
std::vector<std::string> Monoid::relations() const {
    const std::set<Word> names(words_.begin(), words_.end());
    std::vector<std::string> relations;
    for (std::size_t i = 0; i < order(); ++i) {
        for (std::uint32_t generator = words_[i].empty() ? 0 : words_[i].back();
             generator < times_[i].size(); ++generator) {
            Word word = words_[i];
            word.push_back(generator);
            bool is_least = !names.contains(word);
            for (std::size_t gap = 0; gap < word.size() && is_least; ++gap) {
                Word divisor = word;
                divisor.erase(divisor.begin() + static_cast<std::ptrdiff_t>(gap));
                is_least = names.contains(divisor);
            }
            if (is_least) {
                relations.push_back(name_of(word) + " = " + name_of(times_[i][generator]));
            }
        }
    }
    return relations;
}

Quotient::Quotient(Options options, const TakeAndBreak* code, Budget& budget)
    : options_(std::move(options)), code_(code), budget_(budget), sums_(budget) {}

Quotient::Quotient(const TakeAndBreak& code, Budget& budget)
    : Quotient(
          [&code](std::uint32_t heap) {
              std::vector<Option> options;
              code.for_each_option(heap, [&](std::span<const std::uint64_t> heaps) {
                  options.emplace_back(heaps.begin(), heaps.end());
                  return true;
              });
              return options;
          },
          code.unequal ? nullptr : &code, budget) {}

void Quotient::extend() {
    if (largest_heap() == most_heaps) {
        throw LimitError(tr("a quotient is computed for heaps of up to {}.", most_heaps));
    }
    monoid_.reset();
    sums_.add_heap(options_(largest_heap() + 1));
    if (code_ != nullptr && !period_) {
        look_for_period();
    }
}

/// Theorem: let a move take at most t stones and leave at most m heaps. If heaps n and n + p are
/// the same element whenever n0 <= n and n + p <= m (n0 + p) + t, where n0 >= 1, then they are for
/// every n >= n0, and the quotient stays as it is. For beyond that the two have options that are
/// the same elements, since each option has a heap that can give or take p stones.
void Quotient::look_for_period() {
    const std::uint64_t last = largest_heap();
    std::vector<Set> elements{sums_.lost()};
    while (elements.size() <= last) {
        elements.push_back(
            sums_.sets().with_heap(sums_.lost(), static_cast<std::uint32_t>(elements.size())));
    }
    for (std::uint64_t period = 1; period < last && !period_; ++period) {
        std::uint64_t first = last - period + 1;
        while (first > 0 && elements[first - 1] == elements[first - 1 + period]) {
            --first;
        }
        if (code_->most_heaps() * (std::max<std::uint64_t>(first, 1) + period) +
                code_->most_taken() <=
            last) {
            period_ = {.preperiod = first, .period = period};
        }
    }
}

const Monoid& Quotient::monoid() { return monoid_ ? *monoid_ : monoid_.emplace(sums_, budget_); }

Monoid::Element Quotient::of_heap(const Integer& heap) {
    const Integer like = heap <= largest_heap()
                             ? heap
                             : (heap - period_->preperiod) % period_->period + period_->preperiod;
    return monoid().of_heap(static_cast<std::size_t>(like.small()));
}

std::string Quotient::method() const {
    const std::string computed =
        tr("computing the outcome of every sum of heaps of up to {}", largest_heap());
    return period_ ? tr("{}, and by Plambeck and Siegel's periodicity theorem", computed)
                   : computed;
}

}  // namespace bouton::misere
