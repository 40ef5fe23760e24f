// A visitor of moves with its type erased. Native code hands it moves in batches of words:
//
//     key                          a plain move, if the key is below 2^63
//     score, points, key           and the same for `again`
//     ending, points, outcome
//     run, count, parts, two first keys, two steps
//     split - n, n keys
#pragma once

#include <cstdint>
#include <span>

#include "bouton/game/rules.hpp"

namespace bouton::rules {

namespace move_tag {
constexpr std::int64_t score = -1;
constexpr std::int64_t again = -2;
constexpr std::int64_t ending = -3;
constexpr std::int64_t run = -4;
constexpr std::int64_t split = -5;
}  // namespace move_tag

/// How a listing of moves ended. After `gave_up` it has to be done again, in the other tier.
enum class Listing : std::uint8_t { finished, stopped, gave_up };

/// Each function that returns a bool returns false to hear no more.
class Listener {
public:
    virtual bool hear(Key next) = 0;
    virtual bool hear(const Move& move) = 0;
    virtual bool hear(std::span<const Key> batch) = 0;
    virtual bool settle() = 0;
    virtual Marking marking() = 0;

protected:
    ~Listener() = default;
};

template <class Visitor>
class ListenerFor final : public Listener {
public:
    explicit ListenerFor(Visitor& visit) : visit_(visit) {}

    bool hear(Key next) override { return visit_(next); }
    bool hear(const Move& move) override { return visit_(move); }

    bool hear(std::span<const Key> batch) override {
        bool more = true;
        const Key* const end = batch.data() + batch.size();
        for (const Key* word = batch.data(); more && word != end;) {
            const auto tag = static_cast<std::int64_t>(*word++);
            if (tag >= 0) {
                const Key* const first = word - 1;
                word = std::find_if(word, end,
                                    [](Key next) { return static_cast<std::int64_t>(next) < 0; });
                more = visit_all(visit_, std::span(first, word));
            } else if (tag > move_tag::ending) {
                more = visit_(Move{.parts = {word + 1, 1},
                                   .points = {static_cast<std::int64_t>(word[0])},
                                   .again = tag == move_tag::again});
                word += 2;
            } else if (tag == move_tag::ending) {
                more = hear(Move{.ending = static_cast<Outcome>(word[1]),
                                 .points = {static_cast<std::int64_t>(word[0])}});
                word += 2;
            } else if (tag == move_tag::run) {
                more = visit_all(visit_, Run{.count = word[0],
                                             .parts = word[1],
                                             .first = {word[2], word[3]},
                                             .step = {word[4], word[5]}});
                word += 6;
            } else {
                more = hear(Move{.parts = {word, static_cast<std::size_t>(move_tag::split - tag)}});
                word += move_tag::split - tag;
            }
        }
        return more;
    }

    bool settle() override {
        if constexpr (Settles<Visitor>) {
            return visit_.settle();
        } else {
            return true;
        }
    }

    Marking marking() override {
        if constexpr (Marks<Visitor>) {
            return visit_.marking();
        } else {
            return {};
        }
    }

private:
    Visitor& visit_;
};

}  // namespace bouton::rules
