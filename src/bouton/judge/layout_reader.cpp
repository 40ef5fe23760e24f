#include "bouton/judge/layout_reader.hpp"

#include <algorithm>
#include <limits>

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

using Tests = Layout::Tests;

/// No input is this long, so a larger count fails in the same way.
std::uint64_t capped(const Integer& count) {
    return count.is_small() ? static_cast<std::uint64_t>(std::max<std::int64_t>(count.small(), 0))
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
          values_(layout.items.size()) {}

    void read() {
        const bool is_open = layout_.tests >= Tests::until_sentinel;
        if (layout_.tests == Tests::counted) {
            tests_ = number(Integer(), [] { return std::string(tr("the number of tests")); });
        }
        for (test_ = 1; is_open ? !reader_.at_end() : test_ <= capped(tests_); ++test_) {
            budget_.tick();
            if (is_sentinel()) {
                return;
            }
            for (std::size_t item = 0; item < layout_.items.size(); ++item) {
                item = read_item(item);
            }
            sink_.end_test();
        }
        if (!reader_.at_end()) {
            fail(tr("expected the end of the input after {}, found {}. Is a count too small?",
                    counted(tests_, "test"), quote(reader_.token())));
        }
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw input_error("{}, line {}: {}", printable(source_), reader_.line(), cause);
    }

    std::string in_test() const {
        if (layout_.tests == Tests::counted) {
            return tr(" in test {} of {}", test_, tests_);
        }
        return layout_.tests == Tests::one ? "" : tr(" in test {}", test_);
    }

    Integer value_of(const Layout::Amount& amount) const {
        return amount.item ? values_[*amount.item] + amount.offset : amount.offset;
    }

    template <class Describe>
    void require_more(Describe describe) {
        if (reader_.at_end()) {
            fail(tr("expected {}, found the end of the input.", describe()));
        }
    }

    /// `spared` is allowed, even if it is too small.
    template <class Describe>
    Integer number(const std::optional<Integer>& least, Describe describe,
                   const Integer* spared = nullptr) {
        require_more(describe);
        const auto plain = reader_.numbers(1);
        const std::optional<Integer> value =
            plain.empty() ? Integer::parse(reader_.token(), 10, [&] { budget_.poll(); })
                          : Integer(plain[0]);
        if (!value || (value < least && (spared == nullptr || *value != *spared))) {
            fail(tr("expected {} (a whole number{}), found {}.", describe(),
                    least ? tr(" of at least {}", least->to_string()) : "",
                    quote(reader_.token())));
        }
        reader_.skip(1);
        return *value;
    }

    bool is_sentinel() {
        for (std::size_t i = 0; i < layout_.sentinel.size(); ++i) {
            values_[i] = number(
                layout_.items[i].least, [&] { return layout_.items[i].meaning + in_test(); },
                &layout_.sentinel[i]);
        }
        return !layout_.sentinel.empty() &&
               std::ranges::equal(layout_.sentinel,
                                  std::span(values_).first(layout_.sentinel.size()));
    }

    void pass_on(std::size_t item, const Integer& value) {
        if (value.is_small() && value >= 0) {
            const auto plain = static_cast<std::uint64_t>(value.small());
            sink_.take(item, std::span(&plain, 1));
        } else {
            sink_.take(item, value);
        }
    }

    template <class Describe>
    void read_token(std::size_t index, Describe describe) {
        if (!layout_.items[index].is_word) {
            values_[index] = number(layout_.items[index].least, describe);
            return pass_on(index, values_[index]);
        }
        require_more(describe);
        if (reader_.token().size() > TokenReader::longest_word) {
            fail(tr("expected {} (at most {} characters), found a longer word.", describe(),
                    TokenReader::longest_word));
        }
        sink_.take_word(index, reader_.token());
        reader_.skip(1);
    }

    /// Returns the last item that it read.
    std::size_t read_item(std::size_t first) {
        const Layout::Item& item = layout_.items[first];
        if (item.definition || first < layout_.sentinel.size()) {
            values_[first] = item.definition ? value_of(*item.definition) : values_[first];
            pass_on(first, values_[first]);
            return first;
        }
        if (!item.length) {
            read_token(first, [&] { return item.meaning + in_test(); });
            return first;
        }
        std::size_t last = first;
        while (layout_.items[last].joins_next) {
            ++last;
        }
        const Integer length = value_of(*item.length) * (item.width ? value_of(*item.width) : 1);
        const bool is_plain = first == last && !item.is_word && item.least <= Integer();
        for (std::uint64_t done = 0; done < capped(length);) {
            const auto run = is_plain && !reader_.at_end() ? reader_.numbers(capped(length) - done)
                                                           : std::span<const std::uint64_t>();
            done += std::max<std::size_t>(run.size(), 1);
            for (std::size_t column = first; run.empty() && column <= last; ++column) {
                read_token(column, [&] {
                    return tr("{} {} of {}{}", layout_.items[column].meaning, done, length,
                              in_test());
                });
            }
            if (!run.empty()) {
                sink_.take(first, run);
                reader_.skip(run.size());
            }
        }
        return last;
    }

    const Layout& layout_;
    std::string_view source_;
    TokenReader& reader_;
    TestSink& sink_;
    Budget& budget_;
    std::vector<Integer> values_;
    Integer tests_ = 1;
    std::uint64_t test_ = 0;
};

}  // namespace

void read_tests(const Layout& layout, std::string_view source, TokenReader& reader, TestSink& sink,
                Budget& budget) {
    LayoutReader(layout, source, reader, sink, budget).read();
}

}  // namespace bouton
