// The main() of a solution in Python.
#include "bouton/base/wording.hpp"
#include "bouton/patterns/programs/code_text.hpp"
#include "bouton/patterns/programs/program.hpp"
#include "bouton/patterns/programs/python_function.hpp"

namespace bouton::programs {

namespace {

class PythonMain {
public:
    explicit PythonMain(const Problem& problem) : problem_(problem), layout_(problem.layout) {
        for (const Layout::Item& item : layout_.items) {
            names_.push_back(fresh(item.name));
        }
    }

    std::string program() const {
        std::string body =
            "tokens = sys.stdin.read().split()[::-1]\nread, lines = tokens.pop, []\n";
        std::string test;
        for (std::size_t i = 0; i < layout_.items.size(); ++i) {
            test += read(i);
        }
        test += answer();
        const bool is_numbered = problem_.has_blank("test");
        if (layout_.tests == Layout::Tests::counted) {
            body += "for test in range(1, int(read()) + 1):\n" + indented(test);
        } else {
            test = (is_numbered ? "test = len(lines) + 1\n" : "") + test;
            body += layout_.tests == Layout::Tests::one ? test : "while tokens:\n" + indented(test);
        }
        body += "sys.stdout.write(''.join(line + '\\n' for line in lines))\n";
        return with_python_helpers(python_function(problem_.function_name(), problem_.plan) +
                                   "\ndef main():\n" + indented(body) + "\nmain()\n");
    }

private:
    std::string fresh(const std::string& name) const {
        return unused_name(plain_name(name), [&](const std::string& one) {
            return is_taken_in_python(one) || std::ranges::count(names_, one) > 0 ||
                   one == problem_.function_name() ||
                   mentions("tokens read lines line test rows row answer heap parts str", one);
        });
    }

    /// Of a table of columns, the last reads them all.
    std::string read(std::size_t index) const {
        const Layout::Item& item = layout_.items[index];
        if (item.joins_next) {
            return "";
        }
        std::size_t first = index;
        while (first > 0 && layout_.items[first - 1].joins_next) {
            --first;
        }
        const auto repeated = [](const std::string& code, const std::string& times) {
            return fmt::format("tuple([{} for _ in range({})])", code, times);
        };
        std::string code = item.is_word ? "read()" : "int(read())";
        code = item.definition ? amount_text(*item.definition, names_) : code;
        code = item.width ? repeated(code, amount_text(*item.width, names_)) : code;
        code = first < index ? repeated(code, std::to_string(index + 1 - first)) : code;
        code = item.length ? repeated(code, amount_text(*item.length, names_)) : code;
        std::string lines = fmt::format("{} = {}\n", first < index ? "rows" : names_[index], code);
        for (std::size_t column = first; first < index && column <= index; ++column) {
            lines += fmt::format("{} = tuple([row[{}] for row in rows])\n", names_[column],
                                 column - first);
        }
        if (index + 1 == layout_.sentinel.size()) {
            lines += "if " + sentinel_test(layout_, names_, " and ") + ": break\n";
        }
        return lines;
    }

    std::string answer() const {
        if (!layout_.for_each_heap) {
            return added("lines", names_);
        }
        std::vector<std::string> names = names_;
        names[problem_.heap] = "heap";
        return fmt::format(
            "parts = []\nfor heap in range(1, {} + 1):\n{}lines.append(''.join(parts))\n",
            names_[problem_.heap], indented(added("parts", names)));
    }

    /// Appends the verdict to a list.
    std::string added(std::string_view list, const std::vector<std::string>& names) const {
        const std::string call = fmt::format(
            "{}({})", problem_.function_name(),
            joined(mapped(problem_.items, [&](std::size_t item) { return names[item]; }), ", "));
        const std::vector<std::string> texts = mapped(problem_.verdicts, written);
        const std::string wins = std::array<std::string, 3>{
            call, "answer != 0", "answer > 0"}[static_cast<std::size_t>(problem_.target)];
        std::string choice = texts[0];
        if (texts.size() > 1) {
            choice +=
                fmt::format(" if {} else {}{}", wins,
                            texts.size() > 2 ? texts[2] + " if answer == 0 else " : "", texts[1]);
        }
        return fmt::format("{}{}.append({})\n",
                           problem_.target == Target::win ? "" : "answer = int(" + call + ")\n",
                           list, choice);
    }

    static std::string written(const Verdict& verdict) {
        std::vector<std::string> parts;
        for (std::size_t i = 0; i < verdict.texts.size(); ++i) {
            if (!verdict.texts[i].empty() || verdict.blanks.empty()) {
                parts.push_back(python_text(terms::text(verdict.texts[i])));
            }
            if (i < verdict.blanks.size()) {
                const Term field =
                    terms::variable(verdict.blanks[i].field == "test" ? "test" : "answer", Type());
                parts.push_back("str(" + python_text(term_of(verdict.blanks[i], field)) + ")");
            }
        }
        return joined(parts, " + ");
    }

    const Problem& problem_;
    const Layout& layout_;
    std::vector<std::string> names_;  // of each item
};

}  // namespace

std::string python_program(const Problem& problem) { return PythonMain(problem).program(); }

}  // namespace bouton::programs
