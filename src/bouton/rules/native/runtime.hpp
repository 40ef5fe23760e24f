// The host's side of native code: its arena, its services, and the passage of positions and moves.
#pragma once

#include <optional>
#include <vector>

#include "bouton/platform/pages.hpp"
#include "bouton/rules/native/memo.hpp"
#include "bouton/rules/positions/codec.hpp"

namespace bouton::rules {

class Runtime : public Context {
public:
    Runtime(Codec& codec, Budget& budget);

    /// These run an entry on a position, and return its status, or `status::unfit`. They are
    /// re-entrant.
    int list(const NativeCode& code, Job job, Position position, Moves& out);
    int ask(const NativeCode& code, Job job, Position position, Reply& reply) {
        const Mark mark(*this);
        const std::int64_t* const fields = fields_for(code, position);
        const int ended = fields != nullptr ? code[job](this, &reply, fields) : status::unfit;
        budget_.tick(1 + (full_fuel - reply.fuel) / 8);
        return ended;
    }

    /// Call it whenever the codec has a new packing, or there is new quick code.
    void start(bool is_wide);

private:
    struct Outlet;
    struct Services;

    /// Gives back what is taken from the arena while it lives.
    class Mark : public Pinned {
    public:
        explicit Mark(Context& host) : host_(host), top_(host.top), end_(host.end) {}
        ~Mark() { std::tie(host_.top, host_.end) = std::pair(top_, end_); }

    private:
        Context& host_;
        std::int64_t* top_;
        std::int64_t* end_;
    };

    /// Null if the code cannot take the position.
    const std::int64_t* fields_for(const NativeCode& code, Position position) {
        constants = code.constants;
        if (!code.takes_words) {
            return unpacked(position);
        }
        return position.size() == width_ ? reinterpret_cast<const std::int64_t*>(position.data())
                                         : nullptr;
    }
    const std::int64_t* unpacked(Position position);
    std::int64_t* take(std::int64_t words);
    Row& make_row(std::int64_t size, std::int64_t rows);
    std::int64_t rebuild(const Schema& schema, const std::int64_t*& flat);
    std::int64_t rows_of(const Schema& schema) const;
    std::int64_t word_for(Int128 number);
    std::int64_t members_of(Word mask, const Schema& set);
    /// These return false if the value does not fit the schema.
    bool flatten(const Schema& schema, std::int64_t word);
    bool flatten_present(const Schema& schema, std::int64_t word);

    Codec& codec_;
    Budget& budget_;
    std::size_t width_ = 0;
    bool is_wide_ = false;
    bool has_nil_ = false;       // a number that was unpacked would be taken for None
    bool is_flat_ = false;       // a position is only numbers
    std::vector<Pages> chunks_;  // of the arena, each larger than the last
    std::vector<std::int64_t> flat_;
    std::vector<std::int64_t> letter_codes_;
    std::vector<Row> letter_rows_;
    std::optional<Memo> memo_;
};

}  // namespace bouton::rules
