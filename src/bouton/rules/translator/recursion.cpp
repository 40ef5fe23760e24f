// How Flow writes a function that calls itself, without a C function.
//
// A call saves the C variables that are still needed, and jumps to the head of the body. The end of
// the body jumps back to where the last call was made. The variables around the function pass
// through both labels, as they do through the head of a loop.
#include "bouton/rules/translator/flow.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

/// Far fewer than bytecode allows.
constexpr std::int64_t most_nested_calls = 5000;
constexpr std::int64_t first_stack_words = 256;

// Their addresses name the sites of a call.
constexpr char head_tag = 0;
constexpr char exit_tag = 1;

}  // namespace

Term Flow::recursive(Site call, const Action& enter, const Computation& body) {
    const Site exit = site_of(call, &exit_tag);  // also the variable for the result
    line("{}", spend("0"));
    Recursion& recursion = recursions_[call] = {.stack = let("row(x, 0, {}, 0)", first_stack_words),
                                                .depth = let("0"),
                                                .first_variable = variables_,
                                                .loops = loops_.size() + 1};
    note_allocation();
    for (const auto& [variable, term] : held_) {
        recursion.outer.insert(variable);
    }
    enter();
    place_head(site_of(call, &head_tag));
    Arrival& ending = arrivals_[exit] = {.placed = true};
    for (const Site variable : recursion.outer) {
        ending.held[variable] = held_[variable];
    }
    for (const auto& [variable, shape] : varying_[exit]) {
        if (variable == exit || recursion.outer.contains(variable)) {
            ending.held[variable] = variables_for(shape);
        }
    }
    loops_.push_back({.first_variable = variables_, .first_line = lines_.size()});
    guarded([&] { set(exit, body()); });
    loops_.pop_back();
    if (reachable_ && varying_[exit].try_emplace(exit, held_[exit].shape).second) {
        shapes.changed = true;
    } else if (reachable_) {
        arrive(exit);
        held_ = ending.held;
    }
    known.drafts.clear();
    write_returns(recursion);
    return take(exit);
}

Term Flow::recurse(Site call, const Action& enter) {
    Recursion& recursion = recursions_.at(call);
    const Site exit = site_of(call, &exit_tag);
    for (Loop& open : std::span(loops_).subspan(recursion.loops)) {
        open.leaks = true;
    }
    give_up_if(fmt::format("++{} > {}", recursion.depth, most_nested_calls),
               tr_later("a deep recursion"));
    line("{} TICK", spend("1"));
    Recursion::Return back{.label = site(), .saving = lines_.size(), .last_variable = variables_};
    line("");
    std::map<Site, Term> own = held_;
    std::erase_if(held_, [&](const auto& one) { return !recursion.outer.contains(one.first); });
    enter();
    jump(site_of(call, &head_tag));
    const std::map<Site, Term>& returned = arrivals_[exit].held;
    if (!returned.contains(exit)) {
        throw DeadEnd();  // no way out of the body is known yet
    }
    line("L{}:;", back.label);
    lines_.back().label = back.label;
    reachable_ = true;
    known.drafts.clear();
    held_ = std::move(own);
    for (auto [variable, term] : returned) {
        for (CWord& word : term.words) {
            word = word.varies && word.value > recursion.first_variable ? let("{}", word) : word;
        }
        held_[variable] = std::move(term);
    }
    back.restoring = lines_.size();
    back.needed_from =
        recursion.loops < loops_.size() ? loops_[recursion.loops].first_line : back.restoring;
    line("");
    recursion.returns.push_back(back);
    return take(exit);
}

void Flow::write_returns(const Recursion& recursion) {
    std::map<std::int64_t, std::size_t> last_lines;  // of each variable and array
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        for (const char letter : {'t', 'a'}) {
            for_each_name(lines_[i].text, letter, [&](std::int64_t number) {
                if (letter == 't' || variable_arrays_.contains(number)) {
                    last_lines[number] = i;
                }
            });
        }
    }
    const CWord caller = variable();
    line("{0} = {1}-- ? P({2})[--N({2})] : 0;", caller, recursion.depth, recursion.stack);
    for (const Recursion::Return& back : recursion.returns) {
        std::vector<std::string> kept;
        for (const auto& [number, last_line] : last_lines) {
            if (number <= recursion.first_variable || number > back.last_variable ||
                last_line < back.needed_from) {
                continue;
            }
            const auto array = variable_arrays_.find(number);
            if (array == variable_arrays_.end()) {
                kept.push_back(fmt::format("t{}", number));
            }
            for (std::size_t i = 0; array != variable_arrays_.end() && i < array->second; ++i) {
                kept.push_back(fmt::format("a{}[{}]", number, i));
            }
        }
        const std::size_t words = kept.size() * (is_wide_ ? 2 : 1);
        std::string saving = fmt::format("{{ V *p = (V *)more(x, {}, {}); ((I *)p)[{}] = {};",
                                         recursion.stack, words + 1, words, back.label);
        std::string restoring =
            fmt::format("{{ V *p = (V *)(P({0}) + (N({0}) -= {1}));", recursion.stack, words);
        for (std::size_t i = 0; i < kept.size(); ++i) {
            saving += fmt::format(" p[{}] = {};", i, kept[i]);
            restoring += fmt::format(" {} = p[{}];", kept[i], i);
        }
        lines_[back.saving].text = saving + " }";
        lines_[back.restoring].text = restoring + " }";
        line("if ({} == {}) goto L{};", caller, back.label, back.label);
        lines_.back().target = back.label;
    }
}

}  // namespace bouton::rules
