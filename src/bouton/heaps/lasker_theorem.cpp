#include "bouton/heaps/lasker_theorem.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

/// It is its own inverse.
Integer exchanged(const Integer& number) {
    const Integer low = number & 3;
    return number + (low == 3 ? 1 : 0) - (low == 0 && number != 0 ? 1 : 0);
}

class LaskerTheorem final : public HeapTheorem {
public:
    LaskerTheorem() : HeapTheorem(false) {}

    std::string reason() const override {
        return tr(
            "Sprague's theorem: a heap is worth its size, but 4k + 3 and 4k + 4 exchange values");
    }
    std::optional<StatedPeriod> stated_period() const override { return StatedPeriod{1, 4, 4}; }
    Integer value_of(const Integer& heap) override { return exchanged(heap); }

    void find_options(const Integer& heap, const Integer& value, Options& options) override {
        if (exchanged(value) < heap) {
            options.add({exchanged(value)});
        }
        // Each split is counted both ways round, and so the even one is given a second time.
        Integer splits = value == 0 && heap > 0 && heap % 2 == 0 ? 1 : 0;
        for (int low = 0; low < 4; ++low) {
            splits += find_splits(heap, value, low, options);
        }
        options.count += splits / 2;
    }

private:
    /// Counts the splits a + b in which x = G(a) ends in the bits `low`, and lists those with
    /// a <= b. The low bits fix x + y. With x xor y, that gives the bits that x and y share, and
    /// each other bit of the xor may go to either.
    static Integer find_splits(const Integer& heap, const Integer& value, int low,
                               Options& options) {
        const auto excess = [](const Integer& bits) { return bits + 4 - exchanged(bits + 4); };
        const Integer other_low = (value & 3) ^ low;
        const Integer twice_shared = heap + excess(low) + excess(other_low) - value;
        const Integer shared = twice_shared >> 1;
        if (twice_shared < 0 || twice_shared.bit(0) || (shared & value) != 0 ||
            (shared & 3) != (other_low & low)) {
            return 0;
        }
        const Integer free = value & ~Integer(3);
        for (Integer chosen; !options.is_full(); chosen = (chosen - free) & free) {
            const Integer smaller = exchanged(shared | chosen | low);
            if (smaller * 2 > heap) {
                break;
            }
            if (smaller > 0) {
                options.first.push_back({smaller, heap - smaller});
            }
            if (chosen == free) {
                break;
            }
        }
        // No heap that is left has the value 0.
        if (shared == 0 && free == 0) {
            return low != 0 && other_low != 0 ? 1 : 0;
        }
        const int zeros = (low == 0 ? 1 : 0) + (other_low == 0 ? 1 : 0);
        return (Integer(1) << free.bit_count()) - (shared == 0 ? zeros : 0);
    }
};

}  // namespace

std::unique_ptr<HeapTheorem> lasker_theorem() { return std::make_unique<LaskerTheorem>(); }

}  // namespace bouton
