// The text of a rule file, and errors that point into it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bouton/base/error.hpp"

namespace bouton::rules {

/// A place in a Source. Line 0 is within the standard library, which users never see.
struct Place {
    std::uint32_t line = 0;
    std::uint32_t offset = 0;  ///< In bytes, from the start of the text.
};

class Source {
public:
    /// `bytes` may be UTF-8, UTF-16, UTF-32, GBK or Latin-1, with any line ends.
    Source(std::string name, std::string_view bytes);

    /// Throws InputError if the file cannot be read, or is too large to be a rule file.
    static Source read(const std::string& path);

    const std::string& name() const { return name_; }
    /// UTF-8, in which every line ends with a line feed.
    std::string_view text() const { return text_; }

    /// "file:line:column".
    std::string locate(Place place) const;
    /// locate(), the cause, and the line with a caret under the place.
    InputError error(Place place, std::string_view cause) const;
    std::string describe(Place place, std::string_view cause) const {
        return error(place, cause).what();
    }
    [[noreturn]] void fail(Place place, std::string_view cause) const { throw error(place, cause); }

private:
    std::string_view line_before(Place place) const;

    std::string name_;
    std::string text_;
};

}  // namespace bouton::rules
