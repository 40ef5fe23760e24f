// The globals and literals that native code reads, copied into Rows. The C names them only by
// number.
#pragma once

#include <map>
#include <memory_resource>
#include <vector>

#include "bouton/rules/machine/objects.hpp"
#include "bouton/rules/translator/flow.hpp"

namespace bouton::rules {

struct ConstantPool {
    explicit ConstantPool(Budget& budget) : memory(&budget) {}

    std::pmr::monotonic_buffer_resource memory;
    std::vector<std::int64_t> words;
};

/// The `site` of a dict says what a missing key gives. Any other is the function that makes it.
namespace missing {
constexpr Site fault = 0;
constexpr Site zero = -1;
}  // namespace missing

class Constants {
public:
    using SiteOfFunction = std::function<Site(const Value&)>;

    Constants(Flow& flow, ConstantPool& pool, SiteOfFunction site_of)
        : flow_(flow), pool_(pool), site_of_(std::move(site_of)) {}

    /// Refuses a value that native code has no form for.
    Term term_of(const Value& value);

private:
    struct Image {
        Shape shape{.form = Form::unbound};  // if there is none
        std::int64_t word = 0;
    };

    Image image_of(const Value& value, int depth);
    Image image_of_number(const Integer& number, Form form = Form::integer);
    std::int64_t keep(std::span<const std::int64_t> words, std::int64_t rows);
    Image build(const Value& value, int depth);
    Image row_of(Form form, std::span<const Image> items);
    Image row_of(Form form, const Value& sequence, int depth);
    Image dict_of(const Value& dict, int depth);

    Flow& flow_;
    ConstantPool& pool_;
    SiteOfFunction site_of_;
    std::map<const Object*, Image> images_;
    std::vector<Value> held_;  // so that no other object takes the address of one in `images_`
    std::map<const Object*, std::size_t> numbers_;
    Site cells_ = 0;
    bool met_large_ = false;
};

}  // namespace bouton::rules
