#include "server/body.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"
#include "bouton/game/rule_code.hpp"
#include "front/quantities.hpp"

namespace bouton::server {

namespace {

constexpr int deepest_body = 8;
constexpr std::size_t most_members = 1000;

[[noreturn]] void refuse(const std::string& key, std::string_view expected) {
    throw input_error("{}: expected {}.", printable(key), expected);
}

std::string text_in(const Json& value, const std::string& key) {
    if (!value.is_string() && !value.is_number_integer()) {
        refuse(key, tr("a string, or a whole number that fits 64 bits"));
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

Body::Body(const std::string& text, Printer printer) : printer_(std::move(printer)) {
    std::size_t members = 0;
    const auto guard = [&](int depth, Json::parse_event_t event, Json& /*parsed*/) {
        members += event == Json::parse_event_t::key ? 1 : 0;
        if (depth > deepest_body || members > most_members) {
            throw input_error(
                "the body is nested too deeply, or has too many members. The most are "
                "{} levels and {} members.",
                deepest_body, most_members);
        }
        return true;
    };
    try {
        json_ = Json::parse(text, guard);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(
            tr("the body is not JSON:{}", printable(abridged(cause.substr(cause.find(' '))))));
    }
    if (!json_.is_object()) {
        refuse(tr("the body"), tr("an object"));
    }
}

const Json* Body::find(const std::string& key) {
    read_.insert(key);
    const auto found = json_.find(key);
    return found == json_.end() ? nullptr : &*found;
}

std::string Body::text(const std::string& key, const std::string& otherwise) {
    const Json* const value = find(key);
    return value != nullptr ? text_in(*value, key) : otherwise;
}

std::vector<std::string> Body::texts(const std::string& key) {
    const Json* const values = find(key);
    if (values != nullptr && !values->is_array()) {
        refuse(key, tr("an array"));
    }
    std::vector<std::string> texts;
    for (std::size_t i = 0; values != nullptr && i < values->size(); ++i) {
        texts.push_back(text_in((*values)[i], key));
    }
    return texts;
}

std::vector<Parameter> Body::named_texts(const std::string& key, const std::string& noun) {
    std::vector<Parameter> texts;
    if (const Json* const members = find(key)) {
        if (!members->is_object()) {
            refuse(key, tr("an object"));
        }
        for (const auto& [name, value] : members->items()) {
            texts.push_back({name, text_in(value, fmt::format("{} {}", noun, name))});
        }
    }
    return texts;
}

bool Body::flag(const std::string& key) {
    const Json* const value = find(key);
    if (value != nullptr && !value->is_boolean()) {
        refuse(key, tr("true or false"));
    }
    return value != nullptr && value->get<bool>();
}

std::size_t Body::choice(const std::string& key, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, text(key, choices[0]));
    if (found == choices.end()) {
        refuse(key, listed(choices, "or"));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::optional<std::uint64_t> Body::count(const std::string& key, std::uint64_t least,
                                         std::uint64_t most) {
    const std::string digits = text(key);
    return has(key) ? std::optional(front::parse_count(key, digits, least, most)) : std::nullopt;
}

Limits Body::lowered(Limits limits) {
    const Json* const time = find("max-time");
    if (time != nullptr) {
        const std::string seconds = time->is_number() ? time->dump() : text("max-time");
        limits.max_time = std::min(limits.max_time, {front::parse_duration("max-time", seconds)});
    }
    if (const std::string size = text("max-memory"); has("max-memory")) {
        limits.max_memory = std::min(limits.max_memory, {front::parse_size("max-memory", size)});
    }
    return limits;
}

SolveRequest Body::solve_request(const Limits& limits) {
    if (has("game") == has("rules")) {
        throw InputError(
            tr("expected either game, which is built in, or rules, a rule file's text."));
    }
    SolveRequest request{
        .game = text("game", std::string(rules_name)),
        .position = texts("position"),
        .first = static_cast<Player>(choice("first", {"left", "right"})),
        .misere = flag("misere"),
        .method = static_cast<Method>(choice("method", {"auto", "search"})),
        .limits = lowered(limits),
        .at = flag("at"),
        .on_message = printer_,
        .code = has("rules") ? std::make_shared<RuleCode>(RuleCode{text("rules")}) : nullptr};
    request.parameters = named_texts("parameters", "parameter");
    return request;
}

DomainRequest Body::domain_request(const Limits& limits) {
    const SolveRequest game = solve_request(limits);
    return {.game = game.game,
            .position = game.position,
            .parameters = game.parameters,
            .where = text("where"),
            .first = game.first,
            .misere = game.misere,
            .at = game.at,
            .method = game.method,
            .samples = count("samples", 1, 1'000'000),
            .seed = count("seed", 0, UINT32_MAX).value_or(1),
            .on_message = printer_,
            .limits = game.limits,
            .code = game.code};
}

void Body::require_all_read() const {
    for (const auto& [key, value] : json_.items()) {
        if (!read_.contains(key)) {
            const std::vector<std::string> known(read_.begin(), read_.end());
            throw input_error("this route takes no {}.{} It takes {}.", quote(key),
                              did_you_mean(key, known), listed(known));
        }
    }
}

std::string dump(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace bouton::server
