#include "bouton/values/loopy/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bouton/values/short/notation.hpp"

namespace bouton::loopy {

namespace {

class Writer {
public:
    explicit Writer(Values& values)
        : values_(values),
          vertices_(values.vertices()),
          forms_(vertices_.forms),
          notation_(forms_) {}

    struct Text {
        std::pmr::string text;
        std::size_t bars = 0;  // if it is in braces that may be dropped
    };

    /// The game, or if `is_mirrored` its negative.
    Text write(Vertex vertex, bool is_mirrored) {
        if (is_mirrored && vertices_.is_stopper(vertex)) {
            return write(values_.mirror(vertex), false);
        }
        if (vertex.is_short()) {
            return text_of(notation_.write(vertex.form()), notation_.loose_bars(vertex.form()));
        }
        if (const auto step = std::ranges::find(path_, vertex, &Step::vertex);
            step != path_.end()) {
            if (step->label.empty() && step + 1 != path_.end()) {
                step->label = fresh_label();
            }
            return text_of(step + 1 == path_.end() ? "pass" : step->label);
        }
        if (vertices_.is_stopper(vertex)) {
            if (const std::string name = forms_.stack().call([&] { return name_of(vertex); });
                !name.empty()) {
                return text_of(name);
            }
        }
        return forms_.stack().call([&] { return in_braces(vertex, is_mirrored); });
    }

    /// Short games first, in their usual order; then the others by their text; and a pass last.
    Text list(std::span<const Vertex> options, bool is_mirrored, bool may_drop_braces) {
        std::vector<Form> short_games;
        std::vector<Text> others;
        for (const Vertex option : options) {
            if (option.is_short()) {
                short_games.push_back(is_mirrored ? forms_.negative(option.form()) : option.form());
            } else {
                others.push_back(write(option, is_mirrored));
            }
        }
        std::ranges::sort(others, {}, [](const Text& one) {
            return std::pair(one.text == "pass", std::string_view(one.text));
        });
        Text all = text_of("");
        const auto append = [&](const Text& one) {
            all.bars = options.size() == 1 && may_drop_braces ? one.bars : 0;
            all.text += all.text.empty() ? "" : ",";
            all.text += all.bars == 0 ? std::string_view(one.text)
                                      : std::string_view(one.text).substr(1, one.text.size() - 2);
        };
        for (const Form form : notation_.in_order(short_games)) {
            append(write(Vertex(form), false));
        }
        std::ranges::for_each(others, append);
        forms_.budget().tick(std::ssize(all.text) / 8);
        return all;
    }

private:
    struct Step {
        Vertex vertex;
        std::string label;
    };

    Text text_of(std::string_view text, std::size_t bars = 0) const {
        return {std::pmr::string(text, &forms_.budget()), bars};
    }

    /// A label that has not been used. There is no v, which means down.
    std::string fresh_label() {
        constexpr std::string_view letters = "abcdefghijklmnopqrstuwxyz";
        const std::size_t round = labels_ / letters.size();
        return letters[labels_++ % letters.size()] + (round == 0 ? "" : std::to_string(round));
    }

    Text in_braces(Vertex vertex, bool is_mirrored) {
        path_.push_back({vertex, ""});
        const Player first = is_mirrored ? Player::right : Player::left;
        const Text left = list(vertices_.options(vertex, first), is_mirrored, true);
        const Text right = list(vertices_.options(vertex, opponent(first)), is_mirrored, true);
        const std::size_t bars = std::max(left.bars, right.bars) + 1;
        Text whole = text_of(path_.back().label,
                             path_.back().label.empty() ? bars % Notation::most_bars : 0);
        path_.pop_back();
        whole.text.append("{").append(left.text).append(bars, '|').append(right.text).append("}");
        return whole;
    }

    /// "" for a stopper that has none.
    std::string name_of(Vertex stopper) {
        for (const std::string_view name : {"on", "off"}) {
            if (values_.named(name).value_or(Value()).onside == stopper) {
                return std::string(name);
            }
        }
        if (std::string name = name_near_number(stopper);
            !name.empty() || vertices_.kept[stopper.index()].is_on_cycle) {
            return name;
        }
        if (values_.mirror(stopper) == stopper) {
            const std::span<const Vertex> left = vertices_.options(stopper, Player::left);
            const Text options = list(left, false, false);
            const bool is_whole =
                options.text.starts_with('{') ||
                std::ranges::count(value_names, std::string_view(options.text)) > 0;
            return fmt::format(
                fmt::runtime(left.size() > 1 ? "+-{{{}}}" : (is_whole ? "+-{}" : "+-({})")),
                std::string_view(options.text));
        }
        const std::string tiny = name_as_tiny(stopper, Player::left);
        return tiny.empty() ? name_as_tiny(stopper, Player::right) : tiny;
    }

    std::string prefix_of(Form number) {
        return number == Form::zero ? "" : notation_.write(number);
    }

    /// As in 5over and 1^[on]*. Each of those has an option that is the number, or near it.
    std::string name_near_number(Vertex stopper) {
        std::optional<Form> near;
        for (const Player side : both_players) {
            for (const Vertex option : vertices_.options(stopper, side)) {
                near = option.is_short() ? option.form() : near;
            }
        }
        if (!near || !forms_.is_simple(*near)) {
            return "";
        }
        const Form number = forms_.stop(*near, Player::left);
        const Form star = forms_.simple(0, 0, 1);
        const Value over = values_.named("over").value_or(Value());
        const Value run = values_.sum_of_powers(star);
        const Value power = values_.last_power(star);
        const std::array<std::pair<std::string_view, Value>, 6> names{{{"over", over},
                                                                       {"under", -over},
                                                                       {"^[on]", run},
                                                                       {"v[on]", -run},
                                                                       {"^<on>", power},
                                                                       {"v<on>", -power}}};
        for (const Form nimber : {Form::zero, star}) {
            for (const auto& [name, value] : names) {
                if (values_.sum(value, values_.of(forms_.sum(number, nimber))).onside == stopper) {
                    return fmt::format("{}{}{}", prefix_of(number), name,
                                       nimber == star ? "*" : "");
                }
            }
        }
        return "";
    }

    /// x + Tiny(G) is {x || x | x - G}, where G is at least `over`.
    std::string name_as_tiny(Vertex stopper, Player ahead) {
        const std::span<const Vertex> own = vertices_.options(stopper, ahead);
        if (own.size() != 1 || !own[0].is_short() || !forms_.is_number(own[0].form())) {
            return "";
        }
        for (int level = 0; level < 2; ++level) {
            const std::span<const Vertex> replies = vertices_.options(stopper, opponent(ahead));
            if (replies.size() != 1 ||
                !std::ranges::equal(vertices_.options(stopper, ahead), own) || stopper.is_short() ||
                vertices_.kept[stopper.index()].is_on_cycle) {
                return "";
            }
            stopper = replies[0];
        }
        const Value gap = values_.sum(values_.of_stopper(own[0]), -values_.of_stopper(stopper));
        const Value threat = ahead == Player::left ? gap : -gap;
        if (!values_.at_most(values_.named("over").value_or(Value()), threat)) {
            return "";
        }
        return fmt::format("{}{}({})", prefix_of(own[0].form()),
                           ahead == Player::left ? "Tiny" : "Miny",
                           std::string_view(Writer(values_).write(threat.onside, false).text));
    }

    Values& values_;
    Vertices& vertices_;
    Forms& forms_;
    Notation notation_;
    std::vector<Step> path_;  // the games whose braces are open
    std::size_t labels_ = 0;
};

}  // namespace

std::string write(Values& values, Value value) {
    std::string onside(Writer(values).write(value.onside, false).text);
    if (values.is_stopper(value)) {
        return onside;
    }
    const std::string offside(Writer(values).write(value.mirrored_offside, true).text);
    return onside == "on" && offside == "off" ? "dud" : onside + " & " + offside;
}

std::string write(Values& values, std::span<const Option> set) {
    std::vector<Vertex> members;
    members.reserve(set.size());
    for (const Option& member : set) {
        members.push_back(member.value.onside);
    }
    std::ranges::sort(members);
    members.erase(std::ranges::unique(members).begin(), members.end());
    return fmt::format("{{{}}}", std::string_view(Writer(values).list(members, false, false).text));
}

}  // namespace bouton::loopy
