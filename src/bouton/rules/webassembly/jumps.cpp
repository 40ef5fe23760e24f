#include "bouton/rules/webassembly/jumps.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace bouton::rules::wasm {

std::vector<std::size_t> Jumps::places() const {
    std::vector<std::size_t> found(labels_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (steps_[i].kind == Kind::label) {
            found[steps_[i].label] = i;
        }
    }
    return found;
}

/// In the order of their starts. One that another starts in is made long enough to hold that.
std::vector<Jumps::Span> Jumps::loops() const {
    const std::vector<std::size_t> place = places();
    std::map<std::size_t, Span> by_start;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (const Label label = steps_[i].label; steps_[i].kind == Kind::jump && place[label] < i) {
            by_start[place[label]] = {place[label], i + 1, label, true};
        }
    }
    std::vector<Span> found;
    found.reserve(by_start.size());
    for (const auto& [start, loop] : by_start) {
        found.push_back(loop);
    }
    for (std::size_t i = found.size(); i-- > 0;) {
        for (std::size_t j = i + 1; j < found.size() && found[j].begin < found[i].end; ++j) {
            found[i].end = std::max(found[i].end, found[j].end);
        }
    }
    return found;
}

/// It mends the outermost loop that each jump enters. The new jump may enter an inner one.
bool Jumps::mend_side_entries(std::size_t note) {
    const std::vector<std::size_t> place = places();
    const std::vector<Span> spans = loops();
    std::map<std::size_t, std::vector<Label>> onward;  // by the start of a loop
    std::vector<Step> old = std::exchange(steps_, {});
    for (std::size_t i = 0; i < old.size(); ++i) {
        Step& step = old[i];
        const auto entered = step.kind != Kind::jump
                                 ? spans.end()
                                 : std::ranges::find_if(spans, [&](const Span& loop) {
                                       return i < loop.begin && loop.begin < place[step.label] &&
                                              place[step.label] < loop.end;
                                   });
        if (entered != spans.end()) {
            const Label past = new_label();
            if (!step.bytes.empty()) {
                jump_if(step.bytes + code(Op::is_zero32), past);
            }
            run(constant(static_cast<std::int64_t>(step.label) + 1) + code(Op::set, note));
            jump(entered->label);
            this->place(past);
            onward[entered->begin].push_back(step.label);
            continue;
        }
        steps_.push_back(std::move(step));
        if (const auto found = onward.find(i); found != onward.end()) {
            for (const Label label : found->second) {
                const Label past = new_label();
                jump_if(code(Op::get, note) + constant(static_cast<std::int64_t>(label) + 1) +
                            code(Op::unequal),
                        past);
                run(constant(0) + code(Op::set, note));
                jump(label);
                this->place(past);
            }
        }
    }
    return !onward.empty();
}

/// The outer ones come first. A block starts at its first jump, or before all that this is within.
std::vector<Jumps::Span> Jumps::blocks_and_loops() const {
    const std::vector<std::size_t> place = places();
    std::vector<Span> spans = loops();
    std::vector<bool> has_block(labels_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (const Label label = steps_[i].label;
            steps_[i].kind == Kind::jump && place[label] > i && !has_block[label]) {
            has_block[label] = true;
            spans.push_back({i, place[label], label, false});
        }
    }
    std::ranges::sort(spans, {}, [](const Span& span) {
        return std::tuple(span.end, !span.is_loop, ~span.begin);
    });
    std::vector<Span> outermost;  // of those that have ended
    for (Span& span : spans) {
        for (; !outermost.empty() && outermost.back().end > span.begin; outermost.pop_back()) {
            span.begin = std::min(span.begin, outermost.back().begin);
        }
        outermost.push_back(span);
    }
    std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.begin, ~span.end); });
    return spans;
}

Bytes Jumps::nested(std::size_t note) && {
    while (mend_side_entries(note)) {
    }
    const std::vector<std::size_t> place = places();
    const std::vector<Span> spans = blocks_and_loops();
    std::vector<Span> open;
    Bytes bytes;
    auto next = spans.begin();
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        for (; next != spans.end() && next->begin == i; ++next) {
            open.push_back(*next);
            bytes += code(next->is_loop ? Op::loop : Op::block,
                          static_cast<std::uint64_t>(Result::nothing));
        }
        const Step& step = steps_[i];
        bytes += step.bytes;
        if (step.kind == Kind::jump) {
            const auto target = std::find_if(open.rbegin(), open.rend(), [&](const Span& span) {
                return span.label == step.label && span.is_loop == (place[step.label] < i);
            });
            bytes += code(step.bytes.empty() ? Op::branch : Op::branch_if,
                          static_cast<std::uint64_t>(target - open.rbegin()));
        }
        for (; !open.empty() && open.back().end == i + 1; open.pop_back()) {
            bytes += code(Op::end);
        }
    }
    return bytes;
}

}  // namespace bouton::rules::wasm
