#include "bouton/formats/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

/// No input is this long, so a larger count fails in the same way.
std::uint64_t capped(const Integer& count) {
    return count.is_small() ? static_cast<std::uint64_t>(count.small())
                            : std::numeric_limits<std::uint64_t>::max();
}

class LayoutReader {
public:
    LayoutReader(const Layout& layout, std::string_view source, TokenReader& reader, TestSink& sink,
                 Budget& budget)
        : layout_(layout),
          source_(source),
          reader_(reader),
          sink_(sink),
          budget_(budget),
          values_(layout.items.size()) {
        for (const Layout::Item& item : layout.items) {
            const auto length = std::ranges::find(layout.items, item.length, &Layout::Item::name);
            lengths_.push_back(static_cast<std::size_t>(length - layout.items.begin()));
        }
    }

    void read() {
        if (layout_.counts_tests) {
            tests_ = number(0, [] { return std::string("the number of tests"); });
        }
        for (test_ = 1; test_ <= capped(tests_); ++test_) {
            for (std::size_t item = 0; item < layout_.items.size(); ++item) {
                if (layout_.items[item].length.empty()) {
                    read_number(item);
                } else {
                    read_list(item);
                }
            }
            sink_.end_test();
        }
        if (!reader_.at_end()) {
            fail(fmt::format(
                "expected the end of the input after {}, found {}. Is a count too small?",
                counted(tests_, "test"), quote(reader_.token())));
        }
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("{}, line {}: {}", printable(source_), reader_.line(), cause));
    }

    std::string in_test() const {
        return layout_.counts_tests ? fmt::format(" in test {} of {}", test_, tests_.to_string())
                                    : "";
    }

    template <class Describe>
    Integer number(std::uint64_t least, Describe describe) {
        if (reader_.at_end()) {
            fail(fmt::format("expected {}, found the end of the input.", describe()));
        }
        const auto plain = reader_.numbers(1);
        const std::optional<Integer> value =
            plain.empty() ? Integer::parse(reader_.token(), 10, [&] { budget_.poll(); })
                          : Integer(plain[0]);
        if (!value || *value < least) {
            fail(fmt::format("expected {} (a whole number of at least {}), found {}.", describe(),
                             least, quote(reader_.token())));
        }
        reader_.skip(1);
        return *value;
    }

    void pass_on(std::size_t item, const Integer& value) {
        if (value.is_small()) {
            const auto plain = static_cast<std::uint64_t>(value.small());
            sink_.take(item, std::span(&plain, 1));
        } else {
            sink_.take(item, value);
        }
    }

    void read_number(std::size_t index) {
        const Layout::Item& item = layout_.items[index];
        values_[index] = number(item.least, [&] { return item.meaning + in_test(); });
        pass_on(index, values_[index]);
    }

    void read_list(std::size_t index) {
        const Layout::Item& item = layout_.items[index];
        const Integer& length = values_[lengths_[index]];
        for (std::uint64_t done = 0; done < capped(length);) {
            std::span<const std::uint64_t> run;
            if (item.least == 0 && !reader_.at_end()) {
                run = reader_.numbers(capped(length) - done);
            }
            if (run.empty()) {
                ++done;
                pass_on(index, number(item.least, [&] {
                            return fmt::format("{} {} of {}{}", item.meaning, done,
                                               length.to_string(), in_test());
                        }));
            } else {
                sink_.take(index, run);
                reader_.skip(run.size());
                done += run.size();
            }
        }
    }

    const Layout& layout_;
    std::string_view source_;
    TokenReader& reader_;
    TestSink& sink_;
    Budget& budget_;
    std::vector<std::size_t> lengths_;  // for each list, the item that is its length
    std::vector<Integer> values_;
    Integer tests_ = 1;
    std::uint64_t test_ = 0;
};

}  // namespace

void read_tests(const Layout& layout, std::string_view source, TokenReader& reader, TestSink& sink,
                Budget& budget) {
    LayoutReader(layout, source, reader, sink, budget).read();
}

std::string describe(const Layout& layout) {
    std::string text = layout.counts_tests ? "t, then for each test:" : "";
    for (const Layout::Item& item : layout.items) {
        text += (text.empty() ? "" : " ") + item.name;
        if (!item.length.empty()) {
            text += "[1.." + item.length + "]";
        }
    }
    return text;
}

}  // namespace bouton
