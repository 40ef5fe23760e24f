// How a rule file's code uses its names. It goes by spelling, so that a field is also followed into
// a helper that gives it the same name.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "bouton/rules/syntax/tree.hpp"

namespace bouton::choosing {

class CodeSurvey {
public:
    explicit CodeSurvey(const rules::Node& file);

    /// Whether the top level gives it a value once and from no other name, and the code reads it.
    bool is_written_out(const std::string& name) const {
        return written_out_.contains(name) && read_.contains(name);
    }
    /// Whether it is computed with, rather than only told apart from other values.
    bool is_amount(const std::string& name) const {
        return computed_.contains(name) || (passed_.contains(name) && !equated_.contains(name));
    }
    /// Whether it is indexed, measured or handed on, rather than only looped over.
    bool is_table(const std::string& name) const {
        return indexed_.contains(name) || passed_.contains(name);
    }
    bool is_tested_for_none(const std::string& name) const { return nones_.contains(name); }
    bool is_searched(const std::string& name) const { return searched_.contains(name); }
    bool is_halved(const std::string& name) const {
        return halved_.contains(name) && !odd_or_even_.contains(name);
    }

    bool is_equated(const std::string& name) const { return equated_.contains(name); }
    bool reads_digits() const { return reads_digits_; }

    /// The letters of its strings, but for those of messages and documentation. A class of letters,
    /// as in `c in "aeiou"`, gives two of them and one that is not in it.
    const std::u32string& letters() const { return letters_; }
    /// The pairs of globals that stand in the two bounds of one range().
    const std::vector<std::pair<std::string, std::string>>& ends_of_ranges() const { return ends_; }

private:
    using Names = std::set<std::string>;

    void note_assignment(const rules::Node& statement);
    void survey(const rules::Node& node);
    void note_comparison(const rules::Node& node);
    void note_letters(const std::u32string& letters);
    void note_call(const rules::Node& node);

    Names written_out_;
    Names read_;
    Names computed_;
    Names equated_;
    Names passed_;
    Names indexed_;
    Names nones_;
    Names searched_;
    Names halved_;
    Names odd_or_even_;
    std::u32string letters_;
    std::set<const rules::Node*> classes_;
    bool reads_digits_ = false;
    std::vector<std::pair<std::string, std::string>> ends_;
};

}  // namespace bouton::choosing
