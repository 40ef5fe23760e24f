#include "bouton/heaps/checkpoint.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1  // with them it does not compile under -Og
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "bouton/core/error.hpp"
#include "bouton/core/wording.hpp"

namespace bouton {

namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "the file is the bytes in memory");

constexpr std::size_t piece = 1 << 20;

struct Header {
    std::array<char, 8> magic{'B', 'O', 'U', 'T', 'O', 'N', 'C', 'P'};
    std::uint32_t version = 1;
    std::uint32_t width = 1;
    std::uint64_t count = 0;
    std::uint64_t length = 0;
};

template <class Object>
std::span<std::byte> bytes_of(Object& object) {
    return std::as_writable_bytes(std::span(&object, 1));
}

void require(bool done) {
    if (!done) {
        throw std::system_error(errno, std::generic_category());
    }
}

/// It keeps the checksum of all that has passed through it, and throws std::system_error.
class File {
public:
    File(const std::string& path, int flags)
        : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        require(number_ >= 0);
        XXH3_64bits_reset(&state_);
    }
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { close(number_); }

    int number() const { return number_; }
    std::uint64_t checksum() const { return XXH3_64bits_digest(&state_); }

    struct stat status() const {
        struct stat status{};
        require(fstat(number_, &status) == 0);
        return status;
    }

    /// Returns false if the file ended first.
    bool read(std::span<std::byte> bytes) { return transfer(bytes, ::read); }
    void write(std::span<const std::byte> bytes) { require(transfer(bytes, ::write)); }

private:
    template <class Byte, class Call>
    bool transfer(std::span<Byte> bytes, Call call) {
        while (!bytes.empty()) {
            const ssize_t done = call(number_, bytes.data(), std::min(bytes.size(), piece));
            require(done >= 0 || errno == EINTR);
            if (done == 0) {
                return false;
            }
            const auto size = static_cast<std::size_t>(std::max<ssize_t>(done, 0));
            XXH3_64bits_update(&state_, bytes.data(), size);
            bytes = bytes.subspan(size);
        }
        return true;
    }

    int number_;
    XXH3_state_t state_{};
};

/// Returns what is wrong with the file, or "".
std::string read_into(ValueArray& values, File& file, const std::string& own_rules) {
    const struct stat status = file.status();
    const Header expected;
    Header header{.magic = {}};
    const bool has_header = S_ISREG(status.st_mode) && file.read(bytes_of(header));
    if (header.magic != expected.magic) {
        return status.st_size == 0 && S_ISREG(status.st_mode) ? "it is empty"
                                                              : "it is no checkpoint";
    }
    if (header.version != expected.version) {
        return fmt::format("it is damaged, or from a later Bouton: its format is version {}",
                           header.version);
    }
    if (!has_header || !std::has_single_bit(header.width) || header.width > 4 ||
        Integer(header.count) * header.width + header.length + sizeof(Header) + 8 !=
            status.st_size) {
        return "it is damaged: its length is wrong";
    }
    std::string rules(header.length, '\0');
    file.read(std::as_writable_bytes(std::span(rules)));
    values.widen(header.width);
    values.reserve(header.count);
    values.resize(header.count);
    file.read(values.bytes());
    const std::uint64_t checksum = file.checksum();
    if (std::uint64_t stored = 0; !file.read(bytes_of(stored)) || stored != checksum) {
        return "it is damaged: its checksum is wrong";
    }
    return rules == own_rules ? ""
                              : fmt::format("it belongs to {}, and this game is {}", quote(rules),
                                            quote(own_rules));
}

/// Returns false if another run had the draft, and has since put it in place.
bool write_draft(const std::string& draft, const std::string& target, const std::string& rules,
                 const ValueArray& values) {
    File file(draft, O_WRONLY | O_CREAT | O_NOFOLLOW);
    flock(file.number(), LOCK_EX);  // a file system without locks still serves one run
    if (struct stat named{};
        stat(draft.c_str(), &named) != 0 || named.st_ino != file.status().st_ino) {
        return false;
    }
    try {
        require(ftruncate(file.number(), 0) == 0);
        Header header{.width = static_cast<std::uint32_t>(values.width()),
                      .count = values.size(),
                      .length = rules.size()};
        file.write(bytes_of(header));
        file.write(std::as_bytes(std::span(rules)));
        file.write(values.bytes());
        std::uint64_t checksum = file.checksum();
        file.write(bytes_of(checksum));
        require(fsync(file.number()) == 0 && rename(draft.c_str(), target.c_str()) == 0);
    } catch (const std::system_error&) {
        unlink(draft.c_str());
        throw;
    }
    return true;
}

}  // namespace

bool Checkpoint::load(ValueArray& values) const {
    std::string fault;
    try {
        File file(path_, O_RDONLY | O_NONBLOCK);
        fault = read_into(values, file, rules_);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory) {
            return false;
        }
        fault = error.code().message();
    }
    if (!fault.empty()) {
        throw InputError(fmt::format(
            "cannot resume from {}: {}. It was left as it is. Name another file to start afresh.",
            quote(path_), fault));
    }
    return true;
}

void Checkpoint::save(const ValueArray& values) const {
    try {
        const std::string target = fs::weakly_canonical(path_).string();
        while (!write_draft(target + ".partial", target, rules_, values)) {
        }
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("cannot write the checkpoint {}: {}.", quote(path_),
                                     error.code().message()));
    }
}

}  // namespace bouton
