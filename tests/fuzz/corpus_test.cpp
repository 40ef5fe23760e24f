// The corpus holds the fuzzer's seeds and what it has found. A file's name starts with its fate:
// "good" is answered, "bad" is refused as bad input, and "long" reaches a limit.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "bouton/base/error.hpp"
#include "fuzz/readers.hpp"

namespace bouton::test {
namespace {

using namespace std::chrono_literals;

std::string fate_of(Reader read, const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    try {
        read(bytes.view(), small_limits(file.stem().string().starts_with("long") ? 50ms : 60s));
    } catch (const InputError& error) {
        return std::string("bad: ") + error.what();
    } catch (const LimitError& error) {
        return std::string("long: ") + error.what();
    } catch (const Interrupted&) {
        return "long";
    }
    return "good";
}

TEST(Corpus, EveryFileMeetsItsFate) {
    for (const auto& [name, read] : readers()) {
        for (const auto& file :
             std::filesystem::directory_iterator(BOUTON_TESTS "/fuzz/corpus/" + name)) {
            SCOPED_TRACE(file.path());
            const std::string stem = file.path().stem();
            const std::string fate = fate_of(read, file);
            EXPECT_TRUE(fate.starts_with(stem.substr(0, stem.find('-')))) << fate;
        }
    }
}

}  // namespace
}  // namespace bouton::test
