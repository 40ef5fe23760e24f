#include "bouton/search/checkpoint/search_checkpoint.hpp"

#include <algorithm>
#include <filesystem>
#include <thread>

#include "bouton/base/digest.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/line_file.hpp"

namespace bouton {

namespace {

using namespace std::chrono_literals;

constexpr int checkpoint_version = 2;
constexpr Budget::Clock::duration least_pause = 1s;
constexpr Budget::Clock::duration usual_pause = 120s;
/// Saving takes at most about one part in so many of the time.
constexpr int pause_for_a_save = 16;

}  // namespace

SearchCheckpoint::SearchCheckpoint(Order order, Budget& budget)
    : order_(std::move(order)), budget_(budget) {
    require_writable(order_.path, FileKind::search_checkpoint);
}

void SearchCheckpoint::attach(Dispatcher& dispatcher, std::span<const Part> parts,
                              const Dispatcher::AddParts& add_parts,
                              const std::function<void()>& warm_up) {
    Records records(dispatcher, parts, add_parts);
    digest_ = digest_of(order_.identity + records.origin());
    if (std::error_code ignored; std::filesystem::is_regular_file(order_.path, ignored) &&
                                 !std::filesystem::is_empty(order_.path, ignored)) {
        load(records, warm_up);
    }
    records_.emplace(std::move(records));
    positions_when_saved_ = budget_.positions();
    due_ = budget_.elapsed() + std::max(least_pause, budget_.elapsed());
    budget_.at_rest([this, own = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == own && budget_.elapsed() >= due_) {
            save();
        }
    });
}

void SearchCheckpoint::detach() {
    records_.reset();
    budget_.at_rest({});
}

void SearchCheckpoint::load(Records& records, const std::function<void()>& warm_up) const {
    std::string line;
    // The checksum comes last, and no damaged position may reach the rules.
    for (LineReader whole(order_.path, FileKind::search_checkpoint); whole.read(line);) {
        budget_.tick();
    }
    LineReader file(order_.path, FileKind::search_checkpoint);
    file.read(line);
    const std::vector<Literal> heading = parse_literal(line, printable(order_.path)).items;
    if (heading.size() < 3 || heading[0].number != checkpoint_version) {
        file.refuse(tr("its format is that of a later Bouton"));
    }
    if (heading[1].text != digest_) {
        file.refuse(heading[2].text != order_.subject
                        ? tr("it belongs to {}", quote(heading[2].text))
                        : tr("it was made with other rules, parameters or options"));
    }
    warm_up();
    while (file.read(line)) {
        budget_.tick(4);
        records.learn(parse_literal(line, printable(order_.path)));
    }
}

void SearchCheckpoint::save() {
    if (!records_ || budget_.positions() == positions_when_saved_) {
        return;
    }
    if (records_->misses_cycles()) {
        warn_once(
            tr("play can go round in a cycle here, and a checkpoint does not keep the analysis of "
               "that."));
    }
    const Budget::Clock::duration began = budget_.elapsed();
    try {
        LineWriter file(order_.path, FileKind::search_checkpoint);
        file.write(to_string(Literal::of(
            Literal::Kind::list, {Literal::of(checkpoint_version), Literal::of_text(digest_),
                                  Literal::of_text(order_.subject)})));
        records_->for_each([&](const Literal& record) { file.write(to_string(record)); });
        file.commit();
        positions_when_saved_ = budget_.positions();
    } catch (const Error& error) {
        warn_once(tr("{} The checkpoint stays as it was last saved.", error.what()));
    }
    const Budget::Clock::duration now = budget_.elapsed();
    due_ = now + std::max(std::clamp(now / 2, least_pause, usual_pause),
                          pause_for_a_save * (now - began));
}

void SearchCheckpoint::warn_once(const std::string& warning) {
    if (std::ranges::count(warnings_, warning) == 0) {
        order_.warn(warnings_.emplace_back(warning));
    }
}

}  // namespace bouton
