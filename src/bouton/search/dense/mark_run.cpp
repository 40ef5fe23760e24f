#include "bouton/search/dense/mark_run.hpp"

#include <cstring>

namespace bouton {

namespace {

/// How many moves from the front of the run have this part within the table.
std::uint64_t within(std::uint64_t keys, const Run& run, std::size_t part) {
    const auto step = static_cast<std::int64_t>(run.step[part]);
    if (run.first[part] >= keys) {
        return 0;
    }
    return step <= 0 || run.first[part] + (run.count - 1) * run.step[part] < keys
               ? run.count
               : (keys - 1 - run.first[part]) / run.step[part] + 1;
}

template <class Code, std::size_t Parts>
std::uint64_t mark(const Marking marking, const Run& run, std::uint64_t count) {
    constexpr std::uint64_t least = Marking::first_value_code;
    const auto code_at = [&](std::uint64_t offset) -> std::uint64_t {
        Code code = 0;
        std::memcpy(&code, marking.codes + offset, sizeof code);
        return sizeof code == 4 ? code & marking.code_mask : code;
    };
    const auto stamp = static_cast<std::uint16_t>(marking.stamp);
    const std::uint64_t step = run.step[0] * marking.code_bytes;
    const std::uint64_t other_step = run.step[1] * marking.code_bytes;
    std::uint64_t at = run.first[0] * marking.code_bytes;
    std::uint64_t other_at = run.first[1] * marking.code_bytes;
    std::uint64_t done = 0;
#pragma GCC unroll 4
    for (; done < count; ++done, at += step, other_at += other_step) {
        const std::uint64_t code = code_at(at);
        const std::uint64_t other = Parts == 2 ? code_at(other_at) : least;
        if (Parts == 1 ? code == 0 : code < least || other < least) [[unlikely]] {
            break;
        }
        marking.marks[((code - least) ^ (other - least)) + least] = stamp;
    }
    return done;
}

template <class Code>
std::uint64_t mark(const Marking& marking, const Run& run, std::uint64_t count) {
    return run.parts == 1 ? mark<Code, 1>(marking, run, count) : mark<Code, 2>(marking, run, count);
}

}  // namespace

std::uint64_t mark_run(const Marking& marking, Run& run, std::uint64_t most) {
    std::uint64_t count = most;
    for (std::size_t part = 0; part < run.parts; ++part) {
        count = std::min(count, within(marking.keys, run, part));
    }
    switch (marking.code_bytes) {
        case 1: count = mark<std::uint8_t>(marking, run, count); break;
        case 2: count = mark<std::uint16_t>(marking, run, count); break;
        default: count = mark<std::uint32_t>(marking, run, count);
    }
    run.advance(count);
    return count;
}

}  // namespace bouton
