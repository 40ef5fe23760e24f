// Bouton's public interface: this header, and the ones that it includes.
#pragma once

#include "bouton/api/bench.hpp"       // IWYU pragma: export
#include "bouton/api/catalog.hpp"     // IWYU pragma: export
#include "bouton/api/check.hpp"       // IWYU pragma: export
#include "bouton/api/guess.hpp"       // IWYU pragma: export
#include "bouton/api/judge.hpp"       // IWYU pragma: export
#include "bouton/api/period.hpp"      // IWYU pragma: export
#include "bouton/api/prove.hpp"       // IWYU pragma: export
#include "bouton/api/quotient.hpp"    // IWYU pragma: export
#include "bouton/api/solution.hpp"    // IWYU pragma: export
#include "bouton/api/solve.hpp"       // IWYU pragma: export
#include "bouton/api/suite.hpp"       // IWYU pragma: export
#include "bouton/api/table.hpp"       // IWYU pragma: export
#include "bouton/api/unfinished.hpp"  // IWYU pragma: export
#include "bouton/api/value.hpp"       // IWYU pragma: export
#include "bouton/base/error.hpp"
#include "bouton/base/language.hpp"  // IWYU pragma: export
#include "bouton/base/limits.hpp"    // IWYU pragma: export
#include "bouton/game/player.hpp"    // IWYU pragma: export
