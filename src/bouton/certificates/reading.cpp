// Reads a certificate, to play by it.
#include "bouton/base/wording.hpp"
#include "bouton/certificates/format.hpp"
#include "bouton/certificates/strategy.hpp"
#include "bouton/platform/line_file.hpp"

namespace bouton {

namespace {

constexpr std::uint64_t bytes_of_a_fact = 128;

std::optional<Score> score_named(std::string_view word) {
    if (word == R"("win")" || word == R"("loss")") {
        return Score(word == R"("win")" ? Outcome::win : Outcome::loss);
    }
    const std::optional<Integer> points = Integer::parse(word);
    return points ? std::optional(Score(*points)) : std::nullopt;
}

void read_heading(LineReader& file, Certificate& certificate) {
    std::string line;
    std::vector<Literal> items;
    try {
        items = file.read(line) ? parse_literal(certificates::as_python(line), "").items : items;
    } catch (const InputError&) {
        items.clear();
    }
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
        certificate.heading[items[i].text] = std::move(items[i + 1]);
    }
    if (certificate.heading["format"].text != certificates::format_name) {
        file.refuse(tr("it is no certificate"));
    }
    if (certificate.heading["version"].number != certificates::format_version) {
        file.refuse(tr("its format is that of a later Bouton"));
    }
    for (const char* const key :
         {"by", "sums", "identity", "game", "words", "settings", "mover", "misere"}) {
        if (!certificate.heading.contains(key) || certificate.heading["claim"].items.size() != 2) {
            file.refuse(tr("its heading is damaged"));
        }
    }
    if (certificate.heading.contains("period")) {
        file.refuse(
            tr("it proves a period, and holds no moves. This game plays at once without it"));
    }
}

}  // namespace

std::shared_ptr<const Certificate> read_certificate(const std::string& path, const Limits& limits) {
    Budget budget(limits);
    Charge memory(budget);
    LineReader file(path, FileKind::certificate);
    const auto certificate = std::make_shared<Certificate>();
    read_heading(file, *certificate);
    std::uint64_t number = 1;
    for (std::string line; file.read(line);) {
        budget.tick();
        memory.add(bytes_of_a_fact + line.size());
        const std::size_t first = line.find(',');
        const std::size_t second = line.find(',', first + 1);
        const std::optional<Score> bound =
            second != std::string::npos && first > 2
                ? score_named(std::string_view(line).substr(first + 1, second - first - 1))
                : std::nullopt;
        if (++number; !bound) {
            file.refuse(tr("line {} is no fact", number));
        }
        const std::string kind = line.substr(2, first - 3);
        certificate->facts.emplace(
            kind + certificates::as_python(std::string_view(line).substr(second)),
            Certificate::Entry{kind == "most" ? -*bound : *bound, number});
    }
    return certificate;
}

SolveRequest request_of(const Certificate& certificate, SolveRequest given) {
    const auto& heading = certificate.heading;
    if (given.game.empty()) {
        // A name from a file must never lead to another file.
        given.game = heading.at("game").text;
        given.limits.read_files = false;
    }
    if (given.game.empty()) {
        throw InputError(tr("the certificate is about a rule file. Name that too."));
    }
    const std::vector<Literal>& settings = heading.at("settings").items;
    for (std::size_t i = 0, given_ones = given.parameters.size();
         given_ones == 0 && i + 1 < settings.size(); i += 2) {
        given.parameters.push_back({settings[i].text, settings[i + 1].text});
    }
    given.misere = given.misere || heading.at("misere").number != 0;
    if (given.position.empty()) {
        if (const std::string& words = heading.at("words").text; !words.empty()) {
            given.position = {words};
            given.at = true;
        }
        given.first = heading.at("mover").text == "left" ? Player::left : Player::right;
    }
    return given;
}

std::string_view result_in(const Certificate& certificate) {
    const std::vector<Literal>& claim = certificate.heading.at("claim").items;
    if (claim[1].kind == Literal::Kind::text) {
        return claim[1].text;
    }
    const int sign = claim[1].number.sign();
    return name_of(outcome_of_sign(claim[0].text == "grundy" && sign == 0 ? -1 : sign));
}

}  // namespace bouton
