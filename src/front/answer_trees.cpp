#include "front/answer_trees.hpp"

#include "bouton/base/wording.hpp"

namespace bouton::front {

namespace {

Tree or_null(const std::string& text) { return text.empty() ? Tree() : text; }

Tree integer_or_text(const std::string& text) {
    const std::optional<Integer> number = Integer::parse(text);
    return number ? Tree(*number) : text;
}

Tree with_fields(Tree tree, const std::vector<Field>& fields) {
    for (const Field& field : fields) {
        tree.set(field.name, field.is_integer ? integer_or_text(field.value) : field.value);
    }
    return tree;
}

Tree moves_of(const std::optional<MoveList>& list) {
    const auto move = [](const MoveText& one) {
        return Tree::object().with("player", one.player).with("text", one.text);
    };
    if (!list) {
        return {};
    }
    return Tree::object()
        .with("moves", list_of(list->moves, move))
        .with("complete", list->complete)
        .with("closing", list->closing)
        .with("heading", list->heading);
}

const char* quantity_of(Target target) {
    return std::array{"win", "grundy", "score"}[static_cast<std::size_t>(target)];
}

Tree counterexample_of(const std::optional<Counterexample>& example, const std::string& saved) {
    if (!example) {
        return {};
    }
    Tree tree = Tree::object()
                    .with("kind", example->kind)
                    .with("position", example->position)
                    .with("claimed", example->claimed)
                    .with("exact", example->exact)
                    .with("detail", example->detail)
                    .with_any("line", moves_of(example->line));
    if (!example->input.empty()) {
        tree.set("input", example->input);
        tree.set("saved", saved);
    }
    return tree;
}

}  // namespace

std::string name_of(ProveResult::Verdict verdict) {
    return std::array{"proved", "refuted", "unknown"}[static_cast<std::size_t>(verdict)];
}

Tree value_of(const Literal& literal) {
    switch (literal.kind) {
        case Literal::Kind::none: return {};
        case Literal::Kind::boolean: return literal.number != 0;
        case Literal::Kind::integer: return literal.number;
        case Literal::Kind::text: return literal.text;
        default: return list_of(literal.items, value_of);
    }
}

Tree tree_of(const Diagram& diagram) {
    return Tree::object()
        .with("text", diagram.text)
        .with("rows", diagram.rows)
        .with("columns", diagram.columns);
}

Tree tree_of(const Answer& answer) {
    Tree head = Tree::object()
                    .with("game", answer.game)
                    .with("position", answer.position)
                    .with_any("picture", answer.picture)
                    .with_any("boards", list_of(answer.diagrams,
                                                [](const auto& one) { return tree_of(one); }))
                    .with_any("verdict", answer.verdict);
    return with_fields(std::move(head), answer.fields)
        .with_any("best-moves", moves_of(answer.best_moves))
        .with_any("line", moves_of(answer.line))
        .with_any("explanation", answer.explanation)
        .with("status", answer.method.empty() ? "unknown" : "proved")
        .with("method", or_null(answer.method))
        .with_any("notes", answer.notes)
        .with_any("stats", answer.statistics.empty()
                               ? Tree()
                               : with_fields(Tree::object(), answer.statistics))
        .with_any("limit", answer.limit);
}

Tree tree_of(const PeriodAnswer& answer) {
    constexpr std::array statuses{"proved", "observed", "unknown"};
    Tree head = Tree::object()
                    .with("game", answer.game)
                    .with("verdict", answer.verdict)
                    .with("status", statuses[static_cast<std::size_t>(answer.status)]);
    head = with_fields(std::move(head), answer.fields);
    if (!answer.cycle.empty()) {
        head.set("start", answer.start);
        head.set("cycle", answer.cycle);
    }
    return std::move(head)
        .with("method", or_null(answer.method))
        .with("notes", answer.notes)
        .with_any("plot-command", answer.plot_command)
        .with_any("limit", answer.limit);
}

Tree tree_of(const QuotientAnswer& answer) {
    return with_fields(Tree::object().with("game", answer.game).with("verdict", answer.verdict),
                       answer.fields)
        .with("generators", answer.generators)
        .with("relations", answer.relations)
        .with("losing", answer.losing)
        .with("heaps", answer.heaps)
        .with("method", answer.method)
        .with_any("limit", answer.limit);
}

Tree tree_of(const ValueAnswer& answer) {
    return with_fields(Tree::object().with("expression", answer.expression), answer.fields)
        .with_any("readings", answer.readings)
        .with_any("explanation", answer.explanation);
}

Tree tree_of(const Guess& guess) {
    return Tree::object()
        .with("game", guess.game)
        .with("for", quantity_of(guess.target))
        .with("formula", or_null(guess.formula))
        .with("status", or_null(guess.status))
        .with("method", or_null(guess.method))
        .with("proved-for", or_null(guess.proved_for))
        .with("positions", guess.positions)
        .with("positions-beyond", guess.positions_beyond)
        .with("seed", guess.seed)
        .with("cpp", or_null(guess.cpp))
        .with("hints", guess.hints)
        .with("limits", guess.limits)
        .with("domain", or_null(guess.domain));
}

Tree tree_of(const CheckResult& result, const std::string& saved) {
    return Tree::object()
        .with("status", result.status)
        .with("positions", result.positions)
        .with("seed", result.seed)
        .with("counterexample", counterexample_of(result.counterexample, saved))
        .with_any("limit", result.limit);
}

Tree tree_of(const ProveResult& result) {
    const auto step = [](const ProofStep& one) {
        return Tree::object().with("title", one.title).with("text", one.text);
    };
    const auto obligation = [](const Obligation& one) {
        return Tree::object().with("name", one.name).with("text", one.text);
    };
    return Tree::object()
        .with("game", result.game)
        .with("for", quantity_of(result.target))
        .with("formula", or_null(result.formula))
        .with("guessed", result.is_guessed)
        .with("verdict", name_of(result.verdict))
        .with("claim", or_null(result.claim))
        .with("method", or_null(result.method))
        .with("steps", list_of(result.steps, step))
        .with("latex", or_null(result.latex))
        .with("obligations", list_of(result.obligations, obligation))
        .with("counterexample", counterexample_of(result.counterexample, ""))
        .with("missing", or_null(result.missing))
        .with("checked", or_null(result.checked));
}

Tree tree_of(const Solution& solution) {
    return Tree::object()
        .with("formula", or_null(solution.formula))
        .with("language", solution.language == ProgramLanguage::cpp ? "cpp" : "python")
        .with("program", or_null(solution.program))
        .with("test", solution.test ? tree_of(*solution.test) : Tree())
        .with("notes", solution.notes);
}

Tree tree_of(const std::vector<GameInfo>& games) {
    const auto describe = [](const GameInfo& game) {
        Tree parameters = Tree::object();
        for (const ParameterInfo& parameter : game.parameters) {
            parameters.set(parameter.name, parameter.meaning);
        }
        return Tree::object()
            .with("name", game.name)
            .with("rules", game.rules)
            .with("position", game.position)
            .with("parameters", std::move(parameters))
            .with("example", game.example);
    };
    return Tree::object().with("games", list_of(games, describe));
}

Tree tree_of(const std::vector<BenchResult>& results) {
    std::uint64_t nodes = 0;
    Tree workloads = list_of(results, [&](const BenchResult& result) {
        nodes += result.positions;
        return Tree::object()
            .with("workload", result.workload)
            .with("answer", result.answer)
            .with("nodes", result.positions)
            .with("microseconds", result.time.count());
    });
    return Tree::object().with("workloads", std::move(workloads)).with("nodes", nodes);
}

Tree tree_of(const Table& table) {
    return Tree::object()
        .with("game", table.game)
        .with("axes", table.axes)
        .with("fields", table.fields)
        .with("seed", table.seed)
        .with_any("limit", table.limit);
}

Tree tree_of(const Table& table, const Table::Entry& entry) {
    const auto read = [](const std::string& at) {
        return value_of(parse_literal(at, tr("a table")));
    };
    Tree tree = Tree::object().with("at", list_of(entry.at, read));
    for (std::size_t i = 0; i < table.fields.size(); ++i) {
        tree.set(table.fields[i], integer_or_text(entry.values[i]));
    }
    return std::move(tree).with("losing", entry.losing);
}

Tree tree_of(const SuiteAnswer& answer) {
    return Tree::object()
        .with("passed", answer.passed)
        .with("failed", answer.failed)
        .with("answered", answer.answered)
        .with("skipped", answer.skipped)
        .with("errors", answer.errors)
        .with_any("limit", answer.limit);
}

Tree tree_of(const SuiteCase& one) {
    constexpr std::array statuses{"passed", "failed", "answered", "skipped"};
    return Tree::object()
        .with("file", one.file)
        .with("line", one.line)
        .with("question", one.question)
        .with("expected", or_null(one.expected))
        .with("found", or_null(one.found))
        .with("limit", or_null(one.limit))
        .with("status", statuses[static_cast<std::size_t>(one.status)]);
}

}  // namespace bouton::front
