// Where the objects of a running rule file live.
//
// An object is freed when its count of references falls to 0. Garbage cycles, which every nested
// recursive function makes, are found now and then by trial deletion, as in CPython. All the memory
// is charged to the budget.
//
// A *lasting* object outlives the call that uses it: the top level of a file made it, or a cache
// that the top level made holds it. Whatever changes an object calls note_change() first.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <new>
#include <utility>

#include "bouton/base/budget.hpp"

namespace bouton::rules {

class Heap;
class Value;

using ValueVisitor = std::function<void(Value&)>;

/// What is about to be done to a lasting object.
struct Touch {
    static constexpr std::size_t whole = ~std::size_t{0};

    std::size_t item = whole;  ///< The index, if one item of a list is replaced.
    bool is_silent = false;    ///< The rules cannot tell that it was done.
};

class Object {
public:
    inline explicit Object(Heap& heap);
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Visits each Value that this object owns.
    virtual void trace(const ValueVisitor& /*visit*/) {}

    Heap& heap() const { return *heap_; }
    void retain() { ++references_; }
    inline void release() noexcept;

    bool is_lasting() const { return lasting_; }
    void set_lasting(bool lasting) { lasting_ = lasting; }
    inline void note_change(Touch touch = {}) const;

private:
    friend class Heap;

    Heap* heap_;
    Object* previous_ = nullptr;
    Object* next_ = nullptr;
    std::uint64_t references_ = 0;
    std::uint64_t outside_ = 0;  // during a collection: the references that no object owns
    std::uint32_t bytes_ = 0;
    bool lasting_;
};

class Heap final : public std::pmr::memory_resource {
public:
    explicit Heap(Budget& budget) : budget_(budget), slabs_(&budget) {}
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    /// Requires that no Value outside the heap is left.
    ~Heap() override;

    Budget& budget() const { return budget_; }

    /// Set while the top level of a file runs: what it makes is lasting, and it may change that.
    bool is_at_top_level = false;
    /// Called before any later change to a lasting object. It may throw.
    std::function<void(Object&, Touch)> on_lasting_change;

    /// An object with no references yet. Its constructor gets the heap first.
    template <class T, class... Arguments>
    T* create(Arguments&&... arguments) {
        void* const memory = take(sizeof(T));
        T* object = nullptr;
        try {
            object = new (memory) T(*this, std::forward<Arguments>(arguments)...);
        } catch (...) {
            give_back(memory, sizeof(T));
            throw;
        }
        object->bytes_ = sizeof(T);
        link(object);
        return object;
    }

    void* take(std::size_t bytes) {
        const std::size_t size = (bytes + grain - 1) / grain;
        void* memory = nullptr;
        if (size < free_.size() && free_[size] != nullptr) {
            memory = std::exchange(free_[size], free_[size]->next);
        } else {
            memory = take_fresh(size);
        }
        in_use_ += bytes;
        return memory;
    }

    void give_back(void* memory, std::size_t bytes) noexcept {
        const std::size_t size = (bytes + grain - 1) / grain;
        in_use_ -= bytes;
        if (size < pooled_sizes) {
            free_[size] = new (memory) Free{free_[size]};
        } else {
            budget_.deallocate(memory, size * grain);
        }
    }

    /// Call it where every object in use has a counted reference. O(1) amortised.
    void collect_if_due() {
        if (in_use_ > collect_at_) [[unlikely]] {
            collect();
        }
    }

    void destroy(Object* object) noexcept;

private:
    struct Free {
        Free* next;
    };
    static constexpr std::size_t grain = 16;
#ifdef __SANITIZE_ADDRESS__
    static constexpr std::size_t pooled_sizes = 0;  // a pool would hide mistakes from the sanitizer
#else
    static constexpr std::size_t pooled_sizes = 65;
#endif

    void link(Object* object) {
        object->next_ = first_;
        if (first_ != nullptr) {
            first_->previous_ = object;
        }
        first_ = object;
    }
    void* take_fresh(std::size_t size);
    void collect();
    void destroy_unreached() noexcept;

    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override { return take(bytes); }
    void do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) override {
        give_back(memory, bytes);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    Budget& budget_;
    std::pmr::monotonic_buffer_resource slabs_;
    std::array<Free*, 65> free_{};
    std::size_t in_use_ = 0;
    std::size_t collect_at_ = 256 << 10;
    Object* first_ = nullptr;
    Object* dying_ = nullptr;  // a list, so that a long chain is freed without recursion
    bool destroying_ = false;
};

Object::Object(Heap& heap) : heap_(&heap), lasting_(heap.is_at_top_level) {}

void Object::note_change(Touch touch) const {
    if (lasting_ && !heap_->is_at_top_level) [[unlikely]] {
        heap_->on_lasting_change(const_cast<Object&>(*this), touch);
    }
}

void Object::release() noexcept {
    if (--references_ == 0) {
        heap_->destroy(this);
    }
}

}  // namespace bouton::rules
