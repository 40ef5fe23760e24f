// Certificates and checkpoints are files, which the site has none of.
#include "bouton/platform/line_file.hpp"

#include "bouton/base/wording.hpp"

namespace bouton {

namespace {

[[noreturn]] void refuse_files() { throw InputError(tr("a browser cannot keep such a file")); }

}  // namespace

struct LineWriter::Stream {};
LineWriter::LineWriter(std::string path, FileKind kind) : file_(std::move(path), kind) {
    refuse_files();
}
LineWriter::~LineWriter() = default;
void LineWriter::write(std::string_view /*line*/) { refuse_files(); }
void LineWriter::commit() { refuse_files(); }

struct LineReader::Stream {};
LineReader::LineReader(std::string path, FileKind kind) : path_(std::move(path)), kind_(kind) {
    refuse_files();
}
LineReader::~LineReader() = default;
bool LineReader::read(std::string& /*line*/) { refuse(name_of(kind_)); }
void LineReader::refuse(std::string_view /*cause*/) const { refuse_files(); }

}  // namespace bouton
