#include "bouton/heaps/checkpoint.hpp"

#include "bouton/base/xxhash.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <system_error>

#include "bouton/base/wording.hpp"
#include "bouton/platform/input_file.hpp"
#include "bouton/platform/output_file.hpp"

namespace bouton {

namespace {

static_assert(std::endian::native == std::endian::little, "the file is the bytes in memory");

constexpr std::size_t piece = 1 << 20;

struct Header {
    std::array<char, 8> magic{};
    std::uint32_t version = 1;
    std::uint32_t width = 1;
    std::uint64_t count = 0;
    std::uint64_t length = 0;
};

template <class Object>
std::span<std::byte> bytes_of(Object& object) {
    return std::as_writable_bytes(std::span(&object, 1));
}

std::string_view chars_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class Checksum {
public:
    Checksum() { XXH3_64bits_reset(&state_); }

    void add(std::span<const std::byte> bytes) {
        XXH3_64bits_update(&state_, bytes.data(), bytes.size());
    }
    std::uint64_t value() const { return XXH3_64bits_digest(&state_); }

private:
    XXH3_state_t state_{};
};

/// It keeps the checksum of all that has been read, and throws std::system_error.
class SavedFile : public Pinned {
public:
    /// Only a plain file is opened, since a pipe would be waited for.
    explicit SavedFile(const std::string& path) {
        std::error_code error;
        if (std::filesystem::is_regular_file(path, error)) {
            size_ = std::filesystem::file_size(path);
            file_.emplace(path);
        } else if (error) {
            throw std::system_error(error);
        }
    }

    /// These two return what is wrong with the file, or "".
    std::string read_heading() {
        const bool has_header = file_ && read(bytes_of(header_));
        if (!std::ranges::equal(header_.magic, checkpoint_magic)) {
            return file_ && size_ == 0 ? tr("it is empty") : tr("it is no checkpoint");
        }
        if (header_.version != Header().version) {
            return tr("it is damaged, or from a later Bouton: its format is version {}",
                      header_.version);
        }
        if (!has_header || !std::has_single_bit(header_.width) || header_.width > 4 ||
            Integer(header_.count) * header_.width + header_.length + sizeof(Header) + 8 != size_) {
            return tr("it is damaged: its length is wrong");
        }
        rules_.resize(header_.length);
        read(std::as_writable_bytes(std::span(rules_)));
        return "";
    }

    std::string read_values(ValueArray& values) {
        values.widen(header_.width);
        values.reserve(header_.count);
        values.resize(header_.count);
        read(values.bytes());
        const std::uint64_t checksum = checksum_.value();
        std::uint64_t stored = 0;
        return read(bytes_of(stored)) && stored == checksum
                   ? ""
                   : tr("it is damaged: its checksum is wrong");
    }

    std::string difference_from(const std::string& own_rules) const {
        return rules_ == own_rules
                   ? ""
                   : tr("it belongs to {}, and this game is {}", quote(rules_), quote(own_rules));
    }

    std::uint64_t count() const { return header_.count; }

private:
    /// Returns false if the file ended first.
    bool read(std::span<std::byte> bytes) {
        while (!bytes.empty()) {
            const std::optional<std::size_t> done =
                file_->read({reinterpret_cast<char*>(bytes.data()), std::min(bytes.size(), piece)});
            if (done == 0U) {
                return false;
            }
            const std::size_t size = done.value_or(0);
            checksum_.add(bytes.first(size));
            bytes = bytes.subspan(size);
        }
        return true;
    }

    std::optional<InputFile> file_;
    std::uint64_t size_ = 0;
    Checksum checksum_;
    Header header_;
    std::string rules_;
};

/// How many values the file has, or empty if there is none. They are read if `values` is not null.
/// Throws InputError, which says what could not be `done`.
std::optional<std::uint64_t> read_checkpoint_file(const std::string& path, const std::string& rules,
                                                  ValueArray* values, std::string_view done) {
    std::string fault;
    try {
        SavedFile file(path);
        fault = file.read_heading();
        fault = fault.empty() && values != nullptr ? file.read_values(*values) : fault;
        fault = fault.empty() ? file.difference_from(rules) : fault;
        if (fault.empty()) {
            return file.count();
        }
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory) {
            return std::nullopt;
        }
        fault = describe_error(error.code());
    }
    throw input_error("cannot {} {}: {}. It was left as it is. Name another file to start afresh.",
                      done, quote(path), fault);
}

}  // namespace

bool Checkpoint::load(ValueArray& values) const {
    return read_checkpoint_file(path_, rules_, &values, tr("resume from")).has_value();
}

void Checkpoint::save(const ValueArray& values) const {
    OutputFile file(path_, FileKind::checkpoint);
    if (read_checkpoint_file(path_, rules_, nullptr, tr("write")) >= values.size()) {
        return;
    }
    Header header{.width = static_cast<std::uint32_t>(values.width()),
                  .count = values.size(),
                  .length = rules_.size()};
    std::ranges::copy(checkpoint_magic, header.magic.begin());
    Checksum checksum;
    for (const std::span<const std::byte> bytes : std::array<std::span<const std::byte>, 3>{
             bytes_of(header), std::as_bytes(std::span(rules_)), values.bytes()}) {
        checksum.add(bytes);
        file.write(chars_of(bytes));
    }
    std::uint64_t value = checksum.value();
    file.write(chars_of(bytes_of(value)));
    file.commit();
}

}  // namespace bouton
