#include "bouton/rules/machine/heap.hpp"

#include <algorithm>

#include "bouton/rules/machine/value.hpp"

namespace bouton::rules {

Heap::~Heap() {
    for (Object* object = first_; object != nullptr; object = object->next_) {
        object->outside_ = 0;
    }
    destroy_unreached();
}

void* Heap::take_fresh(std::size_t size) {
    const std::size_t bytes = std::max<std::size_t>(size, 1) * grain;
    return size < pooled_sizes ? slabs_.allocate(bytes) : budget_.allocate(size * grain);
}

void Heap::destroy(Object* object) noexcept {
    (object->previous_ != nullptr ? object->previous_->next_ : first_) = object->next_;
    if (object->next_ != nullptr) {
        object->next_->previous_ = object->previous_;
    }
    object->next_ = std::exchange(dying_, object);
    if (std::exchange(destroying_, true)) {
        return;
    }
    while (dying_ != nullptr) {
        Object* const dead = std::exchange(dying_, dying_->next_);
        const std::size_t bytes = dead->bytes_;
        dead->~Object();
        give_back(dead, bytes);
    }
    destroying_ = false;
}

void Heap::collect() {
    for (Object* object = first_; object != nullptr; object = object->next_) {
        object->outside_ = object->references_;
    }
    for (Object* object = first_; object != nullptr; object = object->next_) {
        object->trace([](Value& value) {
            if (value.is_object()) {
                --value.object()->outside_;
            }
        });
    }
    std::vector<Object*> reached;
    for (Object* object = first_; object != nullptr; object = object->next_) {
        if (object->outside_ > 0) {
            reached.push_back(object);
        }
    }
    const ValueVisitor reach = [&](Value& value) {
        if (value.is_object() && std::exchange(value.object()->outside_, 1) == 0) {
            reached.push_back(value.object());
        }
    };
    while (!reached.empty()) {
        Object* const object = reached.back();
        reached.pop_back();
        object->trace(reach);
    }
    destroy_unreached();
    collect_at_ = std::max<std::size_t>(2 * in_use_, 256 << 10);
}

/// Holds each unreached object while all of them are emptied, and then lets go.
void Heap::destroy_unreached() noexcept {
    for (Object* object = first_; object != nullptr; object = object->next_) {
        object->references_ += object->outside_ == 0 ? 1 : 0;
    }
    for (Object* object = first_; object != nullptr; object = object->next_) {
        if (object->outside_ == 0) {
            object->trace([](Value& value) { value = Value(); });
        }
    }
    for (Object* object = first_; object != nullptr;) {
        Object* const held = std::exchange(object, object->next_);
        if (held->outside_ == 0) {
            held->release();
        }
    }
}

}  // namespace bouton::rules
