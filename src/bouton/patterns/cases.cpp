#include "bouton/api/cases.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/patterns/domain_job.hpp"

namespace bouton {

namespace {

/// If the position is the word boards(...), reads it and removes it from the request.
std::optional<BoardSize> take_boards(DomainRequest& request) {
    constexpr std::string_view opening = "boards(";
    if (request.position.size() != 1 || !request.position[0].starts_with(opening)) {
        return std::nullopt;
    }
    std::string text = std::exchange(request.position, {})[0].substr(opening.size());
    std::erase_if(text,
                  [](char letter) { return letter == ' ' || letter == '\'' || letter == '"'; });
    const std::size_t end = text.find_first_not_of("0123456789xX");
    if (!text.ends_with(')') || (text[end] != ',' && end + 1 != text.size()) ||
        text.find_first_of("0123456789") != 0 || text.find_first_of("xX") + 1 >= end ||
        text.find_first_of("xX") > end) {
        throw InputError(
            tr("the position: expected boards(3x4), or with the letters of their cells, "
               "boards(3x4, .xo)."));
    }
    text.pop_back();
    return BoardSize{.size = text.substr(0, end),
                     .letters = text.substr(std::min(end + 1, text.size()))};
}

}  // namespace

struct CaseList::Parts {
    explicit Parts(DomainRequest given)
        : request(std::move(given)), size(take_boards(request)), job(request) {}

    /// The next case of the domains. With boards(), it also starts the list of that case's boards.
    std::optional<ListedCase> next_setting() {
        GameOverDomain& games = job.games();
        while (!odometer.is_done()) {
            const std::optional<Case> one = odometer.next();
            if (!one || !games.admits(*one)) {
                continue;
            }
            ListedCase listed{.at = games.varying(*one), .position = games.words_of(*one)};
            for (auto& [name, value] : games.settings_of(*one)) {
                listed.parameters.push_back({std::move(name), std::move(value)});
            }
            if (size) {
                games.open(*one);
                boards = games.game().all_boards(*size);
            }
            return listed;
        }
        return std::nullopt;
    }

    DomainRequest request;
    std::optional<BoardSize> size;
    DomainJob job;
    Odometer odometer{job.games().space(), job.games().budget()};
    std::optional<ListedCase> setting;
    BoardStream boards;
};

CaseList::CaseList(DomainRequest request) : parts_(std::make_unique<Parts>(std::move(request))) {}
CaseList::~CaseList() = default;

std::vector<std::string> CaseList::axes() const {
    std::vector<std::string> names = parts_->job.games().varying_axes();
    if (parts_->size) {
        names.emplace_back("board");
    }
    return names;
}

std::optional<ListedCase> CaseList::next() {
    if (!parts_->size) {
        return parts_->next_setting();
    }
    std::optional<std::string> board = parts_->setting ? parts_->boards() : std::nullopt;
    while (!board) {
        parts_->setting = parts_->next_setting();
        if (!parts_->setting) {
            return std::nullopt;
        }
        board = parts_->boards();
    }
    ListedCase listed = parts_->setting.value_or(ListedCase());
    listed.at.push_back(to_string(Literal{.kind = Literal::Kind::text, .text = *board}));
    listed.position = {std::move(*board)};
    return listed;
}

}  // namespace bouton
