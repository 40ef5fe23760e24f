// The main() of a solution in C++.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"
#include "bouton/patterns/programs/cpp_helpers.hpp"
#include "bouton/patterns/programs/cpp_writer.hpp"
#include "bouton/patterns/programs/program.hpp"

namespace bouton::programs {

namespace {

class CppMain {
public:
    explicit CppMain(const Problem& problem)
        : problem_(problem),
          layout_(problem.layout),
          bits_(bits()),
          writer_(bits_, problem.plan.is_beyond_ascii) {}

    std::string program() {
        const std::string function =
            writer_.function(problem_.function_name(), problem_.plan, false);
        const std::string body = writer_.block([&] {
            writer_.fresh(problem_.function_name());
            names_ = mapped(layout_.items,
                            [&](const Layout::Item& item) { return writer_.fresh(item.name); });
            test_ = writer_.fresh("test");
            writer_.emit("std::ios::sync_with_stdio(false);");
            writer_.emit("std::cin.tie(nullptr);");
            tests();
        });
        return with_cpp_helpers(function + "\nint main() {\n" + indented(body) + "}\n", bits_,
                                prints_int_);
    }

private:
    Term shown(const Blank& blank, const std::string& answer) const {
        return term_of(blank, blank.field == "test"
                                  ? cpp_term("Int(" + test_ + ")", Type::number({1, INT32_MAX}))
                                  : cpp_term(answer, problem_.plan.result.type));
    }

    std::uint64_t bits() const {
        std::vector<Term> more;
        for (const Verdict& verdict : problem_.verdicts) {
            for (const Blank& blank : verdict.blanks) {
                more.push_back(term_of(
                    blank, cpp_term("", blank.field == "test" ? Type::number({1, INT32_MAX})
                                                              : problem_.plan.result.type)));
            }
        }
        return bits_for(problem_.plan, more);
    }

    void tests() {
        const auto one = [&] {
            for (std::size_t i = 0; i < layout_.items.size(); ++i) {
                i = read(i);
            }
            answer();
        };
        const bool is_numbered = problem_.has_blank("test");
        if (layout_.tests == Layout::Tests::one) {
            if (is_numbered) {
                writer_.emit(fmt::format("const long long {} = 1;", test_));
            }
            one();
        } else if (layout_.tests == Layout::Tests::counted) {
            writer_.nest(
                fmt::format("for (long long {0} = 1, {1} = read_number(); {0} <= {1}; ++{0})",
                            test_, writer_.fresh("tests")),
                one);
        } else {
            const std::string has_more = "!(std::cin >> std::ws).eof()";
            writer_.nest(is_numbered
                             ? fmt::format("for (long long {0} = 1; {1}; ++{0})", test_, has_more)
                             : "while (" + has_more + ")",
                         one);
        }
    }

    bool is_used(std::size_t item) const {
        const auto names_it = [&](const std::optional<Layout::Amount>& amount) {
            return amount && amount->item == item;
        };
        return item < layout_.sentinel.size() || std::ranges::count(problem_.items, item) > 0 ||
               (layout_.for_each_heap && item == problem_.heap) ||
               std::ranges::any_of(layout_.items, [&](const Layout::Item& other) {
                   return names_it(other.length) || names_it(other.width) ||
                          names_it(other.definition);
               });
    }

    std::string token(const Layout::Item& item) const {
        if (!item.is_word) {
            return "read_number()";
        }
        return problem_.plan.is_beyond_ascii ? "read_letters()" : "read_word()";
    }

    /// Returns the last item that it read.
    std::size_t read(std::size_t first) {
        const Layout::Item& item = layout_.items[first];
        const std::string& name = names_[first];
        const std::string entry = item.is_word ? writer_.type_name(Type::text(0)) : "Int";
        if (!item.length) {
            writer_.emit(
                fmt::format("{}const {} {} = {};", is_used(first) ? "" : "[[maybe_unused]] ",
                            item.is_word ? entry : "long long", name,
                            item.definition ? amount_text(*item.definition, names_) : token(item)));
            if (first + 1 == layout_.sentinel.size()) {
                writer_.emit("if (" + sentinel_test(layout_, names_, " && ") + ") break;");
            }
            return first;
        }
        const std::string length = amount_text(*item.length, names_);
        const std::string x = unused("x");
        if (item.width) {
            writer_.emit(
                fmt::format("std::vector<std::vector<{0}>> {1}({2}, std::vector<{0}>({3}));", entry,
                            name, length, amount_text(*item.width, names_)));
            writer_.emit(fmt::format("for (auto& {0} : {1}) for (auto& {2} : {0}) {2} = {3};",
                                     unused("row"), name, x, token(item)));
            return first;
        }
        std::vector<std::string> columns;
        std::vector<std::string> reads;
        const std::string i = unused("i");
        for (std::size_t column = first; column == first || layout_.items[column - 1].joins_next;
             ++column) {
            columns.push_back(fmt::format("{}({})", names_[column], length));
            reads.push_back(fmt::format("{}[{}] = {}", names_[column], i, token(item)));
        }
        writer_.emit(fmt::format("std::vector<{}> {};", entry, joined(columns, ", ")));
        writer_.emit(columns.size() == 1
                         ? fmt::format("for (auto& {0} : {1}) {0} = {2};", x, name, token(item))
                         : fmt::format("for (long long {0} = 0; {0} < {1}; ++{0}) {2};", i, length,
                                       joined(reads, ", ")));
        return first + columns.size() - 1;
    }

    std::string unused(const std::string& name) const {
        return unused_name(
            name, [&](const std::string& one) { return std::ranges::count(names_, one) > 0; });
    }

    void answer() {
        if (!layout_.for_each_heap) {
            return print(names_, " << '\\n'");
        }
        std::vector<std::string> names = names_;
        names[problem_.heap] = writer_.fresh("heap");
        writer_.nest(fmt::format("for (long long {0} = 1; {0} <= {1}; ++{0})", names[problem_.heap],
                                 names_[problem_.heap]),
                     [&] { print(names, ""); });
        writer_.emit("std::cout << '\\n';");
    }

    void print(const std::vector<std::string>& names, std::string_view end) {
        const std::vector<Verdict>& verdicts = problem_.verdicts;
        std::string answer = fmt::format(
            "{}({})", problem_.function_name(),
            joined(mapped(problem_.items, [&](std::size_t item) { return names[item]; }), ", "));
        if (problem_.target != Target::win) {
            const std::string name = writer_.fresh("answer");
            writer_.emit(fmt::format("const Int {} = {};", name, std::exchange(answer, name)));
        }
        const std::string wins =
            answer + std::array{"", " != 0", " > 0"}[static_cast<std::size_t>(problem_.target)];
        const auto line = [&](std::size_t place) {
            return fmt::format("std::cout{}{};", written(verdicts[place], answer), end);
        };
        if (verdicts.size() == 1) {
            writer_.emit(line(0));
        } else if (verdicts.size() == 2 && verdicts[0].blanks.empty() &&
                   verdicts[1].blanks.empty()) {
            writer_.emit(fmt::format("std::cout << ({} ? {} : {}){};", wins,
                                     cpp_string(verdicts[0].texts[0]),
                                     cpp_string(verdicts[1].texts[0]), end));
        } else {
            writer_.emit(fmt::format("if ({}) {}", wins, line(0)));
            if (verdicts.size() == 3) {
                writer_.emit(fmt::format("else if ({} == 0) {}", answer, line(2)));
            }
            writer_.emit("else " + line(1));
        }
    }

    std::string written(const Verdict& verdict, const std::string& answer) {
        std::string code;
        for (std::size_t i = 0; i < verdict.texts.size(); ++i) {
            code += verdict.texts[i].empty() && !verdict.blanks.empty()
                        ? ""
                        : " << " + cpp_string(verdict.texts[i]);
            if (i == verdict.blanks.size()) {
                break;
            }
            if (verdict.blanks[i].field == "test" && verdict.blanks[i].is_plain()) {
                code += " << " + test_;
                continue;
            }
            const Term term = shown(verdict.blanks[i], answer);
            const CppCode value = writer_.value(term);
            const bool is_wide = term.type.bits() > 64;
            prints_int_ = prints_int_ || is_wide;
            code += " << " + (bits_ > 64 && !is_wide ? "(long long)" + value.operand()
                                                     : value.operand(CppCode::Rank::sum));
        }
        return code;
    }

    const Problem& problem_;
    const Layout& layout_;
    std::uint64_t bits_;
    CppWriter writer_;
    std::vector<std::string> names_;  // of each item
    std::string test_;
    bool prints_int_ = false;
};

}  // namespace

std::string cpp_program(const Problem& problem) { return CppMain(problem).program(); }

}  // namespace bouton::programs
