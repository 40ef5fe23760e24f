#include "bouton/certificates/writer.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/certificates/format.hpp"
#include "bouton/solve/open_game.hpp"

namespace bouton::certificates {

namespace {

constexpr std::size_t facts_in_a_batch = 2048;

Literal dict_of(const Settings& settings) {
    Literal dict{.kind = Literal::Kind::dict};
    for (const auto& [name, value] : settings) {
        dict.items.insert(dict.items.end(), {Literal::of_text(name), Literal::of_text(value)});
    }
    return dict;
}

}  // namespace

Writer::Writer(const SolveRequest& request, Game& game, const Subject& subject, const State& state,
               Budget& budget)
    : request_(request),
      subject_(subject),
      launch_(budget.threads() > 1 ? std::launch::async : std::launch::deferred) {
    set("format", std::string(format_name));
    set("version", Literal::of(format_version));
    if (!subject.built_in().empty()) {
        set("built-in", subject.built_in());
    }
    set("parameters", dict_of(subject.parameters()));
    flag("impartial", subject.is_variant());
    flag("misere", subject.rules().traits().misere);
    set("position", Literal::of(Literal::Kind::list, subject.state_for(state).parts));
    set("mover", std::string(side_name(state.mover)));
    const bool has_words = !state.parts.empty() && !game.signature(true).names.empty();
    set("game", subject.built_in().empty() ? "" : request.game);
    set("words", has_words ? in_english([&] { return game.describe(state); }) : "");
    set("settings", dict_of(settings_of(request.parameters)));
    set("identity", subject.identity());
}

void Writer::set(std::string key, Literal value) {
    heading_.items.push_back(Literal::of_text(std::move(key)));
    heading_.items.push_back(std::move(value));
}

void Writer::set(std::string key, std::string text) {
    set(std::move(key), Literal::of_text(std::move(text)));
}

void Writer::flag(std::string key, bool on) {
    set(std::move(key), Literal{.kind = Literal::Kind::boolean, .number = on ? 1 : 0});
}

void Writer::claim(std::string kind, Literal value) {
    set("claim",
        Literal::of(Literal::Kind::list, {Literal::of_text(std::move(kind)), std::move(value)}));
}

void Writer::begin(bool by_grundy, bool of_sums) {
    await();
    Literal general = heading_;
    set("by", by_grundy ? "grundy" : "bounds");
    flag("sums", of_sums);
    std::string line;
    append_json(std::exchange(heading_, std::move(general)), line);
    file_.reset();
    file_.emplace(request_.certificate, FileKind::certificate).write(line);
    batch_.clear();
    facts_ = 0;
}

void Writer::add(Fact fact) {
    batch_.push_back(std::move(fact));
    if (++facts_ % facts_in_a_batch == 0) {
        write_batch();
    }
}

void Writer::await() {
    if (writing_.valid()) {
        writing_.get();
    }
}

void Writer::write_batch() {
    await();
    writing_ = std::async(launch_, [&file = file_.value(), batch = std::exchange(batch_, {}),
                                    own = voice()]() mutable {
        const Speaking speaking(own);
        for (const Fact& fact : std::exchange(batch, {})) {
            file.write(line_of(fact));
        }
    });
}

std::string Writer::finish() {
    write_batch();
    await();
    file_.value().commit();
    const std::string rules = subject_.built_in().empty() ? " " + shell_word(request_.game) : "";
    return tr("The certificate has {}. To check it: bouton-verify {}{}", counted(facts_, "fact"),
              shell_word(request_.certificate), rules);
}

}  // namespace bouton::certificates
