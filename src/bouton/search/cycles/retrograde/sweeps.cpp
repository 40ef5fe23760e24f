#include "bouton/search/cycles/retrograde/sweeps.hpp"

#include "bouton/base/error.hpp"
#include "bouton/base/wording.hpp"
#include "bouton/search/cycles/retrograde/listing.hpp"

namespace bouton::cycles {

namespace {

constexpr std::uint64_t bytes_for_a_position = 12;
constexpr std::uint64_t least_allowance_for_a_position = 4;
constexpr std::size_t options_at_once = 512;
/// So few that they are large, and the system gets back at once what they give up.
constexpr std::size_t most_blocks = 1024;
/// Sweeping has not paid if a sweep decides less than this share of the open vertices, or after as
/// much work as so many times the first sweep.
constexpr std::uint64_t least_share = 1024;
constexpr std::uint64_t patience = 8;
constexpr std::uint64_t cost_of_listing = 8;  // a move, where one that is kept costs 1

/// Of one sweep.
struct Tally {
    std::atomic<std::uint64_t> open = 0;
    std::atomic<std::uint64_t> work = 0;
    std::atomic<bool> has_decided = false;
    std::atomic<bool> is_all_kept = true;
};

class Sweeps {
public:
    Sweeps(GameGraph& graph, Crew& crew)
        : graph_(graph), finishes_(graph.solution.finishes()), crew_(crew) {}

    void run(std::uint64_t longest);

private:
    Vertex* review(Vertex vertex, const Vertex* options, Vertex count, Vertex* out);
    void review_kept(std::size_t index, const Worker& worker);
    void review_listed(Listing& listing, BudgetVector<Vertex>& block);
    void list_and_review(std::size_t index, const Worker& worker);
    bool has_room(std::uint64_t bytes) const {
        return kept_bytes_ + bytes <= allowance_ && graph_.budget.has_room(bytes + reserve_);
    }
    std::uint64_t count_live() const;

    GameGraph& graph_;
    Finishes& finishes_;
    Crew& crew_;
    std::uint64_t allowance_ = 0;
    std::uint64_t reserve_ = 0;  // for wider codes and the lists of the threads
    std::atomic<std::uint64_t> kept_bytes_ = 0;
    std::optional<Tally> tally_;
};

/// Decides the vertex, or else writes its part of a block. Returns the end of what it wrote, which
/// may overwrite the options.
inline Vertex* Sweeps::review(Vertex vertex, const Vertex* options, Vertex count, Vertex* out) {
    const std::uint64_t ply = graph_.ply;
    Vertex* end = out + 1;
    bool wins = false;
    for (const Vertex option : std::span(options, count)) {
        const Word code = finishes_.get(option);
        const bool has_ended = Code::ends_before(code, ply);
        wins |= has_ended & Code::is_lost(code);  // NOLINT(*-implicit-bool-conversion): no branch
        *end = option;
        end += has_ended ? 0 : 1;
    }
    *out = static_cast<Vertex>(end - out - 1);
    if (!wins && *out != 0) {
        return end;
    }
    finishes_.set(vertex, wins ? Code::won_in(ply) : Code::lost_in(ply));
    if (!tally_->has_decided.load(std::memory_order_relaxed)) {
        tally_->has_decided = true;
    }
    return out;
}

void Sweeps::review_kept(std::size_t index, const Worker& worker) {
    constexpr std::size_t lead = 48;
    Block& kept = graph_.blocks[index];
    const std::span<Vertex> block = kept.words();
    worker.budget.tick(std::ssize(block) / 4);
    const Vertex* at = block.data();
    const Vertex* fetched = at;  // the counts are fetched too, which does no harm
    Vertex* out = block.data();
    std::uint64_t open = 0;
    for (auto [vertex, end] = graph_.range_of(index); vertex < end; ++vertex) {
        if (finishes_.get(vertex) == Code::open) {
            const Vertex count = *at++;
            const std::size_t wanted = static_cast<std::size_t>(at - block.data()) + count + lead;
            for (const Vertex* const last = block.data() + std::min(wanted, block.size());
                 fetched < last; ++fetched) {
                finishes_.prefetch(std::min(*fetched, graph_.solution.size()));
            }
            Vertex* const before = std::exchange(out, review(vertex, at, count, out));
            open += out != before ? 1 : 0;
            at += count;
        }
    }
    tally_->open += open;
    tally_->work += block.size();
    kept.cut_to(static_cast<std::size_t>(out - block.data()));
    if (const std::size_t bytes = kept.words().size_bytes();
        bytes + bytes / 8 < kept.bytes() && graph_.budget.has_room(bytes)) {
        kept_bytes_ -= std::exchange(kept, Block(graph_.budget, kept.words())).bytes() - bytes;
    }
}

void Sweeps::review_listed(Listing& listing, BudgetVector<Vertex>& block) {
    const std::span<Query> options = listing.options();
    graph_.budget.count_positions(listing.rows().size());
    tally_->work += cost_of_listing * (listing.rows().size() + options.size());
    graph_.solution.find_packed(options);
    for (const Query& option : options) {
        if (option.vertex == no_vertex) {
            throw InputError(tr("the rules gave other moves when a position was listed again."));
        }
        finishes_.prefetch(option.vertex);
    }
    const std::size_t size = block.size();
    block.resize(size + options.size() + 2 * listing.rows().size());
    Vertex* out = block.data() + size;
    std::uint64_t open = 0;
    for (std::size_t start = 0; const Listing::Row& row : listing.rows()) {
        Vertex count = 0;
        for (; start < row.end; ++start) {
            out[++count] = options[start].vertex;
        }
        if (row.can_draw) {
            out[++count] = row.vertex;
        }
        Vertex* const before = std::exchange(out, review(row.vertex, out + 1, count, out));
        open += out != before ? 1 : 0;
    }
    tally_->open += open;
    block.resize(static_cast<std::size_t>(out - block.data()));
    listing.clear();
}

void Sweeps::list_and_review(std::size_t index, const Worker& worker) {
    worker.budget.tick(static_cast<std::int64_t>(graph_.block_size / 64));
    Listing listing(worker.budget);
    BudgetVector<Vertex> block(&worker.budget);
    bool is_kept = true;
    const auto review_some = [&] {
        review_listed(listing, block);
        is_kept = is_kept && (block.empty() || has_room(sizeof(Vertex) * block.size()));
        block.resize(is_kept ? block.size() : 0);
    };
    const auto [first, end] = graph_.range_of(index);
    graph_.solution.visit_open(first, end, [&](Vertex vertex, Position position, Player mover) {
        listing.list(worker, vertex, position, mover);
        if (listing.options().size() >= options_at_once) {
            review_some();
        }
    });
    review_some();
    kept_bytes_ -= std::exchange(graph_.blocks[index], Block(graph_.budget, block)).bytes();
    kept_bytes_ += graph_.blocks[index].bytes();
    if (!is_kept) {
        tally_->is_all_kept = false;
    }
}

std::uint64_t Sweeps::count_live() const {
    std::uint64_t count = 0;
    for (std::size_t block = 0; block < graph_.blocks.size(); ++block) {
        graph_.budget.tick(static_cast<std::int64_t>(graph_.block_size / 64));
        for (auto [vertex, end] = graph_.range_of(block); vertex < end; ++vertex) {
            count += Code::ends_before(finishes_.get(vertex), graph_.ply) ? 0U : 1U;
        }
    }
    return count;
}

void Sweeps::run(std::uint64_t longest) {
    const std::uint64_t size = graph_.solution.size();
    const std::uint64_t total = std::max(bytes_for_a_position * size, graph_.cheap_bytes);
    allowance_ = std::max(total - std::min<std::uint64_t>(total, graph_.solution.bytes()),
                          least_allowance_for_a_position * size);
    reserve_ = graph_.solution.bytes() / 4;
    graph_.block_size = static_cast<std::size_t>(size / most_blocks) + 64;
    graph_.blocks.resize((size - 1) / graph_.block_size + 1);
    std::uint64_t open = size;
    std::uint64_t first_work = 0;
    std::uint64_t work = 0;
    while (true) {
        finishes_.reserve(0, Code::won_in(++graph_.ply));
        tally_.emplace();
        crew_.recruit();
        crew_.run(graph_.blocks.size(), [&](std::size_t index, const Worker& worker) {
            graph_.blocks[index].words().empty() ? list_and_review(index, worker)
                                                 : review_kept(index, worker);
        });
        if (!tally_->has_decided && graph_.ply > longest) {
            return;
        }
        const std::uint64_t words = kept_bytes_ / sizeof(Vertex);
        const auto can_work_back = [&](std::uint64_t live) {
            return has_room(graph_.bytes_to_work_back(words, live));
        };
        if (tally_->is_all_kept && words < no_vertex && can_work_back(tally_->open) &&
            can_work_back(count_live())) {
            return graph_.work_back();
        }
        first_work = first_work == 0 ? tally_->work.load() : first_work;
        work += tally_->work;
        if (tally_->open + open / least_share >= open || work > patience * first_work) {
            allowance_ = std::min(2 * allowance_, std::uint64_t{1} << 60);
            work = 0;
        }
        open = tally_->open;
    }
}

}  // namespace

void solve_by_sweeps(GameGraph& graph, Crew& crew, std::uint64_t longest) {
    Sweeps(graph, crew).run(longest);
}

}  // namespace bouton::cycles
