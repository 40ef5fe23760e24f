// A rule file as a Ruleset. It expands a position in native code where it can, and else in
// bytecode.
#pragma once

#include <vector>

#include "bouton/text/literal.hpp"
#include "bouton/game/rules.hpp"
#include "bouton/rules/game/native_tier.hpp"
#include "bouton/rules/native/listener.hpp"
#include "bouton/rules/positions/codec.hpp"
#include "bouton/rules/program/program.hpp"

namespace bouton::rules {

/// Whatever expands a position may throw Refitted, after which every key is void.
class RuleSet {
public:
    static constexpr bool wants_sum_search = true;

    RuleSet(Program& program, Native mode, std::unique_ptr<Compilation>& compilation);

    const Traits& traits() const { return program_.traits(); }

    template <class Visitor>
    bool moves(Key position, Player mover, Visitor& visit) {
        ListenerFor<Visitor> listener(visit);
        return expand(position, mover, listener);
    }

    Score result(Key position, Player mover);

    Key key_of(const Literal& position);
    Literal literal_of(Key position);

    /// Makes room for positions that a search will start from. It voids every key if it returns
    /// true.
    bool expect(std::span<const State> states);

    /// Call it whenever the keys have become void, before the next search.
    void restart() { native_.follow_codec(); }

    const Program& program() const { return program_; }
    const Codec& codec() const { return codec_; }
    const NativeTier& native() const { return native_; }
    std::uint64_t bytecode_expansions() const { return bytecode_expansions_; }

private:
    class Expansion;

    bool expand(Key position, Player mover, Listener& listener);
    /// The frozen representative of what the rules gave as a position.
    Value representative(const Value& position);
    Value representative_of_start(const Value& position);
    [[noreturn]] void report(Fault& fault, const Value& position);

    Program& program_;
    Codec codec_;
    NativeTier native_;
    std::uint64_t bytecode_expansions_ = 0;
};

}  // namespace bouton::rules
