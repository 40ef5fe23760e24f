#include "bouton/rules/translator/flow.hpp"

#include <algorithm>

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

constexpr std::size_t most_lines = 8000;
constexpr int most_passes = 100;
constexpr std::size_t heaviest_shape = 200;
constexpr std::int64_t most_unrolled_rounds = 128;
constexpr int most_tested_rounds = 12;
/// Nothing more is unrolled in a function that is longer than one loop may be by so many lines.
constexpr std::size_t other_lines = 800;

}  // namespace

Term Term::of(Form form, const std::vector<Term>& items, Site site) {
    Term whole{.shape = {.form = form, .site = site}};
    for (const Term& item : items) {
        whole.shape.items.push_back(item.shape);
        whole.words.insert(whole.words.end(), item.words.begin(), item.words.end());
    }
    if (whole.shape.weight() > heaviest_shape) {
        throw TooLong();
    }
    return whole;
}

Term Term::part(std::size_t index) const {
    std::size_t first = is(Form::choice) ? 1 : 0;
    for (std::size_t i = 0; i < index; ++i) {
        first += shape.items[i].width();
    }
    const auto own = std::span(words).subspan(first, shape.items[index].width());
    return {.shape = shape.items[index], .words = {own.begin(), own.end()}};
}

std::vector<Term> Term::parts() const {
    std::vector<Term> all;
    all.reserve(shape.items.size());
    for (std::size_t i = 0; i < shape.items.size(); ++i) {
        all.push_back(part(i));
    }
    return all;
}

std::string Flow::settle(Site root, const Action& write) {
    const std::size_t known_reasons = reasons.size();
    endless_.clear();
    for (int pass = 0; pass == 0 || shapes.changed; ++pass) {
        if (pass == most_passes) {
            throw TooLong();
        }
        shapes.changed = false;
        reasons.resize(known_reasons);
        try {
            write_pass(root, write);
        } catch (const Rewrite&) {
            shapes.changed = true;
        }
    }
    drop_tail(lines_);
    // A dead end may have cut short the construct that would have placed a label.
    for (const auto& [label, arrival] : arrivals_) {
        if (!arrival.placed) {
            line("L{}: return {};", label, reason(tr_later("a fault"), false));
        }
    }
    lines_.insert(lines_.begin(), prologue_.begin(), prologue_.end());
    return arrays_ + live_text(lines_);
}

void Flow::write_pass(Site root, const Action& write) {
    arrays_.clear();
    variable_arrays_.clear();
    recursions_.clear();
    lines_.clear();
    prologue_.clear();
    steadied_.clear();
    known = {};
    is_cold = false;
    variables_ = 0;
    occurrences_.clear();
    held_.clear();
    arrivals_.clear();
    allocated_.clear();
    loops_.clear();
    reachable_ = true;
    context_ = root;
    guarded(write);
}

Flow::At::At(Flow& flow, const Node& node) : flow_(flow), outer_(flow.node_, flow.place_) {
    flow.node_ = &node;
    flow.place_ = node.place.line != 0 ? node.place : flow.place_;
}

Site Flow::site() {
    return sites_
        .try_emplace({context_, node_, occurrences_[{context_, node_}]++}, std::ssize(sites_) + 1)
        .first->second;
}

Site Flow::site_of(Site owner, const void* member) {
    return sites_.try_emplace({owner, member, -1}, std::ssize(sites_) + 1).first->second;
}

void Flow::within(Site site, const Action& action) {
    const Site outer = std::exchange(context_, site);
    guarded(action);
    context_ = outer;
}

void Flow::write(std::string text) {
    if (lines_.size() == most_lines + unrolling_) {
        throw TooLong();
    }
    lines_.push_back({.text = std::move(text)});
}

std::string Flow::array(std::size_t size, bool of_variables) {
    const std::int64_t number = variable().value;
    arrays_ += fmt::format("{} a{}[{}];\n", of_variables ? 'V' : 'I', number,
                           std::max<std::size_t>(size, 1));
    if (of_variables) {
        variable_arrays_[number] = size;
    }
    return fmt::format("a{}", number);
}

CWord Flow::steady(const std::string& expression) {
    const auto [entry, is_new] = steadied_.try_emplace(expression);
    if (is_new) {
        entry->second = variable();
        prologue_.push_back({.text = fmt::format("{} = {};", entry->second, expression),
                             .defines = entry->second.value});
    }
    return entry->second;
}

CWord Flow::steady_array(std::span<const CWord> words) {
    const auto [entry, is_new] =
        steadied_.try_emplace(fmt::format("{{{}}}", fmt::join(words, ",")));
    if (is_new) {
        const std::string name = array(words.size());
        entry->second = steady("(I)" + name);
        for (std::size_t i = 0; i < words.size(); ++i) {
            prologue_.push_back({.text = fmt::format("{}[{}] = {};", name, i, words[i]),
                                 .defines = entry->second.value});
        }
    }
    return entry->second;
}

int Flow::reason(std::string_view why, bool lasting) {
    const auto found = std::ranges::find_if(reasons, [&](const Reason& one) {
        return one.place.line == place_.line && one.why == why;
    });
    const auto index = static_cast<int>(found - reasons.begin());
    if (found == reasons.end()) {
        reasons.push_back({.place = place_, .why = std::string(why), .lasting = lasting});
    }
    return status::first_reason + index;
}

void Flow::give_up_if(std::string_view condition, std::string_view why) {
    line("if (RARE({})) return {};", condition, reason(why, false));
}

void Flow::give_up_if(CWord condition, std::string_view why) {
    if (!condition.is(0)) {
        give_up_if(condition.text(), why);
    }
}

void Flow::fail() {
    line("return {};", reason(tr_later("a fault"), false));
    reachable_ = false;
    throw DeadEnd();
}

void Flow::refuse(std::string_view what) {
    line("return {};", reason(what, true));
    reachable_ = false;
    throw DeadEnd();
}

void Flow::guarded(const Action& action) {
    const std::size_t open_loops = loops_.size();
    const bool was_cold = is_cold;
    try {
        if (reachable_) {
            action();
        }
    } catch (const DeadEnd&) {
        loops_.resize(open_loops);
    }
    is_cold = was_cold;
}

void Flow::set(Site variable, Term term) {
    term.fresh = false;
    held_[variable] = std::move(term);
}

const Term* Flow::find(Site variable) const {
    const auto found = held_.find(variable);
    return found == held_.end() ? nullptr : &found->second;
}

void Flow::require_reachable() const {
    if (!reachable_) {
        throw DeadEnd();
    }
}

Term Flow::take(Site variable) {
    require_reachable();
    return std::move(held_.extract(variable).mapped());
}

Term Flow::variables_for(const Shape& shape) {
    Term term{.shape = shape, .words = std::vector<CWord>(shape.width())};
    std::ranges::generate(term.words, [&] { return variable(); });
    return term;
}

void Flow::assign(const std::vector<CWord>& targets, std::vector<CWord> sources) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (std::count(targets.begin(), targets.begin() + static_cast<std::ptrdiff_t>(i),
                       sources[i]) > 0) {
            sources[i] = let("{}", sources[i]);
        }
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i] != sources[i]) {
            line("{} = {};", targets[i], sources[i]);
            note_filling(targets[i]);
        }
    }
}

/// A variable that some path lacks is dropped: the resolver has shown that nothing reads it.
void Flow::arrive(Site label) {
    const auto [entry, is_first] = arrivals_.try_emplace(label);
    if (is_first) {
        entry->second = {.held = held_, .drafts = known.drafts};
    }
    std::erase_if(entry->second.drafts, [&](const auto& one) {
        const auto own = known.drafts.find(one.first);
        return own == known.drafts.end() || own->second != one.second;
    });
    std::map<Site, Term>& expected = entry->second.held;
    std::map<Site, Shape>& varying = varying_[label];
    std::erase_if(expected, [&](const auto& one) { return !held_.contains(one.first); });
    std::vector<CWord> targets;
    std::vector<CWord> sources;
    for (auto& [variable, target] : expected) {
        const Term& source = held_[variable];
        if (!varying.contains(variable) && source.words == target.words &&
            shapes.same(source.shape, target.shape)) {
            continue;
        }
        const bool is_new = !varying.contains(variable);
        const Shape before = is_new ? target.shape : varying[variable];
        const Shape& joined = varying[variable] = shapes.join(before, source.shape);
        if (joined.weight() > heaviest_shape) {
            throw TooLong();
        }
        const bool learnt = is_new || !shapes.same(before, joined);
        shapes.changed = shapes.changed || learnt;
        if (is_first || learnt) {
            target = variables_for(joined);
        }
        const Term converted = convert(source, joined);
        targets.insert(targets.end(), target.words.begin(), target.words.end());
        sources.insert(sources.end(), converted.words.begin(), converted.words.end());
    }
    assign(targets, sources);
}

void Flow::jump(Site label) {
    if (reachable_) {
        arrive(label);
        line("goto L{};", label);
        lines_.back().target = label;
        reachable_ = false;
    }
}

void Flow::jump_if(CWord condition, bool truth, Site label) {
    if (condition.varies) {
        line("if ({}{}) {{", truth ? "" : "!", condition);
        arrive(label);
        line("goto L{}; }}", label);
        lines_.back().target = label;
    } else if ((condition.value != 0) == truth) {
        jump(label);
    }
}

void Flow::place(Site label) {
    if (!arrivals_.contains(label)) {
        return;
    }
    if (reachable_) {
        arrive(label);
    }
    const std::size_t size = lines_.size();
    if (reachable_ && size >= 2 && lines_[size - 1].target == label &&
        lines_[size - 2].text.ends_with('{')) {
        lines_.resize(size - 2);  // a test that skips nothing
    }
    line("L{}:;", label);
    lines_.back().label = label;
    arrivals_[label].placed = true;
    held_ = std::move(arrivals_[label].held);
    known.drafts = std::move(arrivals_[label].drafts);
    reachable_ = true;
}

Term Flow::branch(CWord condition, const Computation& then, const Computation& otherwise) {
    if (!condition.varies) {
        return condition.value != 0 ? then() : otherwise();
    }
    const Site second = site();
    const Site done = site();
    jump_if(condition, false, second);
    within(done, [&] { set(done, then()); });
    jump(done);
    place(second);
    within(second, [&] { set(done, otherwise()); });
    place(done);
    return take(done);
}

Term Flow::dispatch(const Term& term, const std::function<Term(const Term&)>& function) {
    if (!term.is(Form::choice)) {
        return function(term);
    }
    const std::function<Term(std::size_t)> from = [&](std::size_t i) {
        const auto index = static_cast<std::int64_t>(i);
        if (i + 1 == term.shape.items.size() || term.word().is(index)) {
            return function(term.part(i));
        }
        return branch(
            term.word().varies ? let("{} == {}", term.word(), index) : CWord(),
            [&] { return function(term.part(i)); }, [&] { return from(i + 1); });
    };
    return from(0);
}

CWord Flow::dispatch_word(const Term& term, const std::function<CWord(const Term&)>& function) {
    if (!term.is(Form::choice)) {
        return function(term);
    }
    if (!term.word().varies) {
        return function(term.part(static_cast<std::size_t>(term.word().value)));
    }
    const CWord result = variable();
    dispatch(term, [&](const Term& one) {
        line("{} = {};", result, function(one));
        note_filling(result);
        return Term();
    });
    return result;
}

std::string Flow::spend(std::string_view items) {
    for (Loop& open : loops_) {
        open.is_slow = true;
    }
    return fmt::format("fuel -= {};", items);
}

/// Places a label that later code jumps back to.
void Flow::place_head(Site label) {
    known.drafts.clear();
    arrive(label);
    line("L{}:;", label);
    lines_.back().label = label;
    arrivals_[label].placed = true;
    held_ = arrivals_[label].held;
}

void Flow::loop(const std::function<void(Site)>& round, std::optional<CWord> rounds) {
    line("{}", spend(rounds.value_or(CWord()).text()));
    const Site head = site();
    const Site done = site();
    const CWord top = let("(I)x->top");
    const CWord end = let("(I)x->end");
    place_head(head);
    loops_.push_back({.first_variable = variables_, .first_line = lines_.size()});
    guarded([&] { round(done); });
    if (reachable_) {
        const bool carries_rows = std::ranges::any_of(
            varying_[head], [](const auto& one) { return one.second.has_rows(); });
        if (loops_.back().allocates && !loops_.back().leaks && !carries_rows) {
            line("x->top = (I *){}; x->end = (I *){};", top, end);
        }
        line("{}", rounds && !loops_.back().is_slow ? "" : "TICK");
        jump(head);
    }
    loops_.pop_back();
    place(done);
}

bool Flow::is_too_long(std::size_t lines, std::size_t foreseen) const {
    return lines > unrolling_ || foreseen > 2 * unrolling_ ||
           lines_.size() > unrolling_ + other_lines;
}

bool Flow::unroll(const std::function<void(Site)>& round) {
    if (!is_tuned()) {
        return false;
    }
    const Site done = site();
    const Node* const node = node_;
    if (is_cold || endless_.contains(node)) {
        return false;
    }
    const std::size_t first = lines_.size();
    within(done, [&] {
        for (int rounds = 0; reachable_; ++rounds) {
            if (rounds == most_tested_rounds || is_too_long(lines_.size() - first, 0)) {
                endless_.insert(node);
                throw Rewrite();
            }
            guarded([&] { round(done); });
        }
    });
    place(done);
    return true;
}

bool Flow::unroll(Length rounds, const std::function<void(CWord)>& round) {
    if (!is_tuned()) {
        return false;
    }
    const Site own = site();
    if (!rounds || *rounds > most_unrolled_rounds || is_cold || rolled_.contains(own)) {
        return false;
    }
    const std::size_t first = lines_.size();
    within(own, [&] {
        for (std::int64_t i = 0; i < *rounds; ++i) {
            guarded([&] { round({.value = i}); });
            const std::size_t spent = lines_.size() - first;
            const auto foreseen = spent * static_cast<std::size_t>(*rounds / (i + 1));
            if (i + 1 < *rounds && reachable_ && is_too_long(spent, foreseen)) {
                rolled_.insert(own);
                throw Rewrite();
            }
        }
    });
    return true;
}

void Flow::note_change(CWord list) {
    if (allocated_.contains(list)) {
        note_filling(list);
    }
}

void Flow::forget_drafts(CWord list) {
    std::erase_if(known.drafts,
                  [&](const auto& one) { return one.first == list || !allocated_.contains(list); });
}

void Flow::note_look(const Term& term) {
    looks_at_defaults = looks_at_defaults || (term.is(Form::dict) && term.shape.site > 0 &&
                                              shapes.is_constant(term.shape.items[0]));
}

void Flow::note_allocation(CWord row) {
    allocated_.insert(row);
    for (Loop& open : loops_) {
        open.allocates = true;
    }
}

void Flow::note_growth(CWord row) {
    note_allocation();
    for (Loop& open : loops_) {
        open.leaks = open.leaks || !allocated_.contains(row) || row.value <= open.first_variable;
    }
}

void Flow::briefly(const Action& action) {
    const std::vector<Loop> before = loops_;
    line("{{ I *top = x->top, *end = x->end;");
    action();
    line("x->top = top; x->end = end; }}");
    loops_ = before;
}

}  // namespace bouton::rules
