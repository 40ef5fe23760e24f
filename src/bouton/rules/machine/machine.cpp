// Loading files, and calling things. The instructions are in interpreter.cpp.
#include "bouton/rules/machine/machine.hpp"

#include "bouton/base/wording.hpp"
#include "bouton/rules/library/library.hpp"
#include "bouton/rules/machine/classes.hpp"
#include "bouton/rules/machine/comparison.hpp"
#include "bouton/rules/machine/conversion.hpp"

namespace bouton::rules {

namespace {

constexpr std::int64_t steps_between_pauses = 4096;
constexpr std::size_t most_changed_lines = 4;

/// What may follow a dot, besides the methods whose names start with a letter.
constexpr std::array other_attributes{
    "args", "maxlen", "__name__", "__getitem__", "__contains__", "__len__",
    // of sys.stdin and sys.stdout
    "buffer", "decode", "flush", "read", "readline", "readlines", "write"};

/// Requires a space after each.
std::vector<std::string> words_of(std::string_view names) {
    std::vector<std::string> words;
    for (; !names.empty(); names.remove_prefix(names.find(' ') + 1)) {
        words.emplace_back(names.substr(0, names.find(' ')));
    }
    return words;
}

std::string_view short_name(std::string_view name) {
    const std::size_t method = name.find("__");
    return method != std::string_view::npos ? name.substr(method + 2)
                                            : name.substr(name.find('.') + 1);
}

}  // namespace

struct Machine::Generator final : Iterator {
    Generator(Heap& heap, Code& code)
        : Iterator(heap, code.registers + 1), frame{.code = &code, .registers = held.begin()} {}

    bool next(Machine& machine, Value& item) override {
        if (running) {
            fault(held.empty() ? tr("in a rule file, this iterator cannot go on after an error.")
                               : tr("a generator cannot ask itself for an item."));
        }
        if (held.empty()) {  // it has a register to spare until it ends
            return false;
        }
        running = true;
        Value result;
        bool more = false;
        try {
            more = machine.resume(frame, result);
        } catch (Fault& fault) {
            end_with(fault);
            throw;
        }
        running = false;
        if (more) {
            item = std::move(result);
        } else {
            held.replace(0, held.size());
        }
        return more;
    }

    /// In CPython most of the library's iterators are no generators, so they take errors otherwise.
    void end_with(Fault& fault) {
        running = frame.code->function->place.line == 0;
        held.replace(0, held.size());
        if (fault.kind == Exception::stop_iteration) {
            fault.kind = running ? Exception::refusal : Exception::runtime;
            fault.raised = Value();
        }
    }

    Frame frame;
    bool running = false;
};

Machine::Machine(Budget& budget, Printer printer, Host host, MoveNames names)
    : heap_(budget),
      tree_(budget),
      printer_(std::move(printer)),
      host_(std::move(host)),
      move_names_(names),
      stack_(budget) {
    heap_.on_lasting_change = [this](Object& object, Touch touch) { note_change(object, touch); };
    surroundings_.open = [](const std::string&) {};  // the library imports only what is in C++
    for (const Builtin* const builtin : all_builtins()) {
        const std::size_t dot = builtin->name.find('.');
        const std::string module(builtin->name.substr(0, dot == std::string_view::npos ? 0 : dot));
        surroundings_.modules[module][std::string(short_name(builtin->name))] = nullptr;
    }
    for (const std::string& name : words_of("WIN LOSS DRAW ")) {
        surroundings_.modules[""][name] = nullptr;
    }
    for (const LibraryModule& module : library_modules()) {
        for (const std::string& name : words_of(module.names)) {
            surroundings_.modules[std::string(module.name)][name] = nullptr;
        }
    }
    if (!host_) {
        surroundings_.modules[""].erase("_host");
    }
    const Source source(tr("the standard library"),
                        std::string(core_source()) + std::string(strings_source()));
    Node& library = parse(source, tree_, true);
    for (const Builtin& method : builtin_methods()) {
        surroundings_.methods.emplace_back(short_name(method.name));
    }
    for (const Node* const statement : library.body) {
        for (const Node* const target : std::span(statement->kids).subspan(1)) {
            if (target->name.find("__") != std::string::npos) {
                surroundings_.methods.emplace_back(short_name(target->name));
            }
        }
    }
    std::erase_if(surroundings_.methods,
                  [](const std::string& name) { return name.empty() || name[0] == '_'; });
    surroundings_.methods.insert(surroundings_.methods.end(), other_attributes.begin(),
                                 other_attributes.end());
    resolve(library, source, surroundings_, tree_);
    library_ = &library;
    for (const std::string& name : words_of(core_exports())) {
        surroundings_.modules[""][name] = find_global(library, name);
    }
    run(library);
    surroundings_.open = [this](const std::string& name) { open_module(name); };
}

void Machine::open_module(const std::string& name) {
    const auto module = std::ranges::find(library_modules(), name, &LibraryModule::name);
    if (module != library_modules().end() && !hidden_files_.contains(module->source)) {
        const Node& file = hidden_file(module->source);
        for (const std::string& member : words_of(module->names)) {
            surroundings_.modules[name][member] = find_global(file, member);
        }
    }
}

Node& Machine::load(const Source& source) {
    Node& file = parse(source, tree_);
    resolve(file, source, surroundings_, tree_);
    drop_names(file);
    return file;
}

void Machine::drop_names(Node& node) {
    const auto is_plain = [](const Node* argument) {
        return argument->syntax != Syntax::starred && argument->syntax != Syntax::keyword;
    };
    for_each_child(node, [&](Node& child) { drop_names(child); });
    const auto is_the_builtin = [](const Node& one) {
        return one.syntax == Syntax::name && one.variable == nullptr && one.name == "named";
    };
    has_met_names_ = has_met_names_ || is_the_builtin(node);
    for (Node*& kid : node.kids) {
        if (move_names_ == MoveNames::dropped && kid != nullptr && kid->syntax == Syntax::call &&
            kid->kids.size() == 3 && is_the_builtin(kid->kid(0)) &&
            std::ranges::all_of(kid->kids, is_plain)) {
            kid = kid->kids[2];
        }
    }
}

const Node& Machine::hidden_file(std::string_view text) {
    if (!hidden_files_.contains(text)) {
        const Source source(tr("a library of Bouton's"), text);
        Node& file = parse(source, tree_, true);
        resolve(file, source, surroundings_, tree_);
        run(file);
        hidden_files_[text] = &file;
    }
    return *hidden_files_[text];
}

Value Machine::load_expression(const Source& source, std::span<const std::string> names,
                               const Node& library) {
    Surroundings surroundings = surroundings_;
    surroundings.suggestions.assign(names.begin(), names.end());
    for (Variable* const variable : library.scope->variables) {
        surroundings.modules[""][variable->name] = variable;
    }
    const auto function_of = [&](std::span<const std::string> parameters) -> Node& {
        Node& function = parse(source, tree_);
        if (function.body.size() != 1 || function.body[0]->syntax != Syntax::expression) {
            source.fail(function.body.empty() ? Place() : function.body.back()->place,
                        tr("expected one expression."));
        }
        function.body[0]->syntax = Syntax::give_back;
        for (const std::string& name : parameters) {
            if (std::ranges::count(function.kids, name, &Node::name) == 0) {
                function.kids.push_back(
                    &tree_.add({.syntax = Syntax::parameter, .name = name, .kids = {nullptr}}));
            }
        }
        Node* const statement = &tree_.add({.syntax = Syntax::expression, .kids = {&function}});
        resolve(tree_.add({.syntax = Syntax::function, .body = {statement}}), source, surroundings,
                tree_);
        return function;
    };
    // A comprehension or a lambda may have a variable of the same name, which is no use of it.
    const Node& trial = function_of(names);
    std::vector<std::string> used;
    for (const Node* const parameter : trial.kids) {
        walk(*trial.body[0], [&](const Node& node) {
            if (node.variable == parameter->variable) {
                used.push_back(parameter->name);
            }
        });
    }
    return {Type::function, heap_.create<Function>(code_for(function_of(used)))};
}

void Machine::run(const Node& file, const Assigner& assigner) {
    globals_.resize(tree_.globals);
    for (const Variable* const variable : file.scope->variables) {
        if (variable->global) {
            globals_[variable->slot] = Value();
        }
    }
    assigner_ = assigner;
    const Value function(Type::function, heap_.create<Function>(code_for(file)));
    heap_.is_at_top_level = true;
    try {
        call(function, {});
    } catch (...) {
        heap_.is_at_top_level = false;
        throw;
    }
    heap_.is_at_top_level = false;
}

void Machine::stop_at_change() {
    stops_at_change_ = true;
    changes_ = 0;
    changed_lines_.clear();
}

void Machine::note_change(Object& object, Touch touch) {
    if (journal != nullptr) {
        journal->save(object, touch);
    }
    if (touch.is_silent) {
        return;
    }
    ++changes_;
    const Place place = user_frame_ != nullptr
                            ? user_frame_->code->origins[user_frame_->next - 1]->place
                            : last_exit_;
    if (changed_lines_.size() < most_changed_lines &&
        std::ranges::none_of(changed_lines_,
                             [&](const Change& known) { return known.place.line == place.line; })) {
        changed_lines_.push_back(
            {.place = place, .uses_up = dynamic_cast<const Iterator*>(&object) != nullptr});
    }
    if (std::exchange(stops_at_change_, false)) {
        throw LastingChange();
    }
}

Value Machine::library(std::string_view name) const {
    const Variable* const variable = find_global(*library_, name);
    return variable != nullptr ? global(*variable) : Value();
}

Code& Machine::code_for(const Node& function) {
    return codes_.try_emplace(&function, Code{.function = &function}).first->second;
}

void Machine::print(std::string_view text) const {
    if (printer_) {
        printer_(text);
    }
}

void Machine::refuse_depth() {
    fault(tr("calls are nested more than {} deep. Does this recursion have an end?", deepest_call));
}

void Machine::pause() {
    steps_granted_ += static_cast<std::uint64_t>(steps_between_pauses - steps_left_);
    steps_left_ = steps_between_pauses;
    heap_.budget().poll();
    heap_.collect_if_due();
    if (on_pause_ != nullptr && stack_.is_shallow()) {
        on_pause_->pause();
    }
}

bool Machine::next(const Value& iterator, Value& item) {
    return nested([&] { return iterator.as<Iterator>().next(*this, item); });
}

Value Machine::call(const Value& callee, const Arguments& arguments) {
    switch (callee.type()) {
        case Type::builtin: return call_builtin(callee.builtin(), arguments);
        case Type::function: return call_function(callee.as<Function>(), arguments);
        case Type::cached: return call_cached(callee, arguments);
        case Type::tuple_class: return make_named_tuple(heap_, callee, arguments);
        case Type::method: {
            Values all(heap_);
            all.replace(0, 0, arguments.values);
            all.replace(0, 0, items_of(callee).span().first(1));
            return call_method(items_of(callee)[1].word(),
                               {.values = all.span(), .names = arguments.names});
        }
        default:
            fault(Exception::type,
                  tr("{} cannot be called. Has a variable taken the name of a function?",
                     describe_type(callee)));
    }
}

Value Machine::call_builtin(const Builtin& builtin, const Arguments& arguments) {
    if (arguments.size() < builtin.least || arguments.size() > builtin.most) {
        const std::size_t object = builtin.name.find("__") != std::string_view::npos ? 1 : 0;
        fault(tr("{}() cannot take {}.", short_name(builtin.name),
                 counted(arguments.size() - object, "argument")));
    }
    for (const std::string& name : arguments.names) {
        if (builtin.keywords != "*" &&
            builtin.keywords.find(" " + name + " ") == std::string_view::npos) {
            fault(tr("{}() has no argument {}.", short_name(builtin.name), quote(name)));
        }
    }
    return builtin.run(*this, arguments);
}

void Machine::bind(const Function& function, const Arguments& arguments, Value* registers) {
    const Node& node = *function.code.function;
    const std::size_t plain = function.code.plain_parameters;
    const auto name = [&] {
        return node.place.line == 0 ? short_name(node.name) : std::string_view(node.name);
    };
    // The library may lack an argument that CPython's function takes.
    const Exception misfit = node.place.line == 0 ? Exception::refusal : Exception::type;
    std::copy_n(arguments.values.begin(), std::min(plain, arguments.size()), registers);
    std::ranges::copy(function.cells, registers + node.scope->variables.size());
    if (arguments.values.size() == node.kids.size() && arguments.size() == plain &&
        arguments.names.empty()) {
        return;
    }
    if (plain < node.kids.size() && node.kid(plain).passing == Node::Passing::rest) {
        registers[plain] = make_sequence(
            heap_, Type::tuple,
            arguments.values.first(arguments.size()).subspan(std::min(plain, arguments.size())));
    } else if (arguments.size() > plain) {
        fault(misfit, tr("{}() takes {}, and was given {}.", name(), counted(plain, "argument"),
                         arguments.size()));
    }
    const bool takes_any =
        !node.kids.empty() && node.kids.back()->passing == Node::Passing::keywords;
    if (takes_any) {
        registers[node.kids.size() - 1] = make_table(heap_, Type::dict);
    }
    for (std::size_t i = 0; i < arguments.names.size(); ++i) {
        const std::size_t index = keyword_index(node, arguments.names[i]);
        if (index == node.kids.size() && takes_any) {
            registers[index - 1].as<Table>().set(make_text(heap_, arguments.names[i]),
                                                 arguments[arguments.size() + i]);
            continue;
        }
        if (index == node.kids.size() || !registers[index].is(Type::unbound)) {
            fault(misfit, fmt::format("{}() {} {}.", name(),
                                      index == node.kids.size() ? tr("has no argument")
                                                                : tr("was given two values for"),
                                      quote(arguments.names[i])));
        }
        registers[index] = arguments[arguments.size() + i];
    }
    for (std::size_t i = 0; i < node.kids.size(); ++i) {
        registers[i] = registers[i].is(Type::unbound) ? function.defaults[i] : registers[i];
        if (registers[i].is(Type::unbound)) {
            fault(misfit, tr("{}() is missing its argument {}.", name(), quote(node.kid(i).name)));
        }
    }
}

Value Machine::call_function(Function& function, const Arguments& arguments) {
    Code& code = function.code;
    if (code.instructions.empty()) {
        compile(code, *this);
    }
    tick();
    if (code.function->scope->is_generator) {
        Value generator(Type::iterator, heap_.create<Generator>(code));
        bind(function, arguments, generator.as<Generator>().frame.registers);
        return generator;
    }
    const Values registers(heap_, code.registers);
    bind(function, arguments, registers.begin());
    Frame frame{.code = &code, .registers = registers.begin()};
    Value result;
    resume(frame, result);
    return result;
}

/// As in CPython, f(1, 2) and f(True, 2) share an entry, and f(1) and f(True) do not.
Value Machine::call_cached(const Value& cached, const Arguments& arguments) {
    const bool is_bare =
        arguments.values.size() == 1 && arguments.size() == 1 &&
        (arguments[0].is(Type::integer) || arguments[0].is_between(Type::big, Type::text));
    const Value key = is_bare ? arguments[0] : make_sequence(heap_, Type::tuple, arguments.values);
    for (const std::string& name : arguments.names) {
        items_of(key).push_back(make_sequence(heap_, Type::split, {make_text(heap_, name)}));
    }
    for (std::size_t i = 0; !is_bare && is_true(items_of(cached)[2]) && i < arguments.values.size();
         ++i) {
        items_of(key).push_back(Value::size(static_cast<std::size_t>(arguments[i].type())));
    }
    Table& known = items_of(cached)[1].as<Table>();
    if (const Table::Entry* const entry = known.entry_of(key)) {
        if (!have_same_types(entry->key, key)) {
            cached.object()->note_change();  // the result depends on which call came first
        }
        return entry->value;
    }
    Value result = nested([&] { return call(items_of(cached)[0], arguments); });
    if (cached.object()->is_lasting() && !heap_.is_at_top_level) {
        note_change(known, {.is_silent = true});
        make_lasting(result);
    }
    known.set(key, result);
    return result;
}

/// The callee, a list of the plain arguments, and a dict of the others.
Value Machine::call_spread(std::span<const Value> parts) {
    std::vector<std::string> names;
    for (const Table::Entry& entry : parts[2].as<Table>().entries()) {
        names.push_back(display(entry.key));
        items_of(parts[1]).push_back(entry.value);
    }
    return call(parts[0], {.values = items_of(parts[1]).span(), .names = names});
}

std::span<const std::string_view> Machine::method_prefixes(Type type) {
    using Prefixes = std::array<std::string_view, 3>;
    static constexpr std::array<std::pair<Type, Prefixes>, 17> table{
        {{Type::boolean, {"int"}},
         {Type::integer, {"int"}},
         {Type::big, {"int"}},
         {Type::real, {"float"}},
         {Type::text, {"str"}},
         {Type::tuple, {"row", "named"}},
         {Type::tuple_class, {"class"}},
         {Type::ordered_dict, {"ordered", "dict"}},
         {Type::range, {"row"}},
         {Type::list, {"list", "row"}},
         {Type::deque, {"deque", "list", "row"}},
         {Type::set, {"set", "sets"}},
         {Type::frozenset, {"sets"}},
         {Type::dict, {"dict"}},
         {Type::defaultdict, {"dict"}},
         {Type::counter, {"counter", "dict"}},
         {Type::cached, {"cached"}}}};
    for (const auto& [owner, prefixes] : table) {
        if (owner == type) {
            return {prefixes.begin(), std::ranges::find(prefixes, "")};
        }
    }
    return {};
}

std::int32_t Machine::method_number(std::string_view name) {
    const auto number = std::ranges::find(methods_, name, &Method::name) - methods_.begin();
    if (number == std::ssize(methods_)) {
        methods_.push_back(
            {.name = std::string(name),
             .by_type = std::vector<Value>(static_cast<std::size_t>(Type::again) + 1)});
    }
    return static_cast<std::int32_t>(number);
}

const Value& Machine::find_method(Type type, std::int64_t number) {
    Method& method = methods_[static_cast<std::size_t>(number)];
    Value& found = method.by_type[static_cast<std::size_t>(type)];
    for (std::size_t i = 0; found.is(Type::unbound) && i < method_prefixes(type).size(); ++i) {
        const std::string name = fmt::format("{}__{}", method_prefixes(type)[i], method.name);
        const auto builtin = std::ranges::find(builtin_methods(), name, &Builtin::name);
        found = builtin != builtin_methods().end() ? Value::builtin(*builtin) : library(name);
    }
    if (found.is(Type::unbound)) {
        const bool would_change = type == Type::tuple || type == Type::frozenset;
        fault(tr("the type {} has no method {}.{}", name_of(type), quote(method.name),
                 !would_change ? ""
                 : std::ranges::count(surroundings_.methods, method.name) > 0
                     ? tr(" It cannot be changed: make a list() or a set() of it.")
                     : tr(" In a position, a named tuple is a plain one: write Name(*position).")));
    }
    return found;
}

Value Machine::attribute(const Value& object, std::int64_t number) {
    Value value = attribute_of(heap_, object, methods_[static_cast<std::size_t>(number)].name);
    if (!value.is(Type::unbound)) {
        return value;
    }
    find_method(object.is(Type::builtin) ? object.builtin().makes : object.type(), number);
    return make_sequence(heap_, Type::method, {object, Value::integer(number)});
}

/// The object is the first argument. If that is a type, as in `int.bit_count(n)`, it is dropped.
Value Machine::call_method(std::int64_t number, const Arguments& arguments) {
    if (tuple_class_of(arguments[0]) != nullptr) {
        const Value field =
            attribute_of(heap_, arguments[0], methods_[static_cast<std::size_t>(number)].name);
        if (!field.is(Type::unbound)) {
            return call(field, {.values = arguments.values.subspan(1), .names = arguments.names});
        }
    }
    if (!arguments[0].is(Type::builtin)) {
        const bool is_static = arguments[0].is_dict() || arguments[0].is(Type::text);
        const std::string& name = methods_[static_cast<std::size_t>(number)].name;
        if (!is_static || (name != "fromkeys" && name != "maketrans")) {
            return call(find_method(arguments[0].type(), number), arguments);
        }
    }
    const Arguments rest{.values = arguments.values.subspan(1), .names = arguments.names};
    const Value& method = find_method(
        arguments[0].is(Type::builtin) ? arguments[0].builtin().makes : arguments[0].type(),
        number);
    // A method in C++ trusts the type of its object.
    if (method.is(Type::builtin) &&
        (rest.size() == 0 || !find_method(rest[0].type(), number).is_same(method))) {
        fault(tr("{}() needs an object of its own type first.", short_name(method.builtin().name)));
    }
    return call(method, rest);
}

Value Machine::call_method(const Value& object, std::string_view name,
                           std::initializer_list<Value> arguments) {
    Values all(heap_);
    all.push_back(object);
    all.replace(1, 1, {arguments.begin(), arguments.size()});
    return call_method(method_number(name), {.values = all.span()});
}

}  // namespace bouton::rules
