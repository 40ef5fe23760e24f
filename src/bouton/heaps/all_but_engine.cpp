// All-but subtraction games. The values so far are always 0 to some largest, with no gap. One of
// them is missing from a heap's options only if every heap that has it is a barred amount away.
#include <algorithm>
#include <limits>

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/heaps/engine.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t values_in_a_step = 1024;

class AllButEngine final : public Engine {
public:
    AllButEngine(std::span<const std::uint64_t> barred, ValueArray& values, Budget& budget)
        : barred_(barred), values_(values), budget_(budget), heaps_(&budget) {
        for (std::uint64_t heap = 0; heap < values.size(); ++heap) {
            count(values[heap]);
        }
    }

    void step(std::uint64_t wanted) override {
        const std::uint64_t end = std::min(wanted, values_.size() + values_in_a_step);
        do {
            const std::uint64_t heap = values_.size();
            const std::span near(barred_.begin(), std::ranges::upper_bound(barred_, heap));
            budget_.tick(static_cast<std::int64_t>(near.size() / 16 + 1));
            std::uint64_t mex = heaps_.size();
            for (const std::uint64_t amount : near) {
                const std::uint32_t value = values_[heap - amount];
                mex = --heaps_[value] == 0 ? std::min<std::uint64_t>(mex, value) : mex;
            }
            for (const std::uint64_t amount : near) {
                ++heaps_[values_[heap - amount]];
            }
            if (mex > std::numeric_limits<std::uint32_t>::max()) {
                throw LimitError(tr("a Grundy value in a table cannot pass 2^32 - 1."));
            }
            count(mex);
            values_.push_back(static_cast<std::uint32_t>(mex));
        } while (values_.size() < end);
    }

private:
    void count(std::uint64_t value) {
        heaps_.resize(std::max<std::size_t>(heaps_.size(), value + 1));
        ++heaps_[value];
    }

    std::span<const std::uint64_t> barred_;
    ValueArray& values_;
    Budget& budget_;
    BudgetVector<std::uint32_t> heaps_;  // how many have each value
};

}  // namespace

std::unique_ptr<Engine> all_but_engine(std::span<const std::uint64_t> barred, ValueArray& values,
                                       Budget& budget) {
    return std::make_unique<AllButEngine>(barred, values, budget);
}

}  // namespace bouton
