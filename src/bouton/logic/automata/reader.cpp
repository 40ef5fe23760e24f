#include "bouton/logic/automata/reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "bouton/logic/automata/atoms.hpp"

namespace bouton::logic::automata {

namespace {

using Token = std::string_view;

std::vector<Token> tokens_of(std::string_view text) {
    const auto is_letter = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
    };
    std::vector<Token> tokens;
    while (!text.empty()) {
        auto size =
            static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
        for (const Token sign : {"<=>", "=>", "<=", "~="}) {
            size = size == 0 && text.starts_with(sign) ? sign.size() : size;
        }
        size = text[0] == '#' ? std::min(text.find('\n'), text.size())
                              : std::max<std::size_t>(size, 1);
        if (text[0] != '#' && text[0] != ' ' && text[0] != '\n') {
            tokens.push_back(text.substr(0, size));
        }
        text.remove_prefix(size);
    }
    tokens.emplace_back();
    return tokens;
}

class Reader {
public:
    Reader(std::string_view program, Allowance& allowance)
        : tokens_(tokens_of(program)), allowance_(allowance) {}

    std::optional<Witness> witness() {
        require("ws1s");
        require(";");
        while (accept("pred")) {
            define();
        }
        Automaton whole = truth_on(always_one, allowance_);
        for (; peek().starts_with("var") && peek().size() == 4; require(";")) {
            const Order order = order_of(take());
            const Index track = declare(take(), order);
            whole = order == Order::position ? both(whole, has_position(track, allowance_)) : whole;
        }
        const auto word = accepted_word(both(whole, formula()));
        require(";");
        if (!word) {
            return std::nullopt;
        }
        Witness witness;
        for (const Name& name : names_) {
            std::vector<std::uint64_t>& members = witness[std::string(name.text)];
            const std::size_t first = name.order == Order::truth ? 0 : 1;
            for (std::size_t i = first; i < (first == 0 ? 1 : word->size()); ++i) {
                if (std::ranges::count((*word)[i], name.place.track) > 0) {
                    members.push_back(i - first);
                }
            }
        }
        return witness;
    }

private:
    enum class Order : std::uint8_t { truth, position, set };

    struct Name {
        Token text;
        Order order;
        Place place{always_zero};
        /// What a truth stands for, if it has no track.
        std::optional<Automaton> meaning{};
    };

    struct Predicate {
        std::vector<Name> parameters;
        std::size_t body;
        Automaton automaton;
    };

    Token peek(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    Token take() { return tokens_.at(at_++); }
    bool accept(Token token) { return peek() == token && !take().empty(); }
    void require(Token token) {
        if (!accept(token)) {
            throw std::logic_error("the automata cannot read " + std::string(peek()));
        }
    }

    static Order order_of(Token keyword) { return static_cast<Order>(keyword.back() - '0'); }
    static bool is_number(Token token) {
        return !token.empty() && token[0] >= '0' && token[0] <= '9';
    }
    std::int64_t number() { return std::stoll(std::string(take())); }

    Index declare(Token text, Order order) {
        names_.push_back({text, order, {next_track_}});
        return next_track_++;
    }

    const Name* find(Token text) const {
        const auto found = std::find_if(names_.rbegin(), names_.rend(),
                                        [&](const Name& name) { return name.text == text; });
        return found == names_.rend() ? nullptr : &*found;
    }

    const Name& named(Order order) {
        const Name* const name = find(peek());
        require(name != nullptr && name->order == order ? peek() : "a name");
        return *name;
    }

    Automaton both(const Automaton& a, const Automaton& b) {
        return joined(Connective::both, a, b, allowance_);
    }

    void define() {
        const Token name = take();
        require("(");
        for (Order order{}; !accept(")"); accept(",")) {
            order = peek(1) != "," && peek(1) != ")" ? order_of(take()) : order;
            declare(take(), order);
        }
        require("=");
        const std::size_t body = at_;
        Automaton automaton = formula();
        require(";");
        predicates_.emplace(name, Predicate{std::exchange(names_, {}), body, std::move(automaton)});
        next_track_ = 0;
    }

    /// From the loosest: <=>, =>, | and &.
    Automaton formula(int level = 0) {
        constexpr std::array<Token, 4> signs{"<=>", "=>", "|", "&"};
        const auto operand = [&] { return level == 3 ? factor() : formula(level + 1); };
        Automaton whole = operand();
        while (accept(signs.at(static_cast<std::size_t>(level)))) {
            whole = level == 1 ? joined(Connective::either, negated(std::move(whole)), formula(1),
                                        allowance_)
                               : joined(level == 0   ? Connective::alike
                                        : level == 2 ? Connective::either
                                                     : Connective::both,
                                        whole, operand(), allowance_);
        }
        return whole;
    }

    Automaton quantified(bool is_for_all, Order order) {
        const Index track = declare(take(), order);
        Automaton body = accept(",") ? quantified(is_for_all, order) : (require(":"), formula());
        body = is_for_all ? negated(std::move(body)) : std::move(body);
        body = order == Order::position ? both(has_position(track, allowance_), body)
                                        : std::move(body);
        body = projected(body, track, allowance_);
        names_.pop_back();
        --next_track_;
        return is_for_all ? negated(std::move(body)) : std::move(body);
    }

    Automaton factor() {
        const Token token = peek();
        if (accept("~")) {
            return negated(factor());
        }
        if (accept("(")) {
            Automaton inner = formula();
            require(")");
            return inner;
        }
        if (accept("ex0") || accept("ex1") || accept("ex2") || accept("all1") || accept("all2")) {
            return quantified(token[0] == 'a', order_of(token));
        }
        if (peek(1) == "(") {
            return call(predicates_.at(take()));
        }
        if (const std::optional<Index> track = track_of_truth()) {
            return truth_on(*track, allowance_);
        }
        const Name* const name = find(token);
        if (name != nullptr && name->meaning) {
            take();
            return *name->meaning;
        }
        return is_number(token) || (name != nullptr && name->order == Order::position)
                   ? about_position()
                   : with_literals([&] { return about_sets(); });
    }

    std::optional<Index> track_of_truth() {
        if (peek() == "true" || peek() == "false") {
            return take() == "true" ? always_one : always_zero;
        }
        const Name* const name = find(peek());
        return name != nullptr && name->order == Order::truth && !name->meaning
                   ? std::optional(named(Order::truth).place.track)
                   : std::nullopt;
    }

    Place position() {
        Place place =
            is_number(peek()) ? Place{always_one, number()} : named(Order::position).place;
        while (accept("+")) {
            place.offset += number();
        }
        return place;
    }

    /// A set that is written out gets a track, for as long as with_literals() lasts.
    Index set() {
        if (!accept("{")) {
            return accept("empty") ? always_zero : named(Order::set).place.track;
        }
        std::vector<std::int64_t> members;
        for (; !accept("}"); accept(",")) {
            members.push_back(number());
        }
        literals_.push_back(has_members(next_track_, members, allowance_));
        return next_track_++;
    }

    Automaton with_literals(const std::function<Automaton()>& read) {
        const std::size_t before = literals_.size();
        Automaton whole = read();
        for (; literals_.size() > before; literals_.pop_back()) {
            whole = projected(both(literals_.back(), whole), --next_track_, allowance_);
        }
        return whole;
    }

    Automaton about_position() {
        const Place a = position();
        const Token sign = take();
        if (sign == "in" || sign == "notin") {
            Automaton is_in = with_literals([&] { return is_member(a, set(), allowance_); });
            return sign == "in" ? std::move(is_in) : negated(std::move(is_in));
        }
        const Place b = position();
        if (sign == "=" || sign == "<") {
            return compares(a, b, sign == "=", allowance_);
        }
        if (sign != ">" && sign != "<=") {
            require("a comparison");
        }
        Automaton is_greater = compares(b, a, false, allowance_);
        return sign == ">" ? std::move(is_greater) : negated(std::move(is_greater));
    }

    Automaton about_sets() {
        const Index a = set();
        const bool is_unequal = accept("~=");
        if (!is_unequal) {
            require("=");
        }
        Automaton same = same_sets(a, set(), allowance_);
        return is_unequal ? negated(std::move(same)) : std::move(same);
    }

    /// With plain variables, the predicate's automaton serves. Otherwise its body is read again.
    Automaton call(const Predicate& predicate) {
        return with_literals([&] {
            require("(");
            std::vector<Name> arguments = predicate.parameters;
            std::vector<Index> tracks;
            for (Name& argument : arguments) {
                const std::optional<Index> truth =
                    argument.order == Order::truth && (peek(1) == "," || peek(1) == ")")
                        ? track_of_truth()
                        : std::nullopt;
                if (argument.order == Order::position) {
                    argument.place = position();
                } else if (argument.order == Order::set || truth) {
                    argument.place = {truth ? *truth : set()};
                } else {
                    argument.meaning = formula();
                }
                if (!argument.meaning && argument.place.offset == 0 &&
                    (argument.order != Order::position || argument.place.track != always_one)) {
                    tracks.push_back(argument.place.track);
                }
                accept(",");
            }
            require(")");
            if (tracks.size() == arguments.size()) {
                return rewired(predicate.automaton, tracks, allowance_);
            }
            names_.swap(arguments);
            const std::size_t back = std::exchange(at_, predicate.body);
            Automaton body = formula();
            at_ = back;
            names_.swap(arguments);
            return body;
        });
    }

    std::vector<Token> tokens_;
    Allowance& allowance_;
    std::size_t at_ = 0;
    std::vector<Name> names_;
    Index next_track_ = 0;
    std::vector<Automaton> literals_;  // each says what one of the last tracks holds
    std::map<Token, Predicate> predicates_;
};

}  // namespace

std::optional<Witness> witness_of(std::string_view program, Allowance& allowance) {
    return Reader(program, allowance).witness();
}

}  // namespace bouton::logic::automata
