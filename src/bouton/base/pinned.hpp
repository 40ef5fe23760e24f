// The base of a class that is neither copied nor moved: an interface, a guard, or an owner of
// something that others point to.
#pragma once

namespace bouton {

class Pinned {
public:
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;

protected:
    Pinned() = default;
    ~Pinned() = default;
};

}  // namespace bouton
