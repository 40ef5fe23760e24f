// The verb `serve`.
#include <filesystem>
#include <fstream>

#include "bouton/api/match.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/game/rule_code.hpp"
#include "bouton/platform/folders.hpp"
#include "bouton/platform/process.hpp"
#include "cli/files.hpp"
#include "cli/verbs.hpp"
#include "server/server.hpp"

namespace bouton::cli {

namespace {

#ifdef BOUTON_SERVER
/// The address must be on no command line, where any user could read its token. So the browser is
/// given a file that leads on to it, and that only the user can read.
void lead_browser_to(const std::string& address, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "bouton.html";
    if (!folder.empty() && std::ofstream(file)
                               << R"(<!doctype html><meta http-equiv="refresh" content="0; url=)"
                               << address << "\">" << std::flush) {
        std::error_code ignored;
        permissions(file, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write,
                    ignored);
        open_in_browser(file);
    }
}

server::Offer offer_of(const SolveRequest& request) {
    if (request.certificate.empty()) {
        return {};
    }
    server::Offer offer{.certificate = read_certificate(request.certificate, request.limits)};
    offer.game = request_of(*offer.certificate, request);
    if (!Match(offer.game, true, Match::TimeLimit::for_each_call, offer.certificate)
             .scene()
             .is_certified) {
        throw input_error("{} is about other rules than these.", quote(request.certificate));
    }
    if (std::filesystem::is_regular_file(request.game)) {
        offer.game.code = std::make_shared<RuleCode>(RuleCode{rules_in(request.game)});
    }
    return offer;
}
#endif

}  // namespace

void run_serve([[maybe_unused]] const Command& command, [[maybe_unused]] Terminal& terminal) {
#ifdef BOUTON_SERVER
    std::optional<TemporaryFolder> signpost;
    server::serve(command.port, command.request.limits, offer_of(command.request),
                  [&](const std::string& address) {
                      terminal.print(tr("Bouton is at {}\nCtrl-C stops it.\n", address));
                      if (command.opens_browser) {
                          lead_browser_to(address, signpost.emplace().path());
                      }
                  });
#else
    throw InputError(
        tr("this copy was built without the page, which needs npm. Install Node.js, and build "
           "again."));
#endif
}

}  // namespace bouton::cli
