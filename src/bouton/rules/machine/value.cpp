#include "bouton/rules/machine/value.hpp"

#include <algorithm>
#include <cstring>

#include "bouton/base/wording.hpp"

namespace bouton::rules {

namespace {

/// A Value does not care where it is, so its bytes may be moved.
void relocate(Value* to, const Value* from, std::size_t count) {
    if (count > 0) {
        std::memmove(static_cast<void*>(to), static_cast<const void*>(from), count * sizeof(Value));
    }
}

}  // namespace

void fault(Exception kind, std::string cause) {
    throw Fault{.cause = std::move(cause), .kind = kind};
}

void fault(std::string cause) { fault(Exception::refusal, std::move(cause)); }

void make_lasting(const Value& value) {
    if (!value.is_object()) {
        return;
    }
    std::vector<Object*> reached;
    const ValueVisitor reach = [&](const Value& held) {
        if (held.is_object() && !held.object()->is_lasting()) {
            held.object()->set_lasting(true);
            reached.push_back(held.object());
        }
    };
    Value first = value;
    reach(first);
    while (!reached.empty()) {
        Object* const object = reached.back();
        reached.pop_back();
        object->trace(reach);
    }
}

std::string_view name_of(Type type) {
    constexpr std::array names{tr_later("unset value"),
                               "None",
                               "bool",
                               "int",
                               "float",
                               "result",
                               tr_later("function"),
                               "int",
                               "str",
                               "tuple",
                               "list",
                               "deque",
                               "range",
                               "set",
                               "frozenset",
                               "dict",
                               "defaultdict",
                               "OrderedDict",
                               "Counter",
                               tr_later("view of a dict"),
                               tr_later("generator"),
                               tr_later("function"),
                               tr_later("function"),
                               tr_later("method"),
                               "class",
                               "cell",
                               "key",
                               "exception",
                               "split()",
                               "score()",
                               "again()"};
    static_assert(names.size() == static_cast<std::size_t>(Type::again) + 1);
    return names[static_cast<std::size_t>(type)];
}

std::string describe_type(const Value& value) {
    const std::string name(name_of(value.type()));
    if (value.is(Type::none)) {
        return "None";
    }
    return name.find_first_of("aeiuO") == 0 ? tr("an {}", tr(name.c_str()))
                                            : tr("a {}", tr(name.c_str()));
}

Values::Values(Heap& heap, std::size_t size) : heap_(&heap) {
    reserve(size);
    std::uninitialized_default_construct_n(data_, size);
    size_ = size;
}

Values::~Values() {
    std::destroy_n(data_, size_);
    if (data_ != nullptr) {
        heap_->give_back(data_ - slack_, (slack_ + capacity_) * sizeof(Value));
    }
}

void Values::reserve(std::size_t size) {
    if (size > capacity_) {
        reallocate(0, size);
    }
}

void Values::reallocate(std::size_t slack, std::size_t capacity) {
    constexpr std::size_t hopeless = std::size_t{1} << 56;
    const std::size_t bytes = std::min(slack + capacity, hopeless) * sizeof(Value);
    Value* const data = static_cast<Value*>(heap_->take(bytes)) + slack;
    relocate(data, data_, size_);
    if (data_ != nullptr) {
        heap_->give_back(data_ - slack_, (slack_ + capacity_) * sizeof(Value));
    }
    data_ = data;
    slack_ = slack;
    capacity_ = capacity;
}

void Values::replace(std::size_t first, std::size_t last, std::span<const Value> fresh) {
    const std::size_t size = size_ - (last - first) + fresh.size();
    const bool at_front = first == 0 && last < size_;
    heap_->budget().tick(
        static_cast<std::int64_t>((fresh.size() + (at_front ? 0 : size_ - last)) / 16));
    if (at_front && size > size_ + slack_) {
        reallocate(size, size_);
    } else if (!at_front && size > capacity_) {
        reallocate(0, std::max(size, 2 * size_));
    }
    std::destroy(data_ + first, data_ + last);
    if (at_front) {
        data_ = data_ + last - fresh.size();
        slack_ = slack_ + last - fresh.size();
        capacity_ = capacity_ + fresh.size() - last;
    } else {
        relocate(data_ + first + fresh.size(), data_ + last, size_ - last);
    }
    std::uninitialized_copy(fresh.begin(), fresh.end(), data_ + first);
    size_ = size;
}

void Values::swap(Values& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(slack_, other.slack_);
}

}  // namespace bouton::rules
