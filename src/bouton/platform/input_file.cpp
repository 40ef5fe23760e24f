#include "bouton/platform/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace bouton {

InputFile::InputFile(const std::string& path) {
#ifdef _WIN32
    descriptor_ = _wopen(std::filesystem::path(path).c_str(), O_RDONLY | O_BINARY | O_NOINHERIT);
#else
    descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
#endif
    if (descriptor_ < 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

InputFile::~InputFile() {
    if (descriptor_ > 0) {
        close(descriptor_);
    }
}

std::optional<std::size_t> InputFile::read(std::span<char> buffer) const {
    const auto size = ::read(descriptor_, buffer.data(),
                             static_cast<unsigned>(std::min<std::size_t>(buffer.size(), 1 << 30)));
    if (size < 0 && errno != EINTR) {
        throw std::system_error(errno, std::generic_category());
    }
    return size < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(size));
}

}  // namespace bouton
