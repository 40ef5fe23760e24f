// What was known when a request was cut short.
#pragma once

#include <memory>
#include <utility>

namespace bouton {

/// A LimitError or an Interrupted that comes once part of the result is known is this too:
///
///     try {
///         show(table(request));
///     } catch (const Unfinished<Table>& cut) {
///         show(cut.known());
///         throw;
///     }
template <class Result>
class Unfinished {
public:
    explicit Unfinished(Result known) : known_(std::make_shared<Result>(std::move(known))) {}

    /// It may be moved from.
    Result& known() const { return *known_; }

private:
    std::shared_ptr<Result> known_;
};

}  // namespace bouton
