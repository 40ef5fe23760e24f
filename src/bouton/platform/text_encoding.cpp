#include "bouton/platform/text_encoding.hpp"

#define U_DISABLE_RENAMING 1
#define U_SHOW_CPLUSPLUS_API 0
#define U_SHOW_CPLUSPLUS_HEADER_API 0
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "bouton/base/unicode.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/platform/shared_library.hpp"

// Linking ICU would add over a millisecond to every start, so it is loaded when a file needs it.
// Its C functions are the same in every version, so the system's own serves.
#define BOUTON_ICU(function) reinterpret_cast<decltype(&(function))>(icu_symbol(#function))

namespace bouton {

namespace {

constexpr std::size_t bytes_to_judge_by = 4096;

struct Icu {
    std::optional<SharedLibrary> library;
    std::string suffix;  // of each function's name

    Icu() {
#if defined(_WIN32)
        library.emplace("icu.dll");
#elif defined(__APPLE__)
        library.emplace("/usr/lib/libicucore.dylib");
#else
        for (int version = 99; version >= 50 && !(library && library->is_loaded()); --version) {
            library.emplace(fmt::format("libicui18n.so.{}", version));
            suffix = fmt::format("_{}", version);
        }
#endif
    }
};

void* icu_symbol(const char* name) {
    static const Icu* const icu = new Icu();  // it stays, since a thread may outlive main()
    void* const function = icu->library->symbol((name + icu->suffix).c_str());
    if (function == nullptr) {
        throw InputError(
            tr("the text is not UTF-8, and reading it takes the library ICU. Install that, or save "
               "the text as UTF-8."));
    }
    return function;
}

/// Whether it is UTF-8 with no zero byte, and so needs no decoding.
bool is_utf8_text(std::string_view bytes) {
    unsigned char highest = 0;
    for (const char c : bytes) {
        highest = std::max(highest, static_cast<unsigned char>(c - 1));
    }
    while (highest >= 0x7f && !bytes.empty()) {
        const Utf8Char next = first_utf8(bytes);
        if (!next.valid || next.code == 0) {
            return false;
        }
        bytes.remove_prefix(next.size);
    }
    return true;
}

/// ICU's best match among the encodings that are promised, or null. Its scores for other encodings
/// rest on statistics that a short file lacks, and it gives UTF-16 up to 20 on no evidence.
const char* encoding_of(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(
        BOUTON_ICU(ucsdet_open)(&status), BOUTON_ICU(ucsdet_close));
    BOUTON_ICU(ucsdet_setText)(detector.get(), bytes.data(),
                               static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** const matches =
        BOUTON_ICU(ucsdet_detectAll)(detector.get(), &count, &status);
    const char* best = nullptr;
    for (const UCharsetMatch* const match : std::span(matches, static_cast<std::size_t>(count))) {
        const char* const name = BOUTON_ICU(ucsdet_getName)(match, &status);
        const std::string_view family = std::string_view(name).substr(0, 6);
        if (family == "UTF-16" && BOUTON_ICU(ucsdet_getConfidence)(match, &status) > 20) {
            return name;
        }
        if (best == nullptr && (family == "UTF-8" || family == "UTF-32" || family == "GB1803")) {
            best = name;
        }
    }
    return best;
}

}  // namespace

class TextDecoder::Converter {
public:
    explicit Converter(const char* encoding) : from_(open(encoding)), to_(open("UTF-8")) {}

    std::string convert(std::string_view bytes, bool last) {
        std::string text(3 * (bytes.size() + 8), '\0');
        char* out = text.data();
        const char* in = bytes.data();
        UErrorCode status = U_ZERO_ERROR;
        BOUTON_ICU(ucnv_convertEx)(to_.get(), from_.get(), &out, out + text.size(), &in,
                                   in + bytes.size(), pivot_.data(), &pivot_begin_, &pivot_end_,
                                   pivot_.data() + pivot_.size(), 0, last ? 1 : 0, &status);
        if (U_FAILURE(status) != 0) {
            throw InputError(tr("the text cannot be decoded. Save it as UTF-8."));
        }
        text.resize(static_cast<std::size_t>(out - text.data()));
        return text;
    }

private:
    using Handle = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

    static Handle open(const char* encoding) {
        UErrorCode status = U_ZERO_ERROR;
        return {BOUTON_ICU(ucnv_open)(encoding, &status), BOUTON_ICU(ucnv_close)};
    }

    Handle from_;
    Handle to_;
    std::array<UChar, 1024> pivot_{};
    UChar* pivot_begin_ = pivot_.data();
    UChar* pivot_end_ = pivot_.data();
};

std::string TextDecoder::decode(std::string_view bytes, bool last) {
    held_ += bytes;
    // One byte alone may be half of a character of UTF-16.
    if (!converter_ && (last || held_.size() > 1) && is_utf8_text(held_)) {
        return std::exchange(held_, {});
    }
    if (!converter_ && !last && held_.size() < bytes_to_judge_by) {
        return "";
    }
    const std::string taken = std::exchange(held_, {});
    if (const char* const encoding = converter_ ? nullptr : encoding_of(taken)) {
        converter_ = std::make_shared<Converter>(encoding);
    }
    return converter_ ? converter_->convert(taken, last) : to_utf8(from_utf8(taken));
}

std::string decode_text(std::string_view bytes) { return TextDecoder().decode(bytes, true); }

}  // namespace bouton
