#include "bouton/search/sums/slab_bounds.hpp"

namespace bouton::sums {

namespace {

constexpr std::int64_t largest_number = 64;
constexpr int most_trials = 2;
constexpr int worth_of_moving_first = Heat::one * 3 / 4;  // it is seldom more

}  // namespace

/// Gives the stack these layers, and looks up the slabs that change. Returns false if it cannot.
bool SlabBounds::place(const Stack& stack, const Layered::Layers& layers, bool is_new) {
    const std::size_t thickness = forms_.thickness();
    unsigned changed = is_new ? (1U << stack.count) - 1 : 0;
    for (std::size_t i = 0; i < stack.count; ++i) {
        changed |= std::exchange(layers_[stack.first + i], layers[i]) != layers[i] ? 1U << i : 0;
    }
    const Word kind = Word{Head::kind(*stack.piece)} << SlabForms::slab_bits;
    bool is_modest = true;
    for (unsigned starts = changed | changed >> 1 | changed >> 2; starts != 0;
         starts &= starts - 1) {
        const auto start = static_cast<std::size_t>(std::countr_zero(starts));
        auto& slabs = slabs_[stack.first + start];
        Word name = kind;
        for (std::size_t i = 0; i < std::min(thickness, stack.count - start); ++i) {
            name |= Word{layers[start + i]} << SlabForms::layer_bits * i;
            if ((changed >> start & ((2U << i) - 1)) != 0) {
                slabs[i] = &forms_.heat_of(name);
                is_modest = is_modest && slabs[i]->is_modest;
            }
        }
    }
    stale_ = std::max<std::size_t>(stale_, stack.first + std::bit_width(changed));
    return is_modest;
}

bool SlabBounds::add_stack(const Word* piece, Player side) {
    Layered* const rules = forms_.layered(*piece);
    Layered::Layers layers;
    const std::optional<std::size_t> count =
        rules != nullptr ? rules->layers(position_of(piece), side, layers) : std::nullopt;
    if (!count || layer_count_ + *count > most_layers || stack_count_ == stacks_.size()) {
        return false;
    }
    const Stack& stack = stacks_[stack_count_++] = {piece, side, layer_count_, *count};
    std::ranges::fill(std::span(slabs_).subspan(layer_count_, *count), Slabs{});
    layer_count_ += *count;
    return place(stack, layers, true);
}

void SlabBounds::find_best_cuts() {
    while (stale_ > 0) {
        const std::size_t layer = --stale_;
        const Slabs& slabs = slabs_[layer];
        Stops best = best_[layer + 1].with(slabs[0]->left, slabs[0]->right);
        for (std::size_t i = 1; i < slabs.size() && slabs[i] != nullptr; ++i) {
            const Stops other = best_[layer + i + 1].with(slabs[i]->left, slabs[i]->right);
            best = {greater_of(best.left, other.left), greater_of(best.right, other.right)};
        }
        best_[layer] = best;
    }
}

bool SlabBounds::cut(std::span<const Word> parts, std::int64_t number, Player side) {
    const bool is_right = side == Player::right;
    number = is_right ? -number : number;
    is_whole_ = false;
    if (std::abs(number) > largest_number * Estimate::one) {
        return false;
    }
    number_ = static_cast<int>(number >> std::countr_zero(Word{Estimate::one / Heat::one}));
    stack_count_ = layer_count_ = form_count_ = stale_ = 0;
    moved_in_ = nullptr;
    others_ = {};
    for (std::size_t at = 0; at < parts.size(); at += Head::length(parts[at])) {
        const bool negated = ((parts[at] & Head::negated) != 0) != is_right;
        if (Head::kind(parts[at]) != 0) {
            if (!add_stack(&parts[at], negated ? Player::right : Player::left)) {
                return false;
            }
            continue;
        }
        const Heat& heat = forms_.values().heat(FormSearch::form_of(parts[at]), negated);
        if (!heat.is_modest || heat.is_number || form_count_ == most_forms) {
            return false;
        }
        heats_[form_count_++] = &heat;
        others_ = others_.with(heat.left, heat.right);
    }
    best_[layer_count_] = {};
    find_best_cuts();
    return is_whole_ = true;
}

bool SlabBounds::replace(const Stack& stack, Position position) {
    Layered::Layers layers;
    const auto count = forms_.layered(*stack.piece)->layers(position, stack.side, layers);
    return is_whole_ = count && *count <= stack.count && place(stack, layers, false);
}

bool SlabBounds::move(const Word* piece, Position after) {
    if (!is_whole_) {
        return false;
    }
    const Stack* const stack = &*std::ranges::find(stacks_, piece, &Stack::piece);
    const Stack* const before = std::exchange(moved_in_, stack);
    if ((before != nullptr && before != stack && !replace(*before, position_of(before->piece))) ||
        !replace(*stack, after)) {
        return false;
    }
    find_best_cuts();
    return true;
}

/// Tries the ways to cut the layers from this one on whose means add up to more than -`margin`.
/// Two slabs that would make one are never better apart.
bool SlabBounds::plays_out(std::size_t layer, std::size_t last_thickness, std::size_t heats,
                           int number, int margin) {
    if (layer == layer_count_) {
        --trials_;
        return search_.left_surely_wins(std::span(heats_).first(heats), number, mover_);
    }
    constexpr int never = std::numeric_limits<int>::min();
    std::array<int, Layered::thickest> means{};
    for (std::size_t i = 0; i < means.size(); ++i) {
        const std::size_t joint = last_thickness + i;
        const bool is_needless = last_thickness != 0 && joint < Layered::thickest &&
                                 slabs_[layer - last_thickness][joint] != nullptr;
        means[i] = slabs_[layer][i] == nullptr || is_needless
                       ? never
                       : slabs_[layer][i]->mean() + best_[layer + i + 1].right[7];
    }
    while (trials_ > 0) {
        std::size_t i = 0;
        for (std::size_t other = 1; other < means.size(); ++other) {
            i = means[other] >= means[i] ? other : i;
        }
        if (std::exchange(means[i], never) < -margin) {
            break;
        }
        const Heat& slab = *(heats_[heats] = slabs_[layer][i]);
        if (plays_out(layer + i + 1, i + 1, heats + (slab.is_number ? 0 : 1),
                      number + (slab.is_number ? slab.mean() : 0), margin + slab.mean())) {
            return true;
        }
    }
    return false;
}

bool SlabBounds::surely_wins(bool moves_first) {
    const Stops all = others_.with(best_[0].left, best_[0].right);
    if (has_positive((moves_first ? all.left : all.right - Heat::temperatures) +
                     static_cast<std::int16_t>(number_))) {
        return true;
    }
    mover_ = moves_first ? Player::left : Player::right;
    trials_ = most_trials;
    return plays_out(0, 0, form_count_, number_,
                     number_ + others_.right[7] + (moves_first ? worth_of_moving_first : 0));
}

}  // namespace bouton::sums
