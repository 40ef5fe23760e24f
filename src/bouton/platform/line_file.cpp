#include "bouton/platform/line_file.hpp"

#include <zlib.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "bouton/base/wording.hpp"
#include "bouton/platform/input_file.hpp"

namespace bouton {

namespace {

constexpr std::size_t bytes_at_once = 1 << 16;
constexpr int gzip_window_bits = 15 + 16;
constexpr int quick_level = 3;
constexpr int usual_memory_level = 8;

}  // namespace

struct LineWriter::Stream {
    z_stream state{};
    gz_header header{};
    std::string comment;
    std::array<char, bytes_at_once> output{};
};

LineWriter::LineWriter(std::string path, FileKind kind)
    : file_(std::move(path), kind), stream_(std::make_unique<Stream>()) {
    stream_->comment = gzip_comment_of(kind);
    stream_->header.comment = reinterpret_cast<Bytef*>(stream_->comment.data());
    if (deflateInit2(&stream_->state, quick_level, Z_DEFLATED, gzip_window_bits, usual_memory_level,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    deflateSetHeader(&stream_->state, &stream_->header);
}

LineWriter::~LineWriter() { deflateEnd(&stream_->state); }

void LineWriter::write(std::string_view line) {
    waiting_.append(line).push_back('\n');
    if (waiting_.size() >= bytes_at_once) {
        compress(false);
    }
}

void LineWriter::compress(bool is_last) {
    z_stream& state = stream_->state;
    state.next_in = reinterpret_cast<Bytef*>(waiting_.data());
    state.avail_in = static_cast<uInt>(waiting_.size());
    for (state.avail_out = 0; state.avail_out == 0;) {
        state.next_out = reinterpret_cast<Bytef*>(stream_->output.data());
        state.avail_out = bytes_at_once;
        deflate(&state, is_last ? Z_FINISH : Z_NO_FLUSH);
        file_.write({stream_->output.data(), bytes_at_once - state.avail_out});
    }
    waiting_.clear();
}

void LineWriter::commit() {
    compress(true);
    file_.commit();
}

struct LineReader::Stream {
    std::unique_ptr<gzFile_s, int (*)(gzFile)> file{nullptr, gzclose};
    std::array<char, bytes_at_once> piece{};
};

LineReader::LineReader(std::string path, FileKind kind) : path_(std::move(path)), kind_(kind) {
    try {
        stream_ = std::make_unique<Stream>();
        stream_->file.reset(gzdopen(InputFile(path_).release(), "rb"));
    } catch (const std::system_error& error) {
        refuse(describe_error(error.code()));
    }
    if (!stream_->file) {
        throw std::bad_alloc();
    }
    if (gzdirect(stream_->file.get()) != 0) {  // it would have no checksum
        refuse(tr("it is no {}", name_of(kind)));
    }
}

LineReader::~LineReader() = default;

bool LineReader::read(std::string& line) {
    line.clear();
    while (!line.ends_with('\n') &&
           gzgets(stream_->file.get(), stream_->piece.data(), bytes_at_once) != nullptr) {
        line += stream_->piece.data();
    }
    if (line.ends_with('\n')) {
        line.pop_back();
        return true;
    }
    int error = Z_OK;
    gzerror(stream_->file.get(), &error);
    if (error != Z_OK || !line.empty()) {
        refuse(error == Z_ERRNO ? describe_errno() : tr("it is damaged"));
    }
    return false;
}

void LineReader::refuse(std::string_view cause) const {
    throw input_error("cannot read {}: {}.{}", quote(path_), cause,
                      kind_ == FileKind::search_checkpoint
                          ? tr(" It was left as it is. Name another file to start afresh.")
                          : "");
}

}  // namespace bouton
