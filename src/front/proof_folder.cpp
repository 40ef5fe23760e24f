#include "front/proof_folder.hpp"

#include <fstream>

#include "bouton/base/wording.hpp"
#include "bouton/platform/folders.hpp"
#include "bouton/platform/output_file.hpp"

namespace bouton::front {

namespace {

namespace fs = std::filesystem;

void require_no(std::error_code error, const std::string& folder) {
    if (error) {
        throw input_error("cannot save a proof in {}: {}.", quote(folder), describe_error(error));
    }
}

/// A comment in the file's language.
std::string first_line_of(const fs::path& file) {
    const fs::path kind = file.extension();
    const char* const sign = kind == ".smt2" ? "; " : kind == ".tex" ? "% " : "# ";
    return fmt::format("{}{}{}\n", sign, file.filename().string(), proof_mark);
}

bool is_of_a_proof(const fs::directory_entry& entry) {
    std::error_code ignored;
    const std::string expected = first_line_of(entry.path());
    std::string start(expected.size(), '\0');
    return entry.is_regular_file(ignored) &&
           std::ifstream(entry.path(), std::ios::binary).read(start.data(), std::ssize(start)) &&
           start == expected;
}

void remove_proof(const std::string& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (is_of_a_proof(*entry)) {
            fs::remove(*entry, error);
            require_no(error, folder);
        }
    }
    require_no(error, folder);
}

std::string index_of(const std::vector<Obligation>& obligations) {
    std::string text = obligations.empty() ? "" : tr("\nObligations:\n");
    for (const Obligation& one : obligations) {
        text += "  " + one.name + "\n";
    }
    return text;
}

}  // namespace

void require_proof_folder(const std::string& folder) {
    std::error_code error;
    fs::path nearest = fs::absolute(folder, error);
    require_no(error, folder);
    const bool exists = fs::exists(nearest, error);
    while (!fs::exists(fs::symlink_status(nearest, error)) && nearest.has_relative_path()) {
        nearest = nearest.parent_path();
    }
    require_no(refusal_of_files(nearest), folder);
    if (exists) {
        require_writable((fs::path(folder) / "proof.txt").string(), FileKind::proof);
        require_writable((fs::path(folder) / "proof.tex").string(), FileKind::proof);
    }
}

void save_proof(const std::string& folder, const std::string& text, const std::string& latex,
                const std::vector<Obligation>& obligations) {
    require_proof_folder(folder);
    std::error_code error;
    fs::create_directories(folder, error);
    require_no(error, folder);

    // proof.txt comes last, so that it shows the folder to be whole.
    std::vector<Obligation> files = obligations;
    files.push_back({.name = "proof.tex", .text = latex});
    files.push_back({.name = "proof.txt", .text = "\n" + text + index_of(obligations)});
    for (const Obligation& file : files) {
        require_writable((fs::path(folder) / file.name).string(), FileKind::proof);
    }
    remove_proof(folder);
    for (const Obligation& file : files) {
        const fs::path path = fs::path(folder) / file.name;
        save_file(path.string(), FileKind::proof, first_line_of(path) + file.text);
    }
}

}  // namespace bouton::front
