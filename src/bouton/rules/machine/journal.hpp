// Keeps what lasting objects (heap.hpp) held before they were changed, so that it can be put back.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <set>
#include <vector>

#include "bouton/rules/machine/objects.hpp"

namespace bouton::rules {

class Journal {
public:
    explicit Journal(Heap& heap) : heap_(heap), records_(&heap), saved_(&heap) {}

    /// Call it before each change.
    void save(Object& object, Touch touch);
    /// Undoes them all. Returns false if that is not possible, since an iterator has moved on.
    bool undo();

    /// How many items it has copied.
    std::uint64_t work() const { return work_; }

private:
    struct Record {
        Value object;
        std::size_t item;
        Value before;  // that item, or a copy of the whole
    };

    Heap& heap_;
    std::pmr::vector<Record> records_;
    std::pmr::set<const Object*> saved_;  // as a whole
    bool can_undo_ = true;
    std::uint64_t work_ = 0;
};

}  // namespace bouton::rules
