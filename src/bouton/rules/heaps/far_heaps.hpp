// The moves of all the large heaps that have one remainder, as a symbolic run of the rules found
// them. It shows that they are all the moves of a heap game, and no others.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "bouton/heaps/heap_theorem.hpp"
#include "bouton/heaps/take_and_break.hpp"
#include "bouton/rules/symbolic/far_run.hpp"

namespace bouton::rules {

/// Thrown when the rules can be followed, but are not those of the game in question.
struct OtherGame {};

/// A heap game, and how a rule file numbers its heaps.
struct HeapCode {
    TakeAndBreak listed;
    /// A move may also take any number of stones, as in Nim.
    bool takes_any = false;
    /// The file's heap n is the game's n - shift. A part of at most `shift` is *spent*: it has no
    /// moves, and stands for no heap at all.
    std::uint64_t shift = 0;

    friend bool operator==(const HeapCode& a, const HeapCode& b) {
        return a.listed.leaving == b.listed.leaving && a.takes_any == b.takes_any;
    }
};

class FarHeaps {
public:
    /// Reads the moves of the heaps `heap`, for every large q. `code` gives the shift, and whether
    /// splits are unequal. Throws symbolic::Unfollowed or OtherGame.
    FarHeaps(symbolic::Line heap, std::span<const symbolic::FarOption> options, HeapCode code,
             symbolic::Horizon& horizon);

    /// The game that has exactly these moves. Only small heaps can show what may be taken whole.
    const HeapCode& code() const { return code_; }
    /// The numbers that the rules write for spent parts. It is not shown here that they are.
    const std::set<Integer>& spent() const { return spent_; }
    /// Whether a move to one heap may be written with different spent parts.
    bool has_twins() const { return has_twins_; }

    bool has(const Integer& heap) const { return (heap - heap_.offset) % heap_.slope == 0; }
    /// The distinct ways in which the rules write the move to `left`, which has no spent parts.
    /// Requires a large heap that it has().
    std::vector<Heaps> spellings(const Integer& heap, const Heaps& left, Budget& budget) const;

private:
    /// Moves whose parts are spent in the same places.
    struct Family {
        symbolic::FarOption option;
        std::vector<std::size_t> live;  ///< The other places.
        Heaps spent;                    ///< Rising.
    };
    /// How many heaps a move leaves, and how many stones it takes. All moves that leave at most one
    /// heap are alike where any number may be taken.
    using Digit = std::pair<std::size_t, Integer>;

    void add(symbolic::FarOption option, symbolic::Horizon& horizon);
    void settle_code();
    void require_every_move(symbolic::Horizon& horizon) const;
    void require_move(std::span<const symbolic::Line> left, symbolic::Horizon& horizon) const;
    symbolic::Line taken_by(const symbolic::Line& heap, std::span<const symbolic::Line> left) const;
    const std::vector<Family>& families_of(const symbolic::Line& heap,
                                           std::span<const symbolic::Line> left) const;
    /// The parts of the family's move that leaves those heaps at this q, if it finds one.
    static std::optional<std::vector<symbolic::Line>> find(const Family& family,
                                                           const symbolic::Line& q,
                                                           std::span<const symbolic::Line> left,
                                                           symbolic::Horizon& horizon);

    symbolic::Line heap_;
    HeapCode code_;
    std::map<Digit, std::vector<Family>> families_;
    std::set<Integer> spent_;
    bool has_twins_ = false;
};

}  // namespace bouton::rules
