// What a Solver can say of a game whose play may not end.
#pragma once

namespace bouton {

/// A Solver may be one of these too.
class GrowthWitness {
public:
    /// Whether some question has run into play that kept growing. Then a question that needs every
    /// move may well have no answer.
    virtual bool saw_growth() const = 0;

protected:
    ~GrowthWitness() = default;
};

}  // namespace bouton
